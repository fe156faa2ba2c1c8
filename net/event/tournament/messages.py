"""What the organiser and an entrant's or a watcher's laptop say after the handshake."""

from collections.abc import Sequence
from typing import Generic, Literal, TypeVar

from msgspec import Struct, structs

from ...crowd import CrowdScores
from ...errors import BadData
from ...table.state import Count
from .board import Board, BoardEntrant, BoardRow, BoardTable, Seconds, Text

BEAT = 2  # seconds between signs of life, each way
SILENCE = 7  # seconds without one before a link is closed
_Row = TypeVar("_Row")


class _Message(Struct, frozen=True, array_like=True):
    pass


class Enter(_Message, frozen=True, tag="enter"):
    name: str
    returning: bool = False  # so a key that has lost its place does not enter as a newcomer


class Watch(_Message, frozen=True, tag="watch"):
    pass


class Withdraw(_Message, frozen=True, tag="withdraw"):
    pass


class Rename(_Message, frozen=True, tag="rename"):
    name: str


class Rest(_Message, frozen=True, tag="rest"):
    on: bool


class Goodbye(_Message, frozen=True, tag="goodbye"):
    pass


class Beat(_Message, frozen=True, tag="beat"):
    clock: Seconds = 0


class Rows(Struct, Generic[_Row], frozen=True, array_like=True):
    """How a list differs from the one last sent."""

    length: Count
    changed: list[tuple[Count, _Row]]


class News(_Message, frozen=True, tag="news"):
    """Only the rows that changed are sent, since 128 laptops may share poor Wi-Fi."""

    clock: Seconds
    board: Board  # without the three long lists
    entrants: Rows[BoardEntrant]
    tables: Rows[BoardTable]
    standings: Rows[BoardRow]

    @classmethod
    def between(cls, old: Board | None, new: Board, clock: float) -> "News":
        bare = structs.replace(new, entrants=(), tables=(), standings=())
        old = old or bare
        return cls(
            clock,
            bare,
            _difference(old.entrants, new.entrants),
            _difference(old.tables, new.tables),
            _difference(old.standings, new.standings),
        )

    def applied_to(self, old: Board | None) -> Board:
        old = old or self.board
        return structs.replace(
            self.board,
            entrants=_patched(old.entrants, self.entrants),
            tables=_patched(old.tables, self.tables),
            standings=_patched(old.standings, self.standings),
        )


class Crowd(_Message, frozen=True, tag="crowd"):
    """A laptop's own scores to the organiser, and everyone's from there."""

    scores: CrowdScores


class Rated(_Message, frozen=True, tag="rated"):
    """To one entrant, after a game."""

    news: Text


class Refusal(_Message, frozen=True, tag="refusal"):
    reason: Text
    kind: Literal["name", "full", "other"] = "other"


ToOrganiser = Enter | Watch | Withdraw | Rename | Rest | Crowd | Goodbye | Beat
FromOrganiser = News | Rated | Crowd | Refusal | Beat


def _difference(old: Sequence[_Row], new: Sequence[_Row]) -> Rows[_Row]:
    changed = [(at, row) for at, row in enumerate(new) if at >= len(old) or old[at] != row]
    return Rows(len(new), changed)


def _patched(old: Sequence[_Row], rows: Rows[_Row]) -> tuple[_Row, ...]:
    known = dict(enumerate(old)) | dict(rows.changed)
    try:
        return tuple(known[at] for at in range(rows.length))
    except KeyError:
        raise BadData("a list with rows missing") from None
