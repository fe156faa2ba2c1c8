"""Raider Dice: everyone has a cup, and the last seat with dice takes the pot."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta, structs

from ..errors import BadSetting, IllegalMove
from ..events import Played
from ..money import share_pot
from ..moves import FACES, Bid, Call, Claim, Faces, Fold, Move, Total, in_words
from ..odds import bid_odds, count_matching, total_odds
from ..rules import MAX_MONEY, Rules
from .knockout import Knockout, KnockoutRules


class RaiderRules(KnockoutRules, frozen=True, kw_only=True, tag="raider"):
    presets: ClassVar[Mapping[str, Mapping[str, object]]] = {
        "standard": {},
        "quick": {"dice": 3},
        "grist": {"ante": 0, "max_bet": 50, "echo": True, "duel": "exact"},
        "wild": {"wild_ones": True},
        "blacktop": {"rake": 5, "ante": 2},
    }

    min_bet: Annotated[
        int, Meta(ge=0, le=MAX_MONEY, description="What a bid or call costs as a hand starts.")
    ] = 1
    max_bet: Annotated[
        int, Meta(ge=0, le=MAX_MONEY, description="The highest that a bidder may push the bet.")
    ] = 10
    duel: Annotated[
        Literal["at-least", "exact"],
        Meta(description="Whether a duel's dice must reach or equal the total."),
    ] = "at-least"
    echo: Annotated[
        bool, Meta(description="The hand's first bidder may repeat the standing bid.")
    ] = False
    folded_cups: Annotated[
        Literal["count", "out"], Meta(description="Whether a folded cup still counts for bids.")
    ] = "count"
    cocked: Annotated[
        int, Meta(ge=0, le=50, description="The percent of cups that land stacked and are recast.")
    ] = 2

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.min_bet > self.max_bet:
            raise BadSetting(
                f"min_bet ({self.min_bet}) is above max_bet ({self.max_bet}): change one of them, "
                "or set both to 0 for no bets."
            )

    @property
    def money(self) -> str:
        return "shells"


@cache
def _ladder(dice: int, duel: bool) -> tuple[Claim, ...]:
    """R4, R5, R12: every bid, lowest first."""
    if duel:
        return tuple(Total(total) for total in range(2, 13))
    return tuple(Bid(count, face) for count in range(1, dice + 1) for face in FACES)


def _rung(claim: Claim) -> int:
    return claim.total - 2 if isinstance(claim, Total) else (claim.count - 1) * 6 + claim.face - 1


class Raider(Knockout, frozen=True, kw_only=True, tag="raider"):
    key: ClassVar[str] = "raider"
    title: ClassVar[str] = "Raider Dice"
    hand_word: ClassVar[str] = "hand"
    call_word: ClassVar[str] = "Raider!"
    raise_rule: ClassVar[str] = "a higher count, or the same count of a higher face"
    rules_type: ClassVar[type[Rules]] = RaiderRules

    rules: RaiderRules
    before: "Raider | None" = None
    duel: bool = False
    bet: int = 0
    claims: dict[str, int] = {}  # R14

    def cup_size(self, seat: str) -> int:
        counts = seat in self.playing or self.rules.folded_cups == "count"  # R8
        return self.cups.get(seat, 0) if counts else 0

    def chance(self, claim: Claim, known: Faces = ()) -> float:
        return float(self._odds(claim, known))

    def settled_by(self, known: Faces) -> bool:
        assert self.bid
        return self._odds(self.bid, known) in (0, 1)  # exact: as a float, near-certain is 1

    def _odds(self, claim: Claim, known: Faces) -> Fraction:
        if isinstance(claim, Total):
            return total_odds(claim, known, self.rules.duel == "exact")
        return bid_odds(claim, self.dice_in_play, known, self.rules.wild_ones)

    def minutes(self) -> float:
        # A curve through simulated games at 8 seconds a turn: 12, 24 and 48 dice.
        return float(0.135 * sum(self.dice.values()) ** 1.635)

    def timeout_move(self) -> Move:
        return Fold()

    def legal_moves(self, seat: str) -> list[Move]:
        if self.phase != "bidding" or seat != self.turn:  # R6
            return []
        return [*self._open_bids(seat), *([Call()] if self.bid else []), Fold()]

    def legal_bets(self, seat: str) -> range:
        """R7: the bet never falls, and rises only as far as the limit and the purse."""
        return range(self.bet, max(self.bet, min(self.rules.max_bet, self.purses[seat])) + 1)

    def price(self, seat: str, move: Move) -> int:
        if isinstance(move, Fold):
            return 0
        bet = move.bet if isinstance(move, Claim) and move.bet is not None else self.bet
        return min(bet, self.purses[seat])

    def lowest_counts(self, seat: str) -> list[int]:
        if not isinstance(self.bid, Bid):
            return [1] * len(FACES)
        first = self.bid.face + (0 if self.may_echo(seat) else 1)
        return [self.bid.count + (face < first) for face in FACES]

    def may_echo(self, seat: str) -> bool:
        """Whether a seat may repeat the standing bid, as the hand's first bidder (R15)."""
        if not self.rules.echo or self.duel:
            return False
        return seat == next((p.seat for p in self.history if isinstance(p.move, Claim)), None)

    def _open_bids(self, seat: str) -> tuple[Claim, ...]:
        ladder = _ladder(self.dice_in_play, self.duel)
        if self.bid is None:
            return ladder
        return ladder[_rung(self.bid) + (0 if self.may_echo(seat) else 1) :]

    @property
    def _cocked(self) -> int:
        return self.rules.cocked

    @property
    def _down_to_a_duel(self) -> bool:
        return [self.dice[seat] for seat in self.alive] == [1, 1]  # R12

    def _cast(self, absent: Sequence[str]) -> Self:
        game = self._charge(self.alive, self.rules.ante)  # R2
        return game._with(duel=self._down_to_a_duel, bet=self.rules.min_bet)._fill_cups(absent)

    def _forfeit(self, seat: str, to: str | None) -> Self:
        """T2: no cup in this hand, and a fold."""
        if self.phase != "rolling" or seat not in self.playing:
            raise IllegalMove(f"{seat} has no cast to miss: a seat that gives up a hand folds.")
        game = self._with(cups={s: n for s, n in self.cups.items() if s != seat})._fold(seat)
        return game._with(duel=game._down_to_a_duel and len(game.cups) == 2)

    def _play(self, seat: str, move: Move) -> Self:
        legal = self.legal_moves(seat)
        bare = structs.replace(move, bet=None) if isinstance(move, Claim) else move
        if bare not in legal:
            raise IllegalMove(self._objection(seat, move, legal))
        game = self._with(history=(*self.history, Played(seat, move)))
        if isinstance(move, Fold):
            return game._fold(seat)
        if not isinstance(move, Claim):
            return game._charge([seat], self.bet)._with(phase="showing", caller=seat)
        bet, bets = self.bet if move.bet is None else move.bet, self.legal_bets(seat)
        if bet not in bets:
            allowed = f"{bets[0]} to {bets[-1]}" if len(bets) > 1 else f"only {bets[0]}"
            raise IllegalMove(f"A bet of {bet} is not allowed: you may bet {allowed}.")
        turn = self.right_of(seat, self.playing)
        return game._charge([seat], bet)._with(bid=bare, bidder=seat, bet=bet, turn=turn)

    def _objection(self, seat: str, move: Move, legal: Sequence[Move]) -> str:
        if not legal:
            return f"It is {self.turn}'s turn, not {seat}'s: wait for {self.turn} to move."
        options = in_words(legal)
        match move:
            case Call():
                return f"There is no bid to call yet: {options}."
            case Bid() if self.duel:
                return f"The duel is bid in totals of the two dice: {options}."
            case Total() if not self.duel:
                return f"A bid needs a count and a face until the duel: {options}."
            case Bid(_, face) if face not in FACES:
                return f"A die has faces 1 to 6: {options}."
            case Bid(count) if not 1 <= count <= self.dice_in_play:
                return f"The count runs from 1 to {self.dice_in_play}: {options}."
            case Total(total) if not 2 <= total <= 12:
                return f"Two dice total 2 to 12: {options}."
            case Bid() | Total() if self.bid:
                way = "raise the count or the face" if isinstance(legal[0], Bid) else options
                return f"{move.words.capitalize()} does not beat {self.bid.words}: {way}."
        return f"{self.title} has no such move: {options}."

    def _charge(self, seats: Sequence[str], amount: int) -> Self:
        """R14: a short purse pays what it has, which caps its claim. Antes go in together."""
        game = self
        for seat in seats:
            game = game._pay(seat, min(amount, self.purses[seat]))
        short = {seat: game.pot for seat in seats if self.purses[seat] < amount}
        return game._with(claims=short | self.claims) if short else game

    def _fold(self, seat: str) -> Self:
        """The seat loses a die and sits out the hand (R8)."""
        return self._lose_dice(seat)._sit_out(seat)

    def _show(self, cups: Mapping[str, Faces], excused: Sequence[str]) -> Self:
        """R9, and T3 when a cup is missing."""
        assert self.bid
        faces = tuple(face for cup in cups.values() for face in cup)
        if isinstance(self.bid, Total):
            found = sum(faces)
        else:
            found = count_matching(faces, self.bid.face, self.rules.wild_ones)
        chance = self._odds(self.bid, faces)
        true = bool(chance) if chance in (0, 1) else None
        return self._settle(self._judge(cups, excused, found, true))

    def _resign(self, seat: str) -> Self:
        """T5: fold now, and be out when the hand ends."""
        game = self._with(leaving=(*self.leaving, seat))
        if self.phase == "rolling" and seat in self.playing:
            return game._forfeit(seat, None)
        return game._fold(seat) if self.phase == "bidding" and seat in self.playing else game

    def _finish(self) -> Self:
        """R13, R14, T6: pay in finishing order, most dice first."""
        counts = sorted({self.dice[seat] for seat in self.alive}, reverse=True)
        places = [[seat for seat in self.alive if self.dice[seat] == count] for count in counts]
        places += [[seat] for seat in reversed(self.out)]
        game = self
        for seat, amount in share_pot(self.pot, places, self.claims).items():
            game = game._pay_out(seat, amount)
        return game._with(phase="over", turn=None, winners=tuple(places[0]))
