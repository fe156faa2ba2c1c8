"""What can go wrong at a table, apart from an illegal move."""

from raider_tui.engine.errors import RaiderError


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


class StorageError(RaiderError):
    """A file cannot be read or written."""


class BadData(RaiderError):
    """Bytes from a peer or a file break the protocol. The message is a clause, not a sentence."""


# What the reducer can raise on entries, or from a checkpoint, that nobody has vouched for.
MISFIT = (RaiderError, LookupError, ValueError, AssertionError, StopIteration)
