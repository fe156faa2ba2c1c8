"""What the command line asks of the app: the table to go to, and whether to serve phones."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from raider_tui.net.event.tournament.feed import EventFeed
    from raider_tui.net.lan.listing import Listing
    from raider_tui.net.source import Source

    Reached = Source | EventFeed  # a table, or a tournament

Opener = Callable[[str], Awaitable["Source"]]  # opens a table for the player of that name


class Joining(NamedTuple):
    """What `join` was asked for. The app asks for whatever else turns out to be needed."""

    target: "str | Listing | None" = None
    code: str | None = None
    spectate: bool = False
    watching: bool = False  # with no name, and no way to take a seat


class Serving(NamedTuple):
    """Phones are to be served."""

    port: int | None = None  # None for the usual one, or the next that is free
