"""The odds as floats, which is all that a bot needs and many times faster than fractions."""

from functools import cache, lru_cache
from itertools import accumulate
from math import comb

from ..moves import Faces


def sides(face: int, wild: bool) -> int:
    """R11: how many sides of a die match a face."""
    return 2 if wild and face != 1 else 1


def held(dice: Faces, face: int, wild: bool) -> int:
    return dice.count(face) + (dice.count(1) if wild and face != 1 else 0)


@cache
def spread(dice: int, each: float) -> tuple[float, ...]:
    """The chance of exactly 0, 1, 2... matches, when `each` is one die's chance."""
    return tuple(comb(dice, n) * each**n * (1 - each) ** (dice - n) for n in range(dice + 1))


@lru_cache(maxsize=4096)
def _tail(groups: tuple[tuple[int, float], ...]) -> tuple[float, ...]:
    exactly = [1.0]
    for group in groups:
        joined = [0.0] * (len(exactly) + group[0])
        for n, chance in enumerate(spread(*group)):
            for m, other in enumerate(exactly, n):
                joined[m] += chance * other
        exactly = joined
    return tuple(accumulate(reversed(exactly)))[::-1]


def reach(count: int, *groups: tuple[int, float]) -> float:
    """The chance of `count` or more matches. A group is some dice and each one's chance."""
    if count <= 0:
        return 1.0
    tail = _tail(groups)
    return tail[count] if count < len(tail) else 0.0


@cache
def reaches(dice: int, hits: int) -> dict[int, float]:
    """`reach` for fair dice that match on `hits` sides, by every count that a bot asks about."""
    tail = _tail(((dice, hits / 6),))
    return {n: 1.0 if n <= 0 else tail[n] if n <= dice else 0.0 for n in range(-12, 120)}
