"""Takes an entrant from the waiting room to each table's screen and back."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Any

from textual.screen import Screen

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.games import AnyRules
from raider_tui.net.event.tournament.board import BoardTable
from raider_tui.net.event.tournament.entry import Participation
from raider_tui.net.event.tournament.feed import EventFeed
from raider_tui.net.event.tournament.table_in_view import TableInView
from raider_tui.net.source import Source

from ..actions.command import Actor
from ..actions.crowd import table_to_watch
from ..crowd.terminal import guessing_at
from ..menus.command_menu import CommandMenu
from ..present.tournament import clock_text, headline, next_for, standing_of, what_next
from ..table.screen import TableScreen
from ..terminal.base_app import BaseApp
from ..tournament.waiting_screen import WaitingScreen
from ..widgets.dialog import Choice, MessageDialog, QuestionDialog
from .learn import end_practice
from .messages import LeaveTable

_LAST_WARNING = 60  # seconds before the last hand is called


class TournamentController(CommandMenu):
    """With a feed that is no `Participation`, the player only watches."""

    app: BaseApp

    def __init__(self, app: BaseApp, feed: EventFeed, home: Screen[Any] | None) -> None:
        super().__init__(app, self._actor)
        self.error: RaiderError | None = None  # why it ended, once the player has seen it
        self._feed, self._home = feed, home
        self._entry = feed if isinstance(feed, Participation) else None
        self._guessing = guessing_at(feed, app.player)
        self._in_view = TableInView()
        self._announced, self._warned = feed.board.announcement, ""
        self._rating = ""  # as last told
        self._last_table: str | None = None
        self._tell_at: float | None = None  # by the event's clock
        self._changed = asyncio.Event()
        self._stop = feed.subscribe(self._changed.set)
        app.run_worker(self._follow(), group="table")

    async def leave(self) -> None:
        self._stop()
        self.app.workers.cancel_group(self.app, "table")
        await self._feed.leave()

    def leaving_warning(self) -> str:
        """An entrant's going stops nobody else."""
        return ""

    def refresh(self) -> None:
        self._changed.set()

    def waiting_for(self) -> AnyRules | None:
        """The rules of the game that the entrant waits for, if they do."""
        entry, board = self._entry, self._feed.board
        return board.rules if entry and not entry.assigned and board.phase != "over" else None

    def _actor(self) -> Actor:
        return Actor(self._in_view.source, self._feed, self._entry, guessing=self._guessing)

    def open(self) -> None:
        """Opens the menu, or goes back from a table that is only being watched."""
        if self._watching:
            return self._watch(None)
        choices = [Choice("wait", "Go back"), *self.choices(self._own_choices())]
        text = f"{headline(self._feed)}. {standing_of(self._entry) if self._entry else ''}"
        self.put(QuestionDialog(self._feed.board.title, text, choices))

    def _own_choices(self) -> list[Choice]:
        return [Choice("settings", "Settings")]

    async def _make_room(self) -> Screen[Any]:
        return WaitingScreen(self._feed, self._watch)

    def choose(self, line: str) -> None:
        if line == "settings":
            self.app.call_next(self.app.run_action, line)
        elif line == "quit" and self._watching:
            self._watch(None)
        elif line != "wait":
            super().choose(line)

    def show(self, topic: str) -> None:
        if topic == "quit":
            self.app.post_message(LeaveTable())
        elif table := table_to_watch(topic, self._feed):
            self._watch(table)

    @property
    def _watching(self) -> bool:
        return bool(self._in_view.source and not self._in_view.source.view.me)

    def _watch(self, table: BoardTable | None) -> None:
        self._in_view.watched = None
        self.refresh()
        if table:
            warn = partial(self.app.notify, severity="warning")
            self._in_view.watch(self._feed, table, warn, self.refresh)

    async def _follow(self) -> None:
        app, feed = self.app, self._feed
        room = await self._make_room()
        with app.batch_update():
            await app.close_down_to(self._home)
            await app.push_screen(room)
        while not feed.error:
            if feed.ended.is_set() and feed.board.phase != "over":  # they withdrew in sign-up
                return self.show("quit")
            self._changed.clear()
            if not self.waiting_for():
                await end_practice(app)
            if self._in_view.follow(self._entry or feed, wanted=self._wanted):
                await self._show_over(room)
            self._interrupt()
            self._tell_rating()
            with suppress(TimeoutError):  # the clock moves with no news
                async with asyncio.timeout(1):
                    await self._changed.wait()
        if self._in_view.show(None):
            await self._show_over(room)
        await app.push_screen_wait(
            MessageDialog(f"You have left the {feed.board.kind}", feed.error)
        )
        self.error = RaiderError(feed.error)
        self.show("quit")

    def _wanted(self, table: Source) -> bool:
        """An entrant stays in the waiting room until their game has begun."""
        return table.view.table.game is not None

    async def _show_over(self, room: Screen[Any]) -> None:
        app, table = self.app, self._in_view.source
        app.hold_keys()
        with app.batch_update():
            await app.close_down_to(room)
            if table:
                await app.push_screen(TableScreen(table, menu=self))
        if table and table.view.me and app.settings.bell:
            app.bell()

    def _tell_rating(self) -> None:
        told, self._rating = self._rating, self._entry.rating if self._entry else ""
        if self._rating not in ("", told):
            self.app.notify(self._rating, timeout=10)

    def _interrupt(self) -> None:
        """What the waiting room would show, for someone who is at a table."""
        board, table = self._feed.board, self._entry.assigned if self._entry else None
        if self._in_view.source and board.announcement not in ("", self._announced):
            self.app.notify(board.announcement, title="The organiser says", timeout=15)
        self._announced = board.announcement
        if board.night and self._entry:
            self._tell_what_is_next(self._entry)
        left = self._feed.seconds_left(table.deadline) if table else None
        if table and left is not None and left <= _LAST_WARNING and self._warned != table.id:
            self._warned = table.id
            self.app.notify(f"The last hand is called in {clock_text(left)}.", timeout=8)

    def _tell_what_is_next(self, entry: Participation) -> None:
        """A night has no waiting room between tables, so a toast says what comes next."""
        table, now = entry.assigned.id if entry.assigned else None, self._feed.now
        if table != self._last_table:  # being out is told after the reveal, not to spoil it
            self._last_table = table
            self._tell_at = now if table else now + entry.board.rules.pause
        if self._tell_at is not None and now >= self._tell_at:
            self._tell_at = None
            if table or self._in_view.source:
                self.app.notify(what_next(entry) if table else next_for(entry), timeout=8)
