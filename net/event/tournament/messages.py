"""What the organiser and an entrant's or a watcher's laptop say after the handshake."""

from collections.abc import Sequence
from typing import Generic, Literal, TypeVar

from msgspec import Struct, structs

from ...crowd import CrowdScores
from ...errors import BadData
from ...table.state import Count
from .board import BoardEntrant, BoardRow, BoardTable, EventBoard, Seconds, Text

BEAT = 2  # seconds between signs of life, each way
SILENCE = 7  # seconds without one before a link is closed
_Row = TypeVar("_Row")


class _EventMessage(Struct, frozen=True, array_like=True):
    pass


class Enter(_EventMessage, frozen=True, tag="enter"):
    name: str
    returning: bool = False  # so a key that has lost its place does not enter as a newcomer


class Watch(_EventMessage, frozen=True, tag="watch"):
    pass


class Withdraw(_EventMessage, frozen=True, tag="withdraw"):
    pass


class RenameEntrant(_EventMessage, frozen=True, tag="rename"):
    name: str


class Rest(_EventMessage, frozen=True, tag="rest"):
    on: bool


class Goodbye(_EventMessage, frozen=True, tag="goodbye"):
    pass


class Beat(_EventMessage, frozen=True, tag="beat"):
    clock: Seconds = 0


class RowChanges(Struct, Generic[_Row], frozen=True, array_like=True):
    """How a list differs from the one last sent."""

    length: Count
    changed: list[tuple[Count, _Row]]


class News(_EventMessage, frozen=True, tag="news"):
    """Only the rows that changed are sent, since 128 laptops may share poor Wi-Fi."""

    clock: Seconds
    board: EventBoard  # without the three long lists
    entrants: RowChanges[BoardEntrant]
    tables: RowChanges[BoardTable]
    standings: RowChanges[BoardRow]

    @classmethod
    def between(cls, old: EventBoard | None, new: EventBoard, clock: float) -> "News":
        bare = structs.replace(new, entrants=(), tables=(), standings=())
        old = old or bare
        return cls(
            clock,
            bare,
            _difference(old.entrants, new.entrants),
            _difference(old.tables, new.tables),
            _difference(old.standings, new.standings),
        )

    def applied_to(self, old: EventBoard | None) -> EventBoard:
        old = old or self.board
        return structs.replace(
            self.board,
            entrants=_patched(old.entrants, self.entrants),
            tables=_patched(old.tables, self.tables),
            standings=_patched(old.standings, self.standings),
        )


class Crowd(_EventMessage, frozen=True, tag="crowd"):
    """A laptop's own scores to the organiser, and everyone's from there."""

    scores: CrowdScores


class Rated(_EventMessage, frozen=True, tag="rated"):
    """To one entrant, after a game."""

    news: Text


class EntryRefusal(_EventMessage, frozen=True, tag="refusal"):
    reason: Text
    kind: Literal["name", "full", "other"] = "other"


EntrantRequest = Withdraw | RenameEntrant | Rest
ToOrganiser = Enter | Watch | EntrantRequest | Crowd | Goodbye | Beat
FromOrganiser = News | Rated | Crowd | EntryRefusal | Beat


def _difference(old: Sequence[_Row], new: Sequence[_Row]) -> RowChanges[_Row]:
    changed = [(at, row) for at, row in enumerate(new) if at >= len(old) or old[at] != row]
    return RowChanges(len(new), changed)


def _patched(old: Sequence[_Row], rows: RowChanges[_Row]) -> tuple[_Row, ...]:
    known = dict(enumerate(old)) | dict(rows.changed)
    try:
        return tuple(known[at] for at in range(rows.length))
    except KeyError:
        raise BadData("a list with rows missing") from None
