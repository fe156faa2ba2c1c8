"""P2: the points that finishing places earn."""

from collections.abc import Mapping
from math import lcm
from typing import TypeVar

from .rules import MAX_SEATS

_Who = TypeVar("_Who")
# A game is counted in whole parts, so that equal totals are exactly equal.
PARTS = 2 * lcm(*range(1, MAX_SEATS))


def points(places: Mapping[_Who, int]) -> dict[_Who, float]:
    """P2. Someone whose rivals all stayed away has won."""
    return {who: 100 * parts / PARTS for who, parts in point_parts(places).items()}


def point_parts(places: Mapping[_Who, int]) -> dict[_Who, int]:
    if len(places) < 2:
        return dict.fromkeys(places, PARTS)
    all_, half = list(places.values()), PARTS // (2 * (len(places) - 1))
    return {
        who: half * (2 * sum(other > place for other in all_) + all_.count(place) - 1)
        for who, place in places.items()
    }


def ranked(merits: Mapping[_Who, tuple[float, ...]]) -> dict[_Who, int]:
    """Each one's place, the greatest merit first. Ties share a place, and keep their order."""
    best_first = sorted(merits.items(), key=lambda each: each[1], reverse=True)
    first_with: dict[tuple[float, ...], int] = {}
    return {who: first_with.setdefault(merit, at) for at, (who, merit) in enumerate(best_first, 1)}
