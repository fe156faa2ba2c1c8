"""Turns phones on and off at the table that this laptop is at. It loads aiohttp only to start."""

import asyncio
from importlib import import_module
from typing import TYPE_CHECKING

from raider_tui.engine.errors import IllegalMove
from raider_tui.net.event.moderated_source import ModeratedSource
from raider_tui.net.session.session import Session
from raider_tui.net.source import Source
from raider_tui.net.tasks import Publisher

from ..actions.command import Actor, StoredNight
from ..crowd.terminal import Guessing
from . import limits
from .guest_file import move_seats, served_port

if TYPE_CHECKING:
    from raider_tui.net.event.tournament.feed import EventFeed
    from raider_tui.net.event.watcher import Watcher

    from .server import WebServer


class Phones(Publisher[()]):
    """`table` is the laptop's own seat, under the names that the room is shown.

    With `big_screen`, a laptop that came without a seat also has a `watcher`, which keeps the
    standings. A spectator guesses as `player`.
    Subscribers hear when the link, the guests or the notice change.
    """

    def __init__(
        self,
        session: Source,
        interface: str | None = None,
        big_screen: bool = False,
        player: str = "",
    ) -> None:
        super().__init__()
        self.server: WebServer | None = None
        self.night: StoredNight | None = None
        self._taken_along: dict[bytes, str] = {}  # the phones' names, by key
        self.watcher: Watcher | None = None
        self.table, self.interface = ModeratedSource(session), interface
        self._session, self._following = session, False
        view = session.view
        self.guessing: Guessing | None = None
        if isinstance(session, Session):
            who = view.me or player
            self.guessing = Guessing(
                session, self.table, lambda: self.table.view.me or who, who, view.table.id
            )
        if big_screen and isinstance(session, Session) and session.addresses and view.me:
            seatless = view.table.members[view.me].role == "watching"
            # A resumed laptop may not have joined again yet.
            if seatless or not session.runner.node.player.arrival.playing:
                from raider_tui.net.event import watcher

                self.watcher = watcher.Watcher(code=session.code, interface=interface)

    @property
    def url(self) -> str | None:
        return self.server.url if self.server else None

    def actor(self) -> Actor:
        watcher = self.watcher if self._following else None
        return Actor(
            self.table,
            watcher=watcher,
            server=self.server,
            switch=self,
            remote=self.server.remote if self.server else None,
            guessing=self.guessing,
        )

    def follow(self) -> "Watcher":
        """Has the watcher show this table, and count its games."""
        assert self.watcher
        if not self._following:
            self._following = True
            self.watcher.follow(self._session, borrowed=True)
        return self.watcher

    async def start(self, port: int | None = None) -> None:
        """With no port: the one that phones last knew, or the usual one, or the next."""
        session = self._session
        if not isinstance(session, Session) or not session.addresses or not session.view.me:
            raise IllegalMove("Phones can sit only at a table on the network: host or join one.")
        await asyncio.to_thread(import_module, ".server", __package__)  # or play would freeze
        from .server import WebServer
        from .showing import OneTable, Showing
        from .venues import OwnTable

        def follow_moderation() -> None:
            showing.refresh()
            self.table.moderation = showing.moderation

        if not self.server:
            showing: Showing = self.follow() if self.watcher else OneTable(self.table)
            follow_moderation()
            port = self._served_port() if port is None else port
            server = WebServer(showing, port, self.interface, seats=OwnTable(session, self.table))
            self.server = await server.open()
            server.every(limits.TICK, follow_moderation)
            server.remote.lend(self.actor)
            server.subscribe(self.publish)
            self.publish()

    async def resume(self) -> None:
        """Starts only if phones had seats here when this laptop stopped."""
        if self._session.addresses and (port := self._served_port()):
            await self.start(port)

    async def become_night(self) -> None:
        """Closes the table, and leaves in `night` what this laptop must open in its place."""
        from raider_tui.net.event.tournament import from_table

        if self.night:
            return
        view, port = self.table.view, int(self._session.addresses[0].rpartition(":")[2])
        stored = from_table.store_night(view.table, view.me or "", self._session.code)
        self.night = StoredNight(
            stored.founding.id, port, self.server.port if self.server else None
        )
        self._taken_along = {m.key: m.name for m in view.table.people if m.at == view.me}
        if self.server:
            self.server.remote.carry_over(self.night.id)
        try:
            await from_table.close_for_night(self._session)
        finally:
            if not self._session.view.table.night:
                self.night = None
                from_table.discard(stored)

    async def follow_to_night(self) -> "EventFeed":
        """When another laptop has made the table a night. Raises a `RaiderError`.

        The page stays up for as long as the night is followed, to send on a phone that was locked.
        """
        from raider_tui.net.event.tournament.from_table import follow_to_night

        night = await follow_to_night(self._session, self.interface)
        server, self.server = self.server, None
        if server:
            server.send_on(night)
            night.at_end.push_async_callback(server.close)
        return night

    async def stop(self) -> None:
        """The phones leave the table."""
        if self.server:
            await self.server.dismiss_guests()
        await self.close()

    async def close(self) -> None:
        """The phones' seats are kept for `resume`. Call it before leaving the session."""
        server, self.server = self.server, None
        if server:
            await server.close()
            self.publish()
        if self.night and self._session.view.table.night:
            moving, self._taken_along = self._taken_along, {}
            move_seats(moving, self.night.id)

    def _served_port(self) -> int | None:
        table, me = self._session.view.table, self._session.view.me or ""
        return served_port(table.id, me) or served_port(table.parent or "", me)
