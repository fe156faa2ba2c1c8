"""Equilibrium play of a two-seat round of Pass the Cup.

Once the cup is taken both seats know its dice, and both see which are kept. So a turn depends only
on the bid to beat and the dice kept, and the round is solved one bid at a time, from the top down.
"""

from collections import Counter
from typing import NamedTuple

from msgspec import Struct

from ..game import Sight
from ..games.cup import Cup
from ..moves import UNKNOWN, Bid, Call, Faces, Move, Reroll, Take
from .cup_reading import remembered
from .cups import cups_of
from .network import shares
from .stored import load_part

SHARES, ALWAYS = 32, 255


class SolvedTurn(Struct, frozen=True):
    """The play over one bid. Keys and kept dice are sorted faces, and bids are rungs."""

    value: float  # to the dealer, in the turn that opens the round
    keep: dict[bytes, bytes]  # by cup
    bids: dict[bytes, bytes]  # by the dice kept: SHARES bids for each way that the others fall
    calls: dict[bytes, bytes]  # by the dice kept: the chance of calling each bid, out of ALWAYS


class CupHeadsUp(NamedTuple):
    dice: int
    wild: bool

    def part(self, beaten: int) -> str:
        """`beaten` is the number of bids that are too low."""
        return f"{self.dice}-{'wild' if self.wild else 'plain'}-{beaten}"

    def turn(self, beaten: int) -> SolvedTurn:
        return load_part("heads-up-cup", self.part(beaten), SolvedTurn)

    def rung(self, bid: Bid) -> int:
        return self.dice * (bid.face - 1) + bid.count - 1


ROUNDS = tuple(CupHeadsUp(dice, wild) for dice in range(1, 6) for wild in (False, True))


def cup_heads_up_of(game: Cup) -> CupHeadsUp | None:
    solved = CupHeadsUp(game.rules.dice, game.rules.wild_ones)
    return solved if len(game.playing) == 2 and not game.rules.feed and solved in ROUNDS else None


def safe_policy(solved: CupHeadsUp, game: Cup, sight: Sight) -> dict[Move, float] | None:
    """The chance of each move, or None if this seat does not know the dice that it should."""
    rungs = [solved.rung(p.move) for p in game.history if isinstance(p.move, Bid)]
    offered, cup = game.phase == "offered", remembered(game, sight)
    beaten = [-1, *rungs][-2 if offered else -1] + 1
    turn = solved.turn(beaten)
    kept = [die for at, die in enumerate(cup, 1) if beaten and at not in game.rerolled]
    if UNKNOWN in (kept if offered else cup):
        return None
    key = bytes(sorted(kept))
    if offered:
        calls = turn.calls[key][rungs[-1]] / ALWAYS
        return {Call(): calls, Take(): 1 - calls} if calls < 1 else {Call(): 1.0}
    if beaten and not game.rerolled and turn.keep[key] != key:
        return {_reroll(cup, turn.keep[key]): 1.0}
    if key not in turn.bids:
        return None
    rolled = tuple(sorted((Counter(cup) - Counter(kept)).elements()))
    start = SHARES * list(cups_of(len(rolled))).index(rolled)
    chosen = Counter(turn.bids[key][start : start + SHARES])
    return shares({Bid(1 + r % solved.dice, 1 + r // solved.dice): chosen[r] for r in chosen})


def _reroll(cup: Faces, keep: bytes) -> Reroll:
    places = enumerate(cup, 1)
    return Reroll(tuple(at for at, die in places if cup[:at].count(die) > keep.count(die)))
