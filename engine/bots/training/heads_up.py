"""Solves a two-seat hand of any size by CFR+, on a tree that grows where the bidding leads.

A history of bids is either open, and the next seat may call or make one of the lowest few raises
on each face, or a leaf, where it must call. A leaf that its bidder finds tempting is opened.

A real rival need not call at a leaf. So in a `thorough` hand each seat's play is finished on a tree
of its own, where only the rival may bid its way to a leaf.
"""

from collections.abc import Callable, Iterator
from copy import deepcopy
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ..cups import cups_of, shares_of
from ..heads_up import HANDS, HeadsUp, Solution, rung
from ..stored import CALL
from .arrays import FACE, Array, rounded

_OPENINGS, _RAISES = 4, 2  # counts on offer for each face
_GROW_EVERY, _GROW_UNTIL = 4, 0.6  # in iterations, and as a share of them
_MATCHES = np.arange(7)
_TINY = np.float32(1e-6)
_BARRED = 9  # taken from the value of a move that is not legal


class _Effort(NamedTuple):
    iterations: int
    tempting: float  # a leaf is opened if its bidder would go there this often, given the chance
    met: float  # or if it comes up this often in play


def _effort(hand: HeadsUp) -> _Effort:
    """Small hands are cheap, and their few cups leave less room for error."""
    return _Effort(240, 0.006, 3e-4) if sum(hand.dice) <= 5 else _Effort(160, 0.013, 1e-3)


class _Level:
    """The open histories of so many bids. Arrays are by face, step, history and then cup."""

    def __init__(self, steps: int, cups: int) -> None:
        self.histories: list[bytes] = []
        self.bids = np.zeros((2, 0), int)  # each history's last count and face
        self.source = np.zeros((3, 0), int)  # its face, step and history in the level above
        self.counts = np.zeros((6, steps, 0), int)  # of the bids on offer; 0 for none
        self.leaves = np.zeros((6, steps, 0), bool)
        self.chosen, self.met = np.zeros((2, 6, steps, 0), np.float32)
        # By move, which is a face and a step or else the call.
        self.regret = np.zeros((6 * steps + 1, 0, cups), np.float32)

    def add(self, histories: list[bytes], bids: Array, source: Array, counts: Array) -> None:
        self.histories += histories
        self.bids, self.source = np.hstack([self.bids, bids]), np.hstack([self.source, source])
        self.counts, self.leaves = (
            np.dstack([self.counts, counts]),
            np.dstack([self.leaves, counts > 0]),
        )
        self.chosen, self.met = (np.dstack([a, 0 * counts]) for a in (self.chosen, self.met))
        self.regret = np.pad(self.regret, ((0, 0), (0, len(histories)), (0, 0)))
        self.chance, self.played, self.spare = np.zeros((3, *self.regret.shape), np.float32)
        size, parents = len(self.histories), self.source[2]
        self.legal = np.vstack([self.counts.reshape(-1, size) > 0, self.bids[:1] > 0])[:, :, None]
        self.gather = csr_array((np.ones(size, np.float32), (parents, np.arange(size))))
        self.match(self.regret)

    def prune(self) -> None:
        """Take away the bids that lead to leaves."""
        self.counts[self.leaves] = 0
        self.legal[:-1][self.leaves.reshape(-1, len(self.histories))] = False
        self.regret *= self.legal
        self.match(self.regret)

    def match(self, weights: Array) -> None:
        """Set the chances in proportion to some weights."""
        np.add(weights, _TINY * _TINY * self.legal, out=self.chance)
        self.chance *= 1 / self.chance.sum(0)


class TreeSolver:
    """Seat 0 opens."""

    def __init__(self, hand: HeadsUp) -> None:
        self.hand, self.effort = hand, _effort(hand)
        self.odds: list[Array] = []
        self.holds: list[Array] = []
        for dice in hand.dice:
            cups = cups_of(dice)
            self.odds.append(np.array([[*cups.values()]], np.float32) / 6**dice)
            shows = (np.array(list(cups))[:, :, None] == FACE).sum(1)
            held = shows + shows[:, :1] * (hand.wild & (FACE > 1))
            # By face, number of matches and cup.
            self.holds.append((held.T[:, None] == _MATCHES[:, None]).astype(np.float32))
        counts = np.arange(sum(hand.dice) + 1)[:, None, None]
        # To the bidder when called: by count, and by each seat's matches.
        self.payoff = np.where(_MATCHES[:, None] + _MATCHES >= counts, 1, -1).astype(np.float32)
        self.payoff[0] = 0
        self.levels: list[_Level] = []
        self._open(0, [b""], np.zeros((2, 1), int), np.zeros((3, 1), int))
        self._grow(tempting=-1)

    def _open(self, depth: int, histories: list[bytes], bids: Array, source: Array) -> None:
        if depth == len(self.levels):
            self.levels.append(_Level(_RAISES if depth else _OPENINGS, self.odds[depth % 2].size))
        level = self.levels[depth]
        lowest = np.array([self.hand.lowest(count, face) for count, face in bids.T]).T
        counts = lowest[:, None] + np.arange(level.counts.shape[1])[:, None]
        level.add(histories, bids, source, counts * (counts <= sum(self.hand.dice)))

    def _grow(self, tempting: float, seats: tuple[int, ...] = (0, 1)) -> None:
        """Open the leaves that some seats bid their way to."""
        for depth, level in reversed(list(enumerate(self.levels))):
            wanted = level.leaves & ((level.chosen > tempting) | (level.met > self.effort.met))
            level.regret *= 0.9  # the tree that they were learnt on has changed
            if depth % 2 not in seats or not wanted.any():
                continue
            level.leaves &= ~wanted
            source = np.array(np.nonzero(wanted))
            bids = np.array([level.counts[wanted], source[0] + 1])
            histories = [
                level.histories[at] + bytes([rung(count, face)])
                for at, (count, face) in zip(source[2], bids.T, strict=True)
            ]
            self._open(depth + 1, histories, bids, source)

    def _called(self, counts: Array, matches: Array) -> Array:
        """A called bid's worth to its bidder, by one seat's matches, given the other's chances."""
        by_count = matches.reshape(-1, 7) @ self.payoff.reshape(-1, 7).T
        rows = len(self.payoff) * np.arange(len(by_count)).reshape(matches.shape[:-1])
        worth: Array = by_count.reshape(-1, 7).take(rows + counts, axis=0)
        return worth

    def _walk(self, seat: int, averaging: bool, depth: int, reach: Array) -> Array:
        """By history and cup, a seat's value, given the chance of each of its rival's cups.

        It adds to the seat's regrets, and to the rival's average play.
        """
        level, mine, theirs = self.levels[depth], self.holds[seat], self.holds[1 - seat]
        below = self.levels[depth + 1] if depth + 1 < len(self.levels) else None
        matches: Array
        size, (count, face), moves = len(reach), level.bids, level.spare
        each, bids = np.arange(size), moves[:-1].reshape(*level.counts.shape, -1)
        by_face = moves[:-1].reshape(6, -1, moves.shape[2])
        if depth % 2 == seat:
            matches = (reach @ theirs.reshape(42, -1).T).reshape(size, 6, 7)
            worth = self._called(level.counts, matches.transpose(1, 0, 2)[:, None])
            worth[level.counts == 0] = -_BARRED
            np.matmul(worth.reshape(6, -1, 7), mine, out=by_face)
            calls = np.zeros((size, 6, 7), np.float32)
            calls[each, face - 1] = -self._called(count, matches[each, face - 1])
            moves[-1] = calls.reshape(size, 42) @ mine.reshape(42, -1) if depth else -_BARRED
            if below:
                bids[*below.source] = self._walk(seat, averaging, depth + 1, reach[below.source[2]])
            value: Array = np.einsum("ahc,ahc->hc", moves, level.chance)
            moves -= value
            level.regret += moves
            np.maximum(level.regret, 0, out=level.regret)
            level.match(level.regret)
            level.met += 0.25 * (level.chosen * reach.sum(1) - level.met)
            return value
        np.multiply(level.chance, reach, out=moves)
        if averaging:
            level.played += moves
        matches = (by_face @ theirs.transpose(0, 2, 1)).reshape(*level.counts.shape, 7)
        level.chosen += 0.25 * (matches.sum(3) - level.chosen)
        worth = -self._called(level.counts * level.leaves, matches).sum(1).transpose(1, 0, 2)
        matches = (moves[-1] @ theirs.reshape(42, -1).T).reshape(size, 6, 7)
        worth[each, face - 1] += self._called(count, matches[each, face - 1])
        value = worth.reshape(size, 42) @ mine.reshape(42, -1)
        if below:
            reach = bids[*below.source]
            reach[reach < _TINY * _TINY] = 0  # subnormal numbers are slow
            value[: below.gather.shape[0]] += below.gather @ self._walk(
                seat, averaging, depth + 1, reach
            )
        return np.asarray(value)

    def _iterate(self, averaging: bool) -> Array:
        """The opener's value."""
        value: Array = self._walk(0, averaging, 0, self.odds[1])[0] @ self.odds[0][0]
        self._walk(1, averaging, 0, self.odds[0])
        return value

    def _settle(self, iterations: int) -> Solution:
        values = [self._iterate(averaging=True) for _ in range(iterations)]
        return Solution(float(np.mean(values)), self._in_shares())

    def _settle_seat(self, seat: int, iterations: int) -> Solution:
        """One seat's play, which never counts on being called at a leaf."""
        solver = deepcopy(self)
        solver._grow(self.effort.tempting / 8, (seat,))  # keep the rarer bids that it has use for
        for level in solver.levels[seat::2]:
            level.prune()
        for _ in range(iterations // 3):
            solver._iterate(averaging=False)
        both = solver._settle(iterations)
        return Solution(both.value, {h: m for h, m in both.moves.items() if len(h) % 2 == seat})

    def solve(self, scale: float = 1) -> Solution:
        """Both seats' average play once the tree has stopped growing."""
        iterations = max(4, round(scale * self.effort.iterations))
        growing = 1 + int(_GROW_UNTIL * iterations)
        for done in range(1, growing + 1):
            self._iterate(averaging=False)
            if done % _GROW_EVERY == 0:
                self._grow(self.effort.tempting)
        if not self.hand.thorough:
            return self._settle(iterations - growing)
        opener, second = (self._settle_seat(seat, iterations - growing) for seat in (0, 1))
        return Solution((opener.value + second.value) / 2, opener.moves | second.moves)

    def _in_shares(self) -> dict[bytes, bytes]:
        moves: dict[bytes, bytes] = {}
        dealt = [np.array([*map(len, shares_of(dice).values())]) for dice in self.hand.dice]
        cups_in: dict[bytes, Array] = {}  # by history, the cup of each share that comes there
        for depth, level in enumerate(self.levels):
            level.match(level.played)
            rungs = 6 * level.counts + FACE[:, None, None] - 7
            for at, history in enumerate(level.histories):
                cups = np.repeat(np.arange(len(dealt[depth % 2])), dealt[depth % 2])
                if depth >= 2:
                    made = np.frombuffer(moves[history[:-2]], np.uint8)
                    cups = cups_in[history[:-2]][made == history[-2]]
                live, shares = np.unique(cups, return_counts=True)
                chosen = np.append(rungs[:, :, at], CALL)[
                    rounded(level.chance[:, at, live].T, shares)
                ]
                cups_in[history], moves[history] = cups, chosen.astype(np.uint8).tobytes()
        return moves


def files(effort: float, report: Callable[[str], None]) -> Iterator[tuple[str, Solution]]:
    """A file for each hand, so that a decision reads only the one that it needs."""
    for hand in HANDS:
        solution = TreeSolver(hand).solve(effort)
        report(f"{hand.name} is worth {solution.value:+.3f} to the opener")
        yield hand.name, solution
