"""The big screen on a laptop that runs a table without playing."""

from typing import TYPE_CHECKING

from textual.binding import Binding

from raider_tui.net.event.watcher import Watcher
from raider_tui.net.source import Source
from raider_tui.net.view import Update

from ..wall.event_screen import EventScreen
from .messages import TableChoice

if TYPE_CHECKING:
    from ..web.server import WebServer

_KEYS = "enter starts a game · esc has the table's menu · q leaves the big screen · ? more keys"


class BigScreen(EventScreen):
    BINDINGS = [Binding("enter", "start"), Binding("escape", "app.table_menu")]

    def __init__(self, watcher: Watcher, source: Source) -> None:
        super().__init__(watcher)
        self.source = source

    def on_mount(self) -> None:
        self.set_interval(0.5, self.watcher.refresh)
        self.notify(_KEYS, timeout=8)
        self._stop_hearing = self.source.subscribe(self._tell_of_request)

    def on_unmount(self) -> None:
        self._stop_hearing()

    def _tell_of_request(self, update: Update) -> None:
        table, change = update.view.table, update.change
        if change and change.before and change.before.petition != table.petition:
            self.app.clear_notifications()
            if asked := table.petition:
                grace = table.rules.grace
                now = " Enter does it now, and the menu can refuse." if update.view.owns else ""
                text = f"{asked.name} asks to {asked.wish}. It is done in {grace:g} seconds.{now}"
                self.notify(text, timeout=grace)

    def show_link(self, server: "WebServer | None") -> None:
        self.web = server
        self.redraw_soon()

    def action_start(self) -> None:
        table = self.source.view.table
        if table.paused or not table.running:
            self.post_message(TableChoice("unpause" if table.paused else "start"))

    def action_keys(self) -> None:
        super().action_keys()
        self.notify(_KEYS, timeout=10)

    def action_leave(self) -> None:
        self.post_message(TableChoice("small-screen"))
