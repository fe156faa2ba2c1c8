"""What Raider Dice and Dudo share: a cup for each seat, and the last seat with dice wins."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, Self

from msgspec import Meta, structs

from ..errors import BadSetting
from ..events import Need, NeedCast, NeedMove, NeedRoll, NeedShow
from ..game import Game, Outcome
from ..moves import Faces
from ..rules import Rules

StartingDice = Annotated[int, Meta(ge=1, le=6, description="Dice in each cup at the start.")]
_Held = Annotated[int, Meta(ge=0, le=6)]  # checked when a position is decoded
CLOSED = 99  # the lowest count of a face that cannot be bid


class KnockoutRules(Rules, frozen=True, kw_only=True):
    dice: StartingDice = 6


class Knockout(Game, frozen=True, kw_only=True):
    rules: KnockoutRules
    phase: Literal["between", "rolling", "bidding", "showing", "over"] = "between"
    dice: dict[str, _Held] = {}
    cups: dict[str, _Held] = {}  # this hand's cups, as cast
    playing: tuple[str, ...] = ()  # the seats that still take turns in this hand
    loser: str | None = None  # of this hand's latest lost die, and so the next to open
    out: tuple[str, ...] = ()  # first out first

    def with_dice(self, dice: Sequence[int]) -> Self:
        """A starting position in which the seats hold these numbers of dice."""
        if len(dice) != len(self.seats) or not all(1 <= count <= 6 for count in dice):
            raise BadSetting(
                f"dice needs {len(self.seats)} numbers from 1 to 6, one for each seat."
            )
        return self._with(dice=dict(zip(self.seats, dice, strict=True)))

    @property
    def need(self) -> Need:
        match self.phase:
            case "bidding":
                assert self.turn
                return NeedMove(self.turn)
            case "between":
                return NeedCast()
            case "rolling":
                places = {seat: tuple(range(1, size + 1)) for seat, size in self.cups.items()}
                return NeedRoll(places, tuple(places), cocked=self._cocked)
            case "showing":
                return NeedShow(tuple(seat for seat in self.cups if self.cup_size(seat)))
            case "over":
                return None

    @property
    def alive(self) -> tuple[str, ...]:
        return tuple(seat for seat in self.seats if self.dice[seat])

    @property
    def dice_in_play(self) -> int:
        """The dice that count towards a bid."""
        return sum(map(self.cup_size, self.cups))

    def cup_size(self, seat: str) -> int:
        return self.cups.get(seat, 0)

    def dice_left(self, seat: str) -> int:
        return self.dice.get(seat, 0)

    def in_game(self, seat: str) -> bool:
        return self.dice.get(seat, 0) > 0 and seat not in self.leaving

    def can_cast(self, absent: Sequence[str]) -> bool:
        return any(seat not in absent for seat in self.alive)

    @property
    def _cocked(self) -> int:
        return 0

    def _score(self, seat: str) -> int:
        return self.dice[seat] or self.out.index(seat) - len(self.out)

    def _set_up(self) -> Self:
        return self._with(dice=dict.fromkeys(self.seats, self.rules.dice))

    def _fill_cups(self, absent: Sequence[str]) -> Self:
        """Start a hand, which the absent seats forfeit."""
        alive = self.alive
        cups = {seat: self.dice[seat] for seat in alive}
        game = self._with(phase="rolling", cups=cups, playing=alive, loser=None)
        for seat in alive:
            if seat in absent:
                game = game._forfeit(seat, None)
        return game

    def _done(self) -> Self:
        return self._with(phase="bidding")

    def _lose_dice(self, seat: str, count: int = 1) -> Self:
        if not self.dice[seat]:
            return self
        left = self.dice[seat] - count
        out = self.out if left else (*self.out, seat)
        return self._with(dice={**self.dice, seat: left}, out=out, loser=seat)

    def _sit_out(self, seat: str) -> Self:
        """A seat takes no more turns in this hand, which ends if only one is left."""
        playing = tuple(other for other in self.playing if other != seat)
        game = self._with(playing=playing)
        if len(playing) == 1:
            return game._end_hand(Outcome(how="folds", winner=playing[0], losers=(seat,)))
        return game._with(turn=self.right_of(seat, playing)) if seat == self.turn else game

    def _judge(
        self, cups: Mapping[str, Faces], excused: Sequence[str], found: int, true: bool | None
    ) -> Outcome:
        """A call's outcome. It is void if the missing cups could tip it, and `true` is None."""
        assert self.bidder and self.caller
        missing = tuple(seat for seat in self.cups if self.cup_size(seat) and seat not in cups)
        seen = Outcome(how="void", shown=dict(cups), missing=missing, found=found, true=true)
        if true is None:
            return structs.replace(seen, losers=self._to_blame(missing, excused))
        winner, loser = (self.bidder, self.caller) if true else (self.caller, self.bidder)
        return structs.replace(seen, how="call", winner=winner, losers=(loser,))

    def _to_blame(self, missing: Sequence[str], excused: Sequence[str]) -> tuple[str, ...]:
        """T3: the seats that lose a die when a hand is void."""
        losers = tuple(seat for seat in missing if seat not in excused and self.dice[seat])
        leaves_nobody = all(seat in losers and self.dice[seat] == 1 for seat in self.alive)
        return () if leaves_nobody else losers

    def _settle(self, outcome: Outcome) -> Self:
        """End a hand whose losers have yet to give up a die."""
        game = self
        for seat in outcome.losers:
            game = game._lose_dice(seat)
        return game._end_hand(outcome)

    def _clear_leavers(self) -> Self:
        return self._with(loser=self.turn)._clear_table()

    def _end_hand(self, outcome: Outcome) -> Self:
        assert self.before
        game = self._with(outcome=outcome, loser=self.loser or self.before.turn, before=None)
        return game._clear_table()

    def _clear_table(self) -> Self:
        game = self
        for seat in self.leaving:
            if len(game.alive) > 1:
                game = game._lose_dice(seat, game.dice[seat])
        game = game._with(leaving=(), phase="between")
        if len(game.alive) == 1 or self.last_hand:
            return game._finish()
        assert self.loser
        opener = self.loser if game.dice[self.loser] else self.right_of(self.loser, game.alive)
        return game._with(turn=opener)  # R10

    def _finish(self) -> Self:
        """T6: the most dice win."""
        most = max(self.dice.values())
        winners = tuple(seat for seat in self.seats if self.dice[seat] == most)
        return self._with(phase="over", turn=None, winners=winners)

    # What each game defines.

    def lowest_counts(self, seat: str) -> list[int]:
        """For each face from 1 to 6, the lowest count that a seat could bid now, or CLOSED."""
        raise NotImplementedError
