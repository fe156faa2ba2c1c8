"""Which table is meant: by address, by name, our own seat, or the only one with room."""

import asyncio
import socket
import time
from collections.abc import Callable, Iterable
from contextlib import suppress

from raider_tui.engine.errors import suggest
from raider_tui.engine.games import make_rules
from raider_tui.engine.text import clean, listed, same_name

from ..errors import TableFull, Unreachable
from ..lan.addresses import may_be_a_name, parse_address
from ..lan.browser import Browser
from ..lan.dialer import probe
from ..lan.listing import Listing, SeveralTables
from ..storage.catalog import each_unfinished, seats_of, stored_tables
from ..table.create import new_table
from .runner import Runner
from .setup import Setup, new_table_id

Progress = Callable[[str], None]
_BY_NAME = 6  # seconds to look for a named table
_ANY = 1.2  # seconds to look before opening a lobby; a table found later is merged into
_TONIGHT = 12 * 3600


async def by_address(text: str) -> Listing | None:
    """None if the text is not an address."""
    place = parse_address(text)
    if not place:
        return None
    try:
        found = await asyncio.get_running_loop().getaddrinfo(*place, family=socket.AF_INET)
    except (OSError, UnicodeError):
        if may_be_a_name(text):
            return None
        raise Unreachable(
            f'No machine is called "{clean(place[0], 60)}": use the address in the host\'s lobby.'
        ) from None
    return await probe([*dict.fromkeys(f"{each[4][0]}:{place[1]}" for each in found)])


async def by_name(browser: Browser, name: str) -> Listing:
    def meant(listing: Listing) -> bool:
        return same_name(listing.name, clean(name)) or listing.id == name

    tables = await browser.look(_BY_NAME, meant)
    named = [each for each in tables if meant(each)]
    working = [each for each in named if not each.stalled] or named
    if len(working) > 1:
        raise SeveralTables(working)
    if working:
        return working[0]
    way = "join by the address in the host's lobby, or run raider-tui doctor."
    if tables:
        way = suggest(clean(name).lower(), [each.name for each in tables])
    raise Unreachable(browser.problem or f'No table called "{clean(name, 40)}" was found: {way}')


def seats_held(listings: Iterable[Listing]) -> dict[str, str]:
    """By table, the names under which this machine holds a seat there, if it does."""
    stored, held = stored_tables(), {}
    for listing in listings:
        names = [s.name for s in stored if s.id == listing.id and s.name and listing.lists(s.name)]
        if names:
            held[listing.id] = listed(names)
    return held


async def any_seat(
    setup: Setup, browser: Browser, code: str | None, spectate: bool, progress: Progress
) -> Runner:
    """Our own seat, a free one, a place in a line, or else a lobby for others to find."""
    seats = seats_of(setup.identity.name)
    mine = {stored.id for stored in seats}
    tonight = [stored for stored in seats[:1] if stored.modified > time.time() - _TONIGHT]
    expected = left = [
        table for table in each_unfinished(tonight) if table.running and not table.reserved
    ]
    for table in expected:
        browser.remember(table.id, [member.addresses for member in table.people])
    tried: set[str] = set()

    def own(listing: Listing) -> bool:
        return listing.id in mine and listing.lists(setup.identity.name)

    def open_to_us(listing: Listing) -> bool:
        usable = own(listing) or (not listing.stalled and (listing.free > 0 or spectate))
        return usable and listing.id not in tried

    def has_a_line(listing: Listing) -> bool:
        return not (listing.stalled or listing.id in tried or (listing.private and not code))

    async def best() -> list[Listing]:
        tables = await browser.look(_ANY, own if expected else open_to_us)
        return [*filter(open_to_us, tables)] or [*filter(has_a_line, tables)]

    progress("Looking for a table…")
    while found := await best():
        listing = _choose([*filter(own, found)] or found, code)
        progress(f'Joining "{listing.name}"…')
        tried.add(listing.id)
        expected = []
        with suppress(TableFull, Unreachable):
            return await setup.arrive(listing, code, spectate)
    table = new_table(new_table_id(), None, make_rules(), setup.member).but(elected=True)
    if spectate:
        table = table.with_member(table.owner, role="watching")
    setup.notices += filter(None, [browser.problem])
    setup.notices += [
        f'Nobody is at "{each.name}" now: to go on with that game, run raider-tui resume.'
        for each in left
        if each.id not in tried
    ]
    return await setup.found(table)


def _choose(listings: list[Listing], code: str | None) -> Listing:
    listings = [each for each in listings if each.private and code] or listings
    if len(listings) > 1 and not all(each.elected for each in listings):
        raise SeveralTables(listings)
    # Nobody chose an elected table, so none is asked about: one that has not begun, if any.
    return min(listings, key=lambda each: (each.phase != "lobby", each.id))
