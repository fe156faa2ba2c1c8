"""Serves an event from its organiser's laptop: phones enter it, and the crowd watches."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from raider_tui.net.event.tournament.organiser import Organiser
from raider_tui.net.event.watcher import Watcher
from raider_tui.net.keys import Identity
from raider_tui.net.pulse import Pulse

from .guest_file import ORGANISER, GuestFile, served_port
from .server import WebServer
from .venues import OpenTable, Place, Venue


class _Tournament(Venue):
    laptop, has_seats = ORGANISER, True
    whose = "the organiser's laptop"

    def __init__(self, organiser: Organiser) -> None:
        self._organiser = organiser
        self.verb = "Join the night" if organiser.board.night else "Enter the tournament"

    def choices(self) -> list[OpenTable]:
        board = self._organiser.board
        return [] if board.phase == "over" else [OpenTable(board.id, board.title, board.title)]

    def serves(self, file: GuestFile) -> bool:
        return file.place == self._organiser.board.id

    async def admit(self, identity: Identity, place: str, pulse: Pulse) -> Place:
        return await self._organiser.add_guest(identity, pulse)

    def knows(self, key: bytes, place: str) -> bool:
        return self._organiser.state.with_key(key) is not None

    async def admit_as(self, identity: Identity, place: str, pulse: Pulse, name: str) -> Place:
        entrant = self._organiser.state.with_key(identity.key)
        if entrant and entrant.name != name:
            self._organiser.choose_name(identity.key, name)
        return await self.admit(identity, place, pulse)

    def check_known(self, identity: Identity) -> None:
        self._organiser.enter(identity.key, identity.name, phone=True, returning=True)

    def came_from(self, key: bytes, address: str) -> None:
        self._organiser.came_from(key, address)

    def tell_owner(self, notice: str) -> None:
        self._organiser.notices.append(notice)
        self._organiser.publish()

    def occasion(self) -> list[str]:
        return [self._organiser.board.id]


@asynccontextmanager
async def serve_tournament(
    organiser: Organiser, port: int | None, watcher: Watcher
) -> AsyncIterator[WebServer]:
    """With no port: the one that phones last knew, or the usual one, or the next.

    The `watcher` must already follow the organiser.
    """
    port = served_port(organiser.board.id) if port is None else port
    async with WebServer(
        watcher, port, organiser.interface, seats=_Tournament(organiser)
    ) as server:

        def tell_link() -> None:
            if organiser.board.web_url != server.url:
                organiser.set_web_url(server.url)

        tell_link()
        server.subscribe(tell_link)
        try:
            yield server
        finally:
            organiser.set_web_url(None)
