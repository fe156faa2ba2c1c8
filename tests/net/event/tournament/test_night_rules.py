"""N1 to N7 for every count of people, checked against books that are kept apart."""

from collections import Counter, defaultdict
from itertools import combinations
from random import Random

import pytest

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.events import Cast, Done, Resigned, Shown
from raider_tui.engine.games import make_rules, new_game
from raider_tui.engine.tournament import events, night
from raider_tui.engine.tournament.night_seating import tables_to_open
from raider_tui.net import limits
from raider_tui.net.errors import TableFull
from raider_tui.net.event.tournament import night_keeper
from tests.engine.test_awards import positions

from .scripted_night import ScriptedNight

STEP, REVEAL, WINNER_SHOWN = 2, 4, 10  # seconds
GAMES = [make_rules(game, changes={"grace": 600}) for game in ("raider", "dudo", "cup")]


class RefereedNight(ScriptedNight):
    """People come, rest, lock their phones and go, and the game changes."""

    def __init__(self, people, seed=None):
        self.rng = rng = Random(seed or people)
        self.size, self.rules = rng.choice([4, 4, 2, 3, 5, 6, 8]), GAMES[0]
        self.free_from = {}  # of each who is in the night and not in a game
        self.seated, self.resting, self.gone = set(), set(), set()
        self.out = defaultdict(list)  # by running table, worst first
        self.books = defaultdict(Counter)
        self.last_ended, self.open = -WINNER_SHOWN, False
        self.seen, self.slow = Counter(), 0.8 if people < 14 else 0.2  # the share of long games
        super().__init__(self.rules, self.course, str(people), table_size=self.size)
        for _ in range(people):
            self.arrive()

    def course(self, match):
        order, slow = (
            self.rng.sample(match.entrants, len(match.seats)),
            self.rng.random() < self.slow,
        )
        times = sorted(self.rng.uniform(1, 200 if slow else 40) for _ in order)
        return list(zip(order, times, strict=True))

    @property
    def people(self):
        here = (each for each, phone in self.phones.items() if phone.on)
        return set(here) - self.resting - self.gone

    @property
    def waited(self):
        """N1: by those who are free."""
        since = ((each, self.free_from[each]) for each in self.people - self.seated)
        return {each: self.now - at for each, at in since if at <= self.now}

    @property
    def running(self):
        shown = WINNER_SHOWN if len(self.people) <= 6 else REVEAL
        return bool(self.out) or self.now < self.last_ended + shown

    def arrive(self):
        self.free_from[self.state.entered + 1] = self.now
        self.enter()

    def meddle(self):
        rng, director, who = self.rng, self.director, self.rng.choice(list(self.phones))
        act = rng.choice(["arrive", "rest", "rest", "lock", "leave", "game"])
        if act == "arrive" and len(self.phones) - len(self.gone) < 128:
            self.arrive()
        elif act == "rest" and who not in self.gone:
            self.resting ^= {who}
            self.free_from[who] = max(self.free_from[who], self.now)
            director.rest(self.key(who), who in self.resting)
        elif act == "lock":  # never enough of them to stop the room (T8)
            locked = [phone for phone in self.phones.values() if not phone.on]
            for phone in locked:
                phone.on = True
            self.phones[who].on = bool(locked) or len(self.people) < 8 or who in self.seated
        elif act == "leave" and who not in self.seated | self.gone:
            self.gone.add(who)
            director.withdraw(self.key(who))
        elif act == "game":
            self.rules = rng.choice(GAMES)
            director.record(events.RulesChanged(self.rules))

    def went_out(self, match, entrant):
        self.seated.remove(entrant)
        self.free_from[entrant] = self.now + REVEAL
        out = self.out[match.id]
        won = len(out) + 2 == len(match.seats) and entrant not in out
        beaten = len(out) + won if len(out) + 2 <= len(match.seats) else len(out) - 1
        self.books[entrant].update(points=beaten, wins=won, games=1)
        out.append(entrant)
        if len(out) == len(match.seats):
            self.last_ended = self.now
            del self.out[match.id]
        if away := self.rng.random() < 0.03:
            self.resting.add(entrant)
            self.seen["away at the end"] += 1
        return away

    def store(self, record):
        for event in record.events:
            if isinstance(event, events.Seated):
                self.check_opening(event.tables)
                self.out.update({table: [] for table in event.tables})
                self.seated.update(*event.tables.values())
                self.new = list(event.tables)

    def check_opening(self, tables):
        waited, size = self.waited, self.size
        seated = [each for table in tables.values() for each in table]
        left = [seconds for each, seconds in waited.items() if each not in seated]
        assert self.open, "N6: a table opened outside the night"
        assert len(seated) == len(set(seated) & set(waited)), "N1: someone who is not free sits"
        if len(self.people) <= 6:
            assert len(tables) == 1 and not left and not self.running, "N2"
            self.seen["a small room"] += 1
        elif not self.running:
            sizes = [len(table) for table in tables.values()]
            assert not left and max(sizes) <= max(size, 3) and max(sizes) - min(sizes) <= 1, "N3"
            self.seen["all at once"] += 1
        else:
            assert min(waited[each] for each in seated) >= max(left, default=0), "N3: out of turn"
            for table in tables.values():
                due = 0 if len(table) == size else 45 if len(table) == 2 else 20
                assert len(table) <= size and max(map(waited.get, table)) >= due, "N3: too soon"
                self.seen[f"after {due} seconds"] += 1

    def step(self):
        self.new = []
        self.director.step()
        for match in map(self.state.match, self.new):
            rounds = {"rounds": 2 * len(match.seats)} if self.rules is GAMES[2] else {}
            assert match.rules.changes() == self.rules.changes() | rounds, "N7"
            assert type(match.rules) is type(self.rules), "N7"
        waited = self.waited
        if self.open and len(waited) > 1 and not self.director.waiting_for_room:
            assert self.running, "N2 and N3: no game is running, and people are free"
            if len(self.people) > 6:
                limit = 45 if len(waited) == 2 else 20
                assert len(waited) < self.size and max(waited.values()) < limit, "N3: too late"

    def check_standings(self):
        rows = self.director.draw().standings
        assert {f"Guest {each}" for each in self.books} <= {row.name for row in rows}
        merits = []
        for row in rows:
            book = self.books.get(int(row.name.split()[1]), Counter())
            figures = (row.points, row.wins, row.games)
            assert figures == (book["points"], book["wins"], book["games"]), "N4: points"
            merits.append((-row.points, -row.wins, row.games))
        assert merits == sorted(merits), "N4: order"
        assert [row.place for row in rows] == [merits.index(m) + 1 for m in merits], "N4: ties"
        return rows

    def play(self, steps):
        self.free_from, self.open = dict.fromkeys(self.free_from, self.now), True
        self.director.start()
        for at in range(steps):
            self.advance(STEP)
            self.step()
            if self.rng.random() < 0.3:
                self.meddle()
                self.step()
            if not at % 15:
                self.check_standings()
        self.end()

    def end(self):
        self.open = False
        self.director.record(events.Ended())
        assert all(match.last_hand is not None for match in self.state.running), "N6"
        while self.state.running:
            assert self.state.phase != "over" and not self.director.draw().night.winners, "N6"
            for _ in range(101):
                self.advance(STEP)
            self.step()
        rows, board = self.check_standings(), self.director.draw()
        first = tuple(row.name for row in rows if row.place == 1)
        assert (board.phase, board.night.winners) == ("over", first), "N6"


@pytest.mark.parametrize("counts", [range(2, 49), range(49, 97), range(97, 129)], ids=str)
def test_n1_to_n7_hold_for_every_count(counts):
    seen = Counter()
    for people in counts:
        room = RefereedNight(people)
        room.play(100 if people < 20 else 30 if people < 40 else 14)
        seen += room.seen
    assert seen["after 0 seconds"] and seen["all at once"] and seen["away at the end"]
    if 2 in counts:
        assert seen["a small room"] and seen["after 20 seconds"] and seen["after 45 seconds"]


def test_a_long_night_banks_its_old_games_and_loses_no_point():
    room = RefereedNight(24, seed="long")
    room.play(500)
    assert room.state.night.tables > 2 * night.KEPT >= 2 * len(room.state.matches)


def seat_the_latest_first(waited, **facts):
    longest = max(waited.values(), default=0)
    return tables_to_open({each: longest - seconds for each, seconds in waited.items()}, **facts)


@pytest.mark.parametrize(
    ("fault", "rule"),
    [
        (seat_the_latest_first, "N3"),
        (lambda waited, **facts: tables_to_open(waited, **{**facts, "running": False}), "N[23]"),
        (lambda waited, **facts: tables_to_open(dict.fromkeys(waited, 0), **facts), "N3"),
    ],
)
def test_the_referee_notices_wrong_seating(fault, rule, monkeypatch):
    monkeypatch.setattr(night_keeper, "tables_to_open", fault)
    with pytest.raises(AssertionError, match=rule):
        for people in range(7, 30):
            RefereedNight(people).play(100)


def test_n3_recent_rivals_are_kept_apart_where_there_is_a_choice():
    recent = [tuple(range(first, first + 4)) for first in (1, 5, 9, 13)]
    waited = dict.fromkeys(range(1, 17), 0.0)
    tables = tables_to_open(waited, people=16, running=False, size=4, recent=recent, seed="s")
    met = {pair for table in recent for pair in combinations(table, 2)}
    assert not met & {pair for table in tables for pair in combinations(sorted(table), 2)}
    tied = {1: 9.0, 5: 9.0, 9: 9.0, 2: 1.0, 6: 1.0, 13: 1.0}
    [table] = tables_to_open(tied, people=16, running=True, size=4, recent=recent, seed="s")
    assert sorted(table) == [1, 5, 9, 13]


def quiet_night(people, **plan):
    """Lower numbers win, 30 seconds into each game."""

    def course(match):
        return [(each, 30) for each in sorted(match.entrants, reverse=True)]

    room = ScriptedNight(GAMES[0], course, **plan)
    for _ in range(people):
        room.enter()
    return room


def run(room, seconds):
    for _ in range(seconds // STEP):
        room.advance(STEP)
        room.director.step()


def points(room):
    return {row.name: row.points for row in room.director.draw().standings}


@pytest.mark.parametrize(("people", "free", "wait"), [(7, 3, 20), (8, 2, 45), (8, 4, 0)])
def test_n3_a_smaller_table_opens_only_after_its_wait(people, free, wait):
    def opens(seconds):
        waited = {1: seconds} | dict.fromkeys(range(2, free + 1), 0.0)
        return tables_to_open(waited, people=people, running=True, size=4, recent=[], seed="s")

    assert [*map(len, opens(wait))] == [free] and (not wait or not opens(wait - 0.1))


def test_n1_the_129th_is_refused_until_one_leaves_and_names_have_no_limit():
    room = quiet_night(128, table_size=8)
    room.director.start()
    with pytest.raises(TableFull, match="full, at 128 people"):
        room.enter()
    room.director.record(events.Paused(True))
    for number in range(1, 200):
        room.director.withdraw(room.key(number))
        room.enter()
    assert (len(room.state.entrants), len(room.state.playing)) == (327, 128)
    with pytest.raises(RaiderError, match="full"):
        room.director.rest(room.key(1), False)


def test_n6_it_ends_when_the_time_is_up_and_minutes_can_be_added():
    room = quiet_night(4, minutes=1, start_at=4)
    run(room, 50)
    room.director.record(events.Extended(1))
    run(room, 68)
    assert not room.state.night.closing
    run(room, 2)
    assert room.state.night.closing
    run(room, 30)
    assert room.director.draw().night.winners == ("Guest 1",)


def test_t9_someone_who_goes_home_makes_room_and_has_their_points_on_coming_back():
    room = quiet_night(5, start_at=5)
    run(room, 32)
    room.phones[2].on = False
    run(room, limits.GONE_HOME + 4)
    assert 2 not in room.state.playing and points(room)["Guest 2"] == 3
    room.phones[2].on = True
    run(room, 42)
    assert points(room)["Guest 2"] >= 3 and any(2 in m.entrants for m in room.state.matches[-2:])


def test_t8_nobody_goes_home_and_no_time_passes_while_the_room_is_out_of_touch():
    room = quiet_night(4, minutes=5, start_at=4)
    run(room, 32)
    for phone in room.phones.values():
        phone.on = False
    run(room, 2 * limits.GONE_HOME)
    state = room.state
    assert room.director.waiting_for_room and len(state.playing) == 4
    assert (state.night.tables, state.night.closing) == (1, False)


def test_resting_leaving_and_entering_again_gain_nothing():
    room = quiet_night(4, start_at=4)
    run(room, 32)
    director, before = room.director, points(room)
    director.rest(room.key(4), True)
    director.rest(room.key(4), False)
    director.withdraw(room.key(1))
    director.enter(room.key(1), "Guest 1", phone=True, returning=False)
    assert points(room) == before and room.state.playing == [1, 2, 3, 4]


def test_of_two_entries_that_played_at_once_only_the_better_counts():
    room = quiet_night(4, start_at=4)
    run(room, 32)
    before = points(room)
    room.director.record(events.Merged(2, 1))
    assert points(room) == {"Guest 2": 3, "Guest 3": 1, "Guest 4": 0}
    with pytest.raises(RaiderError, match="merged into Guest 2"):
        room.director.record(events.Admitted(1))
    room.director.record(events.Undone())
    assert points(room) == before


def test_entries_that_played_one_after_the_other_add_up():
    room = quiet_night(3, start_at=3)
    run(room, 32)
    room.director.withdraw(room.key(2))
    room.enter()
    room.director.rest(room.key(1), True)
    run(room, 42)
    room.director.record(events.Merged(2, 3))  # who overlap
    assert points(room)["Guest 2"] == 1
    room.director.record(events.Undone(), events.Merged(1, 4))
    first = room.director.draw().standings[0]
    assert (first.name, first.points, first.games) == ("Guest 1", 2, 2)


def test_a_game_in_play_still_counts_for_someone_who_is_merged_onto_a_new_phone():
    room = quiet_night(4, start_at=4)
    run(room, 2)
    room.enter()
    seats = room.state.running[0].seats
    room.director.record(events.Merged(1, 5, takes_device=True), events.Undone())
    assert room.state.running[0].seats == seats
    room.director.record(events.Merged(1, 5, takes_device=True))
    run(room, 30)
    assert points(room) == {"Guest 1": 3, "Guest 2": 2, "Guest 3": 1, "Guest 4": 0}


@pytest.mark.parametrize(
    ("game", "dice", "places"),
    [("dudo", 1, (4, 3)), ("raider", 1, (4, 3)), ("dudo", 2, (3, 4))],
)
def test_n4_resigning_a_last_die_does_not_outlast_whoever_loses_that_hand(game, dice, places):
    start = new_game(make_rules(game, changes={"dice": 2}), ["Ann", "Quits", "Loses", "Di"])
    moves = ("Ann 2x5", Resigned("Quits"), "Loses 5x6", "Di call")
    seen = list(positions(start.with_dice((2, dice, 1, 1)), Cast(), Done(), *moves))
    cups = {seat: (2,) * seen[-1].cup_size(seat) for seat in seen[-1].need.seats}
    found = night.night_places([*seen, seen[-1].apply(Shown(cups))])
    assert (found["Quits"], found["Loses"]) == places
