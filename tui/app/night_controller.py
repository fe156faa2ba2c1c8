"""A night at its own laptop: the wall, and the table of whoever plays there."""

from typing import Any

from textual.screen import Screen

from raider_tui.net.source import Source

from ..actions.command import Actor
from ..actions.general import quit_warning
from ..menus.phone_news import show_phone_news
from ..present.table import awaited_seat
from ..terminal.base_app import BaseApp
from ..tournament.night_screen import NightScreen
from ..tournament.organiser_menu import show_invitation
from ..tournament.organiser_screen import OrganiserScreen
from ..tournament.panes import show_notices
from ..tournament.venue import RunningEvent
from ..widgets.dialog import Choice
from .tournament_controller import TournamentController


class NightController(TournamentController):
    """The wall is its waiting room. Leaving closes the venue."""

    def __init__(self, app: BaseApp, venue: RunningEvent, home: Screen[Any] | None) -> None:
        assert venue.own_player
        self.venue, self._own = venue, venue.own_player
        self._out_since: float | None = None  # by the night's clock
        self._called_to: tuple[str, int] | None = None  # the table and step of their latest turn
        super().__init__(app, venue.organiser, home)
        self._own.name = app.player
        self._own.subscribe(self._hear_own)
        self._hear_own()
        if venue.server:
            show_phone_news(app, venue.server)

    async def leave(self) -> None:
        self._stop()
        self.app.workers.cancel_group(self.app, "table")
        await self.venue.close()

    def leaving_warning(self) -> str:
        return quit_warning(self._actor())

    def choose(self, line: str) -> None:
        app = self.app
        if line == "more":
            self.open()
        elif line == "lists" and not isinstance(app.screen, OrganiserScreen):
            app.push_screen(OrganiserScreen(self.venue, self))
        elif line == "wall" and isinstance(app.screen, OrganiserScreen):
            app.pop_screen()
        elif line == "invite":
            show_invitation(app, self.venue)
        elif line not in ("lists", "wall"):
            super().choose(line)

    def _hear_own(self) -> None:
        self._entry = self._own.entry
        self.refresh()

    def _actor(self) -> Actor:
        return self._own.actor(self.venue.actor(), self._in_view.source)

    def _own_choices(self) -> list[Choice]:
        lists = Choice("lists", "Lists of people and tables", "w comes back.", "o")
        back = Choice("wall", f"Back to the {'table' if self._in_view.source else 'wall'}", "", "w")
        return [
            back if isinstance(self.app.screen, OrganiserScreen) else lists,
            Choice("invite", "How to enter", "With the QR code.", "i"),
            *super()._own_choices(),
        ]

    async def _make_room(self) -> Screen[Any]:
        return NightScreen(self.venue, await self.venue.watcher(), self)

    def _wanted(self, table: Source) -> bool:
        """The wall comes back once the reveal that put the player out has been seen."""
        entry, now = self._entry, self._feed.now
        seated = entry and entry.assigned
        self._out_since = None if seated else self._out_since or now
        seen = self._out_since is not None and now >= self._out_since + self._feed.board.linger
        return not seen and super()._wanted(table)

    def _interrupt(self) -> None:
        super()._interrupt()
        self._call_to_the_table()
        for feed in filter(None, (self._feed, self._entry)):
            show_notices(self.app, feed, public=True)

    def _call_to_the_table(self) -> None:
        """The lists hide the player's table, where their clock runs all the same."""
        app, view = self.app, self._in_view.source and self._in_view.source.view
        if not view or not view.me or awaited_seat(view) != view.me:
            return
        was, self._called_to = self._called_to, (view.table.id, view.table.step)
        if was == self._called_to:
            return
        if isinstance(app.screen, OrganiserScreen):
            app.hold_keys()
            app.pop_screen()
        elif any(isinstance(screen, OrganiserScreen) for screen in app.screen_stack):
            app.notify("It is your turn: close this, and press w.", severity="warning", timeout=10)
