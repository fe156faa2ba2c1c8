"""Pass the Cup: one cup goes round, and only its holder sees the dice."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta, structs

from ..errors import BadSetting, IllegalMove
from ..events import Need, NeedCast, NeedHandOver, NeedMove, NeedRoll, NeedShow, Played
from ..game import Game, Outcome
from ..moves import FACES, Bid, Call, Claim, Faces, Move, Reroll, Take, Total, in_words
from ..odds import bid_odds, count_matching
from ..rules import MAX_SEATS, MIN_SEATS, Purse, Rules
from ..text import same_name

_MINUTES_A_ROUND = 0.75  # normal bots make about six moves, here at 8 seconds each


class CupRules(Rules, frozen=True, kw_only=True, tag="cup"):
    presets: ClassVar[Mapping[str, Mapping[str, object]]] = {
        "standard": {},
        "high-stakes": {"feed": True, "coin": "silver"},
    }

    purse: Purse = 50
    dice: Annotated[int, Meta(ge=1, le=6, description="Dice in the cup.")] = 5
    coin: Annotated[
        Literal["copper", "silver", "gold"], Meta(description="The coin that is played for.")
    ] = "copper"
    feed: Annotated[bool, Meta(description="Taking the cup costs another ante.")] = False
    window: Annotated[
        float, Meta(ge=0, le=60, description="Seconds to call a bid before the cup can be taken.")
    ] = 3
    rounds: Annotated[
        int, Meta(ge=0, le=1000, description="Rounds after which the game ends; 0 for no limit.")
    ] = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.ante > self.purse:
            raise BadSetting(
                f"ante ({self.ante}) is above purse ({self.purse}), so nobody could play: "
                "change one of them."
            )

    @property
    def money(self) -> str:
        return self.coin


@cache
def _ladder(dice: int) -> tuple[Bid, ...]:
    """C2, C3: every bid, lowest first."""
    return tuple(Bid(count, face) for face in FACES for count in range(1, dice + 1))


class Cup(Game, frozen=True, kw_only=True, tag="cup"):
    key: ClassVar[str] = "cup"
    title: ClassVar[str] = "Pass the Cup"
    hand_word: ClassVar[str] = "round"
    call_word: ClassVar[str] = "Liar!"
    raise_rule: ClassVar[str] = "more of the same face, or any count of a higher face"
    rules_type: ClassVar[type[Rules]] = CupRules
    open_seats: ClassVar[bool] = True

    rules: CupRules
    before: "Cup | None" = None
    bid: Bid | None = None
    # holding: the holder must raise. offered: a bid stands, to be called or taken.
    phase: Literal["between", "rolling", "holding", "offered", "handing", "showing", "over"] = (
        "between"
    )
    dealer: str | None = None  # of the round in play, or the last one
    holder: str | None = None
    playing: tuple[str, ...] = ()  # the seats in this round
    rerolled: tuple[int, ...] = ()  # the places that the holder has rerolled
    lap: int = 0  # C11
    brought: dict[str, int] = {}  # what each seat sat down with, and bought since

    @property
    def need(self) -> Need:
        if self.phase in ("between", "over"):
            return NeedCast() if self.phase == "between" else None
        assert self.turn and self.holder
        match self.phase:
            case "rolling":
                places = self.rerolled or self._places
                return NeedRoll({self.holder: places}, self.playing, fresh=not self.rerolled)
            case "handing":
                assert self.bidder
                return NeedHandOver(self.bidder, self.holder)
            case "showing":
                return NeedShow((self.holder,))
        others_may_call = self.phase == "offered" and len(self.playing) > 2  # C12
        return NeedMove(self.turn, self.rules.window if others_may_call else 0)

    @property
    def _places(self) -> tuple[int, ...]:
        return tuple(range(1, self.rules.dice + 1))

    @property
    def _open_bids(self) -> tuple[Bid, ...]:
        ladder = _ladder(self.rules.dice)
        return ladder[ladder.index(self.bid) + 1 :] if self.bid else ladder

    def can_ante(self, absent: Sequence[str] = ()) -> tuple[str, ...]:
        return tuple(s for s in self.seats if self.purses[s] >= self.rules.ante and s not in absent)

    def cup_size(self, seat: str) -> int:
        return self.rules.dice if seat == self.holder else 0

    def in_game(self, seat: str) -> bool:
        return seat in self.seats and seat not in self.leaving

    def can_cast(self, absent: Sequence[str]) -> bool:
        return len(self.can_ante(absent)) >= MIN_SEATS

    def chance(self, claim: Claim, known: Faces = ()) -> float:
        assert isinstance(claim, Bid)
        return float(bid_odds(claim, self.rules.dice, known, self.rules.wild_ones))

    def settled_by(self, known: Faces) -> bool:
        assert self.bid
        return self.chance(self.bid, known) in (0, 1)

    def minutes(self) -> float | None:
        if not self.rules.rounds:
            return None
        return max(self.rules.rounds - self.hand, 0) * _MINUTES_A_ROUND

    def timeout_move(self) -> Move:
        return self._open_bids[0] if self.phase == "holding" else Call()

    def waits(self, move: Move) -> bool:
        return isinstance(move, Take)

    def price(self, seat: str, move: Move) -> int:
        if isinstance(move, Call):
            return 0 if seat == self.turn else self.pot  # C5
        return self.rules.ante if isinstance(move, Take) and self.rules.feed else 0  # C9

    def legal_moves(self, seat: str) -> list[Move]:
        if self.phase == "holding" and seat == self.holder:
            return [*self._open_bids, *([Reroll()] if self.bid and not self.rerolled else [])]  # C8
        if self.phase != "offered" or seat == self.holder or seat not in self.playing:
            return []
        moves: list[Move] = [Call()]  # C4
        if seat == self.turn and self._open_bids:  # C7
            moves.append(Take())
        return [move for move in moves if self.price(seat, move) <= self.purses[seat]]

    def _stayed(self, seat: str) -> bool:
        return self.in_game(seat)

    def _score(self, seat: str) -> int:
        return self.purses[seat] - self.brought[seat]

    def _set_up(self) -> Self:
        game = self._with(brought=self.purses)
        return game._next_deal(self.seats[-1])

    def _cast(self, absent: Sequence[str]) -> Self:
        """Begins a round: those who can ante do, and the dealer casts (C1)."""
        assert self.turn
        playing = self.can_ante(absent)
        dealer = self.turn if self.turn in playing else self.right_of(self.turn, playing)
        game = self._with(phase="rolling", playing=playing, rerolled=(), lap=1)
        for seat in playing:
            game = game._pay(seat, self.rules.ante)
        return game._with(dealer=dealer, holder=dealer, turn=dealer)

    def _done(self) -> Self:
        game = self._with(phase="holding")
        # A bidder who resigned stayed only to hand the cup on.
        stayed = self.bidder in self.leaving and self.bidder in self.playing
        return game._sit_out(self.bidder) if stayed and self.bidder else game

    def _play(self, seat: str, move: Move) -> Self:
        legal = self.legal_moves(seat)
        if (Reroll() if isinstance(move, Reroll) else move) not in legal:
            raise IllegalMove(self._objection(seat, move, legal))
        if isinstance(move, Reroll):
            move = Reroll(tuple(sorted(move.places)) or self._places)
            if len(set(move.places) & set(self._places)) < len(move.places):
                raise IllegalMove(
                    f"The cup has places 1 to {self.rules.dice}: name each once, as in reroll 1."
                )
        game = self._with(history=(*self.history, Played(seat, move)))
        match move:
            case Bid():
                turn = self.right_of(seat, self.playing)
                return game._with(phase="offered", bid=move, bidder=seat, turn=turn)
            case Reroll(places):
                return game._with(phase="rolling", rerolled=places)
            case Take():
                lap = 1 + game.history.count(Played(seat, Take())) - (seat != self.dealer)
                game = game._pay(seat, self.price(seat, move))
                return game._with(phase="handing", holder=seat, rerolled=(), lap=lap)
        return game._with(phase="showing", caller=seat)

    def _objection(self, seat: str, move: Move, legal: Sequence[Move]) -> str:
        options = in_words(legal) or f"wait for {self.turn}"
        holding = self.phase == "holding" and seat == self.holder
        if seat not in self.playing:
            return f"{seat} is sitting out this round: wait for the next."
        match move:
            case Call() if not self.bid:
                return f"There is no bid to call yet: {options}."
            case Call() if self.phase == "holding":
                return f"The cup was taken, so it is too late to call: {options}."
            case Call() if seat == self.holder:
                return f"Nobody calls their own bid: {options}."
            case Call():
                return f"A call out of turn needs {self.pot} {self.rules.coin} in hand: {options}."
            case Take() if self.phase == "offered" and seat == self.turn:
                why = "Taking costs an ante" if self._open_bids else "The top bid cannot be beaten"
                return f"{why}, so the cup cannot be taken: call."
            case Take():
                return f"Only the next seat takes the cup, after a bid: {options}."
            case Bid() | Reroll() if not holding:
                return f"Only the cup's holder does that: {options}."
            case Reroll():
                return f"Dice are rerolled once a turn, after taking the cup: {options}."
            case Bid(bet=int()):
                return f"{self.title} has no bets: {options}."
            case Bid(count, face) if face not in FACES or not 1 <= count <= self.rules.dice:
                return f"The cup has {self.rules.dice} dice with faces 1 to 6: {options}."
            case Bid() if self.bid:
                return f"{move.words} does not beat {self.bid.words}: bid {self.raise_rule}."
            case Total():
                return f"A bid needs a count and a face: {options}."
        return f"{self.title} has no such move: {options}."

    def _show(self, cups: Mapping[str, Faces], excused: Sequence[str]) -> Self:
        """C5, C6, and T3 when the cup is missing."""
        assert self.bid and self.holder and self.caller
        if self.holder in excused and not cups:
            return self._recast()
        if not cups:
            lost = Outcome(how="forfeit", winner=self.caller, losers=(self.holder,))
            return self._end_round(structs.replace(lost, missing=(self.holder,)))
        found = count_matching(cups[self.holder], self.bid.face, self.rules.wild_ones)
        true = found >= self.bid.count
        winner, loser = (self.holder, self.caller) if true else (self.caller, self.holder)
        penalty = self.price(self.caller, Call()) if true else 0
        outcome = Outcome(
            how="call",
            winner=winner,
            losers=(loser,),
            shown=dict(cups),
            found=found,
            true=true,
            penalty=penalty,
        )
        return self._pay(self.caller, penalty)._end_round(outcome)

    def _forfeit(self, seat: str, to: str | None) -> Self:
        """T3: a seat that fails with the cup loses the round. Any other only sits it out."""
        gave = seat == self.bidder and isinstance(self.history[-1].move, Take)
        may_gain = (None, self.bidder, *self.playing)
        if not (seat in self.playing or gave) or to == seat or to not in may_gain:
            raise IllegalMove(f"{seat} cannot forfeit: name two different seats in the round.")
        if seat != self.holder and not gave:
            return self._sit_out(seat)
        winner = to or self.right_of(seat, self.playing)
        return self._end_round(Outcome(how="forfeit", winner=winner, losers=(seat,)))

    def _sit_out(self, seat: str) -> Self:
        playing = tuple(other for other in self.playing if other != seat)
        game = self._with(playing=playing)
        if len(playing) == 1:
            return game._end_round(Outcome(how="folds", winner=playing[0], losers=(seat,)))
        return game._with(turn=self.right_of(seat, playing)) if seat == self.turn else game

    def _resign(self, seat: str) -> Self:
        """C10, T5. A seat whose bid stands stays to show the cup or hand it on."""
        game = self._with(leaving=(*self.leaving, seat))
        owes_cup = seat == self.bidder and self.phase in ("offered", "handing")
        if owes_cup or self.phase == "showing" or seat not in self.playing:
            return game
        return game._forfeit(seat, None) if seat == self.holder else game._sit_out(seat)

    def _clear_leavers(self) -> Self:
        assert self.turn
        return self._next_deal(self.seats[self.seats.index(self.turn) - 1])

    def _join(self, seat: str, purse: int) -> Self:
        """C10: at the coming dealer's left."""
        if any(same_name(seat, other) for other in self.seats):
            raise IllegalMove(f"{seat} already has a seat: a newcomer needs another name.")
        if len(self.seats) == MAX_SEATS:
            raise IllegalMove(f"All {MAX_SEATS} seats are taken: wait for someone to leave.")
        assert self.turn
        at = self.seats.index(self.turn)
        gained = self.purses.get(seat, 0) - self.brought.get(seat, 0)
        return self._with(
            seats=(*self.seats[:at], seat, *self.seats[at:]),
            purses={**self.purses, seat: purse},
            brought={**self.brought, seat: purse - gained},
        )

    def _buy_in(self, seat: str) -> Self:
        short = self.rules.purse - self.purses[seat]
        if short <= 0:
            raise IllegalMove(f"{seat} already holds the starting purse, so cannot top up.")
        return self._with(
            purses={**self.purses, seat: self.rules.purse},
            brought={**self.brought, seat: self.brought[seat] + short},
        )

    def _end_round(self, outcome: Outcome) -> Self:
        assert outcome.winner and self.dealer
        game = self._pay_out(outcome.winner, self.pot)
        won = game.purses[outcome.winner] - self.purses[outcome.winner]
        game = game._with(outcome=structs.replace(outcome, won=won), before=None)
        return game._next_deal(self.dealer)

    def _next_deal(self, after: str) -> Self:
        """C1, C10: leavers go, keeping their purses, and the deal moves right."""
        able = self.can_ante(absent=self.leaving)
        game = self._with(seats=tuple(s for s in self.seats if s not in self.leaving), leaving=())
        played_out = 0 < self.rules.rounds <= self.hand  # C13
        if len(able) < MIN_SEATS or self.last_hand or played_out:
            return game._finish()
        return game._with(phase="between", turn=self.right_of(after, able))

    def _finish(self) -> Self:
        """The last seat that can ante wins, or else whoever has gained most."""
        gains = {s: self.purses[s] - self.brought[s] for s in self.can_ante() or self.seats}
        winners = tuple(seat for seat, gain in gains.items() if gain == max(gains.values()))
        return self._with(phase="over", turn=None, winners=winners)
