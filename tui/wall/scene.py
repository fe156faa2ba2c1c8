"""Everything that one picture is drawn from. It has no place for a cup that is still hidden."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from raider_tui.engine.games import AnyGame
from raider_tui.engine.moves import Bid, Faces
from raider_tui.engine.odds import matches
from raider_tui.net.event.last_hand import Mark
from raider_tui.net.event.standings import Board
from raider_tui.net.lan.listing import Listing
from raider_tui.net.table.state import Table

# call, count and verdict are the three stages of a reveal.
Moment = Literal["between", "cast", "play", "call", "count", "verdict", "winner"]


@dataclass(frozen=True)
class Scene:
    moment: Moment
    table: Table | None = None
    line: str = ""  # the commentary
    cups: Mapping[str, Faces] = field(default_factory=dict)  # those that are face up
    marks: Mapping[int, Mark] | None = None  # only in a hand that is played again
    seconds: int | None = None  # left on the clock
    fresh: bool = False  # the bid has only just been made
    beat: int = 0  # counts the frames of an animation
    halted: bool = False  # `line` says why
    talk: str = ""

    @property
    def suspense(self) -> bool:
        """Until the verdict, a reveal must not give away who has lost."""
        return self.moment in ("call", "count")


@dataclass(frozen=True)
class Venue:
    """What surrounds the table on show."""

    boards: Sequence[Board] = ()
    tables: Sequence[Listing] = ()
    join: Sequence[str] = ()
    url: str | None = None
    problem: str | None = None
    pinned: bool = False
    behind: bool = False


def matching(game: AnyGame, faces: Faces) -> list[int]:
    """The places of the dice that count towards the standing bid."""
    if not isinstance(game.bid, Bid):
        return []
    face, wild = game.bid.face, game.rules.wild_ones
    return [at for at, die in enumerate(faces) if matches(die, face, wild)]
