"""What `join` does when it finds a tournament's sign-up in place of a table.

Every `join` loads this, so the rest of the package is imported only once it is needed.
"""

from collections.abc import Awaitable
from contextlib import aclosing
from typing import TYPE_CHECKING

from raider_tui.engine.errors import RaiderError

from ...lan.listing import IsTournament, Listing
from ...source import Source
from ...view import Update
from .nearby import tournaments_nearby

if TYPE_CHECKING:
    from .feed import EventFeed


async def table_or_tournament(
    joining: Awaitable[Source], name: str | None, code: str | None, interface: str | None
) -> "Source | EventFeed":
    """With no name, a tournament is watched and not entered. Raises a `RaiderError`."""
    try:
        return await joining
    except IsTournament as found:
        return await attend(found.listing, name, code, interface)


def is_idle_lobby(source: Source) -> bool:
    table = source.view.table
    serves_phones = any(member.at == source.view.me for member in table.people)
    return table.elected and not (table.number or table.bots or table.closed or serves_phones)


async def tournament_from_lobby(
    lobby: Source, code: str | None, interface: str | None
) -> "EventFeed | None":
    """Enters a tournament that turns up while someone waits in a lobby that nobody chose.

    They ran `join` too early, or the sign-up was slow to answer. The caller leaves the lobby.
    """
    if not is_idle_lobby(lobby):
        return None
    async with aclosing(tournaments_nearby(interface, lambda _: not is_idle_lobby(lobby))) as found:
        async for listing in found:
            view = lobby.view
            if not is_idle_lobby(lobby) or not view.me:
                break
            watching = view.table.members[view.me].role == "watching"
            try:
                return await attend(listing, None if watching else view.me, code, interface)
            except RaiderError as error:
                notice = f'"{listing.name}" has opened, and you could not be entered. {error}'
                lobby.publish(Update(lobby.view, notice=notice))
    return None


async def attend(
    listing: Listing, name: str | None, code: str | None, interface: str | None
) -> "EventFeed":
    from .follower import follow
    from .laptop_entry import enter_tournament

    if name:
        return await enter_tournament(name, listing, code=code, interface=interface)
    return await follow(listing, code=code, interface=interface)
