"""The shell's main screens, the same on every run: for the snapshots and the screenshots."""

from contextlib import asynccontextmanager
from types import SimpleNamespace
from unittest.mock import patch

from raider_tui.engine.games import make_rules
from raider_tui.net.source import Source
from raider_tui.net.table import acts, reducer
from raider_tui.net.table.create import new_table
from raider_tui.net.table.state import Member
from raider_tui.net.view import Change, Update, View
from tests.tui.table.rig import Rig

from .tavern import EVENING, seated_at, visit


class Gathering(Source):
    """Ann's lobby, a minute after she opened it."""

    def __init__(self):
        super().__init__()
        ann = Member("Ann", b"A" * 32, addresses=("192.168.1.20:4747",))
        table = new_table("0" * 20, "The Blacktop", make_rules(preset="wild"), ann)
        self.view, self.addresses = View(0, table, "Ann"), ann.addresses
        for name in ("Bo", "Cy", "Zoë"):
            self._write(name, acts.Join(name.encode().ljust(32), ()))
        self._write("Bo", acts.Say("Di is just getting the drinks"))
        self._write("Ann", acts.AddBot("hard"))
        self._write("Zoë", acts.Say("Barnacle owes me forty shells"))

    def _write(self, author, act):
        before, seq = self.view.table, self.view.seq + 1
        after = reducer.apply(before, author, act)
        self.publish(Update(View(seq, after, "Ann"), Change(seq, author, act, before, after)))


@asynccontextmanager
async def home(**options):
    async with visit(tables=EVENING, **options) as ann:
        await ann.sees("The Blacktop", "tables")
        yield ann


@asynccontextmanager
async def host(**options):
    async with visit(**options) as ann:
        await ann.press("h")
        await ann.reaches("TableForm")
        await ann.press("down", "down", "right", "down", "down", *"The Blacktop")
        await ann.press("end", "right", "down", "left", "down", "right")
        await ann.sees("Wild ones*")
        yield ann


@asynccontextmanager
async def lobby(**options):
    async with seated_at(Gathering(), **options) as ann:
        await ann.sees("forty shells")
        said = ann.app.screen.query_one("#said")
        await ann.until(lambda: said.scroll_y == said.max_scroll_y)
        await ann.pilot.pause()
        yield ann


@asynccontextmanager
async def lobby_phones(**options):
    source = Gathering()
    table = source.view.table.with_member("Cy", at="Ann").with_member("Zoë", at="Ann")
    source.view = View(source.view.seq, table, "Ann")
    server = SimpleNamespace(url="http://192.168.1.20:8047/", guests=[], other_addresses=[])
    server.address = SimpleNamespace(problem="", causes=[])
    async with seated_at(source, **options) as ann:
        with patch.object(ann.app.controller.phones, "server", server):
            ann.app.controller.choose("wait")
            await ann.sees(server.url, "forty shells")
            await ann.pilot.pause()
            yield ann


@asynccontextmanager
async def settings(**options):
    path = "~/.config/raider-tui/settings.toml"
    with patch("raider_tui.tui.app.dialogs.settings.settings_path", lambda: path):
        async with visit(**options) as ann:
            await ann.press("o")
            await ann.reaches("SettingsScreen")
            await ann.press("down")
            yield ann


@asynccontextmanager
async def closing(**options):
    rig = Rig(dice=2, ante=10).play_out("Cy").act("Ann", acts.Start()).play_out("Ann")
    async with seated_at(rig, reduced_motion=True, **options) as ann:
        rig.ask(acts.Close())
        await ann.sees("To settle up")
        yield ann
