"""The quick set of seeded evenings, and proof that each promise notices a planted fault."""

import math
from collections import Counter

import pytest
from msgspec import structs

from raider_tui.engine.tournament import entrants, events, merging
from raider_tui.net import limits
from raider_tui.net.event.tournament import table_keeper, turnout
from raider_tui.net.event.tournament.director import Director
from raider_tui.net.event.tournament.ledger import Ledger
from raider_tui.net.protocol.guests import Person
from raider_tui.net.protocol.timekeeper import Timekeeper
from raider_tui.net.table import game_flow, presence

from .at_a_table import TableEvening
from .in_a_tournament import TournamentEvening
from .room import cheap_signatures
from .truth import NOTICED

QUICK = range(24)
TROUBLES = {
    "locked phones",
    "gone home",
    "latecomers",
    "second scans",
    "outages of the room",
    "sleeps with a clock that jumps",
    "sleeps with a clock that stops",
    "restarts",
    "full disks",
    "losses to an absence",
}


@pytest.mark.parametrize("kind", [TableEvening, TournamentEvening])
def test_every_promise_holds_through_every_trouble(kind):
    counts = Counter()
    for seed in QUICK:
        try:
            counts += kind.play(seed)
        except AssertionError as error:
            raise AssertionError(f"seed {seed}: {error}") from error
    assert set(counts) >= TROUBLES


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(1836, id="a folded last die is waited for through an outage"),
        pytest.param(3608, id="a phone stood up in an outage comes back with its time"),
        pytest.param(4616, id="a laptop that wakes is not hung up on for its forgotten phones"),
    ],
)
def test_a_rare_evening(seed):
    TableEvening.play(seed)


def test_the_time_of_an_outage_is_given_back_only_once():
    extra = []

    def note(station, output):
        for view in (update.view for update in output.updates):
            if view.deadline and view.wait.kind == "turn" and not view.wait.absent:
                extra.append(view.deadline - station.machine.now - view.table.rules.clock)

    for seed in range(50, 65):
        with cheap_signatures():
            evening = TournamentEvening(seed)
            evening.room.observers.append(note)
            evening.run(["wifi_fails"])
    assert 0 < max(extra) < NOTICED + 1  # the silence before it was noticed may count twice


@pytest.mark.parametrize("kind", [TableEvening, TournamentEvening])
def test_an_evening_is_the_same_every_time(kind):
    assert kind.play(5) == kind.play(5)


def never_notice_a_silent_phone(monkeypatch):
    monkeypatch.setattr(Person, "report_phone", lambda *_: None)


def play_on_without_the_room(monkeypatch):
    for module in (presence, turnout):
        monkeypatch.setattr(module, "enough_in_touch", lambda *_: True)


def count_the_hosts_sleep(monkeypatch):
    monkeypatch.setattr(limits, "GAP", math.inf)


def keep_the_time_of_an_absence(monkeypatch):
    monkeypatch.setattr(Timekeeper, "give_back", lambda *_: None)


def run_the_rounds_clock_in_an_outage(monkeypatch):
    real = Ledger.count_time
    monkeypatch.setattr(Ledger, "count_time", lambda self, hold: real(self, False))


def book_no_points(monkeypatch):
    monkeypatch.setattr(game_flow, "point_parts", lambda places: dict.fromkeys(places, 0))


def change_each_result(monkeypatch, change):
    real = table_keeper.result_of
    monkeypatch.setattr(table_keeper, "result_of", lambda *args: change(real(*args)))


def record_a_tie(monkeypatch):
    change_each_result(monkeypatch, lambda r: structs.replace(r, places=dict.fromkeys(r.places, 1)))


def mark_nothing(monkeypatch):
    change_each_result(monkeypatch, lambda result: structs.replace(result, ending="played"))


def enter_a_moved_phone_again(monkeypatch):
    def enter(self, key, name, *, phone, returning, real=Director.enter):
        if key in self.state.replaced:
            return self.record(events.Entered(key, f"Old {name}", phone))
        return real(self, key, name, phone=phone, returning=returning)

    monkeypatch.setattr(Director, "enter", enter)
    monkeypatch.setattr(entrants, "check_not_replaced", lambda *_: None)


def merge_and_keep_both_rows(monkeypatch):
    def merge(tournament, event, real=merging.merge):
        return real(tournament, event).with_entrant(event.other, status="playing", struck=False)

    monkeypatch.setattr(merging, "merge", merge)


def store_no_final(monkeypatch):
    def record(self, *happened, real=Ledger.record):
        append = self._append
        if isinstance(happened[0], events.Result) and self.state.final:
            self._append = lambda _: None
        real(self, *happened)
        self._append = append

    monkeypatch.setattr(Ledger, "record", record)


def wait_for_everyone(monkeypatch):
    for module in (presence, turnout):
        monkeypatch.setattr(module, "enough_in_touch", lambda here, people, _: here == people)


FAULTS = [
    (never_notice_a_silent_phone, TableEvening, "phone_locks", "1: .* was clocked"),
    (keep_the_time_of_an_absence, TableEvening, "phone_locks wifi_fails", "1: .* was clocked"),
    (play_on_without_the_room, TableEvening, "wifi_fails", "1: .* with the room out"),
    (play_on_without_the_room, TournamentEvening, "wifi_fails", "1: "),
    (count_the_hosts_sleep, TableEvening, "goes_home server_sleeps", "1: .* was clocked"),
    (run_the_rounds_clock_in_an_outage, TournamentEvening, "wifi_fails", "1: "),
    (book_no_points, TableEvening, "phone_locks", "2: .* is booked"),
    (record_a_tie, TournamentEvening, "phone_locks", "2: .* and its log"),
    (mark_nothing, TournamentEvening, "goes_home", "2: .* is not marked"),
    (
        enter_a_moved_phone_again,
        TournamentEvening,
        "scans_twice server_restarts " * 3,
        "3: a restart",
    ),
    (merge_and_keep_both_rows, TournamentEvening, "scans_twice", "3: rows for"),
    (store_no_final, TournamentEvening, "phone_locks", "3: the file"),
    (wait_for_everyone, TableEvening, "goes_home", "4: it did not end"),
    (wait_for_everyone, TournamentEvening, "goes_home", "4: it did not end"),
]


@pytest.mark.parametrize(("plant", "kind", "troubles", "message"), FAULTS)
def test_a_planted_fault_is_caught(plant, kind, troubles, message, monkeypatch):
    plant(monkeypatch)
    with pytest.raises(AssertionError, match=f"^{message}"):
        for seed in range(100):
            kind.play(seed, troubles.split())
