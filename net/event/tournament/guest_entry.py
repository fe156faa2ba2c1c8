"""An entrant on a phone, whose seats live on the organiser's laptop."""

from collections.abc import Awaitable, Callable

from ...keys import Identity
from ...source import Source
from .board import BoardTable
from .director import Director
from .entry import Participation
from .feed import EventFeed
from .messages import EntrantRequest

SeatGuest = Callable[[Identity, BoardTable], Awaitable[Source]]


class GuestEntry(Participation):
    def __init__(
        self, feed: EventFeed, director: Director, seat: SeatGuest, identity: Identity
    ) -> None:
        super().__init__(feed, identity)
        self._director, self._seat = director, seat

    def _ask(self, request: EntrantRequest) -> None:
        self._director.obey(self.key, request)

    async def _leave(self) -> None:
        self.go_home()
        await super()._leave()
        self._director.left(self.key)

    def _hear(self) -> None:
        super()._hear()
        if self._task.done() and not (self._unlisted or self.closing):  # its move was undone
            self.ended.clear()
            self._task = self.keep_running(self._go_from_table_to_table)

    async def _take_seat(self, identity: Identity, table: BoardTable) -> Source:
        return await self._seat(identity, table)
