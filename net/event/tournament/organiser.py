"""The organiser's laptop: it runs the `Director` on asyncio, and publishes the board."""

import asyncio
from contextlib import AsyncExitStack, suppress

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.tournament import events

from ...errors import TableError
from ...keys import Identity
from ...lan.handshake import Credentials
from ...pulse import Pulse
from ...session.setup import new_table_id
from ...source import Source
from ..crowd import CrowdScores
from .board import BoardTable
from .director import TICK, Director
from .entry import Entry
from .feed import Feed
from .guest_entry import GuestEntry
from .hosted_tables import HostedTables
from .ledger import Ledger
from .waiting_room import WaitingRoom

_GATHER = 0.02  # seconds for which small changes are gathered into one new board


class Organiser(Director, Feed):
    """Made by `open_tournament` or `resume_tournament`. Its commands raise a `RaiderError`."""

    def __init__(self, ledger: Ledger, hosted: HostedTables, interface: str | None) -> None:
        Feed.__init__(self)
        Director.__init__(self, ledger, hosted, new_table_id)
        self.hosted, self.interface, self.code = hosted, interface, ledger.founding.code
        self.identity = ledger.identity
        self.room = WaitingRoom(
            self, Credentials(self.identity, ledger.founding.id, self.code, self._knows)
        )
        hosted.on_news = self._hear_table
        hosted.let_in = lambda key: self._knows(key) or key in self.room.keys
        self.guests: dict[bytes, GuestEntry] = {}  # by key
        self.at_end = AsyncExitStack()
        self._web_url: str | None = None
        self._fault: str | None = None
        self._shown: object = None  # what the latest board was drawn from
        self._refresh: asyncio.TimerHandle | None = None
        self._leaving: asyncio.Task[None] | None = None
        self._publish_board()
        self._ticking = asyncio.create_task(self._tick())
        self._ticking.add_done_callback(self._clock_stopped)

    @property
    def now(self) -> float:
        return self.ledger.now

    @property
    def problem(self) -> str | None:
        return self._fault or super().problem

    def record(self, *happened: events.Event) -> None:
        if self._leaving:
            raise TableError("The organiser has quit: go on with raider-tui tournament --resume.")
        known = set(self.keepers)
        try:
            super().record(*happened)
        except RaiderError:
            self.refresh_soon()
            raise
        for table in [each for each in self.keepers if each not in known]:
            self.step_table(table)
        self._publish_board()

    def set_web_url(self, url: str | None) -> None:
        self._web_url = url
        self._publish_board()

    def set_crowd(self, scores: CrowdScores) -> None:
        self.crowd = scores
        self.room.send_crowd()

    async def add_guest(self, identity: Identity, pulse: Pulse | None = None) -> Entry:
        """`add_phone`, for the page. With no pulse they are always in touch."""
        self.add_phone(identity, pulse)
        guest = self.guests.get(identity.key)
        if not guest or guest.ended.is_set():
            guest = self.guests[identity.key] = GuestEntry(self, self, identity)
        self.refresh_soon()
        return guest

    def left(self, key: bytes) -> None:
        self.guests.pop(key, None)
        super().left(key)

    async def seat_guest(self, identity: Identity, table: BoardTable) -> Source:
        session = await self.hosted.session(table.id)
        return await session.add_guest(identity, pulse=self.turnout.pulses.get(identity.key))

    async def table_source(self, table: BoardTable) -> Source:
        return await self.hosted.session(table.id)

    async def leave(self) -> None:
        """Stop, keeping everything for `resume_tournament`."""
        if not self._leaving:
            with suppress(RaiderError):
                self.store_clock()
            self._leaving = asyncio.create_task(self._shut_down())
        await asyncio.shield(self._leaving)

    def refresh_soon(self) -> None:
        if not self._refresh and not self._leaving:
            self._refresh = asyncio.get_running_loop().call_later(_GATHER, self._publish_board)

    def _knows(self, key: bytes) -> bool:
        return self.state.with_key(key) is not None

    def _hear_table(self, table: str) -> None:
        if not self._leaving:
            self.step_table(table)
            self._refresh_if_changed()

    def _unrecorded(self) -> object:
        """All that is shown and that no event brings."""
        live = [keeper.live for keeper in self.keepers.values()]
        room = set(self.turnout.present), self.waiting_for_room, self.ledger.stopped
        return live, room, self.problem

    def _refresh_if_changed(self) -> None:
        if not self._refresh and self._unrecorded() != self._shown:
            self.refresh_soon()

    def _publish_board(self) -> None:
        if self._refresh:
            self._refresh.cancel()
        self._refresh = None
        self.board, self._shown = self.draw(self._web_url), self._unrecorded()
        self.room.send_board()
        self.publish()

    async def _tick(self) -> None:
        while True:
            self.room.keep_in_touch()
            self.step()
            self._refresh_if_changed()
            await asyncio.sleep(TICK)

    def _clock_stopped(self, ticking: asyncio.Task[None]) -> None:
        """A fault of our own must not leave the room waiting with no word of why."""
        if not ticking.cancelled():
            self._fault = (
                f"raider-tui has hit a fault of its own ({type(ticking.exception()).__name__}): "
                "quit, and run raider-tui tournament --resume."
            )
            self._publish_board()

    async def _shut_down(self) -> None:
        if self._refresh:
            self._refresh.cancel()
        self._ticking.cancel()
        try:
            await asyncio.gather(*(guest.detach() for guest in self.guests.values()))
            self.room.close()
            await asyncio.wait([self._ticking])
            await self.hosted.close_all()
            await self.at_end.aclose()
        finally:
            self.ended.set()
