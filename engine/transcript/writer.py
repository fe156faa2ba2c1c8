"""Writing a game's events as a transcript."""

from collections.abc import Iterable, Mapping
from typing import assert_never

from msgspec import Struct

from ..events import (
    BoughtIn,
    Cast,
    Done,
    Event,
    Forfeit,
    Joined,
    LastHand,
    Need,
    NeedCast,
    NeedHandOver,
    NeedRoll,
    NeedShow,
    Played,
    Recast,
    Resigned,
    Shown,
)
from ..games import AnyGame
from ..moves import UNKNOWN, Faces, Reroll
from .header import write_header
from .notation import PENDING, write_faces, write_name


class Step(Struct, frozen=True):
    """An event. The `Done` of a roll may carry, by seat, the faces of the places rolled."""

    event: Event
    faces: dict[str, Faces] = {}


def write_transcript(start: AnyGame, steps: Iterable[Step]) -> str:
    """The game that these steps play from a position between hands."""
    if not isinstance(start.need, NeedCast) and start.hand:
        raise ValueError("a transcript starts between hands")
    writer = _Writer(start)
    for step in steps:
        writer.add(step)
    return write_header(start, "".join(f"{line}\n" for line in writer.lines))


class _Die(Struct):
    """Shared by its cup and the line that rolled it, so a later show fills in that line."""

    face: int


class _TranscriptLine(Struct):
    text: str
    pending: bool = False
    rolled: list[list[_Die]] = []

    def __str__(self) -> str:
        cups = (write_faces(die.face for die in cup) for cup in self.rolled)
        return " ".join([self.text, *([PENDING] if self.pending else cups)])


class _Writer:
    def __init__(self, game: AnyGame) -> None:
        self.game = game
        self.lines: list[_TranscriptLine] = []
        self.cups: dict[str, dict[int, _Die]] = {}

    def add(self, step: Step) -> None:
        before, self.game = self.game, self.game.apply(step.event)
        need = self.game.need
        unfinished = isinstance(need, NeedRoll | NeedHandOver | NeedShow)
        match step.event:
            case Cast(absent):
                self.lines.append(_TranscriptLine(f"# {before.hand_word} {self.game.hand}"))
                for seat in before.seats:
                    if seat in absent:
                        self._say(seat, "absent")
                self.lines.append(_TranscriptLine("cast", unfinished))
            case Played(seat, move):
                if isinstance(move, Reroll) and isinstance(need, NeedRoll):
                    move = Reroll(need.places[seat])  # in the order of the faces to come
                self._say(seat, str(move), unfinished)
            case Done():
                self._done(before.need, step.faces)
            case Shown(cups, excused):
                self._show(before.need, cups, excused)
            case Forfeit(seat, to):
                self._say(seat, f"forfeit to {write_name(to)}" if to in before.seats else "forfeit")
            case Joined(seat, purse):
                self._say(seat, f"join with {purse}")
            case BoughtIn(seat):
                self._say(seat, "buy in")
            case Resigned(seat):
                self._say(seat, "resign")
            case Recast():
                self.lines.append(_TranscriptLine("recast"))
            case LastHand():
                self.lines.append(_TranscriptLine(f"last {before.hand_word}"))
            case _:
                assert_never(step.event)

    def _say(self, seat: str, text: str, pending: bool = False) -> None:
        self.lines.append(_TranscriptLine(f"{write_name(seat)}: {text}", pending))

    def _finish(self) -> _TranscriptLine:
        """The line that finishes what is pending: the same one, if nothing came between."""
        if not self.lines[-1].pending:
            self.lines.append(_TranscriptLine("done"))
        self.lines[-1].pending = False
        return self.lines[-1]

    def _done(self, need: Need, faces: Mapping[str, Faces]) -> None:
        line = self._finish()
        if isinstance(need, NeedHandOver):
            self.cups[need.taker] = self.cups.pop(need.giver)
        elif isinstance(need, NeedRoll):
            if not need.fresh and line.text != "done":
                line.text += " ->"
            for seat, places in need.places.items():
                dice = [_Die(face) for face in faces.get(seat) or [UNKNOWN] * len(places)]
                kept = {} if need.fresh else self.cups[seat]
                self.cups[seat] = kept | dict(zip(places, dice, strict=True))
                line.rolled.append(dice)

    def _show(self, need: Need, cups: Mapping[str, Faces], excused: tuple[str, ...]) -> None:
        assert isinstance(need, NeedShow)
        for seat in need.seats:
            if seat not in cups:
                self._say(seat, "excused" if seat in excused else "hide")
            for place, face in enumerate(cups.get(seat, ()), 1):
                self.cups[seat][place].face = face
        self._finish()
