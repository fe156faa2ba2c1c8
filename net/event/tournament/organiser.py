"""The organiser's laptop: it runs the `Director` on asyncio, and publishes the board."""

import asyncio
from contextlib import suppress

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.tournament import events

from ...crowd import CrowdPool, CrowdScores
from ...errors import TableError
from ...keys import Identity
from ...lan.handshake import Credentials
from ...pulse import Pulse
from ...session.setup import new_table_id
from ...source import Source
from ...tasks import reported, together
from ..moderation import Moderation
from .board import BoardTable
from .director import TICK, Director
from .entry import Participation
from .feed import EventFeed
from .guest_entry import GuestEntry
from .hosted_tables import HostedTables
from .ledger import Ledger
from .waiting_room import WaitingRoom

_GATHER = 0.02  # seconds for which small changes are gathered into one new board


class Organiser(Director, EventFeed):
    """Made by `open_tournament` or `resume_tournament`. Its commands raise a `RaiderError`."""

    def __init__(self, ledger: Ledger, hosted: HostedTables, interface: str | None) -> None:
        EventFeed.__init__(self)
        Director.__init__(self, ledger, hosted, new_table_id)
        self.hosted, self.interface, self.code = hosted, interface, ledger.founding.code
        self.identity = ledger.identity
        credentials = Credentials(self.identity, ledger.founding.id, self.code, self._knows)
        self.room = WaitingRoom(self, self, credentials, interface, self.refresh_soon)
        hosted.on_news = self._hear_table
        hosted.let_in = lambda key: self._knows(key) or key in self.room.keys
        self.guests: dict[bytes, GuestEntry] = {}  # by key
        self._web_url: str | None = None
        self._crowds, self._crowd_names = CrowdPool(), Moderation()
        self._shown: object = None  # what the latest board was drawn from
        self._refresh: asyncio.TimerHandle | None = None
        self.at_end.callback(self.ended.set)
        self._publish_board()

    async def _open(self) -> None:
        self.at_end.push_async_callback(self.hosted.close_all)
        self.at_end.callback(self.room.close)
        self.at_end.push_async_callback(lambda: together(g.detach() for g in self.guests.values()))
        self.at_end.callback(lambda: self._refresh.cancel() if self._refresh else None)
        self.step()
        self.every(TICK, self.room.keep_in_touch, self.step, self._refresh_if_changed)

    @property
    def now(self) -> float:
        return self.ledger.now

    def record(self, *happened: events.Event) -> None:
        if self.closing:
            kind = self.state.plan.kind
            raise TableError(f"The organiser has quit: go on with raider-tui {kind} --resume.")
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

    def share_crowd(self, sender: str, scores: CrowdScores) -> None:
        if self._crowds.put(sender, scores):
            self.moderate_crowd(self._crowd_names)

    def moderate_crowd(self, moderation: Moderation) -> None:
        self._crowd_names, before = moderation, self.crowd
        self.crowd = self._crowds.scores.shown_by(moderation)
        if self.crowd != before:
            self.publish()

    def tell_ratings(self, news: dict[bytes, str]) -> None:
        self.ratings |= news
        self.room.send_ratings(news)
        self.publish()

    async def add_guest(self, identity: Identity, pulse: Pulse | None = None) -> Participation:
        """`add_phone`, for the page. With no pulse they are always in touch."""
        self.add_phone(identity, pulse)
        guest = self.guests.get(identity.key)
        if not guest or guest.ended.is_set():
            guest = self.guests[identity.key] = GuestEntry(self, self, self.seat_guest, identity)
            await guest.open()
        self.refresh_soon()
        return guest

    def came_from(self, key: bytes, address: str) -> None:
        super().came_from(key, address)
        if self.notices:
            self.refresh_soon()

    def left(self, key: bytes) -> None:
        self.guests.pop(key, None)
        super().left(key)

    async def seat_guest(self, identity: Identity, table: BoardTable) -> Source:
        session = await self.hosted.session(table.id)
        return await session.add_guest(identity, pulse=self.turnout.pulses.get(identity.key))

    async def table_source(self, table: BoardTable) -> Source:
        return await self.hosted.session(table.id)

    async def close(self) -> None:
        """Stop, keeping everything for `resume_tournament`."""
        if not self.closing:
            with reported(), suppress(RaiderError):
                self.store_clock()
        await super().close()

    def refresh_soon(self) -> None:
        if not self._refresh and not self.closing:
            self._refresh = asyncio.get_running_loop().call_later(_GATHER, self._publish_board)

    def _knows(self, key: bytes) -> bool:
        return self.state.with_key(key) is not None

    def _hear_table(self, table: str) -> None:
        if not self.closing:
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
