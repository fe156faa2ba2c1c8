"""A trained policy network, run with nothing but Python's integers.

Each input's row of weights is packed into one long integer, 32 bits to an output, so that one
multiplication does the whole row. That is several times faster than a loop over floats.
"""

import struct
from collections.abc import Mapping, Sequence
from functools import cache
from math import exp
from random import Random
from typing import TypeVar

from .stored import Layer, load

T = TypeVar("T")
WEIGHT_BITS, SIGNAL_BITS = 11, 8  # binary places in a weight, and in what flows between layers
_ZERO = 1 << 31  # added to each lane, so that a negative sum borrows nothing from the next
_RARE = 0.03  # a move this much rarer than the favourite is left-over exploration


class _Packed:
    def __init__(self, layer: Layer) -> None:
        self._lanes = struct.Struct(f"<{layer.outputs}I")
        zeros = int.from_bytes(self._lanes.pack(*[_ZERO] * layer.outputs), "little")
        signed = struct.Struct(f"<{layer.outputs}i")
        # Flipping a lane's top bit turns two's complement into an offset from _ZERO.
        *self._rows, biases = (
            (int.from_bytes(signed.pack(*row), "little") ^ zeros) - zeros
            for row in struct.iter_unpack(f"<{layer.outputs}h", layer.weights)
        )
        self._start = zeros + (biases << SIGNAL_BITS)

    def __call__(self, signals: Sequence[int]) -> tuple[int, ...]:
        total = sum([x * row for x, row in zip(signals, self._rows, strict=True) if x], self._start)
        return self._lanes.unpack(total.to_bytes(self._lanes.size, "little"))


class Network:
    def __init__(self, layers: Sequence[Layer]) -> None:
        *self._hidden, self._last = map(_Packed, layers)

    def scores(self, features: Sequence[float]) -> list[float]:
        signals = [round(x * (1 << SIGNAL_BITS)) for x in features]
        for layer in self._hidden:
            signals = [(x - _ZERO) >> WEIGHT_BITS if x > _ZERO else 0 for x in layer(signals)]
        return [(x - _ZERO) / (1 << WEIGHT_BITS + SIGNAL_BITS) for x in self._last(signals)]

    def policy(self, features: Sequence[float], moves: Mapping[int, T]) -> dict[T, float]:
        """The chance of each move. `moves` names the outputs that are legal."""
        scores = self.scores(features)
        top = max(scores[output] for output in moves)
        weights: dict[T, float] = {}
        for output, move in moves.items():
            weights[move] = weights.get(move, 0) + exp(scores[output] - top)
        return shares({move: weight for move, weight in weights.items() if weight >= _RARE})


@cache
def trained(name: str) -> Network:
    return Network(load(name, list[Layer]))


def shares(weights: Mapping[T, float]) -> dict[T, float]:
    total = sum(weights.values())
    return {move: weight / total for move, weight in weights.items()}


def draw(policy: Mapping[T, float], rng: Random) -> T:
    return rng.choices(list(policy), list(policy.values()))[0]
