"""A night from gathering to its awards, whose organiser's laptop has the troubles."""

from collections import Counter, defaultdict
from types import SimpleNamespace

from raider_tui.engine import make_rules
from raider_tui.engine.events import Resigned
from raider_tui.engine.games import GAMES
from raider_tui.engine.tournament import events
from raider_tui.engine.tournament.plan import Plan

from .books import check_results
from .evening import TICK
from .in_a_tournament import TournamentEvening
from .truth import NOTICED, RETURN


class NightEvening(TournamentEvening):
    """People also rest and come back, and the game changes."""

    FEWEST, PEOPLE = 2, (2, 9)

    def __init__(self, seed):
        self.games = {}  # by number: every table, of which the state keeps only the latest
        super().__init__(seed)

    def _plan(self):
        size, start_at = self.rng.choice([2, 3, 4]), self.rng.choice([0, 2])
        return Plan(rules=self.rules, night=True, table_size=size, start_at=start_at)

    def _rest(self):
        return self._rested + TICK

    def _run_the_event(self):
        director, state, calm = self.director, self.state, self.troubles.are_over
        if calm and not state.night.closing and (len(self.games) > 2 or self._rested > 200):
            director.record(events.Ended())
        elif not state.night.closing:
            self._let_people_choose()

    def _let_people_choose(self):
        for entrant in map(self.state.entrants.get, self.state.playing):
            there = self.truth.accounts[self.with_key[entrant.key]].back > RETURN
            if there and self.rng.random() < (0.1 if entrant.resting else 0.002):
                self.director.rest(entrant.key, not entrant.resting)
                self.counts["returns from a rest" if entrant.resting else "rests"] += 1
        if self.rng.random() < 0.01:
            self._change_the_game()

    def _change_the_game(self):
        game = self.rng.choice([*GAMES])
        timings = {key: getattr(self.rules, key) for key in ("clock", "grace", "pause")}
        short = {"rounds": 2, "window": 0} if GAMES[game].open_seats else {"dice": 1}
        self.director.record(events.RulesChanged(make_rules(game, changes=timings | short)))
        self.counts["changes of game"] += 1

    def _make_one_entrant(self, first, second):
        old, new = (self.state.with_key(each.key).number for each in (first, second))
        self.director.record(events.Merged(old, new))
        self.counts["merges"] += 1
        del self._twice[0]

    def _read_the_ledger(self, by_hand=False):
        self.truth.advance()
        for seated in (each for each in self.server.unread if isinstance(each, events.Seated)):
            for number in (each for table in seated.tables.values() for each in table):
                attendee = self.with_key[self.director.state.entrants[number].key]
                unseen = self.truth.accounts[attendee].unseen
                assert unseen < NOTICED or by_hand, f"1: {attendee.name} was seated while absent"
        super()._read_the_ledger(by_hand)
        self.games.update((match.number, match) for match in self.state.matches)

    def check_the_books(self):
        board, games = self.director.draw(), list(self.games.values())
        stored = self.server.stored_state()
        assert stored == self.state, "3: the file tells otherwise"
        assert len(games) == self.state.night.tables, "2: a game is missing"
        whole = SimpleNamespace(matches=[each for each in games if not self._was_resigned(each)])
        check_results(SimpleNamespace(state=whole, corrected={}, truth=self.truth))
        self._check_standings(board, games)
        first = tuple(row.name for row in board.standings if row.place == 1 and row.points)
        assert board.night.winners == first, f"2: {board.night.winners} won, and {first} lead"
        self.counts.update(Counter(f"tables {match.ending}" for match in games))
        self.counts.update(awards=len(board.night.awards))

    def _was_resigned(self, match):
        """Then N4 may put a seat lower than the log does."""
        story = self.truth.stories.get(match.id)
        tables = (table for _, _, table in story.confirmed) if story else ()
        return any(isinstance(event, Resigned) for table in tables for event in table.events)

    def _check_standings(self, board, games):
        """N4. Of someone who entered twice, both entries count or only the better."""
        earned = defaultdict(Counter)  # by person, then by key
        for match in games:
            for seat in (each for each in match.seats if each.entrant in match.places):
                beaten = sum(at > match.places[seat.entrant] for at in match.places.values())
                earned[self.with_key[seat.key].person][seat.key] += beaten
        people = {e.name: self.with_key[e.key].person for e in self.state.entrants.values()}
        rows = Counter(people[row.name] for row in board.standings)
        assert set(rows.values()) == {1} and set(earned) <= set(rows), f"3: rows for {dict(rows)}"
        for row in board.standings:
            due = list(earned[people[row.name]].values()) or [0]
            fits = max(due) <= row.points <= sum(due)
            assert fits, f"2: {row.name} has {row.points} points, not {due}"
