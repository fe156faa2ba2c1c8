"""One entrant's tournament: the waiting room, and the way to each table and back."""

import asyncio
from abc import abstractmethod
from contextlib import suppress

from msgspec import structs

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.text import clean_name

from ...crowd import CrowdScores
from ...keys import Identity
from ...source import Source
from ...table import acts
from ...tasks import uninterrupted
from ...view import Update
from . import messages
from .board import MOVED, BoardEntrant, BoardTable, EventBoard
from .feed import EventFeed

_RETRY = 1  # seconds between tries at a table
_QUIET_TRIES = 3  # before the entrant is told why they are not at their table
_CATCH_UP = 2  # seconds for a table's last entries to follow the news of its result


class Participation(EventFeed):
    """`table` is the entrant's seat while they have one. Subscribers hear when it changes."""

    def __init__(self, upstream: EventFeed, identity: Identity) -> None:
        super().__init__()
        self.table: Source | None = None
        self.key = identity.key
        self._upstream, self._identity = upstream, identity
        self._withdrawing = self._unlisted = False
        self.entrant = BoardEntrant(0, identity.name)
        self._copy()

    async def _open(self) -> None:
        self.at_end.callback(self._upstream.subscribe(self._hear))
        self._task = self.keep_running(self._go_from_table_to_table)

    @property
    def me(self) -> str:
        return self.entrant.name

    @property
    def rating(self) -> str:
        """What their latest game did to it, in the organiser's words."""
        return self._upstream.ratings.get(self.key, "")

    @property
    def now(self) -> float:
        return self._upstream.now

    @property
    def assigned(self) -> BoardTable | None:
        """The table at which this entrant should be now."""
        table = self.board.table_of(self.me)
        wanted = table and self.key in table.reserved.values()
        return table if wanted and self.entrant.status == "playing" and not self.error else None

    def identity_at(self, table: BoardTable) -> Identity:
        """A table keeps the name that an entrant had when it was seated."""
        name = next(name for name, key in table.reserved.items() if key == self.key)
        return (
            self._identity if name == self._identity.name else Identity(name, self._identity.seed)
        )

    def withdraw(self) -> None:
        """P7. During sign-up it ends the entry. Raises a `RaiderError`."""
        self._withdrawing = True
        self._ask(messages.Withdraw())

    def go_home(self) -> None:
        """For someone who chooses to leave a night: no table waits for them. Call `leave` next."""
        if self.board.night and self.board.phase == "round" and self.entrant.status == "playing":
            with suppress(RaiderError):
                self.withdraw()

    def rest(self, on: bool) -> None:
        """N5: sit out from the next game, or come back."""
        self._ask(messages.Rest(on))

    def rename(self, name: str) -> None:
        self._ask(messages.RenameEntrant(clean_name(name)))

    @abstractmethod
    def _ask(self, request: messages.EntrantRequest) -> None:
        """Raises a `RaiderError`, or is refused later in a notice."""

    @abstractmethod
    async def _take_seat(self, identity: Identity, table: BoardTable) -> Source: ...

    def share_crowd(self, sender: str, scores: CrowdScores) -> None:
        self._upstream.share_crowd(sender, scores)

    async def table_source(self, table: BoardTable) -> Source:
        return await self._upstream.table_source(table)

    async def close(self) -> None:
        """During sign-up this frees the name. Later it keeps the place, and any seat."""
        await uninterrupted(self._leave())

    async def detach(self) -> None:
        """Stop following the tournament, without a word to the table."""
        await super().close()

    async def _leave(self) -> None:
        await self.detach()
        if table := self.table:
            self.table = None
            await table.leave()
        self.ended.set()

    def _copy(self) -> None:
        upstream = self._upstream
        self.board: EventBoard = upstream.board
        self.code, self.addresses = upstream.code, upstream.addresses
        self.connected, self.crowd = upstream.connected, upstream.crowd
        entrant = self.board.with_key(self.key)
        self.entrant = entrant or structs.replace(self.entrant, status="withdrawn")
        self._unlisted = entrant is None
        self.error = upstream.error or (None if entrant or self._withdrawing else MOVED)

    def _hear(self) -> None:
        self._copy()
        self.publish()

    async def _go_from_table_to_table(self) -> None:
        self._give_up_seat()  # after a fault
        failures = 0
        while await self.until(self._has_news) and (table := self.assigned):
            try:
                self.table = await self._take_seat(self.identity_at(table), table)
            except RaiderError as error:
                failures += 1
                if failures == _QUIET_TRIES:
                    self.notices.append(f"You are not at your table yet. {error}")
                    self.publish()
                await asyncio.sleep(_RETRY)
                continue
            failures = 0
            self.publish()
            await self._stay(self.table, table.id)
            lost = self._is_at(table.id)
            self._give_up_seat()
            self.publish()
            if lost:
                await self.until(lambda: not self._is_at(table.id), _RETRY)
        self.ended.set()
        self.publish()

    def _has_news(self) -> bool:
        """Whether there is a table to go to, or nothing more to wait for."""
        closed = self.board.phase == "over" and not self.connected
        table = self.assigned
        return bool(self.error or self._unlisted or closed or (table and table.open))

    def _is_at(self, table_id: str) -> bool:
        return self.assigned is not None and self.assigned.id == table_id

    async def _stay(self, seat: Source, table_id: str) -> None:
        """Until the organiser has the result, and its last reveal has been seen."""

        def gone() -> bool:
            return seat.view.link == "ended"

        def over() -> bool:
            return gone() or not seat.view.table.running

        def out() -> bool:
            table, me = seat.view.table, seat.view.me or ""
            return gone() or not (table.in_game(me) or table.has_cup(me))

        def hear(update: Update) -> None:
            before = update.change.before if update.change else update.view.table
            begun = not (before and before.game)
            if over() or begun or (self.entrant.status == "withdrawn" and out()):
                self.publish()

        stop = seat.subscribe(hear)
        try:
            await self.until(lambda: gone() or not self._is_at(table_id))
            if self.entrant.status == "withdrawn" and not over():
                with suppress(RaiderError):
                    seat.ask(acts.Resign())
                await self.until(lambda: out() or self.assigned)  # their cup may yet be called
            elif self.board.night:  # someone who is out watches on until they are seated (N3)
                await self.until(lambda: over() or self.assigned)
                await self.until(lambda: gone() or self.assigned, self.board.linger)
            elif await self.until(over, _CATCH_UP) and seat.view.table.game:
                await self.until(lambda: gone() or self.assigned, self.board.linger)
        finally:
            stop()

    def _give_up_seat(self) -> None:
        """Leaving takes a moment, for which the next table is not kept waiting."""
        if self.table:
            self.spawn(self.table.leave(), finish=True)
            self.table = None
