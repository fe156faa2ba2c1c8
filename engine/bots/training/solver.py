"""Solves a two-seat hand by CFR+, with every cup and every history of a length at once."""

from collections.abc import Callable
from itertools import count

import numpy as np
from scipy.sparse import csr_array

from ...moves import Claim, Faces, Total
from ...odds import count_matching
from ..cups import cups_of
from ..endgames import Endgame
from ..stored import CALL, Strategy, situation
from .arrays import Array

_SCALE = 10_000
_FAINT = 3e-4  # a move made less often than this, from the start of the hand, is dropped
_STAGES = 8  # each can add a bid by both seats to the tree
# A history earns answers other than the call when the rival would choose it this often, given the
# chance, or when it comes up this often in play.
_TEMPTING, _MET = 0.015, 3e-5

History = tuple[int, ...]  # the bids so far, as rungs of the ladder


class _Depth:
    """Every history of so many bids, in order of the last. Arrays are by history, then cup."""

    def __init__(self, histories: list[History], parents: Array, above: int, cups: int):
        self.histories, self.parents = histories, parents
        size = len(histories)
        self.gather = csr_array((np.ones(size), (parents, np.arange(size))), shape=(above, size))
        rungs, starts = np.unique([history[-1] for history in histories], return_index=True)
        self.spans = list(zip(rungs, map(slice, starts, [*starts[1:], size]), strict=True))
        # Of the last bid, for its bidder.
        self.regret, self.chance, self.played = np.zeros((3, size, cups))


class Solver:
    """Seat 0 opens. After a history that `may_bid` refuses, the next seat must call."""

    def __init__(self, endgame: Endgame, may_bid: Callable[[History], bool]) -> None:
        self.endgame = endgame
        rolls = [cups_of(dice) for dice in endgame.dice]
        self.cups = [list(ways) for ways in rolls]
        self.odds = [np.array([[*ways.values()]]) / sum(ways.values()) for ways in rolls]
        # To the bidder when called: by rung, the opener's cup and the other's.
        self.payoffs = np.array(
            [
                [[self._payoff(claim, one + other) for other in rolls[1]] for one in rolls[0]]
                for claim in endgame.ladder
            ]
        )
        self.depths: list[_Depth] = []
        above: list[History] = [()]
        opens = [*map(endgame.opens, endgame.ladder)]
        for made in count():
            step = 0 if endgame.echo and made % 2 == 0 else 1  # R15
            going_on = [(at, history) for at, history in enumerate(above) if may_bid(history)]
            pairs = [
                (at, (*history, rung))
                for rung in range(len(self.payoffs))
                for at, history in going_on
                if (rung >= history[-1] + step if history else opens[rung])
            ]
            if not pairs:
                break
            parents, histories = np.array([at for at, _ in pairs]), [h for _, h in pairs]
            self.depths.append(_Depth(histories, parents, len(above), len(rolls[made % 2])))
            above = histories
        # Of calling, for the seat that answers each depth's last bid.
        shapes = [(len(d.histories), len(rolls[1 - n % 2])) for n, d in enumerate(self.depths)]
        self.call_regret, self.call_chance, self.call_played = (
            [np.zeros(shape) for shape in shapes] for _ in range(3)
        )
        self.iterations = 0
        for seat in (0, 1):
            self._match(seat, [depth.regret for depth in self.depths], self.call_regret)

    def _payoff(self, claim: Claim, dice: Faces) -> float:
        if isinstance(claim, Total):
            true = sum(dice) == claim.total if self.endgame.exact else sum(dice) >= claim.total
        else:
            true = count_matching(dice, claim.face, self.endgame.wild) >= claim.count
        return 1.0 if true else -1.0

    def _match(self, seat: int, bids: list[Array], calls: list[Array]) -> None:
        """Set a seat's chances in proportion to some weights."""
        for made in range(seat, len(self.depths) + 1, 2):
            total = call = calls[made - 1] + 1e-30 if made else np.zeros(1)
            if made < len(self.depths):
                depth, weights = self.depths[made], bids[made] + 1e-32
                total = call + depth.gather @ weights
                depth.chance = weights / total[depth.parents]
            if made:
                self.call_chance[made - 1] = call / total

    def _reaches(self, seat: int) -> list[Array]:
        """By depth, the chance that a seat holds each cup and makes its bids of each history."""
        reaches = [self.odds[seat]]
        for made, depth in enumerate(self.depths):
            reach = reaches[-1][depth.parents]
            reaches.append(reach * depth.chance if made % 2 == seat else reach)
        return reaches[1:]

    def _walk(self, seat: int, learning: bool) -> float:
        """A seat's value. When learning, add to its regrets and to the other's average play."""
        reaches = self._reaches(1 - seat)
        payoffs = self.payoffs if seat else self.payoffs.transpose(0, 2, 1)
        weight = self.iterations**2 if learning else 0
        below: Array | None = None
        for at in reversed(range(len(self.depths))):
            depth, answering = self.depths[at], at % 2 != seat
            reach = reaches[at] if answering else reaches[at] * self.call_chance[at]
            called = np.concatenate([reach[span] @ payoffs[rung] for rung, span in depth.spans])
            if answering:
                depth.played += weight * reach
                value = -called * self.call_chance[at]
            else:
                self.call_played[at] += weight * reach
                value = called
            if below is not None:
                after = self.depths[at + 1]
                value += after.gather @ (below * after.chance if answering else below)
                if answering and learning:
                    after.regret = np.maximum(after.regret + below - value[after.parents], 0)
            if answering and learning:
                self.call_regret[at] = np.maximum(self.call_regret[at] - called - value, 0)
            below = value
        assert below is not None
        first = self.depths[0]
        root = (below if seat else below * first.chance).sum(0)
        if learning and not seat:
            first.regret = np.maximum(first.regret + below - root, 0)
        return float(root @ self.odds[seat][0])

    def solve(self, iterations: int) -> float:
        """The opener's value, from -1 to 1, when both seats play their average strategy."""
        for _ in range(iterations):
            self.iterations += 1
            for seat in (0, 1):
                self._walk(seat, learning=True)
                self._match(seat, [depth.regret for depth in self.depths], self.call_regret)
        for seat in (0, 1):
            self._match(seat, [depth.played for depth in self.depths], self.call_played)
        return self._walk(0, learning=False)

    def faced(self, seat: int) -> set[History]:
        """The histories that a seat has to answer often enough to matter."""
        own, rival = self._reaches(seat), self._reaches(1 - seat)
        return {
            self.depths[at].histories[index]
            for at in range(1 - seat, len(self.depths), 2)
            for chosen in [rival[at].sum(1)]
            for index in np.flatnonzero((chosen > _TEMPTING) | (chosen * own[at].sum(1) > _MET))
        }

    def strategy(self, seat: int) -> Strategy:
        moves: dict[bytes, list[int]] = {}
        reaches = self._reaches(seat)
        for made in range(seat, len(self.depths), 2):
            depth = self.depths[made]
            for at, cup in np.argwhere(reaches[made] / self.odds[seat] >= _FAINT):
                *before, rung = depth.histories[at]
                key = situation(self.cups[seat][cup], before)
                if key not in moves:
                    call = self.call_chance[made - 1][depth.parents[at], cup] if made else 0
                    moves[key] = [CALL, round(call * _SCALE)] if call * _SCALE >= 1 else []
                moves[key] += [rung, round(depth.chance[at, cup] * _SCALE)]
        return {key: np.array(pairs, "<u2").tobytes() for key, pairs in moves.items()}


def _grown(endgame: Endgame, seat: int, iterations: int) -> Solver:
    """A hand in which the rival may always bid, and `seat` wherever the rival leads it.

    With the echo the whole hand has tens of millions of histories, and best play draws some of
    them out too far for any limit on length. Only `seat` is held back, so a rival gains nothing
    by leaving the tree.
    """
    faced: set[History] = set()

    def may_bid(history: History) -> bool:
        return len(history) < 2 or len(history) % 2 != seat or history in faced

    for _ in range(_STAGES):
        solver = Solver(endgame, may_bid)
        solver.solve(iterations)
        if not (more := solver.faced(seat) - faced):
            break
        faced |= more
    return Solver(endgame, may_bid)


def solve(endgame: Endgame, iterations: int) -> tuple[Strategy, float]:
    """Both seats' play, and the opener's value."""
    if endgame.dice == (1, 1):
        whole = Solver(endgame, lambda history: True)
        value = whole.solve(2 * iterations)
        return whole.strategy(0) | whole.strategy(1), value
    opener, second = (_grown(endgame, seat, 1 + iterations // 5) for seat in (0, 1))
    value = (opener.solve(iterations) + second.solve(iterations)) / 2
    return opener.strategy(0) | second.strategy(1), value
