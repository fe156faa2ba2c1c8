import asyncio
import subprocess
import sys
import threading

import pytest
from rich.cells import cell_len
from textual.screen import Screen
from textual.worker import WorkerState

from raider_tui.net.lan.doctor import Finding
from raider_tui.tui.app.home.screen import MENU
from raider_tui.tui.resumable import Resumable
from raider_tui.tui.settings import load_settings
from raider_tui.tui.widgets.footer import Footer
from tests.net.season.club import Club

from .tavern import EVENING, listing, visit


async def test_an_empty_list_says_why_and_what_to_do():
    async with visit() as ann:
        await ann.sees("No table in sight.", "firewall", "Join by the address")
        ann.grapevine.tell(problem="Port 5353 will not open.")
        await ann.sees("Port 5353 will not open.")
        await ann.click("Join by the address")
        await ann.sees("The host's lobby shows the address.")


async def test_tables_and_their_people_come_and_go():
    async with visit(tables=EVENING) as ann:
        await ann.sees("Bo, Cy, Di and 1 bot", "playing, 3 seats free", "needs a code", "8 people")
        await ann.press("right", "down")
        assert ann.app.home.nearby.pointed_at == EVENING[0]
        ann.grapevine.tell(listing("The Blacktop", ("Bo",), bots=7))
        await ann.sees("full", "you would join the line for a seat.")
        ann.grapevine.tell()
        await ann.sees("No table in sight.")
        assert ann.app.focused.id == "menu"


async def test_awkward_names_stay_text_and_inside_their_frame():
    table = listing("[/]骰子 [b]" + "W" * 20, ("[/]Bob", "Zoë", "骰" * 16, "[@click=app.quit"))
    async with visit(tables=[table], name="[/]Ann") as ann:
        await ann.sees("Welcome, [/]Ann", "[/]骰子 [b]W", "[/]Bob, Zoë")
        rows = ann.text.splitlines()
        assert {cell_len(row) for row in rows} == {80}
        assert all(row.endswith("│ ") for row in rows if "Zoë" in row or "[b]" in row)


async def test_the_name_is_asked_once_and_remembered():
    async with visit(name=None) as ann:
        await ann.press("h")
        await ann.sees("What should the table call you?")
        await ann.answer("  ")
        await ann.sees("A name needs")
        await ann.answer(" Zoë ")
        await ann.reaches("TableForm")
    assert load_settings().name == "Zoë"
    async with visit(name=None) as zoe:
        await zoe.press("h")
        await zoe.sees("Host a table", "Zoë's table")


async def test_the_rules_of_every_game_are_on_the_question_mark():
    async with visit() as ann:
        await ann.press("question_mark")
        await ann.sees("Be the last with dice")
        await ann.click("Pass the Cup")
        await ann.sees("only its holder sees the dice")
        await ann.press("right")
        await ann.sees("halve the count")
        await ann.press("right")
        await ann.sees("Hide or show your cup")
        await ann.press("question_mark")
        await ann.reaches("HomeScreen")


async def test_the_doctor_marks_a_fault_without_colour(monkeypatch):
    async def diagnose(interface):
        return [Finding(True, f"This machine is at {interface}."), Finding(False, "It is deaf.")]

    monkeypatch.setattr("raider_tui.net.lan.doctor.diagnose", diagnose)
    async with visit() as ann:
        await ann.press("d")
        await ann.sees("ok This machine is at 127.0.0.1.", "!! It is deaf.")


@pytest.mark.parametrize("key, words", [("l", "Which game?"), ("y", "History"), ("w", "Watch by")])
async def test_each_door_leads_somewhere_and_back(key, words):
    async with visit() as ann:
        await ann.press(key)
        await ann.until(lambda: ann.app.screen is not ann.app.home)
        await ann.sees(words)
        await ann.press("escape")
        await ann.reaches("HomeScreen")


async def test_a_small_window_gets_a_notice_and_takes_no_keys():
    async with visit(size=(60, 15)) as ann:
        await ann.sees("This window is 60×15, and the table needs 80×24.")
        await ann.pilot.press("s")
        await ann.pilot.resize_terminal(80, 24)
        await ann.sees("Tables nearby")
        assert ann.app.screen is ann.app.home


def test_the_first_paint_needs_none_of_the_network():
    code = "import sys, raider_tui.tui.app.shell, raider_tui.tui.app.home.screen\n"
    code += "print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, check=True, text=True
    )
    heavy = {
        "zeroconf",
        "cryptography",
        "nacl",
        "aiohttp",
        "tomlkit",
        "raider_tui.net.session.connect",
        "pygments",
    }
    heavy.add("raider_tui.tui.present.rules")
    assert heavy.isdisjoint(loaded.stdout.split())


@pytest.mark.parametrize(
    ("size", "classes"), [((80, 24), {"-narrow", "-short"}), ((200, 50), {"-wide", "-tall"})]
)
async def test_a_screen_knows_its_size_before_it_is_first_laid_out(size, classes):
    async with visit(size=size) as ann:
        screen = Screen()
        mounted = ann.app.push_screen(screen)
        assert classes <= screen.classes
        await mounted


@pytest.mark.parametrize("size", [(80, 24), (80, 30), (150, 44)])
async def test_the_whole_menu_is_in_view_with_a_game_to_resume(size, monkeypatch, home):
    (home / "tables").mkdir(parents=True)
    monkeypatch.setattr("raider_tui.tui.resumable.resumable", lambda _: [None])
    async with visit(size=size) as ann:
        await ann.sees(*(f"{label} {key}" for id, (key, label, _) in MENU.items() if id != "again"))
        await ann.until(lambda: not ann.app.focused.max_scroll_y)


@pytest.fixture
def slow_disk(monkeypatch, home):
    """There is a game to resume, which is found only once this is set."""
    (home / "tables").mkdir(parents=True)
    games, read = [Resumable("Ann", Club(("Ann", "Bo")).table)], threading.Event()
    monkeypatch.setattr("raider_tui.tui.resumable.resumable", lambda _: read.wait(30) and games)
    yield read
    read.set()


async def test_no_row_moves_when_a_game_to_resume_is_found(slow_disk):
    def places():
        rows = ann.text.splitlines()
        return [[label in row for row in rows] for _, label, _ in MENU.values()]

    async with visit() as ann:
        await ann.sees("▸ Play solo", "No table in sight.")
        before = places()
        slow_disk.set()
        await ann.sees("Resume r", "▸ Play solo")
        await ann.pilot.pause()
        assert places() == before


async def test_resume_waits_for_the_games_to_be_read(slow_disk):
    async with visit() as ann:
        await ann.press("r")
        await ann.until(lambda: ann.app._flow)
        slow_disk.set()
        await ann.sees("Resume a game")


async def test_the_list_is_kept_up_only_while_it_can_be_seen():
    async with visit(tables=EVENING) as ann:
        await ann.sees("The Blacktop")
        await ann.press("l")
        await ann.sees("Which game?")
        assert ann.grapevine._listeners
        await ann.press("escape", "o")
        await ann.until(lambda: not ann.grapevine._listeners)
        await ann.press("escape")
        await ann.until(lambda: ann.grapevine._listeners)


async def test_a_screens_workers_stop_before_its_widgets_are_taken_away():
    class Late(Screen):
        def compose(self):
            yield footer

        async def draw_when_it_has_gone(self):
            while footer.is_attached:
                await asyncio.sleep(0)
            self.query_one(Footer)

    footer, screen = Footer(), Late()
    async with visit() as ann:
        await ann.app.push_screen(screen)
        worker = screen.run_worker(screen.draw_when_it_has_gone())
        await ann.app.pop_screen()
        await ann.until(lambda: worker.is_finished)
        assert worker.state is WorkerState.CANCELLED
        footer.show("late")  # as a subscriber might
