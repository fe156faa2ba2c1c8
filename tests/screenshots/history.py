"""The list of stored games, one of them played again, and the season."""

from random import Random

from raider_tui.engine.games import make_rules
from raider_tui.tui.app.history.screen import HistoryScreen
from raider_tui.tui.app.history.season import SeasonScreen
from raider_tui.tui.terminal.base_app import BaseApp
from tests.net.history.evening import NOON, Evening
from tests.net.history.keeping import keep
from tests.tui.wall.projector import URL, projector
from tests.tui.wall.puppet import Puppet
from tests.tui.web.browser import chromium
from tests.tui.web.venue import party, serving

from .camera import shoot, text_of, until
from .web import save, shot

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
    await on_wall_and_phone(folder)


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


async def on_wall_and_phone(folder):
    async with projector(Puppet(), url=URL, size=(160, 45)) as (app, pilot):
        await until(lambda: app.wait(1) or "RATINGS" in app.text)
        await pilot.pause()
        shoot(app, folder / "wall-season.png")
    async with chromium() as browser, party(names=["Ann"]) as table, serving(table.host) as phones:
        page = await browser.seated(phones.url, "Bo", scale=2)
        await page.locator("#open-menu").tap()
        await page.locator("#tabs").get_by_text("Season").tap()
        await page.locator(".person").wait_for()
        save([await shot(page)], folder / "phone-season.png")
