"""Keeps a screen connected to each of a tournament's present tables."""

from collections.abc import Awaitable, Callable
from math import inf

from raider_tui.engine.errors import RaiderError

from ..lan.listing import Listing
from ..source import Source
from .connector import RETRY
from .tournament.board import BoardTable
from .tournament.feed import EventFeed

_GIVEN_UP = 60  # seconds without the organiser


class WatchedTournament:
    """`follow` is given each table once its game begins. `spawn` runs the calls that open them."""

    def __init__(
        self,
        feed: EventFeed,
        follow: Callable[[Source], None],
        changed: Callable[[], None],
        spawn: Callable[[Awaitable[None]], object],
        clock: Callable[[], float],
    ) -> None:
        self.feed, self._follow, self._spawn = feed, follow, spawn
        self._clock, self._in_touch_at = clock, clock()
        self.unsubscribe = feed.subscribe(changed)
        self._not_before: dict[str, float] = {}  # by table id, when it may be opened

    def gives_way(self, listing: Listing | None = None) -> bool:
        """Whether to go to a table or another tournament, now that the organiser has gone."""
        board = self.feed.board
        if self.feed.connected or (listing and listing.id == board.id):
            return False
        replaced = bool(listing and listing.tournament)
        return replaced or board.phase == "over" or self._clock() > self._in_touch_at + _GIVEN_UP

    def open_tables(self, followed: set[str]) -> None:
        if self.feed.connected:
            self._in_touch_at = self._clock()
        # Until a game begins the board shows all there is, and its entrants need the line more.
        playing = (t for t in self.feed.board.current if t.state not in ("seating", "done"))
        wanted = [table for table in playing if table.id not in followed]
        current = {table.id for table in self.feed.board.current}
        self._not_before = {id: at for id, at in self._not_before.items() if id in current}
        for table in () if self.feed.ended.is_set() else wanted:
            if self._clock() >= self._not_before.get(table.id, 0):
                self._not_before[table.id] = inf
                self._spawn(self._open(table))

    async def _open(self, table: BoardTable) -> None:
        try:
            self._follow(await self.feed.table_source(table))
        except RaiderError:
            pass  # it is not open just now
        finally:
            self._not_before[table.id] = self._clock() + RETRY
