"""The big screen on a laptop that runs a table without playing."""

import time
from dataclasses import replace
from math import ceil
from typing import TYPE_CHECKING

from textual import events, on
from textual.binding import Binding

from raider_tui.net.event.watcher import Watcher

from ..actions.buttons import is_offered
from ..menus.command_menu import CommandMenu
from ..present import countdown
from ..present.absence import absent_text, awaited_absent
from ..present.line import night_offer
from ..present.status import WISHES
from ..wall.event_screen import EventScreen
from ..wall.scene import EventInfo

if TYPE_CHECKING:
    from ..web.server import WebServer

_KEYS = "enter starts a game · esc has the table's menu · q leaves the big screen · ? more keys"
_TICK = 0.5  # seconds


class BigScreen(EventScreen):
    """While the owner's laptop shows this alone, it grants any player's request to play."""

    BINDINGS = [Binding("enter", "start"), Binding("escape", "refuse_or_menu")]

    def __init__(self, watcher: Watcher, menu: CommandMenu) -> None:
        super().__init__(watcher, menu=menu)
        self.source, self._commands = menu.actor().source, menu
        self._started: int | None = None  # the wait that this screen last ended

    def on_mount(self) -> None:
        self.set_interval(_TICK, self._tick)
        self.notify(_KEYS, timeout=8)

    def on_unmount(self) -> None:
        if self.web:
            self.web.starts_when_asked = False

    @property
    def _starts_when_asked(self) -> bool:
        """An open menu means that somebody is at the keyboard, and can answer."""
        return self.is_active and self.source.view.owns

    @on(events.ScreenResume)
    @on(events.ScreenSuspend)
    def _tell_phones(self) -> None:
        if self.web:
            self.web.starts_when_asked = self._starts_when_asked

    def _tick(self) -> None:
        self.watcher.refresh()
        self._tell_phones()
        view = self.source.view
        if view.table.petition:
            self.redraw_soon()
        due = countdown.starts_at(view) if self._starts_when_asked else None
        if due is not None and due <= time.monotonic() and self._started != view.table.wait:
            self._started = view.table.wait
            self.action_start()

    def event_info(self) -> EventInfo:
        return replace(super().event_info(), prompt=self._prompt())

    def _prompt(self) -> str:
        view = self.source.view
        table, asked = view.table, view.table.petition
        if asked and view.deadline is not None:
            due = (self._starts_when_asked and countdown.starts_at(view)) or view.deadline
            left = max(ceil(due - time.monotonic()), 1)
            name = self.watcher.moderation.shown(asked.name)
            keys = " Enter: now. Esc: no." if view.owns else ""
            return f"{name} asks {WISHES[asked.wish]}: play starts in {left} s.{keys}"
        if table.closed:
            return "Press q for the standings, and to leave."
        if not view.owns:
            return ""
        phones = bool(self.web and self.web.guests)
        if not table.paused and is_offered(view, "go on"):
            return f"To go on without them, press enter{', or ask on a phone' if phones else ''}."
        if awaited_absent(table):
            return "To skip them or free their seat, press esc."
        if not countdown.could_start(table):
            return ""
        if missing := self.watcher.moderation.censored(absent_text(table)):
            return f"{missing} Enter starts anyway, and esc can free a seat."
        if offer := night_offer(table):
            return f"{offer} Esc has that, and enter starts."
        return f"All here? Press enter{', or tap Start on a phone' if phones else ''}."

    def show_link(self, server: "WebServer | None") -> None:
        self.web = server
        self._tell_phones()
        self.redraw_soon()

    def action_start(self) -> None:
        table = self.source.view.table
        if not table.running or is_offered(self.source.view, "go on"):
            self._commands.give("go on" if table.running else "start", bool(table.petition))

    async def action_refuse_or_menu(self) -> None:
        view = self.source.view
        if view.table.petition and view.owns:
            self._commands.choose("refuse")
        else:
            await self.app.run_action("table_menu")

    def action_keys(self) -> None:
        super().action_keys()
        self.notify(_KEYS, timeout=10)

    def action_leave(self) -> None:
        self._commands.choose("small screen")
