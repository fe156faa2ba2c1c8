"""The organiser's menu: the commands, the invitation and the wall."""

from functools import partial

from textual.geometry import Size
from textual.screen import Screen

from raider_tui.engine.errors import RaiderError

from ..menus.command_menu import CommandMenu
from ..menus.phone_news import show_phone_news
from ..terminal.base_app import BaseApp
from ..wall.event_screen import EventScreen
from ..widgets.dialog import Choice, QuestionDialog
from .invitation import ShowInvitation, invitation
from .venue import RunningEvent


class OrganiserMenu(CommandMenu):
    app: BaseApp

    def __init__(self, screen: Screen[None], venue: RunningEvent) -> None:
        super().__init__(screen.app, venue.actor)
        self._screen, self._venue = screen, venue

    def choose(self, line: str) -> None:
        if line == "more":
            own = [
                Choice("invite", "How to enter", "With the QR code, if phones are on.", "i"),
                Choice("wall", "Show the wall here", "q comes back.", "w"),
            ]
            if not self._venue.server:
                own.append(Choice("phones", "Turn phones on", "They enter by a QR code.", "o"))
            self.put(QuestionDialog(self._venue.organiser.board.title, "", self.choices(own)))
        elif line in ("invite", "wall", "phones"):
            self._screen.run_worker(self._open(line), group="opening", exclusive=True)
        else:
            super().choose(line)

    def show(self, topic: str) -> None:
        if topic == "quit":
            self._screen.dismiss()

    async def _open(self, what: str) -> None:
        app, venue = self.app, self._venue
        if what == "wall":
            app.push_screen(EventScreen(await venue.watcher(), venue.server, menu=self))
            return
        try:
            if what == "phones":
                show_phone_news(app, await venue.serve_phones())
        except RaiderError as error:
            return app.notify(str(error), severity="error")
        show_invitation(app, venue)


def show_invitation(app: BaseApp, venue: RunningEvent) -> None:
    room = Size(66, app.size.height - 3)
    shown = partial(invitation, venue.organiser, room, app, venue.unreachable)
    app.push_screen(ShowInvitation("How to enter", shown))
