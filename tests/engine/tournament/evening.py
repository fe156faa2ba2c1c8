"""Drives the pure tournament as an organiser's laptop would."""

from itertools import count

from raider_tui.engine.games import make_rules
from raider_tui.engine.tournament import events
from raider_tui.engine.tournament.plan import Plan
from raider_tui.engine.tournament.ranking import standings
from raider_tui.engine.tournament.reducer import apply
from raider_tui.engine.tournament.seat_round import draw
from raider_tui.engine.tournament.state import Tournament


class Evening:
    def __init__(self, entrants, seed="seed", **plan):
        self.first = self.now = Tournament(Plan(rules=make_rules(), **plan), seed)
        self.events = []
        self._ids = count(1)
        for _ in range(entrants):
            self.enter()

    def do(self, event):
        self.now = apply(self.now, event, len(self.events))
        self.events.append(event)

    def new_id(self):
        return f"{next(self._ids):020x}"

    def enter(self, name=None):
        key = self.new_id()
        self.do(events.Entered(key.encode(), name or f"P{int(key, 16)}"))
        return self.now.entered

    def start(self):
        self.do(events.Seated({self.new_id(): table for table in draw(self.now)}))

    def finish(self, order=sorted):
        """Every running table ends with its entrants in this order."""
        for match in self.now.running:
            places = {entrant: at for at, entrant in enumerate(order(match.entrants), 1)}
            self.do(events.Result(match.id, places))

    @property
    def order(self):
        return [row.entrant for row in standings(self.now)]

    @property
    def points(self):
        return {row.entrant: row.points for row in standings(self.now)}
