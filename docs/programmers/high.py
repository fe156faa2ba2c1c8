"""High Die: one hand and one die each. Pay to stay in, and the highest die wins."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, Literal, Self

from ..errors import IllegalMove
from ..events import Need, NeedCast, NeedMove, NeedRoll, NeedShow, Played
from ..game import Game, Outcome
from ..money import share_pot
from ..moves import Call, Faces, Fold, Move, in_words
from ..rules import Rules


class HighRules(Rules, frozen=True, kw_only=True, tag="high"):
    presets: ClassVar[Mapping[str, Mapping[str, object]]] = {"standard": {}, "steep": {"ante": 5}}

    @property
    def money(self) -> str:
        return "shells"


class High(Game, frozen=True, kw_only=True, tag="high"):
    key: ClassVar[str] = "high"
    title: ClassVar[str] = "High Die"
    hand_word: ClassVar[str] = "hand"
    call_word: ClassVar[str] = "I'm in!"
    raise_rule: ClassVar[str] = "there are no bids"
    rules_type: ClassVar[type[Rules]] = HighRules

    rules: HighRules
    before: "High | None" = None
    phase: Literal["between", "rolling", "betting", "over"] = "between"
    playing: tuple[str, ...] = ()
    called: tuple[str, ...] = ()

    @property
    def need(self) -> Need:
        match self.phase:
            case "between":
                return NeedCast()
            case "rolling":
                return NeedRoll(dict.fromkeys(self.playing, (1,)), self.playing)
            case "betting":
                return NeedMove(self.turn) if self.turn else NeedShow(self.playing)
        return None

    def legal_moves(self, seat: str) -> list[Move]:
        return [Call(), Fold()] if self.need == NeedMove(seat) else []

    def price(self, seat: str, move: Move) -> int:
        return min(self.rules.ante, self.purses[seat]) if move == Call() else 0

    def timeout_move(self) -> Move:
        return Fold()

    def in_game(self, seat: str) -> bool:
        return seat in self.playing

    def can_cast(self, absent: Sequence[str]) -> bool:
        return sum(seat not in absent for seat in self.playing) > 1

    def cup_size(self, seat: str) -> int:
        return int(seat in self.playing)

    def settled_by(self, known: Faces) -> bool:
        return False  # any unseen die might win or tie

    def _set_up(self) -> Self:
        return self._with(playing=self.seats)

    def _cast(self, absent: Sequence[str]) -> Self:
        game = self._with(phase="rolling")._without(absent)
        for seat in game.playing:
            game = game._pay(seat, self.price(seat, Call()))
        return game

    def _done(self) -> Self:
        return self._with(phase="betting")

    def _play(self, seat: str, move: Move) -> Self:
        legal = self.legal_moves(seat)
        if move not in legal:
            raise IllegalMove(f"You cannot do that now: {in_words(legal) or 'wait your turn'}.")
        game = self._pay(seat, self.price(seat, move))
        game = game._with(history=(*self.history, Played(seat, move)))
        if move == Fold():
            return game._without([seat])
        return game._with(called=(*self.called, seat))._without([])

    def _show(self, cups: Mapping[str, Faces], excused: Sequence[str]) -> Self:
        # A hidden die loses to any that is shown.
        best = max(cups.values(), default=None)
        winners = tuple(seat for seat in self.playing if cups.get(seat) == best)
        outcome = Outcome(how="call", winner=winners[0], shown=dict(cups))
        return self._with(playing=winners, outcome=outcome)._finish()

    def _forfeit(self, seat: str, to: str | None) -> Self:
        return self._without([seat])

    def _resign(self, seat: str) -> Self:
        return self._with(leaving=(*self.leaving, seat))._without([seat])

    def _clear_leavers(self) -> Self:
        return self._with(leaving=())._without(self.leaving)

    def _without(self, seats: Sequence[str]) -> Self:
        """These seats drop out, and the turn goes to the first that has yet to speak."""
        playing = tuple(seat for seat in self.playing if seat not in seats)
        turn = next((seat for seat in playing if seat not in self.called), None)
        game = self._with(playing=playing, turn=turn)
        return game if len(playing) > 1 else game._finish()

    def _finish(self) -> Self:
        game = self
        for seat, amount in share_pot(self.pot, [self.playing], {}).items():
            game = game._pay_out(seat, amount)
        return game._with(phase="over", turn=None, before=None, winners=self.playing)
