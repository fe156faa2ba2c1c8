"""The first screen: the sign, what there is to do, and the tables nearby."""

import asyncio
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Static

from raider_tui.engine.errors import RaiderError

from ...widgets.hints import Hint, Hints
from ...widgets.rows import Row, Rows, muted
from ..loading import load
from ..sign import Sign
from .nearby import Nearby

if TYPE_CHECKING:
    from raider_tui.net.lan.listing import Listing
    from raider_tui.net.table.state import Table

    from ..shell import RaiderApp

# id: key, label, what it does. Each id is an errand in errands.py.
MENU = {
    "resume": ("r", "Resume", "Go back to a game that you left unfinished."),
    "solo": ("s", "Play solo", "A game against bots, on this machine alone."),
    "join": ("j", "Quick join", "Sit down at a table nearby, or wait for others who want a game."),
    "host": ("h", "Host a table", "Choose the game and its rules, and let friends find you."),
    "address": ("a", "Join by address", "For a table that the list does not show."),
    "watch": ("w", "Watch", "Follow a table without a seat. You see no cup until it is shown."),
    "learn": ("l", "Learn", "New here? Play a guided first hand in about two minutes."),
    "history": ("y", "History", "Your past games, everyone's record, and replays."),
    "settings": ("o", "Settings", "Your name, the colours, the bell and the keys."),
    "doctor": ("d", "Doctor", "Find out why a friend's table is not in the list."),
}
_GROUPS_START = ("solo", "learn")


class HomeScreen(Screen[None]):
    app: "RaiderApp"
    AUTO_FOCUS = "#menu"
    BINDINGS = [
        *(Binding(key, f"go('{id}')") for id, (key, _, _) in MENU.items()),
        Binding("left,right", "app.focus_next", priority=True),
        Binding("question_mark", "app.rules", id="rules"),
        Binding("q", "app.quit"),
    ]

    def __init__(self, interface: str | None) -> None:
        super().__init__()
        self.nearby = Nearby(interface)
        self.unfinished: list[Table] = []
        self._menu, self._about, self._hints = Rows(id="menu"), Static(id="about"), Hints()

    def compose(self) -> ComposeResult:
        self._draw()
        yield Sign()
        with Vertical(id="hall"), Vertical(id="room"):
            with Horizontal(id="boards"):
                yield self._menu
                yield self.nearby
            yield self._about
            yield self._hints

    def on_screen_resume(self) -> None:
        self._draw()
        self.call_after_refresh(self._wake)

    def on_resize(self) -> None:
        self._draw()

    def _wake(self) -> None:
        if self.app.screen is self:
            self.nearby.look()
            self.run_worker(self._find_unfinished(), group="shelf", exclusive=True)

    async def _find_unfinished(self) -> None:
        if not (name := self.app.player):
            return
        await load("raider_tui.net.storage.catalog")
        from raider_tui.net.storage.catalog import unfinished

        try:
            self.unfinished = await asyncio.to_thread(unfinished, name)
        except RaiderError as error:
            self.notify(str(error), severity="warning")
        self._draw()

    def _draw(self) -> None:
        rows: list[Row] = []
        for id, (key, label, _) in MENU.items():
            if id == "resume" and not self.unfinished:
                continue
            if rows and (id in _GROUPS_START if self.app.size.height >= 30 else id == "learn"):
                rows.append(Row(None))
            rows.append(Row(id, Content(label), Content.styled(key, "bold $primary")))
        self._menu.show(rows)
        name = self.app.player
        self._menu.border_title = Content(f"Welcome, {name}" if name else "Welcome")
        self._explain()

    def on_rows_moved(self) -> None:
        self._explain()

    def on_nearby_changed(self) -> None:
        self._explain()

    def on_descendant_focus(self) -> None:
        self._explain()

    def _explain(self) -> None:
        about = MENU[self._menu.current or "solo"][2]
        hints = [Hint("↑↓", "move"), Hint("enter", "choose")]
        hints += [Hint("←→", "tables")] * bool(self.nearby.tables)
        if table := self.nearby.pointed_at:
            about = self._prospect(table)
            hints[1:] = [
                Hint("enter", "join"),
                Hint("w", "watch", "go('watch')"),
                Hint("←→", "menu"),
            ]
        self._about.update(muted(about), layout=False)
        rules = Hint(self.app.key_for("rules"), "rules", "app.rules")
        self._hints.show([*hints, rules, Hint("q", "quit", "app.quit")])

    def _prospect(self, table: "Listing") -> str:
        if any(kept.id == table.id for kept in self.unfinished):
            return "You have played at this table: join to carry on."
        if table.stalled:
            return "Some of its players are cut off, so nobody can join just now."
        if not table.free:
            return "You can watch until a seat is free."
        if table.phase == "playing":
            return "A game is on: you would watch until you can be dealt in."
        return "There is a seat for you" + ", if you have the code" * table.private + "."

    def on_rows_chosen(self, event: Rows.Chosen) -> None:
        self.action_go(event.id if event.rows is self._menu else "table")

    def action_go(self, errand: str) -> None:
        from ..menu_actions import run_errand

        self.app.errand(run_errand(self, errand))
