"""Turns phones on and off at the table that this laptop is at. It loads aiohttp only to start."""

from typing import TYPE_CHECKING

from raider_tui.engine.errors import IllegalMove
from raider_tui.net.session.session import Session
from raider_tui.net.source import Source
from raider_tui.net.tasks import Publisher

from .guest_file import served_port

if TYPE_CHECKING:
    from .server import Seated, WebServer
    from .showing import Showing


class Phones(Publisher[()]):
    """A `watcher` that shows the same table lends the page its standings and moderation.

    Subscribers hear when the link, the guests or the notice change.
    """

    def __init__(
        self, session: Source, interface: str | None = None, watcher: "Showing | None" = None
    ) -> None:
        super().__init__()
        self.server: WebServer | None = None
        self._session, self._interface, self._watcher = session, interface, watcher

    @property
    def url(self) -> str | None:
        return self.server.url if self.server else None

    @property
    def notice(self) -> str | None:
        return self.server.notice if self.server else None

    @property
    def guests(self) -> "list[Seated]":
        return self.server.guests if self.server else []

    async def start(self, port: int | None = None) -> None:
        """With no port: the one that phones last knew, or the usual one, or the next."""
        from .server import WebServer
        from .showing import OneTable
        from .venues import OwnTable

        session = self._session
        if not isinstance(session, Session) or not session.addresses or not session.view.me:
            raise IllegalMove("Phones can sit only at a table on the network: host or join one.")
        if not self.server:
            showing = self._watcher or OneTable(session)
            port = self._served_port() if port is None else port
            server = WebServer(showing, port, self._interface, seats=OwnTable(session))
            self.server = await server.open()
            self.server.subscribe(self.publish)
            self.publish()

    async def resume(self) -> None:
        """Starts only if phones had seats here when this laptop stopped."""
        if self._session.addresses and (port := self._served_port()):
            await self.start(port)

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

    def give_back(self, name: str) -> str:
        """A link that moves a phone's seat to the first browser to open it."""
        if not self.server:
            raise IllegalMove("Phones are off, so there is no seat to give back: turn them on.")
        return self.server.give_back(name)

    def _served_port(self) -> int | None:
        table, me = self._session.view.table, self._session.view.me or ""
        return served_port(table.id, me) or served_port(table.parent or "", me)
