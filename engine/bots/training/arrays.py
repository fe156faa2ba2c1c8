"""What the training tables share."""

from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from ...rules import MAX_SEATS
from ..chances import reach

Array = NDArray[Any]
FACE = np.arange(1, 7)
_MOST = 6 * MAX_SEATS
_TAILS = np.array(
    [
        [
            [reach(count, (dice, hits / 6)) for count in range(_MOST + 2)]
            for dice in range(_MOST + 1)
        ]
        for hits in range(3)
    ],
    dtype=np.float32,
)


def reaches(count: Array, dice: Array, hits: Array) -> Array:
    """The chance that `count` or more of `dice` land on one of `hits` sides."""
    at = (hits * (_MOST + 1) + dice) * (_MOST + 2) + np.clip(count, 0, _MOST + 1)
    found: Array = _TAILS.take(at)
    return found


def columns(*parts: Array) -> Array:
    return np.concatenate([p.reshape(len(p), -1) for p in parts], axis=1, dtype=np.float32)


def rounded(chances: Array, shares: Array) -> Array:
    """A move for each share of each row of chances, in proportion to them as near as can be."""
    row = np.repeat(np.arange(len(shares)), shares)
    within = np.arange(len(row)) - np.repeat(shares.cumsum() - shares, shares)
    # Steps of the golden ratio spread the rounding evenly, so neighbouring rows' errors cancel.
    points = (within + (0.5 + 0.6180339887 * (row + len(row))) % 1) / shares[row]
    running = chances.cumsum(1)[row]
    moves: Array = (running > points[:, None] * running[:, -1:]).argmax(1)
    return moves


def seat_learners(seats: Array, rng: np.random.Generator, pairs: float = 0.25) -> Array:
    """Which seats the network plays: one for certain, and none, some or all of the others.

    A table of its own copies gives a lesson from every seat, so big ones are rare: they would
    drown the lessons on playing against strangers. `pairs` is their share at two seats.
    """
    luck = rng.random(len(seats)) - np.where(seats == 2, pairs, 0.5 / seats)
    share = np.select([luck < 0, luck < 0.25], [1, 0.3], 0)
    learns: Array = rng.random((len(seats), MAX_SEATS)) < share[:, None]
    learns[np.arange(len(seats)), rng.integers(seats)] = True
    return learns


class HandBatch(Protocol):
    """Many hands played at once. `rows` picks some of them; `actor` is the seat to move at each."""

    seats: Array
    live: Array
    actor: Array
    learns: Array
    rewards: Array

    def view(self, rows: Array) -> tuple[Array, Array]:
        """The network's inputs, and which outputs are legal."""

    def truths(self, rows: Array) -> Array:
        """For each output, whether its bid holds: the standing one, if it makes none."""

    def play(self, rows: Array, outputs: Array) -> None:
        """Make the network's moves."""

    def spar(self, rows: Array) -> None:
        """Make the sparring partners' moves."""
