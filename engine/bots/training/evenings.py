"""The line-ups that `hard` trains against, and the habits that each rival has shown so far."""

import numpy as np

from ...rules import MAX_SEATS
from ..habits import DOUBT, GAIN, MEMORY, USUAL
from .arrays import Array, seat_learners

PLAIN, WILD, DUDO = range(3)
_EVENINGS = 1024
_RENEWED = 0.04  # the share that end after each round, so an evening lasts about 200 hands
_SIZES = [0.42, 0.12, 0.16, 0.07, 0.07, 0.06, 0.1]  # of tables of 2 to 8


class Evenings:
    """Arrays are by evening, then by player."""

    def __init__(self, rng: np.random.Generator) -> None:
        self.rng = rng
        shape = (_EVENINGS, MAX_SEATS)
        self.size, self.rules = np.zeros((2, _EVENINGS), int)
        self.learns = np.zeros(shape, bool)
        self.leanings = np.zeros((*shape, 9), np.float32)
        self.sums, self.seen = np.zeros((2, *shape, len(USUAL)), np.float32)
        self._start(np.arange(_EVENINGS))

    def _start(self, new: Array) -> None:
        rng, count = self.rng, len(new)
        self.size[new] = rng.choice(np.arange(2, 9), count, p=_SIZES)
        self.rules[new] = rng.choice([PLAIN, WILD, DUDO], count, p=[0.46, 0.1, 0.44])
        self.learns[new] = seat_learners(self.size[new], rng, pairs=0.15)
        leanings = rng.random((count, *self.leanings.shape[1:]), np.float32)
        alike = rng.random(count) < 0.5
        leanings[alike] = leanings[alike, :1]
        self.leanings[new] = leanings
        self.sums[new] = self.seen[new] = 0

    def renew(self) -> None:
        self._start(np.flatnonzero(self.rng.random(_EVENINGS) < _RENEWED))

    def note(self, evening: Array, player: Array, values: Array, counted: Array) -> None:
        """Add moves to their players' habits. Arrays are by move, then by habit."""
        cells = (evening * MAX_SEATS + player)[:, None] * len(USUAL) + np.arange(len(USUAL))
        for total, weights in ((self.sums, (values - USUAL)[counted]), (self.seen, None)):
            total += np.bincount(cells[counted], weights, total.size).reshape(total.shape)
        kept = MEMORY / np.maximum(self.seen, MEMORY)
        self.sums *= kept
        self.seen *= kept

    def habits(self) -> Array:
        """What `Habits.features` gives for each player."""
        seen = self.seen.sum(2, keepdims=True)
        parts = GAIN * self.sums / (self.seen + DOUBT), seen / (seen + MEMORY)
        return np.concatenate(parts, axis=2, dtype=np.float32)
