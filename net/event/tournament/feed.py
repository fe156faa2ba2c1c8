"""What a screen is given of a tournament, wherever the organiser is."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress

from ...source import Source
from ..crowd import CrowdScores
from .board import Board, BoardTable


class Feed(ABC):
    """Listeners are called on the event loop, and must not block or raise."""

    board: Board
    code: str | None = None  # of a private tournament
    addresses: tuple[str, ...] = ()  # "ip:port" to join by
    connected = True  # False while the organiser cannot be reached
    error: str | None = None  # why it ended, unless by leaving

    def __init__(self) -> None:
        self.crowd = CrowdScores()
        self.notices: list[str] = []  # whoever shows one takes it out
        self.ended = asyncio.Event()
        self._listeners: list[Callable[[], None]] = []

    @property
    def web_url(self) -> str | None:
        return self.board.web_url

    @property
    @abstractmethod
    def now(self) -> float:
        """The tournament's clock."""

    def seconds_left(self, deadline: float | None) -> float | None:
        """Until one of the board's deadlines. It stands still in a pause."""
        return None if deadline is None else max(deadline - self.now, 0)

    def subscribe(self, listener: Callable[[], None]) -> Callable[[], None]:
        """Hear of every change from now on. Returns the way to stop."""
        self._listeners = [*self._listeners, listener]

        def stop() -> None:
            self._listeners = [each for each in self._listeners if each is not listener]

        return stop

    def publish(self) -> None:
        for listener in self._listeners:
            listener()

    async def until(self, ready: Callable[[], object], seconds: float | None = None) -> bool:
        """Looks again at each change. False if time ran out first."""
        changed = asyncio.Event()
        stop = self.subscribe(changed.set)
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    while not ready():
                        changed.clear()
                        await changed.wait()
                    return True
            return False
        finally:
            stop()

    @abstractmethod
    async def table_source(self, table: BoardTable) -> Source:
        """A table as a spectator sees it. The feed closes it. Raises a `TableError`."""

    @abstractmethod
    async def leave(self) -> None:
        """Safe to call twice."""
