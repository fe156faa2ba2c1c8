"""The live tables on the network: those that are announced and also answer a call."""

import asyncio
import time
from collections.abc import Callable, Iterable
from functools import partial

from ..errors import OtherVersion, TableError
from ..tasks import Owner, Publisher
from .addresses import check_interface
from .listing import Listing
from .mdns import Ear, Heard

_EVERY = 1.5  # seconds between calls to a table
_AT_FULL_RATE = 4  # tables; with more, each is called less often, as a call costs a TLS handshake
_SELDOM = 6
_PATIENCE = 2  # seconds for an answer
_SETTLE = 0.12  # seconds by which mDNS spreads its answers; a call then gets as long again
_Machine = tuple[str, ...]  # its addresses


class Browser(Publisher[()], Owner):
    """Subscribers hear when `tables` or `problem` changes."""

    def __init__(
        self, interface: str | None = None, wanted: Callable[[Heard], bool] = lambda _: True
    ) -> None:
        Publisher.__init__(self)
        Owner.__init__(self)
        self.tables: list[Listing] = []  # oldest first
        self.silent: set[str] = set()  # tables that are announced, but do not answer
        self._interface, self._wanted = interface, wanted
        self._ear = Ear(interface, self._heard)
        self._remembered: list[Heard] = []
        self._announced: set[Heard] = set()
        self._callers: dict[str, asyncio.Task[None]] = {}
        self._answers: dict[str, Listing] = {}
        self._other_version: dict[str, str] = {}  # by table
        self._told: str | None = None  # the problem that listeners know of
        self._settled = 0.0

    async def _open(self) -> None:
        check_interface(self._interface)
        await self.at_end.enter_async_context(self._ear)

    @property
    def problem(self) -> str | None:
        return self._ear.mdns.problem or next(iter(self._other_version.values()), None)

    @property
    def heard_any(self) -> bool:
        return bool(self._ear.heard)

    def remember(self, table: str, machines: Iterable[_Machine]) -> None:
        """Also call where a table was last seen, in case multicast is blocked."""
        self._remembered += [Heard(table, addresses) for addresses in machines if addresses]
        self._heard()

    def machines_at(self, table: str) -> list[_Machine]:
        remembered = [each.addresses for each in self._remembered if each.table == table]
        return list(dict.fromkeys([*self._ear.machines_at(table), *remembered]))

    async def look(
        self, seconds: float = 1.5, enough: Callable[[Listing], bool] | None = None
    ) -> list[Listing]:
        """The tables after `seconds`, or sooner once one of them is `enough`."""
        if await self.until(lambda: enough and any(map(enough, self.tables)), seconds):
            await asyncio.sleep(self._settled - time.monotonic())
            await self.until(
                lambda: self._callers.keys() <= {*self._answers, *self.silent}, _SETTLE
            )
        return self.tables

    def _heard(self) -> None:
        """Call each new table; and at once one that has not answered, if it has a new machine."""
        known, self._announced = self._announced, {*self._ear.heard.values(), *self._remembered}
        news = filter(self._wanted, self._announced - known)
        for table in {each.table for each in news} - self._answers.keys():
            if caller := self._callers.get(table):
                caller.cancel()
            self._settled = time.monotonic() + _SETTLE
            self._callers[table] = self.keep_running(partial(self._keep_calling, table))

    async def _keep_calling(self, table: str) -> None:
        misses = 0
        while machines := self.machines_at(table):
            known = self._answers.get(table)
            listing = await self._first_answer(
                table, [known.addresses, *machines] if known else machines
            )
            misses = 0 if listing else misses + 1
            if listing or misses > 1 or not known:  # one lost call does not unlist a table
                self._note(table, listing)
            if listing or not known:
                crowd = max(len(self._answers) / _AT_FULL_RATE, 1)
                await asyncio.sleep(min(_EVERY * crowd * (1 + misses), _SELDOM))
        self._note(table, None)
        self.silent.discard(table)
        self._other_version.pop(table, None)
        del self._callers[table]

    async def _first_answer(self, table: str, machines: list[_Machine]) -> Listing | None:
        from .dialer import probe  # TLS can load while the first answer is on its way

        async def call(at: int, addresses: _Machine) -> Listing | None:
            await asyncio.sleep(min(at * 0.15, 1))
            try:
                listing = await probe(addresses, _PATIENCE)
            except TableError as error:
                if isinstance(error, OtherVersion):
                    self._other_version[table] = str(error)
                return None
            return listing if listing.id == table else None

        async with Owner() as owner:
            calls = [owner.spawn(call(*each)) for each in enumerate(machines)]
            for answer in asyncio.as_completed(calls):
                if listing := await answer:
                    return listing
            return None

    def _note(self, table: str, listing: Listing | None) -> None:
        if listing:
            self._answers[table] = listing
            self.silent.discard(table)
        else:
            self._answers.pop(table, None)
            if table not in self._other_version:
                self.silent.add(table)
        tables = sorted(self._answers.values(), key=lambda each: each.id)
        if (tables, self.problem) != (self.tables, self._told):
            self.tables, self._told = tables, self.problem
            self.publish()
