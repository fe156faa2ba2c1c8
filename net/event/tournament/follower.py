"""Following a tournament from another laptop, and finding the organiser again when it is lost."""

import asyncio
import math
import os
from contextlib import suppress
from time import monotonic

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.text import clean

from ... import limits
from ...codec import unpack
from ...crowd import NO_SCORES, CrowdPool, CrowdScores, pooled
from ...errors import BadData, NameTaken, TableError, TableFull, Unreachable
from ...keys import KEY_SIZE, Identity
from ...lan.code import tidy_code
from ...lan.dialer import Contact, code_needed, enter, reach
from ...lan.handshake import Credentials
from ...lan.link import Link, frame
from ...lan.listing import Listing
from ...lan.mdns import Ear
from ...session.connect import join_at_event
from ...source import Source
from ...tasks import together
from . import messages
from .board import BoardTable
from .feed import EventFeed

_REDIAL = 0.5  # seconds between calls to a lost organiser
_DIAL = 2.5  # seconds for each
_REFUSALS: dict[str, type[TableError]] = {"name": NameTaken, "full": TableFull}


class _TurnedAway(Exception):
    """The organiser answered and said no, so calling again is no use."""

    def __init__(self, refusal: messages.EntryRefusal) -> None:
        self.error = _REFUSALS.get(refusal.kind, TableError)(refusal.reason)


async def follow(
    listing: Listing, *, code: str | None = None, interface: str | None = None
) -> "EventClient":
    """Watch a tournament. Raises a `TableError`."""
    return await EventClient(Identity("", os.urandom(KEY_SIZE)), listing, code, interface).open()


class EventClient(EventFeed):
    """With a named identity it enters the tournament, and otherwise it watches."""

    def __init__(
        self, identity: Identity, listing: Listing, code: str | None, interface: str | None
    ) -> None:
        super().__init__()
        if listing.private and not code:
            raise code_needed()
        self.code = tidy_code(code) if code and listing.private else None
        self.addresses, self.interface = listing.addresses, interface
        self._identity = identity
        self._organiser: bytes | None = None  # its key, which may not change
        self._credentials = Credentials(
            identity, listing.id, self.code, lambda key: key == self._organiser
        )
        self._link: Link | None = None
        self._clock, self._heard = 0.0, monotonic()
        self._lost = asyncio.Event()
        self._sources: dict[str, asyncio.Task[Source]] = {}
        self._own_crowd, self._shared, self._shared_at = CrowdPool(), NO_SCORES, -math.inf

    @property
    def now(self) -> float:
        running = self.connected and not self.board.clock_stopped
        return self._clock + (monotonic() - self._heard if running else 0)

    async def _open(self) -> None:
        self.at_end.callback(self.ended.set)
        self.at_end.push_async_callback(self._say_goodbye)
        try:
            await self._call(self.addresses, limits.HANDSHAKE)
        except _TurnedAway as refused:
            raise refused.error from None
        self._task = self.keep_running(self._keep_in_touch)

    def send(self, message: messages.ToOrganiser) -> None:
        if not (self._link and self.connected):
            raise Unreachable("The organiser cannot be reached just now: try again in a moment.")
        self._link.send(frame(message))

    def share_crowd(self, sender: str, scores: CrowdScores) -> None:
        if self._own_crowd.put(sender, scores) and monotonic() > self._shared_at + messages.BEAT:
            self._send_crowd()  # otherwise the next beat does, to stay inside the rate limit

    def _send_crowd(self) -> None:
        scores = self._own_crowd.scores
        if self._link and self.connected and scores is not self._shared:
            self._shared, self._shared_at = scores, monotonic()
            self._link.send(frame(messages.Crowd(scores)))

    async def go_to(self, table: BoardTable, identity: Identity) -> Source:
        """With a nameless identity, as a spectator. Raises a `TableError`."""
        assert self._organiser
        return await join_at_event(
            identity, table.id, self._organiser, lambda: self.addresses, self.code
        )

    async def table_source(self, table: BoardTable) -> Source:
        opening = self._sources.get(table.id)
        if not opening or (opening.done() and not _is_open(opening)):
            # The organiser knows a watcher's key, and so does not ask it for the code again.
            own = self._identity
            work = self.go_to(table, Identity("", os.urandom(KEY_SIZE)) if own.name else own)
            opening = self._sources[table.id] = self.spawn(work, RaiderError)
        return await asyncio.shield(opening)

    async def _say_goodbye(self) -> None:
        if self._link:
            self._link.send(frame(messages.Goodbye()))
            self._link.close()
        await together(each.result().leave() for each in self._sources.values() if _is_open(each))

    async def _call(self, addresses: tuple[str, ...], seconds: float) -> None:
        reached = await reach(addresses, seconds, self._is_organiser)
        await enter(reached, self._credentials)
        link, name = reached.link, self._identity.name
        link.limit = limits.FRAME
        returning = self._organiser is not None
        link.send(frame(messages.Enter(name, returning) if name else messages.Watch()))
        try:
            async with asyncio.timeout(limits.HANDSHAKE):
                answer = await link.expect(messages.News | messages.EntryRefusal)
            if isinstance(answer, messages.EntryRefusal):
                raise _TurnedAway(answer)
            self.board = answer.applied_to(None)
        except BaseException as error:
            link.close()
            if isinstance(error, OSError | BadData):
                raise Unreachable("The organiser did not answer: try again.") from None
            raise
        assert reached.listing
        self.addresses = reached.listing.addresses
        self._link, self._organiser, self.connected = link, reached.key, True
        self._clock, self._heard = answer.clock, monotonic()
        self._shared = NO_SCORES
        self._lost.clear()
        link.listen(self._receive, lambda _: self._lost.set())

    def _is_organiser(self, reached: Contact) -> bool:
        here = reached.listing is not None and reached.listing.id == self._credentials.table
        return here and self._organiser in (None, reached.key)

    def _receive(self, body: bytes) -> None:
        message = unpack(body, messages.FromOrganiser)
        if isinstance(message, messages.News | messages.Beat):
            self._clock, self._heard = message.clock, monotonic()
        match message:
            case messages.Beat():
                return
            case messages.News():
                self.board = message.applied_to(self.board)
            case messages.Crowd(scores):
                self.crowd = pooled([scores])
            case messages.Rated(news):
                self.ratings[self._identity.key] = clean(news)
            case messages.EntryRefusal(reason):
                self.notices.append(reason)
        self.publish()

    async def _keep_in_touch(self) -> None:
        try:
            while True:
                await self._beat_until_lost()
                self._clock, self.connected = self.now, False
                self.publish()
                await self._find_again()
                self.publish()
        except _TurnedAway as refused:
            self.error = str(refused.error)
            self.ended.set()
            self.publish()

    async def _beat_until_lost(self) -> None:
        assert self._link
        while not self._lost.is_set() and monotonic() < self._heard + messages.SILENCE:
            self._link.send(frame(messages.Beat()))
            self._send_crowd()
            with suppress(TimeoutError):
                async with asyncio.timeout(messages.BEAT):
                    await self._lost.wait()
            await self._close_finished_tables()
        self._link.close()

    async def _close_finished_tables(self) -> None:
        """A table closes itself once its result is in, unless the organiser died just then."""
        shown = {table.id for table in self.board.current}
        for table in [each for each, task in self._sources.items() if task.done()]:
            if table not in shown and _is_open(opening := self._sources.pop(table)):
                await opening.result().leave()

    async def _find_again(self) -> None:
        """At the addresses that it had, and at any that it announces."""
        async with Ear(self.interface, lambda: None) as ear:
            while True:
                announced = ear.machines_at(self._credentials.table)
                places = [*self.addresses, *(each for machine in announced for each in machine)]
                with suppress(TableError):
                    return await self._call(tuple(dict.fromkeys(places)), _DIAL)
                await asyncio.sleep(_REDIAL)


def _is_open(opening: asyncio.Task[Source]) -> bool:
    failed = opening.cancelled() or opening.exception()
    return not failed and not opening.result().ended.is_set()
