"""An entrant on a phone, whose seats live on the organiser's laptop."""

from typing import Protocol

from ...keys import Identity
from ...source import Source
from .board import BoardTable
from .entry import Entry
from .feed import Feed


class Hosts(Protocol):
    def withdraw(self, key: bytes) -> None: ...
    def choose_name(self, key: bytes, name: str) -> None: ...
    def rest(self, key: bytes, on: bool) -> None: ...
    def left(self, key: bytes) -> None: ...
    async def seat_guest(self, identity: Identity, table: BoardTable) -> Source: ...


class GuestEntry(Entry):
    def __init__(self, feed: Feed, organiser: Hosts, identity: Identity) -> None:
        super().__init__(feed, identity)
        self._organiser = organiser

    def rename(self, name: str) -> None:
        self._organiser.choose_name(self.key, name)

    def _withdraw(self) -> None:
        self._organiser.withdraw(self.key)

    def rest(self, on: bool) -> None:
        self._organiser.rest(self.key, on)

    async def _leave(self) -> None:
        self.go_home()
        await super()._leave()
        self._organiser.left(self.key)

    def _hear(self) -> None:
        super()._hear()
        if self._task.done() and not (self._unlisted or self.closing):  # its move was undone
            self.ended.clear()
            self._task = self.keep_running(self._go_from_table_to_table)

    async def _take_seat(self, identity: Identity, table: BoardTable) -> Source:
        return await self._organiser.seat_guest(identity, table)
