"""Dudo: five dice each, wild aces, no money, and the last seat with dice wins."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta, structs

from ..errors import IllegalMove
from ..events import Played
from ..moves import FACES, UNKNOWN, Bid, Call, Calza, Claim, Faces, Move, Total, face_name, in_words
from ..odds import bid_odds, count_matching
from ..rules import Rules
from .knockout import CLOSED, Knockout, KnockoutRules, StartingDice

ACE = 1


class DudoRules(KnockoutRules, frozen=True, kw_only=True, tag="dudo"):
    presets: ClassVar[Mapping[str, Mapping[str, object]]] = {
        "standard": {},
        "quick": {"dice": 3},
        "simple": {"calza": "off", "palifico": False},
    }
    fixed: ClassVar[tuple[str, ...]] = ("purse", "ante", "rake", "wild_ones")  # D1, D2

    purse: int = 0
    ante: int = 0
    wild_ones: bool = True
    dice: StartingDice = 5
    calza: Annotated[
        Literal["turn", "anyone", "off"],
        Meta(description="Who may call a bid exact, to win a die back."),
    ] = "turn"
    palifico: Annotated[bool, Meta(description="A drop to one die brings a one-face hand.")] = True

    @property
    def money(self) -> str:
        return ""


def lowest_over(bid: Bid | None) -> list[int]:
    """D2, D3: for each face, the lowest count that may follow a bid in an ordinary hand."""
    if bid is None:
        return [CLOSED if face == ACE else 1 for face in FACES]
    if bid.face == ACE:
        return [bid.count + 1 if face == ACE else 2 * bid.count + 1 for face in FACES]
    return [(bid.count + 1) // 2 if f == ACE else bid.count + (f <= bid.face) for f in FACES]


@cache
def ladder(dice: int, wild: bool = True) -> tuple[Bid, ...]:
    """Every bid, lowest first. So many wild aces rank just above twice as many sixes."""
    bids = [Bid(count, face) for count in range(1, dice + 1) for face in FACES]
    if wild:
        bids.sort(key=lambda b: (2 * b.count, 7) if b.face == ACE else (b.count, b.face))
    return tuple(bids)


class Dudo(Knockout, frozen=True, kw_only=True, tag="dudo"):
    key: ClassVar[str] = "dudo"
    aliases: ClassVar[tuple[str, ...]] = ("classic", "perudo")
    title: ClassVar[str] = "Dudo"
    hand_word: ClassVar[str] = "hand"
    call_word: ClassVar[str] = "Dudo!"
    raise_rule: ClassVar[str] = (
        "a higher count or face; half as many aces, or back at twice plus one"
    )
    rules_type: ClassVar[type[Rules]] = DudoRules

    rules: DudoRules
    before: "Dudo | None" = None
    bid: Bid | None = None
    palifico: bool = False  # the hand in play, or the one just finished
    dropped: tuple[str, ...] = ()  # the seats that have ever dropped to one die
    due: tuple[str, ...] = ()  # those of them that did so since the last cast

    @property
    def wild(self) -> bool:
        return not self.palifico

    @property
    def next_palifico(self) -> str | None:
        """D6: the seat whose palifico the next hand will be, if any."""
        if not self.rules.palifico or len(self.alive) < 3:
            return None
        return next((seat for seat in reversed(self.due) if self.dice[seat] == 1), None)

    @property
    def calza_said(self) -> bool:
        """Whether this hand's bidding ended with a calza."""
        return bool(self.history) and isinstance(self.history[-1].move, Calza)

    def chance(self, claim: Claim, known: Faces = ()) -> float:
        assert isinstance(claim, Bid)
        return float(bid_odds(claim, self.dice_in_play, known, self.wild))

    def settled_by(self, known: Faces) -> bool:
        return self._holds(known) is not None

    def minutes(self) -> float:
        # A curve through games between normal bots at 8 seconds a turn: 10, 20 and 40 dice.
        return float(0.047 * sum(self.dice.values()) ** 1.88)

    def price(self, seat: str, move: Move) -> int:
        return 0

    def timeout_move(self) -> Move:
        """The clock calls, or with no bid standing makes the lowest (D7)."""
        assert self.turn
        return Call() if self.bid else self.legal_moves(self.turn)[0]

    def lowest_counts(self, seat: str) -> list[int]:
        if not self.palifico:
            return lowest_over(self.bid)
        if not self.bid:
            return [1] * len(FACES)
        return [self.bid.count + 1 if face == self.bid.face else CLOSED for face in FACES]

    def legal_moves(self, seat: str) -> list[Move]:
        if self.phase != "bidding" or seat not in self.playing:
            return []
        calza: list[Move] = [Calza()] if self.may_calza(seat) else []
        if seat != self.turn:
            return calza
        lowest = self.lowest_counts(seat)
        bids = [b for b in ladder(self.dice_in_play, self.wild) if b.count >= lowest[b.face - 1]]
        return [*bids, Call(), *calza] if self.bid else [*bids]

    def may_calza(self, seat: str) -> bool:
        return not self._bars_calza(seat)

    def _bars_calza(self, seat: str) -> str:
        """D5: why a seat in the hand may not say calza, or nothing if it may."""
        if self.rules.calza == "off":
            return "This table plays without calza"
        if not self.bid:
            return "There is no bid to be spot on yet"
        if self.palifico:
            return "There is no calza in a palifico hand"
        if len(self.alive) < 3:
            return "There is no calza with two seats left"
        if seat == self.bidder:
            return "Nobody says calza on their own bid"
        if seat != self.turn and self.rules.calza == "turn":
            return "Only the seat in turn may say calza"
        return ""

    def _cast(self, absent: Sequence[str]) -> Self:
        return self._with(palifico=self.next_palifico is not None, due=())._fill_cups(absent)

    def _forfeit(self, seat: str, to: str | None) -> Self:
        """D7: no cup in this hand, and a die lost."""
        if self.phase != "rolling" or seat not in self.playing:
            raise IllegalMove(f"{seat} has no cast to miss: a seat that gives up resigns.")
        game = self._with(cups={s: n for s, n in self.cups.items() if s != seat})
        return game._lose_dice(seat)._sit_out(seat)

    def _resign(self, seat: str) -> Self:
        """D7: no more moves, and out when the hand ends."""
        game = self._with(leaving=(*self.leaving, seat))
        if self.phase == "rolling" and seat in self.playing:
            return game._forfeit(seat, None)
        if self.phase != "bidding" or seat not in self.playing:
            return game
        return game._with(loser=seat)._sit_out(seat)

    def _play(self, seat: str, move: Move) -> Self:
        legal = self.legal_moves(seat)
        if move not in legal:
            raise IllegalMove(self._objection(seat, move, legal))
        game = self._with(history=(*self.history, Played(seat, move)))
        if isinstance(move, Bid):
            return game._with(bid=move, bidder=seat, turn=self.right_of(seat, self.playing))
        return game._with(phase="showing", caller=seat)

    def _objection(self, seat: str, move: Move, legal: Sequence[Move]) -> str:
        options = in_words(legal) or f"wait for {self.turn} to move"
        if seat not in self.playing:
            return f"{seat} is not in this hand: {options}."
        if isinstance(move, Calza):
            return f"{self._bars_calza(seat)}: {options}."
        if seat != self.turn:
            return f"It is {self.turn}'s turn, not {seat}'s: wait for {self.turn} to move."
        match move:
            case Call():
                return f"There is no bid to call yet: {options}."
            case Total():
                return f"A bid needs a count and a face: {options}."
            case Bid(bet=int()):
                return f"{self.title} has no bets: {options}."
            case Bid(_, face) if face not in FACES:
                return f"A die has faces 1 to 6: {options}."
            case Bid(count) if not 1 <= count <= self.dice_in_play:
                return f"The count runs from 1 to {self.dice_in_play}: {options}."
            case Bid() if not self.bid:
                return f"A hand cannot be opened on aces: {options}."
            case Bid(_, face) if self.bid and self.palifico and face != self.bid.face:
                return f"A palifico hand stays on {face_name(self.bid.face)}: {options}."
            case Bid(_, face) if self.bid:
                least = Bid(self.lowest_counts(seat)[face - 1], face)
                way = f"bid at least {least.words}" if least in legal else options
                return f"{move.words} does not beat {self.bid.words}: {way}."
        return f"{self.title} has no such move: {options}."

    def _holds(self, known: Faces) -> bool | None:
        """Whether the bid is true, or spot on after a calza. None if other dice could tip it."""
        assert self.bid
        least = count_matching(known, self.bid.face, self.wild)
        most = least + self.dice_in_play - len(known) + known.count(UNKNOWN)
        if most < self.bid.count:
            return False
        if not self.calza_said:
            return True if least >= self.bid.count else None
        return least == self.bid.count if least > self.bid.count or least == most else None

    def _show(self, cups: Mapping[str, Faces], excused: Sequence[str]) -> Self:
        """D4, D5, and T3 when a cup is missing."""
        assert self.bid and self.caller
        faces = tuple(face for cup in cups.values() for face in cup)
        found, true = count_matching(faces, self.bid.face, self.wild), self._holds(faces)
        outcome = self._judge(cups, excused, found, true)
        if true is None or not self.calza_said:
            return self._settle(outcome)
        outcome = structs.replace(outcome, how="calza", winner=None, losers=())
        if not true:
            return self._settle(structs.replace(outcome, losers=(self.caller,)))
        held = self.dice[self.caller]
        regained = held < self.rules.dice
        game = self._with(dice={**self.dice, self.caller: held + regained}, loser=self.caller)
        return game._settle(structs.replace(outcome, winner=self.caller, regained=regained))

    def _lose_dice(self, seat: str, count: int = 1) -> Self:
        game = super()._lose_dice(seat, count)
        if game.dice[seat] != 1 or seat in self.dropped:
            return game
        return game._with(dropped=(*self.dropped, seat), due=(*self.due, seat))

    def _clear_table(self) -> Self:
        game = super()._clear_table()
        return game if game.over else game._with(turn=game.next_palifico or game.turn)
