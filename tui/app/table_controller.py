"""A stay at one table: which screen it calls for, and when to interrupt with a question."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from textual.screen import Screen
from textual.widgets import Input

from raider_tui.engine.errors import RaiderError
from raider_tui.net.source import Source
from raider_tui.net.table import acts
from raider_tui.net.view import Update, View

from ..widgets.dialog import Ask
from .dialogs.interruptions import Interruption, interruption, playing
from .table_menu import TableMenu, host_addresses

if TYPE_CHECKING:
    from .shell import RaiderApp

_CONFIRMATION = 2  # seconds to wait for a last request before leaving anyway


class Sitting:
    def __init__(self, app: "RaiderApp", source: Source) -> None:
        self.app, self.source = app, source
        self.menu = TableMenu(self)
        self._stage: str | None = None
        self._screen: Screen[Any] | None = None
        self._asked: tuple[Interruption, Ask] | None = None
        self._answered: set[str] = set()
        self._stirred = asyncio.Event()
        self._stop = source.subscribe(self._hear)
        self._follower = app.run_worker(self._follow())
        for notice in source.notices:
            app.notify(notice, severity="warning", timeout=10)

    def ask(self, request: acts.Request) -> None:
        """Ask the table for something, and say so if it is refused at once."""
        try:
            self.source.ask(request)
        except RaiderError as error:
            self.app.notify(str(error), severity="warning")

    def top_up(self) -> None:
        if self._stage == "table" and self._screen:  # it waits for the dice to be in
            self._screen.call_later(self._screen.run_action, "top_up")
        else:
            self.ask(acts.TopUp())

    async def resign_and_leave(self) -> None:
        self.ask(acts.Resign())
        await self._until(lambda view: not playing(view))
        await self.app.stand_up()

    async def _until(self, condition: Callable[[View], bool]) -> None:
        met = asyncio.Event()
        stop = self.source.subscribe(lambda update: met.set() if condition(update.view) else None)
        if not condition(self.source.view):
            with suppress(TimeoutError):
                await asyncio.wait_for(met.wait(), _CONFIRMATION)
        stop()

    async def carry_on(self) -> None:
        try:
            await self.source.carry_on()
        except RaiderError as error:
            self.app.notify(str(error), severity="error", timeout=10)

    async def leave(self) -> None:
        self._stop()
        self._follower.cancel()
        await self.source.leave()

    def _hear(self, update: Update) -> None:
        if update.notice:
            self.app.notify(update.notice, severity="warning", timeout=10)
        self._stirred.set()

    async def _follow(self) -> None:
        """One pass for each burst of updates."""
        while True:
            self._stirred.clear()
            await self._set_stage(self.source.view)
            await self._interrupt(self.source.view)
            self.menu.keep_current()
            await self._stirred.wait()

    async def _set_stage(self, view: View) -> None:
        table = view.table
        closed = table.closed and not table.moved_to
        stage = "closed" if closed else "table" if table.game else "lobby"
        if stage == self._stage:
            return
        if self._stage and isinstance(self.app.focused, Input):
            self.app.hold_keys()  # or the rest of "merry" would resign
        self._stage, self._asked = stage, None
        self._screen = self._screen_for(stage)
        with self.app.batch_update():
            await self.app.clear_screens()
            await self.app.push_screen(self._screen)

    def _screen_for(self, stage: str) -> Screen[Any]:
        if stage == "table":
            from ..table.screen import TableScreen

            return TableScreen(self.source)
        if stage == "lobby":
            from .lobby.screen import LobbyScreen

            return LobbyScreen(self)
        from .dialogs.closing import ClosingScreen

        self.app.hold_keys()
        return ClosingScreen(self.source.view)

    async def _interrupt(self, view: View) -> None:
        """Each question is put once, and taken away if the table answers it first."""
        now = interruption(view, self.alone) if self._stage != "closed" else None
        self._answered = {key for key in self._answered if key.startswith("out") or now}
        if self._asked and now and now.key == self._asked[0].key:
            if now != self._asked[0]:
                self._asked[1].update(now.text, now.choices)
                self._asked = now, self._asked[1]
            return
        if self._asked and self._asked[1] is self.app.screen:
            await self.app.pop_screen()
        self._asked = None
        if now and now.key not in self._answered:
            self._asked = now, Ask(now.title, now.text, now.choices, now.choices[0].label.lower())
            self.app.hold_keys()
            await self.app.push_screen(self._asked[1], lambda choice: self._answer(now, choice))

    def _answer(self, question: Interruption, choice: str | None) -> None:
        self._asked = None
        self._answered.add(question.key)
        if why := self.source.view.error:
            self.app.error = RaiderError(why)
        self.menu.do(choice or question.choices[0].id)

    @property
    def alone(self) -> bool:
        """Whether this is a solo game."""
        return not host_addresses(self.source.view)
