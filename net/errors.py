"""What can go wrong at a table, apart from an illegal move."""

from typing import TYPE_CHECKING

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.text import listed

if TYPE_CHECKING:
    from .lan.listing import Listing


class TableError(RaiderError):
    """A table cannot be opened, found or joined."""


class TableFull(TableError):
    pass


class NameTaken(TableError):
    pass


class CodeNeeded(TableError):
    """The table is private, and the code is missing or wrong."""


class Unreachable(TableError):
    """No table answers at an address."""


class OtherVersion(TableError):
    pass


class SeveralTables(TableError):
    def __init__(self, listings: "list[Listing]") -> None:
        names = listed(f'"{each.name}" ({each.addresses[0]})' for each in listings)
        super().__init__(f"There are several tables, {names}: give the name or address of one.")
        self.listings = listings


class IsTournament(TableError):
    """What answered is a tournament's sign-up, which is entered or followed, not sat at."""

    def __init__(self, listing: "Listing") -> None:
        super().__init__(f'"{listing.name}" is a tournament: enter it with raider-tui join.')
        self.listing = listing


class StorageError(RaiderError):
    """A file cannot be read or written."""


class BadData(RaiderError):
    """Bytes from a peer or a file break the protocol. The message is a clause, not a sentence."""
