"""What a table tells anyone who calls, before they have proved anything."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

from raider_tui.engine.games import AnyRules
from raider_tui.engine.rules import MAX_SEATS
from raider_tui.engine.text import NAME_LENGTH, TABLE_NAME_LENGTH, clean, listed, same_name

from .. import limits
from ..errors import TableError
from ..table.line import overflow
from ..table.state import Addresses, Count, Table, TableId


class Listing(Struct, frozen=True):
    id: TableId
    name: str
    rules: AnyRules
    phase: Literal["lobby", "playing", "over"]
    host: str  # empty for a private table, as are `people`
    people: Annotated[tuple[str, ...], Meta(max_length=limits.MEMBERS)]  # seated or queued
    seats: Count  # taken, by people and bots; past 8, the rest are in line
    free: Count
    private: bool = False
    elected: bool = False
    parent: TableId | None = None
    hosting: bool = False  # whether the machine that answered is the host
    stalled: bool = False  # it has no working host just now
    addresses: Addresses = ()  # the host's first
    tournament: bool = False  # a tournament's sign-up, and no table
    night: bool = False  # that is a night's

    @property
    def kind(self) -> str:
        return "night" if self.night else "tournament" if self.tournament else "table"

    def lists(self, name: str) -> bool:
        """Whether they may be at it. A private table names nobody."""
        return self.private or any(same_name(name, each) for each in self.people)

    @classmethod
    def of(cls, table: Table, hosting: bool, stalled: bool = False) -> "Listing":
        taken = [*table.names("seated"), *table.names("queued")]
        return cls(
            table.id,
            table.name,
            table.rules,
            "playing" if table.running else "over" if table.game else "lobby",
            "" if table.private else table.host,
            () if table.private else tuple(n for n in taken if not table.members[n].level),
            min(len(taken), MAX_SEATS) + overflow(table),
            table.free_seats,
            table.private,
            table.elected,
            table.parent,
            hosting,
            stalled,
            table.members[table.host].addresses,
        )

    @property
    def waiting(self) -> int:
        """How many people a table has no seat for."""
        return max(self.seats - MAX_SEATS, 0)

    def heard_at(self, address: str) -> "Listing":
        """Made safe to print, and with the address that is known to answer."""
        others = [each for each in self.addresses if each != address][: limits.ADDRESSES - 1]
        return structs.replace(
            self,
            name=clean(self.name, TABLE_NAME_LENGTH) or "?",
            host=clean(self.host, NAME_LENGTH),
            people=tuple(clean(name, NAME_LENGTH) for name in self.people),
            addresses=(address, *others) if self.hosting else (*others, address),
        )


class SeveralTables(TableError):
    def __init__(self, listings: list[Listing]) -> None:
        names = listed(f'"{each.name}" ({each.addresses[0]})' for each in listings)
        super().__init__(f"There are several tables, {names}: give the name or address of one.")
        self.listings = listings


class IsTournament(TableError):
    """What answered is a tournament's sign-up, which is entered or followed, not sat at."""

    def __init__(self, listing: Listing) -> None:
        super().__init__(f'"{listing.name}" is a {listing.kind}: enter it with raider-tui join.')
        self.listing = listing
