"""Thousands of hands of Raider Dice and Dudo at once."""

import numpy as np

from ...games.knockout import CLOSED
from ...rules import MAX_SEATS
from ..dice_view import BELOW, CALL, CALZA, COUNTS
from ..habits import CORNERED, EASY_RAISE, ODDS_BANDS
from .arrays import FACE, Array, columns, reaches
from .evenings import DUDO, PLAIN, Evenings
from .sparring import Position, spar

_SEAT = np.arange(MAX_SEATS)


class DiceTables:
    """Seat 0 opens. What one seat loses or regains, the others share. Nobody folds or bets."""

    def __init__(self, evenings: Evenings, size: int) -> None:
        rng = self.rng = evenings.rng
        evenings.renew()
        self.evenings, self.habits = evenings, evenings.habits()
        self.evening = rng.integers(len(evenings.size), size=size)
        full = evenings.size[self.evening]
        self.seats = np.where(rng.random(size) < 0.6, full, rng.integers(2, full + 1))
        # Those who are left always include one that the network plays.
        first = evenings.learns[self.evening].argmax(1) - rng.integers(self.seats)
        self.player = (first[:, None] + _SEAT) % full[:, None]
        self.learns = evenings.learns[self.evening[:, None], self.player]
        stage = rng.uniform(0.1, 1, (size, 1))
        dice = 1 + rng.binomial(5, stage, (size, MAX_SEATS))
        uneven = rng.random(dice.shape) < np.where(self.seats == 2, 0.3, 0.15)[:, None]
        dice = np.where(uneven, rng.integers(1, 7, dice.shape), dice)
        self._deal(evenings.rules[self.evening], dice, echo=rng.random(size) < 0.08)

    def _deal(self, rules: Array, dice: Array, echo: Array) -> None:
        rng, size = self.rng, len(rules)
        self.dice = dice * (self.seats[:, None] > _SEAT)
        self.total = self.dice.sum(1)
        self.dudo, self.echo = rules == DUDO, echo & (rules != DUDO)
        crowd = self.dudo & (self.seats > 2)
        self.palifico = crowd & (self.dice[:, 0] == 1) & (rng.random(size) < 0.7)
        self.calza = crowd & ~self.palifico & (rng.random(size) < 0.8)
        self.most = np.maximum(self.dice.max(1), rng.choice([3, 5, 5, 5], size))
        self.wild = (rules != PLAIN) & ~self.palifico
        self.hits = 1 + (self.wild[:, None] & (FACE > 1))
        self.shows = np.zeros((*dice.shape, 6), np.int8)
        self.shows[self.dice > 0] = rng.multinomial(self.dice[self.dice > 0], [1 / 6] * 6)
        self.held = self.shows + self.shows[:, :, :1] * (self.hits[:, None] > 1)
        self.found = self.held.sum(1)
        self.count, self.face, self.jump, self.bids, self.actor = np.zeros((5, size), int)
        self.last_count, self.last_face = np.zeros((2, size), int)  # of the bid before that
        self.live = np.ones(size, bool)
        self.named, self.turned_to, self.highest = np.zeros((3, *dice.shape, 6), np.int8)
        self.named_dice, self.turned_dice, self.times_named = np.zeros((3, size, 6), int)
        self.rewards = np.zeros(dice.shape, np.float32)
        self.lowest = np.where((self.dudo & self.wild)[:, None] & (FACE == 1), CLOSED, 1)
        self._moves: list[tuple[Array, ...]] = []

    def _may_echo(self, rows: Array) -> Array:
        may: Array = self.echo[rows] & (self.bids[rows] > 0) & (self.actor[rows] == 0)
        return may

    def _lowest(self, rows: Array) -> Array:
        """R5, R15, D3, D6: the lowest count of each face that beats the standing bid."""
        count, face = self.count[rows, None], self.face[rows, None]
        lowest = count + (face + 1 - self._may_echo(rows)[:, None] > FACE)
        from_aces = np.where(FACE == 1, count + 1, 2 * count + 1)
        dudo = np.where(face == 1, from_aces, np.where(FACE == 1, (count + 1) // 2, lowest))
        dudo = np.where(self.palifico[rows, None], np.where(face == FACE, count + 1, CLOSED), dudo)
        return np.where(self.dudo[rows, None], dudo, lowest)

    def view(self, rows: Array) -> tuple[Array, Array]:
        seat, seats, bids = self.actor[rows], self.seats[rows], self.bids[rows]
        bidder, after = (seat - 1) % seats, (seat + 1) % seats
        count, face, total = self.count[rows, None], self.face[rows, None], self.total[rows, None]
        dice, wild = self.dice[rows, seat][:, None], self.wild[rows, None]
        unseen = total - dice
        order = np.argsort(-(100 * (face == FACE) + 10 * self.held[rows, seat] + FACE), axis=1)
        faces, of_table = order + 1, rows[:, None] * 6 + order
        own, bidders, afters = (
            (rows * MAX_SEATS + each)[:, None] * 6 + order for each in (seat, bidder, after)
        )
        mine, hits = self.held.take(own), self.hits.take(of_table)
        lowest, named = self.lowest.take(of_table), self.named.take(own) > 0
        start = np.maximum(lowest, mine + unseen * hits // 6 - BELOW)
        self._shown = faces, start
        sides, short = hits[:, :1], (count - mine[:, :1]) * (count > 0)
        standing = reaches(short - np.arange(-1, 3), unseen, sides) * (count > 0)
        calza = self.calza[rows] & (bids > 0)
        last_face, evening = self.last_face[rows, None], self.evening[rows]
        features = columns(
            *(reaches(start + step - mine, unseen, hits) for step in range(COUNTS)),
            reaches(start, total, hits),
            reaches(start + 1, total, hits),
            mine / 3,
            np.minimum(start - lowest, 4) / 4,
            faces > face,
            wild & (faces == 1),
            faces / 6,
            faces == last_face,
            np.minimum(self.named.take(bidders), 3) / 2,
            self.turned_to.take(bidders),
            self.named.take(afters) > 0,
            named,
            (self.named_dice.take(of_table) - dice * named) / 12,
            (self.turned_dice.take(of_table) - dice * self.turned_to.take(own)) / 8,
            1 - reaches(self.highest.take(own), total, hits),
            standing,
            reaches(count, total, sides),
            1 - reaches(self.last_count[rows, None], total, 1 + (wild & (last_face > 1))),
            short <= np.arange(4),
            bids[:, None] == np.arange(4),
            count == FACE,
            face == FACE,
            dice == FACE,
            self.dice[rows, after][:, None] == FACE,
            np.minimum(bids, 16) / 8,
            np.minimum(self.jump[rows], 3) / 2,
            seats == 2,
            seats == 3,
            seats / 8,
            dice / 6,
            unseen / 24,
            1 / unseen,
            self.dice[rows, bidder] * (bids > 0) / 6,
            wild,
            self.echo[rows],
            self._may_echo(rows),
            self.dudo[rows],
            self.palifico[rows],
            calza,
            calza & (dice[:, 0] < self.most[rows]),
            *(self.habits[evening, self.player[rows, rival]] for rival in (bidder, after)),
        )
        legal = start[:, :, None] + np.arange(COUNTS) <= total[:, :, None]
        return features, np.column_stack([legal.reshape(len(rows), -1), bids > 0, calza])

    def _spare(self, rows: Array) -> Array:
        """How many more dice match the standing bid than it needs."""
        spare: Array = self.found[rows, self.face[rows] - 1] - self.count[rows]
        return spare

    def truths(self, rows: Array) -> Array:
        faces, start = self._shown
        bids = (self.found[rows[:, None], faces - 1] - start)[:, :, None] >= np.arange(COUNTS)
        spare = self._spare(rows)
        return np.column_stack([bids.reshape(len(rows), -1), spare >= 0, spare == 0])

    def play(self, rows: Array, outputs: Array) -> None:
        faces, start = self._shown
        slot = np.arange(len(rows)), outputs // COUNTS % 6
        self.move(rows, outputs, start[slot] + outputs % COUNTS, faces[slot])

    def spar(self, rows: Array) -> None:
        seat = self.actor[rows]
        position = Position(
            standing=self.count[rows],
            face=self.face[rows],
            total=self.total[rows, None],
            unseen=(self.total[rows] - self.dice[rows, seat])[:, None],
            mine=self.held[rows, seat],
            hits=self.hits[rows],
            lowest=self.lowest[rows],
            named=self.times_named[rows] - self.named[rows, seat],
            halved=self.dudo[rows, None] & (FACE == 1),
        )
        leanings = self.evenings.leanings[self.evening[rows], self.player[rows, seat]]
        calls, count, face = spar(position, leanings, self.rng)
        self.move(rows, np.where(calls, CALL, 0), count, face)

    def move(self, rows: Array, outputs: Array, count: Array, face: Array) -> None:
        """Outputs below CALL all stand for the bid of `count` and `face`."""
        before = self.actor[rows], self.count[rows], self.face[rows], self.lowest[rows]
        self._moves.append((rows, *before, outputs >= CALL, count, face))
        self._settle(rows[outputs >= CALL], outputs[outputs >= CALL] == CALZA)
        self._bid(rows[outputs < CALL], count[outputs < CALL], face[outputs < CALL])
        if not self.live.any():
            self._note_habits(*map(np.concatenate, zip(*self._moves, strict=True)))

    def _settle(self, rows: Array, calza: Array) -> None:
        spare, seat, seats = self._spare(rows), self.actor[rows], self.seats[rows]
        change = np.where(calza & (spare == 0), self.dice[rows, seat] < self.most[rows], -1)
        # A big table's choices differ by less, and would be lost in the trainer's exploration.
        change = change * np.sqrt(seats / 2)
        self.rewards[rows] = (-change / (seats - 1))[:, None]
        self.rewards[rows, (seat - (~calza & (spare < 0))) % seats] = change
        self.live[rows] = False

    def _bid(self, rows: Array, count: Array, face: Array) -> None:
        seat, old_face = self.actor[rows], self.face[rows]
        own, dice = (rows, seat, face - 1), self.dice[rows, seat]
        self.jump[rows] = count - self.lowest[rows, face - 1]
        self.named_dice[rows, face - 1] += dice * (self.named[own] == 0)
        self.turned_dice[rows, face - 1] += dice * ((self.turned_to[own] == 0) & (face != old_face))
        self.times_named[rows, face - 1] += 1
        self.named[own] += 1
        self.turned_to[own] |= face != old_face
        highest = self.highest[own]  # each seat heeds the others' bids only
        self.highest[rows, :, face - 1] = count[:, None]
        self.highest[own] = highest
        self.last_count[rows], self.last_face[rows] = self.count[rows], old_face
        self.count[rows], self.face[rows] = count, face
        self.bids[rows] += 1
        self.actor[rows] = (seat + 1) % self.seats[rows]
        self.lowest[rows] = self._lowest(rows)

    def _note_habits(self, *moves: Array) -> None:
        """The same measures as `habits.measures`, in the order of `habits.USUAL`."""
        rows, seat, old_count, old_face, lowest, calls, count, face = (
            part[~self.palifico[moves[0]]] for part in moves
        )
        each, mine, hits = np.arange(len(rows)), self.held[rows, seat], self.hits[rows]
        dice, old, new = self.dice[rows, seat], (each, old_face - 1), (each, face - 1)
        unseen = self.total[rows] - dice
        standing = reaches(old_count - mine[old], unseen, hits[old])
        raises = reaches(lowest - mine, unseen[:, None], hits)
        best, odds = raises.max(1), reaches(count - mine[new], unseen, hits[new])
        surplus = np.where(lowest < CLOSED, 6 * mine - dice[:, None] * hits, -CLOSED)
        band = np.searchsorted(ODDS_BANDS, standing)
        doubted = (old_face > 0) & (old_count > mine[old])
        opens, raised = old_face == 0, (old_face > 0) & ~calls
        measures = [
            *((calls, doubted & (band == n)) for n in range(len(ODDS_BANDS) + 1)),
            (calls, doubted & (best < CORNERED)),
            (calls, doubted & (best > EASY_RAISE) & (band < 4)),
            (surplus[new] == surplus.max(1), opens),
            (odds, opens),
            (surplus[new] < 0, opens),
            (raises[new] > best - 0.01, raised),
            (odds, raised),
            (count > lowest[new], raised),
            (face == old_face, raised),
            (surplus[new] < 0, raised & (face != old_face)),
        ]
        values, counted = map(np.column_stack, zip(*measures, strict=True))
        self.evenings.note(self.evening[rows], self.player[rows, seat], values, counted)
