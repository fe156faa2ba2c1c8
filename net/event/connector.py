"""Decides which tables to dial and when: those on the LAN, one that was named, or an event's."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from math import inf

from raider_tui.engine.errors import RaiderError

from ..errors import CodeNeeded, TableError
from ..lan.addresses import parse_address
from ..lan.listing import Listing
from ..tasks import Owner

RETRY = 2  # seconds


class Connector:
    """`connect` opens a listing or a target, or raises. `wanted` picks the listings to open."""

    def __init__(
        self,
        owner: Owner,
        connect: Callable[[str | Listing], Awaitable[None]],
        wanted: Callable[[Listing], bool],
        changed: Callable[[], None],
        clock: Callable[[], float],
    ) -> None:
        self.listings: list[Listing] = []
        self.problem: str | None = None
        self._connect, self._wanted, self._changed, self._clock = connect, wanted, changed, clock
        self._not_before: dict[str, float] = {}  # by table id, when it may be dialled
        self._dialling: set[str] = set()
        self.owner = owner  # of its tasks

    @property
    def pending(self) -> int:
        """How many calls are under way."""
        return len(self._dialling)

    async def browse(self, interface: str | None) -> None:
        from ..lan.browser import Browser

        browser = await self.owner.at_end.enter_async_context(Browser(interface))

        def changed() -> None:
            self.listings = list(browser.tables)
            self.dial_new()
            self._changed()

        self.problem = self.problem or browser.problem
        self.owner.at_end.callback(browser.subscribe(changed))
        changed()

    async def seek(self, target: str, patient: bool, lost: Callable[[], bool]) -> None:
        """Open the target now, and again whenever it is `lost`: its owner may host another."""
        parse_address(target)  # a mistyped one is not worth waiting for
        try:
            await self._connect(target)
        except TableError as error:
            if not patient or isinstance(error, CodeNeeded):
                raise
            self.problem = str(error)
        self.owner.keep_running(lambda: self._keep_seeking(target, lost))

    def dial_new(self) -> None:
        now, listed = self._clock(), {listing.id for listing in self.listings}
        self._not_before = {
            id: at for id, at in self._not_before.items() if now < at < inf or id in listed
        }
        for listing in self.listings:
            if self._wanted(listing):
                self.dial(listing.id, partial(self._connect, listing))

    def dial(self, table_id: str, connect: Callable[[], Awaitable[None]]) -> None:
        """Unless that table is being dialled already, or is held off."""
        if table_id not in self._dialling and self._clock() >= self._not_before.get(table_id, 0):
            self._dialling.add(table_id)
            self.owner.spawn(self._dial(table_id, connect))

    def hold_off(self, table_id: str, seconds: float | None = None) -> None:
        self._not_before[table_id] = self._clock() + (seconds or RETRY)

    async def _dial(self, table_id: str, connect: Callable[[], Awaitable[None]]) -> None:
        try:
            await connect()
        except CodeNeeded:
            self.hold_off(table_id, inf)  # tries are limited, so a wrong code is offered once
        except RaiderError:
            self.hold_off(table_id)  # it has just gone, is changing host, or is not open yet
        finally:
            self._dialling.discard(table_id)

    async def _keep_seeking(self, target: str, lost: Callable[[], bool]) -> None:
        while True:
            await asyncio.sleep(RETRY)
            if lost():
                try:
                    await self._connect(target)
                except RaiderError as error:
                    self.problem = str(error) if lost() else None
                    self._changed()
                    if isinstance(error, CodeNeeded):
                        return
