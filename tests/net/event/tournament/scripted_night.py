"""The real director of a night in simulated time, with games whose course is given in advance."""

import heapq
from itertools import count

from raider_tui.engine.tournament import events
from raider_tui.engine.tournament.plan import Plan
from raider_tui.engine.tournament.state import Tournament
from raider_tui.net.event.tournament.director import Director
from raider_tui.net.event.tournament.ledger import Ledger
from raider_tui.net.event.tournament.store import Founding


class _Switch:
    """Stands in for a phone's pulse."""

    on, stranded = True, False

    def in_touch(self, _now):
        return self.on


class _NoTables:
    def open(self, table):
        """It is never ready, so its keeper leaves the game to the script."""

    def close(self, table):
        pass


class ScriptedNight:
    """`course(match)` gives each seat's entrant, with the seconds until it is out, worst first.

    The last is the winner. Entrants are numbered from 1, in the order of `enter`.
    """

    def __init__(self, rules, course, seed="seed", **plan):
        self.now, self.phones, self._course, self._due = 1.0, {}, course, []
        plan, ids = Plan(rules=rules, night=True, **plan), count(1)
        self.founding = Founding("0" * 20, 0, plan, seed, bytes(32))
        ledger = Ledger(self.founding, Tournament(plan, seed), self.store, lambda: self.now)
        self.director = Director(ledger, _NoTables(), lambda: f"{next(ids):020x}")

    @property
    def state(self):
        return self.director.state

    def store(self, record):
        """Called with each record, before the state has it."""

    def went_out(self, match, entrant):
        """Returns whether they were away. Called before it is recorded."""
        return False

    def key(self, number):
        return self.state.entrants[number].key

    def enter(self):
        number = self.state.entered + 1
        key = number.to_bytes(32)
        self.director.enter(key, f"Guest {number}", phone=True, returning=False)
        self.phones[number] = _Switch()
        self.director.hear_by(key, self.phones[number])

    def advance(self, seconds):
        """At most `limits.GAP`, or the director takes it for a sleep."""
        self._begin_games()
        self.now += seconds
        while self._due and self._due[0][0] <= self.now:
            _, table, place, order = heapq.heappop(self._due)
            self._knock_out(self.state.match(table), order, -place)

    def _begin_games(self):
        if new := [match for match in self.state.running if match.present is None]:
            self.director.record(*(events.Began(match.id, match.entrants) for match in new))
            for match in new:
                course = self._course(match)
                order = [entrant for entrant, _ in reversed(course)]
                for at, (_, seconds) in enumerate(course[:-1]):
                    heapq.heappush(
                        self._due, (self.now + seconds, match.id, at - len(order), order)
                    )

    def _knock_out(self, match, order, place):
        leaving = order[:2] if place == 2 else [order[place - 1]]
        away = tuple(each for each in leaving if self.went_out(match, each))
        if place > 2:
            return self.director.record(events.WentOut(match.id, {leaving[0]: place}, away))
        places = {entrant: at for at, entrant in enumerate(order, 1)}
        self.director.record(events.Result(match.id, places, away=away))
