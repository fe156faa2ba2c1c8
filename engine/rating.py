"""Ratings from finishing places, by openskill's Plackett-Luce model.

The scale is that of chess: at two seats, a lead of 400 points means ten wins to one.
"""

from collections.abc import Sequence
from math import log, sqrt
from typing import NamedTuple

from openskill.models import PlackettLuce

START = 1000
_LUCK = 400 / log(10) / sqrt(2)  # how far one game strays from a player's strength
_DRIFT = 4.0  # how far a strength may move between two games


class Rating(NamedTuple):
    mean: float = START
    doubt: float = 150  # a standard deviation; 0 for a strength that is known

    @property
    def points(self) -> int:
        return round(self.mean)


def _undamped(*_: object) -> float:
    """openskill's own gamma keeps the doubt high, so that ratings follow the luck of the dice."""
    return 1.0


_MODEL = PlackettLuce(beta=_LUCK, tau=_DRIFT, gamma=_undamped)


def rate(ratings: Sequence[Rating], places: Sequence[int]) -> list[Rating]:
    """Each player's rating after a game of two or more. Place 1 is best, and ties share one."""
    teams = [[_MODEL.rating(float(mean), float(doubt))] for mean, doubt in ratings]
    rated = _MODEL.rate(teams, ranks=[float(place) for place in places])
    return [Rating(player.mu, player.sigma) for (player,) in rated]
