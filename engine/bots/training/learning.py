"""Proximal policy optimisation of a small network, which plays against itself and odds players."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..network import WEIGHT_BITS
from ..stored import Layer
from .arrays import Array, HandBatch

_HIDDEN = (128, 96)
_HANDS = 8192
_RATE, _CLIP = 1.5e-3, 0.2
_TRACE = 0.7  # how far a move is judged by the result, not by the value of the seat's next turn
_SURPRISE = 0.3  # the weight of what a move really won, beyond what the critic expected


class TrainingPlan(NamedTuple):
    rounds: int
    entropy: tuple[float, float]  # at the start and the end; what is left keeps its play mixed
    passes: int = 1  # over each round's decisions
    batch: int = 1024


class Model:
    """Outputs a score for each move, and then a critic, which is used in training only.

    The critic gives each move's worth if its bid is true, its worth if false, and a term common to
    all. The trainer sees every cup, so one deal judges every move and not just the one made.
    """

    def __init__(self, inputs: int, moves: int, rng: np.random.Generator) -> None:
        self.moves = moves
        sizes = (inputs, *_HIDDEN, 3 * moves + 1)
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

    def worth(self, out: Array, true: Array) -> Array:
        """The critic's opinion of each move."""
        if_true, if_false = np.split(out[:, self.moves : -1], 2, axis=1)
        worth: Array = np.where(true, if_true, if_false) + out[:, -1:]
        return worth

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
        tables[-1] = tables[-1][:, : self.moves]
        fixed = [np.round(table * (1 << WEIGHT_BITS)).clip(-32767, 32767) for table in tables]
        return [Layer(table.shape[1], table.astype("<i2").tobytes()) for table in fixed]


class Decisions(NamedTuple):
    features: Array
    legal: Array
    chosen: Array
    chance: Array
    true: Array  # of the move chosen
    worth: Array  # of every move
    outcome: Array


def _chances(scores: Array, legal: Array) -> Array:
    scores = np.where(legal, scores, np.float32(-1e4))
    weights: Array = np.exp(np.maximum(scores - scores.max(1, keepdims=True), -30)) * legal
    weights /= weights.sum(1, keepdims=True)
    return weights


def _mean(values: Array, chances: Array) -> Array:
    means: Array = np.einsum("rm,rm->r", values, chances)
    return means


def play_out(model: Model, tables: HandBatch, rng: np.random.Generator) -> Decisions:
    steps = []
    while len(live := np.flatnonzero(tables.live)):
        learning = tables.learns[live, tables.actor[live]]
        if len(rows := live[learning]):
            features, legal = tables.view(rows)
            out = model.forward(features)[-1]
            chances = _chances(out[:, : model.moves], legal)
            running = chances.cumsum(1)
            chosen = (running > rng.random((len(rows), 1)) * running[:, -1:]).argmax(1)
            made, true = (np.arange(len(rows)), chosen), tables.truths(rows)
            worth = model.worth(out, true)
            seen = features, legal, chosen, chances[made], true[made], worth
            steps.append((rows, tables.actor[rows], seen, _mean(worth, chances), worth[made]))
            tables.play(rows, chosen)
        if not learning.all():
            tables.spar(live[~learning])
    ahead, judged = tables.rewards.copy(), []
    for rows, seats, seen, value, expected in reversed(steps):
        outcome = ahead[rows, seats]
        ahead[rows, seats] = value + _TRACE * (outcome - expected)
        judged.append((*seen, outcome))
    return Decisions(*map(np.concatenate, zip(*judged, strict=True)))


def _improve(model: Model, batch: Decisions, rate: float, entropy: float) -> None:
    signals = model.forward(batch.features)
    out, each = signals[-1], np.arange(len(batch.chosen))
    made, chances = (each, batch.chosen), _chances(out[:, : model.moves], batch.legal)
    ratio, gain = chances[made] / batch.chance, _SURPRISE * (batch.outcome - batch.worth[made])
    push = np.where(np.sign(gain) * (ratio - 1) < _CLIP, np.minimum(ratio, 3) * gain, 0)
    appeal = batch.worth - entropy * np.log(chances + 1e-12)
    slope = np.zeros_like(out)
    slope[:, : model.moves] = chances * ((push + _mean(appeal, chances))[:, None] - appeal)
    slope[made] -= push
    judged = each, batch.chosen + model.moves * np.where(batch.true, 1, 2)
    slope[judged] = slope[:, -1] = 0.5 * (out[judged] + out[:, -1] - batch.outcome)
    model.descend(signals, slope / len(each), rate)


def learn(
    deal: Callable[[int], HandBatch],
    plan: TrainingPlan,
    rng: np.random.Generator,
    report: Callable[[str], None],
) -> Model:
    """`deal` makes so many fresh hands."""
    features, legal = deal(1).view(np.arange(1))
    model = Model(features.shape[1], legal.shape[1], rng)
    rewards: list[float] = []
    for done in range(plan.rounds):
        tables = deal(_HANDS)
        decisions = play_out(model, tables, rng)
        left = 1 - done / plan.rounds
        entropy = plan.entropy[1] + (plan.entropy[0] - plan.entropy[1]) * left**2
        order = np.concatenate([rng.permutation(len(decisions.chosen)) for _ in range(plan.passes)])
        for picked in np.array_split(order, len(order) // plan.batch):
            _improve(model, Decisions(*(part[picked] for part in decisions)), _RATE * left, entropy)
        seated = np.arange(tables.learns.shape[1]) < tables.seats[:, None]
        alone = tables.learns & seated & ((tables.learns & seated).sum(1, keepdims=True) == 1)
        rewards.append(tables.rewards[alone].mean())
        if (done + 1) % max(plan.rounds // 10, 1) == 0:
            report(f"round {done + 1} of {plan.rounds}: {np.mean(rewards):+.3f} a hand in sparring")
            rewards.clear()
    return model
