"""The list of stored games, one of them played again, and the season."""

from random import Random

from raider_tui.engine.games import make_rules
from raider_tui.tui.app.history.screen import HistoryScreen
from raider_tui.tui.app.history.season import SeasonScreen
from raider_tui.tui.terminal.base_app import BaseApp
from tests.net.history.evening import NOON, Evening
from tests.net.history.keeping import keep

from .camera import shoot, text_of, until

DAY = 24 * 3600
EVENINGS = (
    ("The Cellar", "raider", ("Ann", "Bo", "Di"), 2),
    ("The Campfire", "cup", ("Ann", "Zoë", "Di", "Bo"), 2),
    ("Ann's table", "raider", ("Ann", "Zoë"), 1),
    ("The Blacktop", "raider", ("Ann", "Bo", "Zoë", "Di"), 3),
)


class Shelf(BaseApp):
    def on_mount(self):
        self.push_screen(HistoryScreen())


async def make(folder):
    for seed, (name, game, people, games) in enumerate(EVENINGS):
        rules = make_rules(game, changes={"dice": 4, "open_cups": True})
        evening = Evening(seed, rules, people, name, NOON + 3 * DAY * seed)
        for _ in range(games):
            evening.play_game(hands=20)
            evening.time += 1200
        keep(evening)
    app = Shelf()
    async with app.run_test(size=(100, 24)) as pilot:
        await until(lambda: "Bluffs that held" in text_of(app))
        await pilot.pause()
        shoot(app, folder / "history.png")
        await pilot.resize_terminal(100, 30)
        await pilot.press("enter")
        await until(lambda: "leave" in text_of(app))
        replay = app.screen.playback.replay
        replay.go_to(replay.hand_starts[2] + 3)
        await until(lambda: "hand 3/" in text_of(app))
        await pilot.pause()
        shoot(app, folder / "replay.png")
        await season(pilot, folder)


async def season(pilot, folder):
    rng, quick = Random(1), make_rules(preset="quick")
    for week in range(6):
        people = rng.sample(("Ann", "Bo", "Zoë", "Di", "Ed", "Flo", "Gus"), 5)
        evening = Evening(10 + week, quick, people, time=NOON + 7 * DAY * (week + 2))
        for _ in range(3):
            evening.play_game(hands=20)
        keep(evening, name=None)
    await pilot.resize_terminal(100, 26)
    await pilot.app.push_screen(SeasonScreen())
    await until(lambda: "Best game" in text_of(pilot.app))
    await pilot.pause()
    shoot(pilot.app, folder / "season.png")
