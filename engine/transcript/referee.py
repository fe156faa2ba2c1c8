"""Refereeing a transcript: each line becomes events, and the game says if they are legal."""

import re
from typing import Any

from msgspec import Struct, structs

from ..errors import BadTranscript, RaiderError
from ..events import (
    BoughtIn,
    Cast,
    Done,
    Event,
    Forfeit,
    Joined,
    LastHand,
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
from ..games.knockout import Knockout
from ..moves import UNKNOWN, Faces, parse_move, typed_places
from ..text import clean, keyword, listed, same_name
from .document import read_document
from .header import read_header
from .notation import PENDING, find_seat, read_faces, read_name, split_line

_PENDING = re.compile(rf"(?i) {PENDING}\.?$")
_ROLL = re.compile(r"(cast|done)(?![a-z])(.*)")
_FORFEIT_TO = re.compile(r"(?i)forfeit to (.+)")
_ARROW = re.compile(r"- ?>|→")


class Verdict(Struct, frozen=True):
    """The final position, or what is wrong and at which move (None if it is not in a move)."""

    game: AnyGame | None = None
    move: int | None = None
    error: str | None = None

    @property
    def ok(self) -> bool:
        return self.game is not None

    def as_json(self) -> dict[str, Any]:
        """The line that `check --json` prints."""
        game = self.game
        if game is None:
            return {"ok": False, "move": self.move, "error": self.error}
        money = {"purses": dict(game.purses), "pot": game.pot, "rake": game.rake}
        return {
            "ok": True,
            **({"dice": dict(game.dice)} if isinstance(game, Knockout) else {}),
            **(money if game.rules.money else {}),
            "turn": game.turn,
            "winner": game.winner,
        }


def check(data: bytes | str) -> Verdict:
    """Referee a transcript. Anything wrong with it is in the verdict, never raised."""
    move = None
    try:
        game, moves = read_header(read_document(data))
        referee = _Referee(game)
        for line in moves.split("\n"):
            name, text = split_line(line, referee.game.seats)
            if name is not None or text:
                move = (move or 0) + 1
                referee.read(name, text)
    except RaiderError as error:
        return Verdict(move=move, error=str(error))
    return Verdict(referee.game)


class _Referee:
    """A game, and the dice that it keeps out of its position."""

    def __init__(self, game: AnyGame) -> None:
        self.game = game
        self.cups: dict[str, Faces] = {}
        self.absent: list[str] = []  # at the coming cast
        self.unshown: dict[str, bool] = {}  # at this call, and whether each is excused

    def read(self, name: str | None, text: str) -> None:
        if name is None:
            self._table_line(text)
        else:
            self._seat_line(read_name(name), text)

    def _apply(self, event: Event) -> None:
        self.game = self.game.apply(event)

    def _table_line(self, line: str) -> None:
        text, pending = _PENDING.subn("", keyword(line))
        roll = _ROLL.fullmatch(text)
        if roll and roll[1] == "cast":
            self._apply(Cast(tuple(self.absent)))
            self.cups, self.absent, self.unshown = {}, [], {}
            if isinstance(self.game.need, NeedRoll):  # unless all but one seat were absent
                self._finish_unless(bool(pending), roll[2].strip())
        elif roll and not pending:
            if not self._unfinished:
                raise BadTranscript(f'Nothing is {PENDING}, so nothing is "done": remove the line.')
            self._finish(roll[2].strip())
        elif _words(line) == ["recast"]:
            self._apply(Recast())
        elif _words(line) in (["last", "hand"], ["last", "round"]):
            self._apply(LastHand())
        else:
            raise BadTranscript(
                f'"{clean(line, 40)}" is not a move: write a seat, a colon and its move, '
                'like "Ann: 3x5", or "cast" and the faces.'
            )

    def _seat_line(self, name: str, text: str) -> None:
        words = _words(text)
        if words[:1] == ["join"]:
            return self._join(name, words[1:])
        seat = find_seat(name, self.game.seats or self.game.purses)
        # A name is never read through `_words`, which drops punctuation.
        if found := _FORFEIT_TO.fullmatch(text):
            return self._apply(Forfeit(seat, find_seat(read_name(found[1]), self.game.seats)))
        match words:
            case ["say", *_]:
                pass
            case ["start"] if not self.game.hand:
                pass
            case ["absent"]:
                if not isinstance(self.game.need, NeedCast):
                    raise BadTranscript('A seat is absent from a cast: put this before "cast".')
                self.absent = list(dict.fromkeys([*self.absent, seat]))
            case ["hide" | "excused" as why]:
                need = self.game.need
                if not isinstance(need, NeedShow) or seat not in need.seats:
                    raise BadTranscript(
                        f'{seat} has no cup to show now: put this after "call {PENDING}".'
                    )
                self.unshown[seat] = why == "excused"
            case ["forfeit"]:
                self._apply(Forfeit(seat))
            case ["resign" | "leave" | "quit"]:
                self._apply(Resigned(seat))
            case ["buy", "in"] | ["top", "up"]:
                self._apply(BoughtIn(seat))
            case _:
                self._play(seat, text)

    def _join(self, name: str, words: list[str]) -> None:
        if not words:  # a seat that left comes back with its purse
            name = next((seat for seat in self.game.purses if same_name(seat, name)), name)
            self._apply(Joined(name, self.game.purses.get(name, self.game.rules.purse)))
        elif found := re.fullmatch(r"with ([0-9]{1,15})", " ".join(words)):
            self._apply(Joined(name, int(found[1])))
        else:
            raise BadTranscript('This join cannot be read: write "join" or "join with 50".')

    def _play(self, seat: str, text: str) -> None:
        text, pending = _PENDING.subn("", text)
        move, *faces = _ARROW.split(text, maxsplit=1)
        if self._unfinished:
            raise BadTranscript(f'An earlier line is still {PENDING}: finish it with "done" first.')
        self._apply(Played(seat, parse_move(move)))
        self._finish_unless(bool(pending), "".join(faces).strip(), typed_places(move))

    @property
    def _unfinished(self) -> bool:
        return isinstance(self.game.need, NeedRoll | NeedHandOver | NeedShow)

    def _finish_unless(self, pending: bool, faces: str, order: tuple[int, ...] = ()) -> None:
        if not pending:
            self._finish(faces, order)
        elif faces or not self._unfinished:
            raise BadTranscript(f'This line leaves nothing to finish: remove "{PENDING}".')

    def _finish(self, faces: str, order: tuple[int, ...] = ()) -> None:
        """The roll, hand-over or show that the last move calls for, if any."""
        match self.game.need:
            case NeedRoll(places, fresh=fresh):
                if not faces and not fresh:
                    raise BadTranscript('A reroll needs its new faces, like "reroll 1 4 -> 62".')
                for seat, rolled in read_faces(faces, places).items():
                    cup = dict(enumerate(() if fresh else self.cups[seat], 1))
                    cup.update(zip(order or places[seat], rolled, strict=True))
                    self.cups[seat] = tuple(cup.values())
                self._apply(Done())
            case _ if faces:
                raise BadTranscript("No dice are rolled here: remove the faces.")
            case NeedHandOver(giver, taker):
                self.cups[taker] = self.cups.pop(giver)
                self._apply(Done())
            case NeedShow(seats):
                self._show({seat: self.cups[seat] for seat in seats if seat not in self.unshown})

    def _show(self, cups: dict[str, Faces]) -> None:
        excused = tuple(seat for seat, excuse in self.unshown.items() if excuse)
        doubtful = [seat for seat, cup in cups.items() if UNKNOWN in cup]
        if not doubtful:
            return self._apply(Shown(cups, excused))
        # Nobody said that these cups were withheld, so T3's penalty is not assumed.
        if not self.game.settled_by(sum(cups.values(), ())):
            raise BadTranscript(
                f"This call turns on the ? faces of {listed(doubtful)}: fill them in, or write "
                f'"call {PENDING}", then "{doubtful[0]}: hide", then "done".'
            )
        # Any face gives the same verdict, but the position must not claim to have seen it.
        filled = {seat: tuple(face or 1 for face in cup) for seat, cup in cups.items()}
        self._apply(Shown(filled, excused))
        assert self.game.outcome
        outcome = structs.replace(self.game.outcome, shown=cups, found=None)
        self.game = structs.replace(self.game, outcome=outcome)


def _words(text: str) -> list[str]:
    return keyword(text).replace("-", " ").split()
