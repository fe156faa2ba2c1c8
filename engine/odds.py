"""Exact odds, and what counts towards a bid."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from itertools import product
from math import comb

from .moves import FACES, UNKNOWN, Bid, Faces, Total


def matches(die: int, face: int, wild_ones: bool = False) -> bool:
    """R11: a wild one matches any face, and a bid on ones counts ones only."""
    return die == face or (wild_ones and die == 1)


def count_matching(dice: Iterable[int], face: int, wild_ones: bool = False) -> int:
    return sum(matches(die, face, wild_ones) for die in dice)


@cache
def at_least(count: int, dice: int, sides: int) -> Fraction:
    """The chance that `count` or more of `dice` land on one of `sides` given faces."""
    ways = sum(
        comb(dice, hits) * sides**hits * (6 - sides) ** (dice - hits)
        for hits in range(max(count, 0), dice + 1)
    )
    return Fraction(ways, 6**dice)


def _seen(known: Faces, dice: int) -> Faces:
    if len(known) > dice:
        raise ValueError(f"{len(known)} dice are known, but only {dice} count")
    return tuple(face for face in known if face != UNKNOWN) if UNKNOWN in known else known


def bid_odds(bid: Bid, dice: int, known: Faces = (), wild_ones: bool = False) -> Fraction:
    """The chance that a bid on `dice` dice is true, when `known` are among them."""
    known = _seen(known, dice)
    short = bid.count - count_matching(known, bid.face, wild_ones)
    return at_least(short, dice - len(known), count_matching(FACES, bid.face, wild_ones))


def total_odds(bid: Total, known: Faces = (), exact: bool = False) -> Fraction:
    """R12: the chance that a duel's bid is true."""
    known = _seen(known, 2)
    totals = [sum(known) + sum(rest) for rest in product(FACES, repeat=2 - len(known))]
    hits = sum(total == bid.total if exact else total >= bid.total for total in totals)
    return Fraction(hits, len(totals))
