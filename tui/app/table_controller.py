"""Chooses the screen that a table calls for, and interrupts with its questions."""

import asyncio
from typing import TYPE_CHECKING, Any, Protocol, runtime_checkable

from textual.screen import Screen
from textual.widgets import Input

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.games import AnyRules
from raider_tui.net.source import Source
from raider_tui.net.view import Update, View

from ..last_time import remember_as_played
from ..menus.phone_news import show_phone_news
from ..present.closing import honours
from ..present.line import night_offer
from ..present.status import BECOMES_NIGHT
from ..present.waiting import is_waiting
from ..terminal.base_app import BaseApp
from ..web.phones import Phones
from ..widgets.dialog import QuestionDialog, Waiting
from .destination import Serving
from .dialogs.interruptions import Interruption, interruption
from .learn import end_practice, is_practising
from .messages import BecameNight
from .table_menu import TableMenu

if TYPE_CHECKING:
    from ..web.server import WebServer


@runtime_checkable
class ShowsLink(Protocol):
    """A screen that shows the phones' link."""

    def show_link(self, server: "WebServer | None") -> None: ...


class TableController(TableMenu):
    def __init__(
        self,
        app: BaseApp,
        source: Source,
        interface: str | None,
        home: Screen[Any] | None,
        serving: Serving | None = None,
    ) -> None:
        super().__init__(app, Phones(source, interface, big_screen=True, player=app.player), home)
        self._changed = asyncio.Event()
        self.phones.subscribe(self._hear_phones)
        self._server: WebServer | None = None  # whose news is being shown
        self._screen: Screen[Any] | None = None
        self._big = bool(serving and self.phones.watcher)
        self.error: RaiderError | None = None  # why the table was lost, once the player has seen it
        self._showing: str | None = None
        self._lobby_asked = False  # it is to cover the game that has just ended
        self._asked: tuple[Interruption, QuestionDialog] | None = None
        self._answered: set[str] = set()
        self._was_linked = self._offered_night = False
        self._stop = self.source.subscribe(self._hear)
        app.run_worker(self._follow(), group="table")
        app.run_worker(self._serve(serving), group="table")
        for notice in source.notices:
            app.notify(notice, severity="warning", timeout=10)

    async def leave(self) -> None:
        self._stop()
        self.app.workers.cancel_group(self.app, "table")
        await self.phones.close()
        await self.source.leave()

    async def _serve(self, serving: Serving | None) -> None:
        try:
            await (self.phones.start(serving.port) if serving else self.phones.resume())
        except RaiderError as error:
            self.app.notify(str(error), title="Phones cannot join", severity="error", timeout=20)
        if not serving and self.phones.url and self.phones.watcher:
            self.choose("big screen")  # as it was before this laptop stopped

    def _hear_phones(self) -> None:
        if (server := self.phones.server) and server is not self._server:
            show_phone_news(self.app, server)
        self._server = server
        self._changed.set()

    def choose(self, line: str) -> None:
        match line:
            case "lobby":
                self._lobby_asked, self._big = True, False
            case "big screen" | "small screen":
                self._big = line == "big screen"
            case "phones on":  # the lobby shows the code itself
                self.app.run_worker(self._serve(Serving()), group="table")
            case _:
                super().choose(line)
        self._changed.set()

    def refresh(self) -> None:
        """Chooses the screen again, as after a practice."""
        self._changed.set()

    def waiting_for(self) -> AnyRules | None:
        """The rules of the game that the player waits for, if they do."""
        view = self.source.view
        return view.table.rules if is_waiting(view) else None

    def _hear(self, update: Update) -> None:
        if update.notice:
            self.app.notify(update.notice, severity="warning", timeout=10)
        before = update.change and update.change.before
        if before and update.view.table.number > before.number and update.view.owns:
            remember_as_played(update.view.table, bool(self.phones.url), self.app.wifi.name)
        self._changed.set()

    async def _follow(self) -> None:
        """Makes one pass for each burst of updates."""
        while True:
            self._changed.clear()
            if self.source.view.table.night:
                self.app.clear_notifications()
                await self.app.push_screen(Waiting("One moment", BECOMES_NIGHT, lambda: None))
                self.app.post_message(BecameNight())
                return
            if not self.waiting_for():
                await end_practice(self.app)
            await self._choose_screen(self.source.view)
            await self._interrupt(self.source.view)
            self._offer_night(self.source.view)
            self.keep_current()
            if self._screen in self.app.screen_stack and isinstance(self._screen, ShowsLink):
                self._screen.show_link(self.phones.server)
            await self._changed.wait()

    def _offer_night(self, view: View) -> None:
        """Once, during a game. Between games the screens have the offer themselves."""
        due = not self._offered_night and view.owns and view.table.running
        if due and (offer := night_offer(view.table)):
            self._offered_night = True
            key = "esc" if self._big else self.app.key_for("menu")
            self.app.notify(f'{offer} Press {key} for "Make it a night".', timeout=20)

    async def _choose_screen(self, view: View) -> None:
        table, app = view.table, self.app
        closed = table.closed and not table.moved_to
        after_game = bool(table.game) and self._showing == "table"
        if closed and not (self._big and honours(view)):
            wanted = "closed"
        elif self._big:
            wanted = "big"
        else:
            wanted = "table" if table.running or (after_game and not self._lobby_asked) else "lobby"
        self._lobby_asked = False
        if wanted == self._showing or (wanted in ("table", "lobby") and is_practising(app)):
            return
        if self._showing and (wanted != "table" or isinstance(app.focused, Input)):
            app.hold_keys()  # or the rest of "merry" would resign
        self._showing, self._asked = wanted, None
        covering = wanted == "lobby" and after_game
        screen = self._screen = self._screen_for(wanted, covering)
        with app.batch_update():
            if not covering:
                await app.close_down_to(self._home)
            shown = app.push_screen(screen, self._uncovered if covering else None)
        await shown  # in the batch, its first picture would be drawn and thrown away

    def _uncovered(self, _: None) -> None:
        self._showing, self._screen = "table", None
        self._changed.set()

    def _screen_for(self, wanted: str, covering: bool) -> Screen[Any]:
        if wanted == "table":
            from .game_screen import GameScreen

            return GameScreen(self.source, self)
        if wanted == "big":
            from .big_screen import BigScreen

            return BigScreen(self.phones.follow(), self)
        if wanted == "lobby":
            from .lobby.screen import LobbyScreen

            return LobbyScreen(self, covering)
        from .dialogs.closing import ClosingScreen

        return ClosingScreen(self.source.view, from_home=bool(self._home))

    async def _interrupt(self, view: View) -> None:
        """Each question is put once, and taken away if the table answers it first."""
        app = self.app
        self._was_linked |= view.link == "ok"
        closed = view.table.closed and not view.table.moved_to
        now = None if closed else interruption(view, self._was_linked)
        if now and now.key.startswith("petition") and self._showing != "lobby":
            now = None  # the table and the big screen show it themselves
        self._answered = {key for key in self._answered if key.startswith("out") or now}
        if self._asked and now and now.key == self._asked[0].key:
            if now != self._asked[0]:
                self._asked[1].update(now.text, now.choices)
                self._asked = now, self._asked[1]
            return
        if self._asked and self._asked[1] is app.screen:
            await app.pop_screen()
        self._asked = None
        if now and now.key not in self._answered:
            dialog = QuestionDialog(now.title, now.text, now.choices, now.choices[0].label.lower())
            self._asked = now, dialog
            app.hold_keys()
            await app.push_screen(dialog, lambda choice: self._answer(now, choice))

    def _answer(self, question: Interruption, choice: str | None) -> None:
        self._asked = None
        self._answered.add(question.key)
        if why := self.source.view.error:
            self.error = RaiderError(why)
        self.choose(choice or question.choices[0].id)
