"""What a screen is given of a tournament, wherever the organiser is."""

import asyncio
from abc import ABC, abstractmethod

from ...crowd import CrowdScores
from ...source import Source
from ...tasks import Owner, Publisher
from ..moderation import Moderation
from .board import BoardTable, EventBoard


class EventFeed(Publisher[()], Owner, ABC):
    """Subscribers hear of every change."""

    board: EventBoard
    code: str | None = None  # of a private tournament
    addresses: tuple[str, ...] = ()  # "ip:port" to join by
    connected = True  # False while the organiser cannot be reached
    error: str | None = None  # why it ended, unless by leaving

    def __init__(self) -> None:
        Publisher.__init__(self)
        Owner.__init__(self)
        self.crowd = CrowdScores()
        self.notices: list[str] = []  # whoever shows one takes it out
        self.ratings: dict[bytes, str] = {}  # by entrant's key, what their latest game did
        self.ended = asyncio.Event()

    @property
    def web_url(self) -> str | None:
        return self.board.web_url

    @property
    def ongoing(self) -> bool:
        """Whether it is not over, and its organiser can be reached."""
        return self.connected and self.board.phase != "over"

    @property
    @abstractmethod
    def now(self) -> float:
        """The tournament's clock."""

    def seconds_left(self, deadline: float | None) -> float | None:
        """Until one of the board's deadlines. It stands still in a pause."""
        return None if deadline is None else max(deadline - self.now, 0)

    @abstractmethod
    async def table_source(self, table: BoardTable) -> Source:
        """A table as a spectator sees it. The feed closes it. Raises a `TableError`."""

    @abstractmethod
    def share_crowd(self, sender: str, scores: CrowdScores) -> None:
        """Add this machine's guessers to `crowd`, in place of what `sender` last gave."""

    def moderate_crowd(self, moderation: Moderation) -> None:
        """On the organiser's laptop, a guesser who is hidden there is then hidden on any wall."""

    async def leave(self) -> None:
        """Safe to call twice."""
        await self.close()
