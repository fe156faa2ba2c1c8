"""The real big screen with no network, and a clock that moves only when it is told to."""

from contextlib import asynccontextmanager
from types import SimpleNamespace

from raider_tui.net.lan.listing import Listing
from raider_tui.tui.settings import Settings
from raider_tui.tui.wall.app import WallApp

URL = "http://192.0.2.9:8047/"


class Projector(WallApp):
    def __init__(self, *tables, url=None, settings=None, **options):
        super().__init__(settings=settings or Settings(), **options)
        self.now = 1000.0
        self.tables = tables
        self.big_screen.clock = self.watcher.clock = lambda: self.now
        self.web = self.big_screen.web = url and SimpleNamespace(
            url=url, chat=True, seats=False, guests=[], address=SimpleNamespace(problem="")
        )

    def _begin(self):
        for table in self.tables:
            self.watcher.follow(table)

    @property
    def scene(self):
        return self.big_screen.scene

    @property
    def text(self):
        return str(self.big_screen.wall.canvas)

    def wait(self, seconds=0.0):
        """Let time pass, and draw what is then due."""
        self.now += seconds
        tables = [source.view.table for source in self.watcher.sources]
        self.watcher.connector.listings = [Listing.of(table, hosting=True) for table in tables]
        self.watcher.refresh()
        self.big_screen.redraw()


@asynccontextmanager
async def projector(*tables, size=(80, 24), **options):
    app = Projector(*tables, **options)
    async with app.run_test(size=size) as pilot:
        while len(app.watcher.sources) < len(tables):
            await pilot.pause()
        app.wait()
        yield app, pilot
