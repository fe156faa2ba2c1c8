"""A fault in a long-lived task is reported, and the work goes on."""

import ast
import asyncio
import sys
from collections import Counter
from pathlib import Path

import pytest

from raider_tui.engine.tournament.events import Moved, Undone
from raider_tui.net import tasks
from raider_tui.net.event.watcher import Watcher
from raider_tui.net.protocol.node import Node
from raider_tui.net.table import acts
from raider_tui.net.tasks import Owner, report
from raider_tui.tui.app.shell import RaiderApp
from raider_tui.tui.commands.parser import parse
from raider_tui.tui.failures import show_failures
from raider_tui.tui.lines import terminal
from raider_tui.tui.tournament.rating_teller import RatingTeller
from tests.net.event.tournament.hall import Hall
from tests.net.lan.room import LOOPBACK, assert_plays_on, until
from tests.tui.web.venue import serving

ROOT = Path(__file__).resolve().parents[2]


class Planted(Exception):
    pass


def long_lived_tasks():
    """The file and line of each call that starts one."""
    return {
        (path, node.lineno)
        for part in ("net", "tui")
        for path in (ROOT / part).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "") in Planter.STARTERS
    }


class Planter:
    """Makes the first run fail, for each piece of work that each line of the source starts."""

    STARTERS = ("keep_running", "every")

    def __init__(self, monkeypatch):
        self.runs = Counter()  # by file, line and position among the call's arguments
        monkeypatch.setattr(tasks, "RESTART", 0.01)
        for name in self.STARTERS:
            monkeypatch.setattr(Owner, name, self._planting(getattr(Owner, name)))

    def _planting(self, start):
        def planted(owner, *arguments):
            caller = sys._getframe(1)
            line = Path(caller.f_code.co_filename).resolve(), caller.f_lineno
            return start(owner, *(self._failing(a, (*line, n)) for n, a in enumerate(arguments)))

        return planted

    def _failing(self, work, place):
        if not callable(work):
            return min(work, 0.05)  # seconds between turns

        def run():
            self.runs[place] += 1
            if self.runs[place] == 1:
                raise Planted(place)
            return work()

        self.runs[place] += 0
        return run


async def test_each_long_lived_task_reports_a_fault_and_goes_on(room, faults, monkeypatch):
    planter = Planter(monkeypatch)
    ann, bo = await room.pair()
    async with (
        serving(ann),
        Watcher(ann.addresses[0], interface=LOOPBACK, whole_lan=True) as watcher,
        Hall(monkeypatch) as hall,
    ):
        await until(lambda: watcher.listings)
        organiser = await hall.open(rounds=1, final=0)
        await hall.enter_async_context(RatingTeller(organiser))
        await hall.laptop("Cy", playing=False)
        await hall.phones("Di Ed Flo", playing=False)
        await hall.phone("Fay", playing=False)
        organiser.record(Moved(hall.number("Flo"), hall.number("Fay")))
        await hall.players["Flo"].entry.ended.wait()
        organiser.record(Undone())  # which begins her phone's task again
        organiser.start()
        await hall.bidding()
        await until(lambda: min(planter.runs.values()) > 1)
        await assert_plays_on(ann, bo)
        hall.play_on()
        await hall.phase("over")
    assert {place[:2] for place in planter.runs} == long_lived_tasks()
    assert Counter(fault.args[0] for fault in faults) == Counter(set(planter.runs))
    faults.clear()


async def test_a_fault_at_one_table_stops_no_other(room, faults, monkeypatch):
    async with Hall(monkeypatch) as hall:
        await hall.open(rules={"dice": 2}, rounds=1, final=0, start_at=8)
        await hall.phones("Ann Bo Cy Di Ed Flo Gus Hal", playing=False)
        await hall.bidding()
        broken, step = hall.view().table.id, Node.step

        def fail_at_one_table(node, now):
            if node.replica.table_id == broken:
                raise Planted
            return step(node, now)

        with monkeypatch.context() as patch:
            patch.setattr(Node, "step", fail_at_one_table)
            hall.play_on()
            await until(lambda: hall.board.tables[1].places)
            assert not hall.board.tables[0].places
        await hall.phase("over")
        assert [table.ending for table in hall.board.tables] == ["played", "played"]
    assert {type(fault) for fault in faults} == {Planted}
    faults.clear()


def fail_with(cup):
    try:
        raise KeyError(cup)
    except KeyError as error:
        raise Planted(f"with {cup}") from error


async def test_it_is_shown_once_and_its_crash_file_holds_no_cup(home):
    shown, cup = [], (6, 5, 4, 3, 2)
    show_failures(shown.append)
    async with Owner() as owner:
        for _ in range(3):
            await asyncio.wait([owner.spawn(asyncio.to_thread(fail_with, cup))])
    [crash] = home.glob("crashes/*")
    text = crash.read_text()
    crash.unlink()
    assert len(shown) == 1 and "Planted" in shown[0] and str(crash) in shown[0]
    assert "fail_with" in text and "KeyError" in text and "6, 5" not in text + shown[0]


async def test_the_full_screen_shows_it_and_stays_up(home):
    app = RaiderApp(name="Ann", interface=LOOPBACK)
    async with app.run_test() as pilot:
        report(Planted())
        await pilot.pause()
        assert app.is_running and any("Planted" in each.message for each in app._notifications)
    [crash] = home.glob("crashes/*")
    crash.unlink()


async def test_a_subscriber_that_fails_keeps_the_news_from_no_other(room, faults):
    ann, bo = await room.pair()
    stop = ann.subscribe(lambda _: fail_with(()))
    heard = []
    ann.subscribe(heard.append)
    bo.ask(acts.Say("hello"))
    await until(lambda: acts.Say("hello") in [each.change.act for each in heard if each.change])
    stop()
    assert {type(fault) for fault in faults} == {Planted}
    faults.clear()


@pytest.mark.parametrize("mode", ["--plain", "--json"])
def test_the_line_modes_show_it(mode, home, capfd):
    async def job(_):
        report(Planted())

    assert terminal.run(parse(["solo", mode]), job) == 0
    [crash] = home.glob("crashes/*")
    crash.unlink()
    assert "fault of its own (Planted)" in capfd.readouterr().out
