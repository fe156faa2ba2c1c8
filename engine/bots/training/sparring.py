"""Sparring partners for Raider Dice and Dudo: odds players whose leanings are drawn at random."""

from typing import NamedTuple

import numpy as np

from .arrays import FACE, Array, reaches


class Position(NamedTuple):
    """What the seat to move knows, by table and then by face."""

    standing: Array  # the count of the standing bid, or 0
    face: Array
    total: Array
    unseen: Array
    mine: Array
    hits: Array  # how many sides of a die match
    lowest: Array
    named: Array  # how often the others have bid the face
    halved: Array  # D3: whether a count of the face ranks as twice as many


def spar(at: Position, leanings: Array, rng: np.random.Generator) -> tuple[Array, Array, Array]:
    """Whether each seat calls, and otherwise the count and the face that it bids."""
    each, mine, unseen, hits, lowest = (
        np.arange(len(at.face)),
        at.mine,
        at.unseen,
        at.hits,
        at.lowest,
    )
    doubt, compares, trust, bluffs, opens, leaps, creeps, sloppy, follows = leanings.T[:, :, None]
    luck = rng.random((2, len(each), 1))
    credit = (np.minimum(at.named, 2) * np.maximum(trust * 1.6 - 0.8, 0) + luck[0]).astype(int)
    bid = each, at.face - 1
    standing = reaches(at.standing - (mine + credit)[bid], unseen[:, 0], hits[bid])
    honest = reaches(lowest - mine - credit, unseen, hits).max(1)
    noise = (0.01 + 0.12 * sloppy**2) * rng.standard_normal((len(each), 7), np.float32)
    weighed = standing + 0.6 * compares[:, 0] * (honest - 0.45) + noise[:, 6]
    stuck = (lowest > at.total).all(1) | ((honest == 0) & (standing < 1))
    calls = (at.face > 0) & (((weighed < 0.2 + 0.45 * doubt[:, 0]) & (standing < 1)) | stuck)

    # A bluff plays as if the cup's faces were other faces.
    bluffing = luck[1, :, 0] < 0.7 * bluffs[:, 0] - 0.2
    mine[bluffing] = rng.permuted(mine[bluffing], axis=1)
    daring = np.where(at.face[:, None] == 0, opens, 3 * leaps - 2)
    expected = mine + unseen * hits / 6 + (2.4 * daring - 2) * np.sqrt(unseen * hits / 7)
    count = np.maximum(lowest, np.minimum((expected + 0.5).astype(int) * (daring > 0.1), at.total))
    appeal = (
        reaches(lowest - mine - credit, unseen, hits)
        + 0.03 * mine
        - 0.02 * creeps**2 * np.where(at.halved, 12 * lowest + 7, 6 * lowest + FACE)
        + 0.15 * follows**3 * (at.face[:, None] == FACE)
        + noise[:, :6]
    )
    pick = np.where(count <= at.total, appeal, -99).argmax(1)
    return calls, count[each, pick], pick + 1
