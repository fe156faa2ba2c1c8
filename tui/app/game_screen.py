"""The table screen as the players' app shows it, with their settings and their record."""

import asyncio
from contextlib import suppress
from math import inf

from textual import events, on

from raider_tui.engine.errors import RaiderError
from raider_tui.net.source import Source
from raider_tui.net.view import Change

from ..present.narration import Line
from ..table.scene import Controls, Scene
from ..table.screen import TableScreen
from ..table.view import Overlay
from ..terminal.alarm import Alarm
from .dialogs.table_choices import host_addresses
from .messages import TableChoice
from .talk import heard

LINGER = 12  # seconds for which a finished game stays up before the lobby covers it
_RETRY = 2  # seconds, while the player is typing or reading a dialog


class _Overlay(Overlay):
    def __init__(self, screen: "GameScreen") -> None:
        self._screen = screen
        self.record = ""

    def news(self, change: Change, me: str | None) -> list[Line]:
        return heard(change, me, self._screen.app.settings)

    def controls(self, scene: Scene) -> Controls:
        controls = super().controls(scene)
        if not scene.model.ending:
            return controls
        self._screen.show_ending()
        return controls._replace(prompt=(self.record, "plain")) if self.record else controls


class GameScreen(TableScreen):
    def __init__(self, source: Source) -> None:
        self._overlay = _Overlay(self)
        super().__init__(source, self._overlay)
        self._ended: tuple[str, int] | None = None  # the latest game whose ending was drawn
        self._lobby_alarm = Alarm(self, self._go_to_lobby)

    @on(events.Unmount)
    def _stop_alarm(self) -> None:
        self._lobby_alarm.set(inf)

    def show_ending(self) -> None:
        """Called whenever a game's result is drawn, which is only after its last reveal."""
        view = self.source.view
        table, game = view.table, view.table.game
        if not game or self._ended == (table.id, table.number):
            return
        self._ended, self._overlay.record = (table.id, table.number), ""
        if host_addresses(view):
            self._lobby_alarm.set(LINGER)
        if view.me and [seat for seat in game.purses if seat not in table.bots] == [view.me]:
            self.run_worker(self._read_record(view.me), group="record", exclusive=True)

    def _go_to_lobby(self) -> None:
        if self.source.view.table.running:
            return
        if self.app.screen is self and not self.focused:
            self.post_message(TableChoice("lobby"))
        else:
            self._lobby_alarm.set(_RETRY)

    async def _read_record(self, me: str) -> None:
        table = self.source.view.table

        def stop_if_closed(*_: int) -> None:
            if not self.is_running:  # or the thread would keep the app from exiting
                raise RaiderError("The table was left.")

        def read() -> str:
            from .record import record_text

            return record_text(table, me, stop_if_closed)

        with suppress(RaiderError):  # the history screen says what is wrong with the files
            self._overlay.record = await asyncio.to_thread(read)
        self.table.redraw()
