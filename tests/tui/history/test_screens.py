import re

import pytest

from raider_tui.engine.games import make_rules
from raider_tui.engine.transcript import check
from raider_tui.net.history.library import read_library
from raider_tui.tui.app.history import controls
from raider_tui.tui.app.history.on_table import TableReplay
from raider_tui.tui.app.history.on_wall import WallReplay
from raider_tui.tui.app.history.replay import ReplayApp
from raider_tui.tui.app.history.screen import HistoryScreen
from raider_tui.tui.terminal.base_app import BaseApp
from tests.net.history.evening import NAMES, Evening, rough_evening
from tests.net.history.keeping import keep
from tests.screenshots.camera import text_of, until

SIZE = (80, 24)


@pytest.fixture
def evening():
    rules = make_rules("raider", changes={"dice": 3, "open_cups": True})
    evening = Evening(1, rules, NAMES[:4]).play_game(hands=3).play_game(hands=3)
    evening.log = keep(evening)
    return evening


class Home(BaseApp):
    def on_mount(self):
        self.push_screen(HistoryScreen())


async def sees(app, text):
    await until(lambda: text in text_of(app), 10)


def words_of(app):
    """Without the lines and blocks that things are drawn with."""
    return " ".join(re.findall(r"\w+", text_of(app)))


async def click(pilot, text, row=None):
    rows = text_of(pilot.app).splitlines()
    row = next(y for y, line in enumerate(rows) if text in line) if row is None else row
    await pilot.click(offset=(rows[row].index(text), row))
    await pilot.pause()


async def test_with_no_games_the_keys_do_nothing():
    async with Home().run_test(size=SIZE) as pilot:
        await sees(pilot.app, "No game is stored yet")
        await pilot.press("enter", "w", "v", "e", "escape")
        assert not isinstance(pilot.app.screen, HistoryScreen)


async def test_the_list_leads_to_a_replay_and_back(evening):
    async with Home().run_test(size=SIZE) as pilot:
        app = pilot.app
        await sees(app, "History · 2 games")
        await sees(app, "Bluffs that held")
        await sees(app, "[/]Cy")
        assert app.screen.query_one("#records").size.height == 1 + 4
        await pilot.press("down", "enter")
        await until(lambda: isinstance(app.screen, TableReplay))
        assert app.screen.playback.replay.summary.number == 1
        await pilot.press("w", "escape")
        await sees(app, "History · 2 games")
        await click(pilot, "on the wall")
        await until(lambda: isinstance(app.screen, WallReplay))
        assert app.screen.playback.playing


async def test_verifying_and_exporting_from_the_list(evening, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = tmp_path / f"{evening.table.id[-7:]}-2.toml"
    async with Home().run_test(size=SIZE) as pilot:
        await sees(pilot.app, "2 games")
        await click(pilot, "verify")
        await sees(pilot.app, "are sound")
        await pilot.press("e")
        await sees(pilot.app, "Saved the transcript")
        assert check(path.read_bytes()).game.winners == evening.table.game.winners
        path.write_text("my notes")
        await pilot.press("e")
        await sees(pilot.app, "is already in this folder")
        assert path.read_text() == "my notes"


async def test_a_damaged_log_is_named_on_the_screen(evening):
    evening.log.write_bytes(evening.log.read_bytes()[:-500] + evening.log.read_bytes()[-499:])
    async with Home().run_test(size=SIZE) as pilot:
        await sees(pilot.app, "2 games")
        await until(lambda: "isdamaged" in "".join(text_of(pilot.app).split()))


@pytest.mark.parametrize("wall", [False, True])
async def test_stepping_by_key_and_by_mouse(evening, wall):
    app = ReplayApp("last", hand=2, wall=wall)
    app.playback.playing = False
    replay = app.playback.replay
    one, two, three = replay.hand_starts
    async with app.run_test(size=SIZE) as pilot:
        await sees(app, "hand 2/3")
        keys = [("right", two + 1), ("left", two), ("up", one), ("end", replay.stops - 1)]
        for key, stop in [*keys, ("home", 0), ("down", one)]:
            await pilot.press(key)
            assert replay.stop == stop
        for button, stop in [("▶▶", two), ("▶ ", two + 1), ("◀◀", two), (" ◀ ", two - 1)]:
            await click(pilot, button, row=22)
            assert replay.stop == stop
        timeline = app.screen.controls.timeline
        await pilot.click(timeline, offset=(timeline.size.width - 1, 0))
        assert replay.stop > three and replay.at_end
        await sees(app, "Again")
        await click(pilot, "table" if wall else "wall", row=23)
        assert isinstance(app.screen, TableReplay if wall else WallReplay) and replay.at_end
        await pilot.press("question_mark", "escape", "q")
    assert app.return_code == 0


async def test_playing_runs_to_the_end_and_a_step_pauses_it(evening, monkeypatch):
    app = ReplayApp("last")
    playback = app.playback
    async with app.run_test(size=SIZE) as pilot:
        await pilot.press("space", "plus", "plus", "plus")
        assert (playback.playing, playback.speed) == (True, 4)
        await pilot.press("right")
        assert not playback.playing
        monkeypatch.setattr(controls.Playback, "rest", 0.001)
        await pilot.press("space")
        await until(lambda: playback.replay.at_end)
        assert not playback.playing and playback.replay.view.table.game == evening.table.game


async def test_cups_lie_face_up_until_they_are_turned_down(evening):
    app = ReplayApp("last", hand=3)
    table = app.playback.replay.view.table
    cups = {seat: evening.vault.cup(table, seat) for seat in table.hand.cups}
    seat = table.game.seats[1]
    faces = " ".join(map(str, sorted(cups[seat])))
    async with app.run_test(size=SIZE) as pilot:
        await until(lambda: faces in words_of(app))
        await pilot.press("right", "right", "w")  # past the call of the last hand, to a bid
        await until(lambda: app.screen.scene.cups == cups and app.screen.scene.marks)
        await pilot.press("c")
        await until(lambda: not app.screen.scene.cups and not app.screen.scene.marks)
        await pilot.press("w")
        await sees(app, "hand 3/3")
        assert faces not in words_of(app)


async def draw_every_stop(game, size=SIZE):
    app = ReplayApp(game)
    replay = app.playback.replay
    async with app.run_test(size=size) as pilot:
        for draw in (lambda: app.screen.table.draw(), lambda: app.screen.redraw()):
            await sees(app, "leave")
            replay.go_to(0)
            for _ in range(replay.stops):
                draw()
                app.screen.action_move(1)
            await pilot.press("w")
    assert replay.at_end and not app.return_code


async def test_both_screens_draw_every_moment_of_rough_games():
    keep(rough_evening(1)), keep(rough_evening(2))
    for game in read_library().games:
        await draw_every_stop(game.id)
