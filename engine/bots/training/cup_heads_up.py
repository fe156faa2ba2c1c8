"""Solves a two-seat round of Pass the Cup by CFR+, one bid at a time from the top down."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from ...moves import FACES
from ...odds import count_matching
from ..cup_heads_up import ALWAYS, SHARES, CupHeadsUp, SolvedTurn
from ..cups import cups_of
from .arrays import Array, rounded


def solve(rules: CupHeadsUp, iterations: int) -> Iterator[tuple[int, SolvedTurn]]:
    """Each turn, with the number of bids that are too low for it."""
    cups = {cup: at for at, cup in enumerate(cups_of(rules.dice))}
    keeps = [kept for dice in range(rules.dice + 1) for kept in cups_of(dice)]
    numbers = {kept: at for at, kept in enumerate(keeps)}
    # A row is the dice kept and one way that the others fall.
    rows = [
        (at, cups[tuple(sorted(kept + rolled))], ways / 6 ** len(rolled))
        for at, kept in enumerate(keeps)
        for rolled, ways in cups_of(rules.dice - len(kept)).items()
    ]
    kept_in, cup_in, odds = map(np.array, zip(*rows, strict=True))
    choices = [
        sorted({numbers[kept] for n in range(rules.dice + 1) for kept in combinations(cup, n)})
        for cup in cups
    ]
    true = [
        [count_matching(cup, face, rules.wild) > count for cup in cups]
        for face in FACES
        for count in range(rules.dice)
    ]
    # To the bidder, by bid and cup. The top bid cannot be taken.
    called = np.where(true, 1, -1).astype(np.float32)
    taken = called.copy()
    for beaten in reversed(range(len(called))):
        live = kept_in <= (len(keeps) if beaten else 0)  # the dealer casts the whole cup
        payoffs = called[beaten:, cup_in[live]], taken[beaten:, cup_in[live]]
        bids, calls, values = _signal(*payoffs, kept_in[live], odds[live], iterations)
        calls[-1] = 1
        best = [max(each, key=values.__getitem__) for each in choices] if beaten else [0]
        if beaten:
            taken[beaten - 1] = -values[best]
        chosen = (beaten + rounded(bids.T, np.full(bids.shape[1], SHARES))).astype(np.uint8)
        chosen = chosen.reshape(-1, SHARES)
        chances = np.round(ALWAYS * np.pad(calls, ((beaten, 0), (0, 0)))).astype(np.uint8).T
        yield (
            beaten,
            SolvedTurn(
                value=float(values[0]),
                keep={bytes(cup): bytes(keeps[at]) for cup, at in zip(cups, best, strict=False)},
                bids={
                    bytes(keeps[k]): chosen[kept_in[live] == k].tobytes() for k in sorted({*best})
                },
                calls={bytes(keeps[at]): row.tobytes() for at, row in enumerate(chances)},
            ),
        )


def _signal(
    called: Array, taken: Array, group: Array, odds: Array, iterations: int
) -> tuple[Array, Array, Array]:
    """The bidder knows its row, and the rival only the row's group. Arrays are by bid first.

    Returns each row's chance of each bid, each group's chance of a call, and each group's value.
    """
    starts = np.flatnonzero(np.diff(group, prepend=-1))
    saved = (odds * (taken - called)).astype(np.float32)  # by the rival, if it calls
    regret, played = np.zeros((2, *called.shape), np.float32)
    to_call, to_take, answered = np.zeros((3, len(called), len(starts)), np.float32)
    bids, calls = np.full_like(regret, 1 / len(called)), np.full_like(to_call, 0.5)
    for done in range(1, iterations + 1):
        gain = np.add.reduceat(bids * saved, starts, axis=1)
        to_call = np.maximum(to_call + (1 - calls) * gain, 0)
        to_take = np.maximum(to_take - calls * gain, 0)
        calls = (to_call + 1e-20) / (to_call + to_take + 2e-20)
        worth = taken + calls[:, group] * (called - taken)
        regret = np.maximum(regret + worth - (bids * worth).sum(0), 0)
        bids = regret + 1e-20
        bids /= bids.sum(0)
        played += done**2 * bids
        answered += done**2 * calls
    bids, calls = played / played.sum(0), answered / played.sum(0)[0]
    values = (bids * (taken + calls[:, group] * (called - taken))).sum(0) * odds
    return bids, np.minimum(calls, 1), np.add.reduceat(values, starts)
