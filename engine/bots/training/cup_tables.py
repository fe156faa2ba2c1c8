"""Thousands of rounds of Pass the Cup at once, against odds players with habits drawn at random."""

import numpy as np

from ...rules import MAX_SEATS
from ..cup_hard import CALL, GO_ON, KEEP, KEEP_MORE, RECALLED
from .arrays import FACE, Array, columns, reaches, seat_learners

OFFERED, MAY_REROLL, MUST_BID = range(3)
_PLACE = np.arange(6)
_BID_FACE, _BID_COUNT = np.repeat(FACE, 6), np.tile(FACE, 6)


class CupTables:
    """A reward is the coins gained, over half the antes. Purses never run short."""

    def __init__(self, size: int, rng: np.random.Generator) -> None:
        self.rng = rng
        shape = (size, MAX_SEATS)
        self.seats = rng.choice(np.arange(2, 9), size, p=[0.4, 0.2, 0.2, 0.07, 0.05, 0.04, 0.04])
        self.dice = rng.choice(FACE, size, p=[0.03, 0.04, 0.07, 0.08, 0.7, 0.08])
        self.wild, self.feed = rng.random(size) < 0.2, rng.random(size) < 0.2
        self.rake = rng.integers(51, size=size) * (rng.random(size) < 0.1)
        self.hits = 1 + (self.wild[:, None] & (FACE > 1))
        self.cup = rng.integers(1, 7, (size, 6)) * (self.dice[:, None] > _PLACE)
        self.knows = np.zeros((*shape, 6), bool)  # by seat and place
        self.knows[:, 0] = self.cup > 0
        self.rerolled = np.zeros((size, 6), bool)
        self.turns = np.zeros((size, RECALLED, 3), int)  # count, face and dice rerolled
        self.holder, self.actor, self.to_ask = np.zeros((3, size), int)
        self.phase, self.live = np.full(size, MUST_BID), np.ones(size, bool)
        self.paid = (np.arange(MAX_SEATS) < self.seats[:, None]).astype(np.float32)
        self.rewards = np.zeros(shape, np.float32)
        self.learns = seat_learners(self.seats, rng)
        self.habits = rng.random((*shape, 9), np.float32)
        alike = rng.random(size) < 0.5
        self.habits[alike] = self.habits[alike, :1]

    def _matching(self, rows: Array, cup: Array) -> Array:
        """By face and place."""
        ones = (cup == 1) & self.wild[rows, None]
        found: Array = (cup[:, None] == FACE[:, None]) | ones[:, None]
        return found

    def _held(self, rows: Array, cup: Array) -> Array:
        held: Array = np.einsum("rfp->rf", self._matching(rows, cup).view(np.int8))
        return held.astype(int)

    def _lowest(self, rows: Array) -> Array:
        count, face = self.turns[rows, 0, :1], self.turns[rows, 0, 1:2]
        return np.where(face > FACE, 7, np.where(face == FACE, count + 1, 1))

    def _distance(self, rows: Array) -> Array:
        distance: Array = (self.actor[rows] - self.holder[rows]) % self.seats[rows]
        return distance

    def _open_bids(self, rows: Array) -> Array:
        high_enough = self._lowest(rows)[:, _BID_FACE - 1] <= _BID_COUNT
        bids: Array = high_enough & (self.dice[rows, None] >= _BID_COUNT)
        return bids

    def _true(self, rows: Array) -> Array:
        count, face, _ = self.turns[rows, 0].T
        true: Array = self._held(rows, self.cup[rows])[np.arange(len(rows)), face - 1] >= count
        return true

    def truths(self, rows: Array) -> Array:
        bids = self._held(rows, self.cup[rows])[:, _BID_FACE - 1] >= _BID_COUNT
        return np.column_stack([bids, np.repeat(self._true(rows)[:, None], GO_ON + 1 - KEEP, 1)])

    def view(self, rows: Array) -> tuple[Array, Array]:
        each = np.arange(len(rows))
        seat, seats, phase = self.actor[rows], self.seats[rows], self.phase[rows, None]
        dice, hits, turns = self.dice[rows, None], self.hits[rows], self.turns[rows]
        count, face = turns[:, 0, :1], turns[:, 0, 1:2]
        knows, rerolled = self.knows[rows, seat], self.rerolled[rows]
        have, unseen = self._held(rows, self.cup[rows] * knows), dice - knows.sum(1, keepdims=True)
        exposed = self.knows[rows, (seat + 1) % seats] & (phase != OFFERED)
        lowest, rolled = self._lowest(rows), rerolled.sum(1, keepdims=True)
        by_face = np.stack(
            [
                *(reaches(n - have, unseen, hits) for n in range(1, 7)),
                reaches(lowest - have, unseen, hits),
                reaches(lowest - have, dice - have, hits),
                self._held(rows, self.cup[rows] * exposed) / 2,
                *(turns[:, back, 1:2] == FACE for back in range(RECALLED)),
            ],
            axis=2,
            dtype=np.float32,
        )
        bid_face = each[:, None], np.maximum(face - 1, 0)
        short, sides = (count - have[bid_face]) * (count > 0), hits[bid_face]
        kept_unseen = (~knows & ~rerolled & (dice > _PLACE)).sum(1, keepdims=True)
        distance = self._distance(rows)
        features = columns(
            by_face,
            count == np.arange(7),
            rolled == np.arange(7),
            reaches(short - np.arange(3), unseen, sides),
            reaches(short - kept_unseen, rolled, sides),
            short <= np.arange(3),
            turns[:, :, 0] / 3,
            (dice - turns[:, :, 2]) / 3 * (turns[:, :, 2] > 0),
            turns[:, 1:, 1] == face,
            unseen / 3,
            kept_unseen / 3,
            exposed.sum(1) / 3,
            phase != OFFERED,
            phase == MAY_REROLL,
            distance == 1,
            distance == 2,
            distance / 4,
            seats == 2,
            seats == 3,
            seats / 8,
            dice / 3,
            dice <= 2,
            self.wild[rows],
            3 * self.feed[rows] / self.paid[rows].sum(1),
            self.rake[rows] / 50,
        )
        bids = self._open_bids(rows)
        must_call = ~bids.any(1) & (distance == 1)
        legal = np.column_stack(
            [
                bids & (phase == MUST_BID),
                (dice - have > 0) & (phase == MAY_REROLL),
                (dice - have > 1) & (phase == MAY_REROLL),
                phase == OFFERED,
                (phase[:, 0] != MUST_BID) & ~must_call,
            ]
        )
        return features, legal

    def spar(self, rows: Array) -> None:
        each, rng, seat = np.arange(len(rows)), self.rng, self.actor[rows]
        doubt, trust, forgets, meddles, stands, feints, bluffs, presses, sloppy = self.habits[
            rows, seat
        ].T
        dice, hits, phase = self.dice[rows, None], self.hits[rows], self.phase[rows]
        count, face, rolled = self.turns[rows, 0].T
        luck = rng.random((5, len(rows)), np.float32)
        noise = (0.01 + 0.1 * sloppy**2) * rng.standard_normal((7, len(rows)), np.float32)
        knows = self.knows[rows, seat] & ((forgets < 0.7) | (phase != OFFERED))[:, None]
        have, unseen = self._held(rows, self.cup[rows] * knows), self.dice[rows] - knows.sum(1)
        bids, lowest = self._open_bids(rows), self._lowest(rows)

        kept = np.where(rolled > 0, np.maximum(unseen - rolled, 0), 1.5)
        credit = np.minimum((trust * (kept + 0.7) + luck[0]).astype(int), unseen)
        odds = reaches(count - have[each, face - 1] - credit, unseen - credit, hits[each, face - 1])
        calls = np.where(
            self._distance(rows) == 1,
            ((odds + noise[6] < 0.05 + 0.55 * doubt) & (odds < 1)) | ~bids.any(1),
            odds < 0.3 * meddles - 0.15,
        )

        prospects = reaches(lowest - have, dice - have, hits) + 0.02 * have + noise[:6].T
        aim = np.where(lowest <= dice, prospects, -9).argmax(1)
        spare = self.dice[rows] - have[each, aim]
        content = (have >= lowest).any(1) & (luck[1] < 2 * stands - 0.7)
        reroll = np.where((luck[2] < 0.5 * feints - 0.3) & (spare > 1), KEEP_MORE, KEEP) + aim

        true = bids & (have[:, _BID_FACE - 1] >= _BID_COUNT)
        highest = 35 - true[:, ::-1].argmax(1)
        fullest = np.where(true, 6 * _BID_COUNT + _BID_FACE, 0).argmax(1)
        honest = np.choose(
            (3 * presses + luck[3] - 0.5).clip(0, 2).astype(int), [true.argmax(1), fullest, highest]
        )
        lie = (
            6 * aim + np.maximum(lowest[each, aim], np.minimum(have[each, aim] + 1, dice[:, 0])) - 1
        )
        bid = np.where(true.any(1) & (luck[4] > 0.7 * bluffs - 0.25), honest, lie)

        offered = np.where(calls, CALL, GO_ON)
        self.play(
            rows, np.choose(phase, [offered, np.where(content | (spare == 0), GO_ON, reroll), bid])
        )

    def play(self, rows: Array, outputs: Array) -> None:
        phase = self.phase[rows]
        rerolls = (phase == MAY_REROLL) & (outputs != GO_ON)
        self._reroll(rows[rerolls], outputs[rerolls])
        self.phase[rows[phase == MAY_REROLL]] = MUST_BID
        self._bid(rows[phase == MUST_BID], outputs[phase == MUST_BID])
        self._call(rows[outputs == CALL])
        self._ask_next(rows[(phase == OFFERED) & (outputs == GO_ON)])

    def _reroll(self, rows: Array, outputs: Array) -> None:
        each, cup = np.arange(len(rows)), self.cup[rows]
        rolling = ~self._matching(rows, cup)[each, (outputs - KEEP) % 6] & (cup > 0)
        rolling[each, (cup * rolling).argmax(1)] &= outputs < KEEP_MORE
        self.cup[rows] = np.where(rolling, self.rng.integers(1, 7, cup.shape), cup)
        self.rerolled[rows] = rolling
        self.knows[rows] &= ~rolling[:, None]
        self.knows[rows, self.holder[rows]] = cup > 0

    def _bid(self, rows: Array, outputs: Array) -> None:
        self.turns[rows, 1:] = self.turns[rows, :-1]
        latest = [_BID_COUNT[outputs], _BID_FACE[outputs], self.rerolled[rows].sum(1)]
        self.turns[rows, 0] = np.column_stack(latest)
        self.phase[rows], self.to_ask[rows] = OFFERED, self.seats[rows] - 1
        first = self.rng.integers(1, self.seats[rows])
        self.actor[rows] = (self.holder[rows] + first) % self.seats[rows]

    def _ask_next(self, rows: Array) -> None:
        """C12: every seat may call before the cup is taken."""
        self.to_ask[rows] -= 1
        distance = self._distance(rows) % (self.seats[rows] - 1) + 1
        self.actor[rows] = (self.holder[rows] + distance) % self.seats[rows]
        rows = rows[self.to_ask[rows] == 0]
        taker = self.actor[rows] = self.holder[rows] = (self.holder[rows] + 1) % self.seats[rows]
        self.knows[rows, taker] = self.cup[rows] > 0
        self.paid[rows, taker] += self.feed[rows]
        self.phase[rows], self.rerolled[rows] = MAY_REROLL, False

    def _call(self, rows: Array) -> None:
        true, caller = self._true(rows), self.actor[rows]
        self.paid[rows, caller] += self.paid[rows].sum(1) * (true & (self._distance(rows) > 1))
        self.rewards[rows] = -self.paid[rows]
        won = self.paid[rows].sum(1) * (1 - self.rake[rows] / 100)
        self.rewards[rows, np.where(true, self.holder[rows], caller)] += won
        self.rewards[rows] *= 2 / self.seats[rows, None]
        self.live[rows] = False
