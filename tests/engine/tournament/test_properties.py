"""Whole random tournaments at every count, checked against a separate tally."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.tournament import events
from raider_tui.engine.tournament.limits import MAX_ENTRANTS
from raider_tui.engine.tournament.ranking import standings
from raider_tui.engine.tournament.reducer import apply
from raider_tui.engine.tournament.seating import table_sizes

from .evening import Evening


class Chaos:
    """Makes things happen, and keeps its own record of the results and of who is in."""

    def __init__(self, count):
        self.rng = rng = Random(count)
        plan = {"table_size": rng.randint(2, 8), "final": rng.choice([0, 2, 4, 8])}
        self.evening = Evening(count, str(count), rounds=3, **plan)
        self.playing = set(range(1, count + 1))
        self.results = {}  # by round and number
        self.undo = []
        self.done = Counter()

    @property
    def now(self):
        return self.evening.now

    def places(self, match):
        """With ties, and people who never came."""
        present = [each for each in match.entrants if self.rng.random() > 0.1]
        return {each: self.rng.randint(1, len(present)) for each in present}

    def latecomer(self):
        number = self.evening.enter()
        if self.now.round < 3:
            self.playing.add(number)

    def drop(self):
        if len(self.playing) > 4:
            number = self.rng.choice(sorted(self.playing))
            self.evening.do(events.Dropped(number))
            self.playing.remove(number)
            self.undo.append(lambda: self.playing.add(number))

    def withdraw(self):
        if len(self.playing) > 4:
            number = self.rng.choice(sorted(self.playing))
            self.evening.do(events.Withdrew(number))
            self.playing.remove(number)

    def correct(self, replay=False):
        if not self.results:
            return
        at = self.rng.choice(sorted(self.results))
        match, old = self.now.match_at(*at), self.results[at]
        if replay:
            self.evening.do(events.Replayed(match.id, self.evening.new_id()))
            del self.results[at]
        else:
            places = self.places(match)
            self.evening.do(events.Corrected(match.id, places))
            self.results[at] = places
        self.undo.append(lambda: self.results.update({at: old}))

    def replay(self):
        self.correct(replay=True)

    def take_back(self):
        self.evening.do(events.Undone())
        self.undo.pop()()

    def meddle(self):
        acts = [self.latecomer, self.drop, self.withdraw, self.correct, self.replay, self.take_back]
        act, before = self.rng.choice(acts), self.now
        with suppress(RaiderError):
            act()
        self.done[act.__name__, before.phase] += self.now is not before
        assert set(self.now.playing) == self.playing and len(self.playing) <= MAX_ENTRANTS

    def start(self):
        ranked, earlier = self.evening.order, len(self.now.matches)
        self.evening.start()
        tables, plan = [m.entrants for m in self.now.matches[earlier:]], self.now.plan
        seated = sorted(each for table in tables for each in table)
        if self.now.final:
            assert seated == sorted([e for e in ranked if e in self.playing][: plan.final])
        else:
            assert seated == sorted(self.playing)
            assert list(map(len, tables)) == table_sizes(len(seated), plan.table_size)

    def play(self):
        while self.now.phase != "over":
            if running := self.now.running:
                seats = [each for match in running for each in match.entrants]
                assert len(seats) == len(set(seats)), "someone is at two tables"
                match = self.rng.choice(running)
                self.results[match.round, match.number] = places = self.places(match)
                self.evening.do(events.Result(match.id, places))
                with pytest.raises(RaiderError, match="result already"):
                    apply(self.now, events.Result(match.id, places))
                if self.rng.random() < 0.25:
                    self.meddle()
                continue
            self.check_standings()
            for _ in range(3):
                self.meddle()
            if self.now.phase in ("signup", "break"):
                self.start()
        self.check_standings()

    def check_standings(self):
        points, wins, met = Counter(), Counter(), {}
        for places in (each for (round_, _), each in self.results.items() if round_ <= 3):
            for one, place in places.items():
                rivals = [other for other in places if other != one]
                beaten = sum((places[r] > place) + (places[r] == place) / 2 for r in rivals)
                points[one] += 100 * beaten / len(rivals) if rivals else 100
                wins[one] += place == min(places.values())
                met.setdefault(one, []).extend(rivals)
        rows, final = standings(self.now), self.now.final
        assert [row.place for row in rows] == list(range(1, len(rows) + 1))
        assert {row.entrant for row in rows} >= self.playing | set(points)
        keys = []
        for row in rows:
            rivals = [points[each] for each in met.get(row.entrant, [])]
            assert row.points == pytest.approx(points[row.entrant])
            assert row.wins == wins[row.entrant]
            assert row.rivals == pytest.approx(sum(rivals) / max(len(rivals), 1))
            finalist = bool(final) and row.entrant in final.entrants
            place = self.results[4, 1].get(row.entrant, 50) if finalist else 99
            keys.append((place, -row.points, -row.wins, -row.rivals))
        assert keys == sorted(keys)


def test_every_count_with_latecomers_drops_corrections_and_undo():
    done = Counter()
    for count in range(4, 129):
        chaos = Chaos(count)
        chaos.play()
        done += chaos.done
        again = chaos.evening.first
        for clock, event in enumerate(chaos.evening.events):
            again = apply(again, event, clock)
        assert again == chaos.now
    for act in ("latecomer", "drop", "withdraw", "correct", "replay", "take_back"):
        assert done[act, "round"] > 20 and done[act, "break"] > 20, done
