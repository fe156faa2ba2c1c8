"""Thousands of hands of Raider Dice at once, against odds players with habits drawn at random."""

import numpy as np

from ...rules import MAX_SEATS
from ..raider_hard import BELOW, CALL, COUNTS
from .arrays import FACE, Array, columns, reaches, seat_learners


class RaiderTables:
    """What the hand's loser loses, the others share. Nobody folds or bets."""

    def __init__(self, size: int, rng: np.random.Generator) -> None:
        self.rng = rng
        shape = (size, MAX_SEATS)
        self.seats = rng.choice(np.arange(2, 9), size, p=[0.28, 0.16, 0.16, 0.11, 0.1, 0.09, 0.1])
        seated = np.arange(MAX_SEATS) < self.seats[:, None]
        stage = rng.uniform(0.1, 1, (size, 1))
        self.dice = (1 + rng.binomial(5, stage, shape)) * seated
        self.dice = np.where(
            rng.random(shape) < 0.15, rng.integers(1, 7, shape) * seated, self.dice
        )
        self.total = self.dice.sum(1)
        self.wild, self.echo = rng.random(size) < 0.25, rng.random(size) < 0.1
        self.hits = 1 + (self.wild[:, None] & (FACE > 1))
        self.shows = rng.multinomial(self.dice, [1 / 6] * 6)
        self.held = self.shows + self.shows[:, :, :1] * (self.hits[:, None] - 1)
        self.count, self.face, self.jump, self.bids, self.actor = np.zeros((5, size), int)
        self.followed, self.live = np.zeros(size, bool), np.ones(size, bool)
        self.named, self.turned_to, self.highest = np.zeros((3, *shape, 6), np.int8)
        self.rewards = np.zeros(shape, np.float32)
        # A rival face to face soon spots a habit, and only a copy of itself punishes one.
        self.learns = seat_learners(self.seats, rng, pairs=0.6)
        self.habits = rng.random((*shape, 9), np.float32)
        alike = rng.random(size) < 0.5
        self.habits[alike] = self.habits[alike, :1]

    def _true(self, rows: Array) -> Array:
        found: Array = self.held[rows, :, self.face[rows] - 1].sum(1) >= self.count[rows]
        return found

    def truths(self, rows: Array) -> Array:
        mine, _, _, start = self._options(rows)
        order = np.arange(len(rows))[:, None], self._order(rows, mine)
        spare = (self.held[rows].sum(1) - start)[order]
        bids = spare[:, :, None] >= np.arange(COUNTS)
        return np.column_stack([bids.reshape(len(rows), -1), self._true(rows)])

    def _may_echo(self, rows: Array) -> Array:
        may: Array = self.echo[rows] & (self.bids[rows] > 0) & (self.actor[rows] == 0)
        return may

    def _options(self, rows: Array) -> tuple[Array, Array, Array, Array]:
        """The actor's matches, the dice it cannot see, and two counts to start each face from."""
        mine = self.held[rows, self.actor[rows]]
        unseen = (self.total[rows] - self.dice[rows, self.actor[rows]])[:, None]
        above = self.face[rows, None] + 1 - self._may_echo(rows)[:, None]
        lowest = np.maximum(1, self.count[rows, None] + (above > FACE))
        return (
            mine,
            unseen,
            lowest,
            np.maximum(lowest, mine + unseen * self.hits[rows] // 6 - BELOW),
        )

    def _order(self, rows: Array, mine: Array) -> Array:
        return np.argsort(-(100 * (self.face[rows, None] == FACE) + 10 * mine + FACE), axis=1)

    def view(self, rows: Array) -> tuple[Array, Array]:
        each = np.arange(len(rows))
        seat, seats, bids = self.actor[rows], self.seats[rows], self.bids[rows]
        bidder, after = (seat - 1) % seats, (seat + 1) % seats
        count, face, hits, wild = (
            self.count[rows],
            self.face[rows],
            self.hits[rows],
            self.wild[rows],
        )
        total, dice = self.total[rows, None], self.dice[rows]
        named, turned_to = self.named[rows], self.turned_to[rows]
        mine, unseen, lowest, start = self._options(rows)
        others = (dice * (np.arange(MAX_SEATS) != seat[:, None])).astype(np.float32)[:, None]
        by_face = np.stack(
            [
                *(reaches(start + step - mine, unseen, hits) for step in range(COUNTS)),
                reaches(start, total, hits),
                reaches(start + 2, total, hits),
                mine / 3,
                np.minimum(start - lowest, 4) / 4,
                face[:, None] < FACE,
                wild[:, None] & (FACE == 1),
                np.broadcast_to(FACE / 6, mine.shape),
                np.minimum(named[each, bidder], 3) / 2,
                turned_to[each, bidder],
                named[each, after] > 0,
                named[each, seat] > 0,
                (others @ (named > 0).astype(np.float32))[:, 0] / 12,
                (others @ turned_to.astype(np.float32))[:, 0] / 8,
                1 - reaches(self.highest[rows, seat], total, hits),
            ],
            axis=2,
            dtype=np.float32,
        )
        order = each[:, None], self._order(rows, mine)
        sides = hits[each, np.maximum(face - 1, 0)][:, None]
        short = (count - mine[each, face - 1] * (bids > 0))[:, None]
        features = columns(
            by_face[order],
            reaches(short - np.arange(3), unseen, sides),
            reaches(count[:, None], total, sides),
            short <= np.arange(4),
            bids[:, None] == np.arange(4),
            np.minimum(bids, 16) / 8,
            np.clip(self.jump[rows], 0, 3) / 2,
            self.followed[rows],
            seats == 2,
            seats == 3,
            seats / 8,
            dice[each, seat] / 6,
            1 / dice[each, seat],
            unseen / 24,
            1 / unseen,
            dice[each, bidder] * (bids > 0) / 6,
            dice[each, after] / 6,
            wild,
            self.echo[rows],
            self._may_echo(rows),
        )
        legal = start[order][:, :, None] + np.arange(COUNTS) <= total[:, :, None]
        return features, np.column_stack([legal.reshape(len(rows), -1), bids > 0])

    def play(self, rows: Array, outputs: Array) -> None:
        each = np.arange(len(rows))
        mine, _, _, start = self._options(rows)
        face = self._order(rows, mine)[each, outputs // COUNTS % 6]
        self._move(rows, outputs == CALL, start[each, face] + outputs % COUNTS, face + 1)

    def spar(self, rows: Array) -> None:
        each, rng, seat = np.arange(len(rows)), self.rng, self.actor[rows]
        doubt, compares, trust, bluffs, opens, leaps, creeps, sloppy, follows = self.habits[
            rows, seat
        ].T[:, :, None]
        hits, face = self.hits[rows], self.face[rows]
        mine, unseen, lowest, _ = self._options(rows)
        named = np.minimum(self.named[rows].sum(1) - self.named[rows, seat], 2)
        credit = (named * np.maximum(trust * 1.6 - 0.8, 0) + rng.random((len(rows), 1))).astype(int)
        standing = reaches(self.count[rows, None] - mine - credit, unseen, hits)[each, face - 1]
        honest = reaches(lowest - mine - credit, unseen, hits).max(1)
        noise = (0.01 + 0.12 * sloppy**2) * rng.standard_normal((len(rows), 7), np.float32)
        weighed = standing + 0.6 * compares[:, 0] * (honest - 0.45) + noise[:, 6]
        stuck = (lowest > self.total[rows, None]).all(1) | ((honest == 0) & (standing < 1))
        calls = (face > 0) & (((weighed < 0.2 + 0.45 * doubt[:, 0]) & (standing < 1)) | stuck)

        # A bluff plays as if the cup's faces were other faces.
        bluffing = rng.random((len(rows), 1)) < 0.7 * bluffs - 0.2
        mine = np.where(bluffing, rng.permuted(mine, axis=1), mine)
        daring = np.where(face[:, None] == 0, opens, 3 * leaps - 2)
        expected = mine + unseen * hits / 6 + (2.4 * daring - 2) * np.sqrt(unseen * hits / 7)
        count = np.maximum(lowest, (expected + 0.5).astype(int) * (daring > 0.1))
        count = np.minimum(count, np.maximum(lowest, self.total[rows, None]))
        appeal = (
            reaches(lowest - mine - credit, unseen, hits)
            + 0.03 * mine
            - 0.02 * creeps**2 * (6 * lowest + FACE)
            + 0.15 * follows**3 * (face[:, None] == FACE)
            + noise[:, :6]
        )
        pick = np.where(count <= self.total[rows, None], appeal, -99).argmax(1)
        self._move(rows, calls, count[each, pick], pick + 1)

    def _move(self, rows: Array, calls: Array, count: Array, face: Array) -> None:
        over = rows[calls]
        loser = (self.actor[over] - ~self._true(over)) % self.seats[over]
        self.rewards[over] = 1 / (self.seats[over, None] - 1)
        self.rewards[over, loser] = -1
        # A big table's choices differ by less, and would be lost in the trainer's exploration.
        self.rewards[over] *= np.sqrt(self.seats[over, None] / 2)
        self.live[over] = False

        rows, count, face = rows[~calls], count[~calls], face[~calls]
        seat, old_count, old_face = self.actor[rows], self.count[rows], self.face[rows]
        self.jump[rows] = count - old_count - ((face <= old_face) | (old_count == 0))
        self.followed[rows] = face == old_face
        self.named[rows, seat, face - 1] += 1
        self.turned_to[rows, seat, face - 1] |= face != old_face
        own = self.highest[rows, seat, face - 1]  # each seat heeds the others' bids only
        self.highest[rows, :, face - 1] = count[:, None]
        self.highest[rows, seat, face - 1] = own
        self.count[rows], self.face[rows] = count, face
        self.bids[rows] += 1
        self.actor[rows] = (seat + 1) % self.seats[rows]
