"""The first screen: the sign, what there is to do, and the tables nearby."""

import asyncio
from pathlib import Path
from typing import TYPE_CHECKING

from textual import events, getters, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Static

from raider_tui.engine.errors import RaiderError
from raider_tui.net.storage.paths import data_folder

from ...terminal.base_app import BaseApp
from ...widgets.footer import Footer
from ...widgets.rows import Row, Rows, muted
from ..loading import load
from ..messages import HomeChoice
from ..sign import Sign
from .nearby import Nearby

if TYPE_CHECKING:
    from raider_tui.net.event.tournament.store import StoredEvent
    from raider_tui.net.lan.listing import Listing

    from ...resumable import Resumable
    from .again import Repeat

# id: key, label, what it does. menu_actions.py carries each out.
MENU = {
    "resume": ("r", "Resume", "Go back to a game, a night or a tournament that is unfinished."),
    "again": ("g", "Same as last time", "Nothing has been hosted on this laptop yet."),
    "solo": ("s", "Play solo", "A game against bots, on this machine alone."),
    "join": ("j", "Quick join", "Sit down at a table nearby, or wait for others who want a game."),
    "host": ("h", "Host a table", "Choose the game and its rules, and let friends find you."),
    "night": ("n", "Game night", "One QR code for 2 to 128 people, who come and go as they like."),
    "tournament": ("t", "Run a tournament", "Sign-up, rounds and a final, for 4 to 128 people."),
    "address": ("a", "Join by address", "For a table that the list does not show."),
    "watch": ("w", "Watch", "Follow a table without a seat. You see no cup until it is shown."),
    "learn": ("l", "Learn", "New here? Play a guided first hand in about two minutes."),
    "season": ("e", "Season", "Everyone's rating and form, and which bots to play next."),
    "history": ("y", "History", "Past evenings and their games, everyone's record, and replays."),
    "settings": ("o", "Settings", "Your name, the colours, the bell and the keys."),
    "doctor": ("d", "Doctor", "Find out why a friend's table is not in the list."),
}
_IN_FOOTER = ("watch", "doctor")
# These are read after the first paint. So that no row moves under a click, each has its place from
# the start on a laptop that has stored this, and is dim until something is found.
_STORED_IN = {"resume": ("tables", "tournaments"), "again": ("last-time.json",)}
_ROWS = {False: (12, 13), True: (13, 15)}  # that fit, with margins and without; by roominess


class HomeScreen(Screen[None]):
    app = getters.app(BaseApp)
    # Textual parses every stylesheet again for a screen's CSS_PATH, but not for this.
    DEFAULT_CSS = Path(__file__).with_name("home.tcss").read_text("utf-8")
    AUTO_FOCUS = "#menu"
    BINDINGS = [
        Binding("right,left", "app.focus_next", "tables", key_display="←→", priority=True),
        *(Binding(key, f"go('{id}')") for id, (key, _, _) in MENU.items() if id not in _IN_FOOTER),
        Binding("d", "go('doctor')", "doctor"),
        Binding("w", "go('watch')", "watch"),
        Binding("question_mark", "app.rules", "rules", id="rules"),
        Binding("q", "app.quit", "quit"),
    ]

    def __init__(self, interface: str | None) -> None:
        super().__init__()
        self.nearby = Nearby(interface)
        self.unfinished: list[Resumable] = []
        self.events: list[StoredEvent] = []
        self.repeats: list[Repeat] = []
        self._menu, self._about, self._footer = Rows(id="menu"), Static(id="about"), Footer()

    def compose(self) -> ComposeResult:
        self._draw()
        self._menu.highlighted = self._menu.get_option_index("solo")
        yield Sign()
        with Vertical(id="hall"), Vertical(id="room"):
            with Horizontal(id="boards"):
                yield self._menu
                yield self.nearby
            yield self._about
            yield self._footer

    def on_mount(self) -> None:
        self.app.screen_change_signal.subscribe(self, self._rest_if_hidden)

    def _rest_if_hidden(self, top: Screen[object]) -> None:
        if not (top is self or top.is_modal):
            self.nearby.stop_browsing()

    def on_screen_resume(self) -> None:
        self._draw()
        self.call_after_refresh(self._wake)

    def on_resize(self) -> None:
        self._draw()

    def _wake(self) -> None:
        if self.app.screen is self:
            self.nearby.start_browsing()
            self.run_worker(self._find_repeats(), group="again", exclusive=True)
            self.run_worker(self.find_unfinished(), group="resumable", exclusive=True)

    async def _find_repeats(self) -> None:
        await load("raider_tui.tui.app.home.again")
        from .again import repeats

        self.repeats = await asyncio.to_thread(repeats)
        self._draw()

    async def find_unfinished(self) -> None:
        await load("raider_tui.tui.resumable")
        from ...resumable import resumable, unfinished_events

        try:
            self.unfinished = await asyncio.to_thread(resumable, self.app.player)
            self.events = await asyncio.to_thread(unfinished_events)
        except RaiderError as error:
            self.notify(str(error), severity="warning")
        self._draw()

    def _draw(self) -> None:
        stored = {id: (data_folder() / name for name in names) for id, names in _STORED_IN.items()}
        unused = [id for id, paths in stored.items() if not any(map(Path.exists, paths))]
        ids: list[str | None] = [id for id in MENU if id not in unused]
        roomy = self.app.size.height >= 30
        usual, most = _ROWS[roomy]
        if len(ids) < (most if roomy else usual):
            ids.insert(ids.index("learn"), None)
        self.set_class(len(ids) > usual, "-crowded")
        self._menu.show([*map(self._row, ids[:most])])  # the doctor is then in the footer
        name = self.app.player
        self._menu.border_title = Content(f"Welcome, {name}" if name else "Welcome")
        self._explain()

    def _row(self, id: str | None) -> Row:
        if not id:
            return Row(None)
        key, label, _ = MENU[id]
        if {"resume": self.unfinished or self.events, "again": self.repeats}.get(id, True):
            return Row(id, Content(label), Content.styled(key, "bold $primary"))
        return Row(id, muted(label))

    @on(Rows.OptionHighlighted)
    @on(Nearby.Changed)
    @on(events.DescendantFocus)
    def _explain(self) -> None:
        about = MENU[self._menu.current or "solo"][2]
        if self._menu.current == "again" and self.repeats:
            about = " · ".join(self.repeats[0][1:])
        labels = {"go('watch')": "", "app.focus_next": "tables" if self.nearby.tables else ""}
        if table := self.nearby.pointed_at:
            about, labels = self._prospect(table), {"select": "join", "app.focus_next": "menu"}
        if table or any(option.id == "doctor" for option in self._menu.options):
            labels["go('doctor')"] = ""
        self._about.update(muted(about), layout=False)
        self._footer.show(labels=labels)

    def _prospect(self, table: "Listing") -> str:
        if any(kept.table.id == table.id for kept in self.unfinished):
            return "You have played at this table: join to carry on."
        if table.stalled:
            return "Some of its players are cut off, so nobody can join just now."
        if not table.free:
            return "The table takes turns: you would join the line for a seat."
        if table.phase == "playing":
            return "A game is on: you would watch until you can be dealt in."
        return f"There is a seat for you{', if you have the code' if table.private else ''}."

    def on_option_list_option_selected(self, event: Rows.OptionSelected) -> None:
        self.action_go((event.option_list is self._menu and event.option_id) or "table")

    def action_go(self, action: str) -> None:
        self.post_message(HomeChoice(action, self.nearby.pointed_at))
