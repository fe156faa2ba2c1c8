"""Every cup of so many dice, whatever their order, as the solved strategies number them."""

from functools import cache
from itertools import accumulate, combinations_with_replacement
from math import factorial, prod

from ..moves import FACES, Faces

_SHARES = 1000


@cache
def cups_of(dice: int) -> dict[Faces, int]:
    """Each sorted cup, with the number of ways to roll it."""
    return {
        cup: factorial(dice) // prod([factorial(cup.count(face)) for face in set(cup)])
        for cup in combinations_with_replacement(FACES, dice)
    }


@cache
def shares_of(dice: int) -> dict[Faces, range]:
    """About a thousand shares, dealt to the cups in proportion to their chances."""
    counts = [max(1, round(ways * _SHARES / 6**dice)) for ways in cups_of(dice).values()]
    ends = accumulate(counts)
    return {cup: range(e - n, e) for cup, n, e in zip(cups_of(dice), counts, ends, strict=True)}
