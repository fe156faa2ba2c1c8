"""Serves phones from this laptop while it is at a table, and has their part of the menu."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.text import listed
from raider_tui.net.session.session import Session
from raider_tui.net.source import Source

from ..terminal.base_app import BaseApp
from ..web.phones import Phones
from ..widgets.dialog import Ask, Choice
from .destination import Serving
from .loading import load

if TYPE_CHECKING:
    from raider_tui.net.event.watcher import Watcher

_HOW = (
    "On this Wi-Fi, scan the code and type a name. There is nothing to install.\n\n"
    "This laptop keeps the phones' cups, so leave it open."
)


class TablePhones:
    """A laptop that came to the table without a seat also has a `watcher`, for the big screen."""

    def __init__(
        self, app: BaseApp, source: Source, interface: str | None, changed: Callable[[], None]
    ) -> None:
        self._app, self._source = app, source
        member = source.view.table.members.get(source.view.me or "")
        self._possible = bool(source.addresses and member and not source.view.table.reserved)
        self.watcher: Watcher | None = None
        # A resumed laptop may not have joined again yet.
        seatless = isinstance(source, Session) and not source.runner.node.player.arrival.playing
        if self._possible and member and (member.role == "watching" or seatless):
            from raider_tui.net.event import watcher

            self.watcher = watcher.Watcher(code=source.code, interface=interface)
        self.phones = Phones(source, interface, self.watcher)
        self.phones.subscribe(changed)
        self.phones.subscribe(self._pass_on_notice)
        self._notice: str | None = None
        self._following = False

    def choices(self) -> Iterator[Choice]:
        if self._possible and self._source.view.link != "ended":
            about = "The QR code, and their seats." if self.phones.url else "Let phones join."
            yield Choice("phones", "Phones", about, "w")
        if self.watcher:
            yield Choice("big-screen", "Big screen", "Show the table to the room.", "e")

    def follow(self) -> "Watcher":
        """Has the watcher show this table, and count its games."""
        assert self.watcher
        if not self._following:
            self._following = True
            self.watcher.follow(self._source, borrowed=True)
        return self.watcher

    async def start(self, serving: Serving | None) -> None:
        """With None, it starts only if phones had seats here when this laptop stopped."""
        try:
            if serving:
                await load("raider_tui.tui.web.server")
                await self.phones.start(serving.port)
            elif self._possible:
                await self.phones.resume()
        except RaiderError as error:
            self._app.notify(str(error), title="Phones cannot join", severity="error", timeout=20)
        if self.phones.url and self.watcher:
            self.follow()

    def _pass_on_notice(self) -> None:
        if (notice := self.phones.notice) and notice != self._notice:
            self._app.notify(notice, severity="warning", timeout=20)
        self._notice = notice

    async def manage(self, show_code: bool = True) -> None:
        """Turns phones on if they are off. Run it from a worker."""
        from .dialogs.link import LinkDialog

        if not self.phones.url:
            await self.start(Serving())
            if not show_code:
                return
        if not (url := self.phones.url):
            return
        choices = [Choice("done", "Done")]
        if self.phones.guests:
            choices.append(Choice("give-back", "Give a seat back", "", "g"))
        choices.append(Choice("off", "Turn phones off", "", "x"))
        private = " The link lets anyone in, as the table's code does." if self._source.code else ""
        chosen = await self._app.push_screen_wait(
            LinkDialog("Phones", url, _HOW + private, choices)
        )
        if chosen == "give-back":
            await self._give_back()
        elif chosen == "off" and await self._may_stop():
            await self.phones.stop()

    async def _give_back(self) -> None:
        from .dialogs.link import LinkDialog

        guests = sorted(self.phones.guests, key=lambda guest: guest.connected)
        choices = [
            Choice(g.name, g.name, "connected" if g.connected else "offline") for g in guests
        ]
        text = "For someone whose browser has forgotten them, or who has changed phones."
        if not (name := await self._app.push_screen_wait(Ask("Give a seat back", text, choices))):
            return
        try:
            url = self.phones.give_back(name)
        except RaiderError as error:
            return self._app.notify(str(error), severity="warning")
        text = f"Show this to {name} alone: the first phone to scan it gets their seat and cup."
        await self._app.push_screen_wait(LinkDialog(name, url, text, [Choice("done", "Done")]))

    async def _may_stop(self) -> bool:
        if not (names := [guest.name for guest in self.phones.guests]):
            return True
        answers = [Choice("no", "Keep them on", "", "n"), Choice("yes", "Turn them off", "", "y")]
        question = Ask("Turn phones off?", f"{listed(names)} will leave the table.", answers)
        return await self._app.push_screen_wait(question) == "yes"
