"""Proximal policy optimisation of a small network, which plays against itself and odds players."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..network import WEIGHT_BITS
from ..stored import Layer
from .arrays import Array, Tables

_HIDDEN = (128, 96)
_HANDS, _BATCH = 8192, 1024
_RATE, _CLIP = 1.5e-3, 0.2
_ENTROPY = (0.06, 0.015)  # at the start and the end; what is left keeps its play mixed
_TRACE = 0.7  # how far a move is judged by the result, not by the value of the seat's next turn


class Model:
    """Outputs a score for each move, then the position's value, then whether the bid is true.

    The last is never played on. Guessing it teaches the hidden layers to read bids sooner.
    """

    def __init__(self, inputs: int, moves: int, rng: np.random.Generator) -> None:
        sizes = (inputs, *_HIDDEN, moves + 2)
        self.weights = [
            rng.normal(0, (2 / m) ** 0.5, (m, n)).astype(np.float32) for m, n in pairwise(sizes)
        ]
        self.weights[-1] *= 0.05
        self.biases = [np.zeros(n, np.float32) for n in sizes[1:]]
        self._moments = [np.zeros((2, *p.shape), np.float32) for p in self.weights + self.biases]
        self._steps = 0

    def forward(self, features: Array) -> list[Array]:
        signals = [features]
        for weights, biases in zip(self.weights, self.biases, strict=True):
            out = signals[-1] @ weights
            out += biases
            signals.append(out if weights is self.weights[-1] else np.maximum(out, 0, out=out))
        return signals

    def descend(self, signals: list[Array], slope: Array, rate: float) -> None:
        """One step of Adam, given the loss's slope at the outputs."""
        for_weights: list[Array] = []
        for_biases: list[Array] = []
        for at in reversed(range(len(self.weights))):
            for_weights.insert(0, signals[at].T @ slope)
            for_biases.insert(0, slope.sum(0))
            if at:
                slope = slope @ self.weights[at].T
                slope *= signals[at] > 0
        self._steps += 1
        rate *= (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for values, gradient, (mean, square) in zip(
            self.weights + self.biases, for_weights + for_biases, self._moments, strict=True
        ):
            gradient += 1e-12  # keeps an idle unit's moments clear of slow subnormal numbers
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient * gradient - square)
            values -= rate * mean / (np.sqrt(square) + 1e-7)

    def layers(self) -> list[Layer]:
        tables = [np.vstack(pair) for pair in zip(self.weights, self.biases, strict=True)]
        tables[-1] = tables[-1][:, :-2]
        fixed = [np.round(table * (1 << WEIGHT_BITS)).clip(-32767, 32767) for table in tables]
        return [Layer(table.shape[1], table.astype("<i2").tobytes()) for table in fixed]


class Decisions(NamedTuple):
    features: Array
    legal: Array
    chosen: Array
    chance: Array
    true: Array
    value: Array
    outcome: Array


def _chances(scores: Array, legal: Array) -> Array:
    scores = np.where(legal, scores, np.float32(-1e4))
    weights: Array = np.exp(np.maximum(scores - scores.max(1, keepdims=True), -30)) * legal
    weights /= weights.sum(1, keepdims=True)
    return weights


def play_out(model: Model, tables: Tables, rng: np.random.Generator) -> Decisions:
    steps = []
    while len(live := np.flatnonzero(tables.live)):
        learning = tables.learns[live, tables.actor[live]]
        if len(rows := live[learning]):
            features, legal = tables.view(rows)
            out = model.forward(features)[-1]
            chances = _chances(out[:, :-2], legal)
            running = chances.cumsum(1)
            chosen = (running > rng.random((len(rows), 1)) * running[:, -1:]).argmax(1)
            chance = chances[np.arange(len(rows)), chosen]
            seen = features, legal, chosen, chance, tables.true(rows), out[:, -2]
            steps.append((rows, tables.actor[rows], seen))
            tables.play(rows, chosen)
        if not learning.all():
            tables.spar(live[~learning])
    ahead, judged = tables.rewards.copy(), []
    for rows, seats, seen in reversed(steps):
        outcome = ahead[rows, seats]
        ahead[rows, seats] = _TRACE * outcome + (1 - _TRACE) * seen[-1]
        judged.append((*seen, outcome))
    return Decisions(*map(np.concatenate, zip(*judged, strict=True)))


def _improve(model: Model, batch: Decisions, rate: float, entropy: float) -> None:
    signals = model.forward(batch.features)
    out, each = signals[-1], np.arange(len(batch.chosen))
    chances = _chances(out[:, :-2], batch.legal)
    ratio, gain = chances[each, batch.chosen] / batch.chance, batch.outcome - batch.value
    push = np.where(np.sign(gain) * (ratio - 1) < _CLIP, np.minimum(ratio, 3) * gain, 0)
    logs = np.log(chances + 1e-12)
    slope = np.empty_like(out)
    spread = logs - (chances * logs).sum(1, keepdims=True)
    slope[:, :-2] = chances * (push[:, None] + entropy * spread)
    slope[each, batch.chosen] -= push
    slope[:, -2] = 0.5 * (out[:, -2] - batch.outcome)
    slope[:, -1] = 0.5 * ((1 + np.tanh(out[:, -1] / 2)) / 2 - batch.true)
    model.descend(signals, slope / len(each), rate)


def learn(
    kind: type[Tables], rounds: int, rng: np.random.Generator, report: Callable[[str], None]
) -> Model:
    features, legal = kind(1, rng).view(np.arange(1))
    model = Model(features.shape[1], legal.shape[1], rng)
    rewards = []
    for done in range(rounds):
        tables = kind(_HANDS, rng)
        decisions = play_out(model, tables, rng)
        left = 1 - done / rounds
        entropy = _ENTROPY[1] + (_ENTROPY[0] - _ENTROPY[1]) * left**2
        order = rng.permutation(len(decisions.chosen))
        for picked in np.array_split(order, len(order) // _BATCH):
            _improve(model, Decisions(*(part[picked] for part in decisions)), _RATE * left, entropy)
        seated = np.arange(tables.learns.shape[1]) < tables.seats[:, None]
        alone = tables.learns & seated & ((tables.learns & seated).sum(1, keepdims=True) == 1)
        rewards.append(tables.rewards[alone].mean())
        if (done + 1) % max(rounds // 10, 1) == 0:
            report(f"round {done + 1} of {rounds}: {np.mean(rewards):+.3f} a hand when sparring")
            rewards.clear()
    return model
