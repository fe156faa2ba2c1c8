"""Keeps the ratings current for a screen or a server, off its event loop."""

import asyncio
import threading
from collections.abc import Callable, Iterable
from time import monotonic
from typing import TYPE_CHECKING, TypeVar
from weakref import WeakKeyDictionary

from ..errors import StorageError
from ..view import View

if TYPE_CHECKING:
    from .ratings import Ratings

_REST, _LONGEST_REST = 9, 10.0  # times as long as a refresh took, and in seconds
_T = TypeVar("_T")


async def ask_season(question: "Callable[[Ratings], _T]", views: Iterable[View] = ()) -> _T:
    """Answers in a thread, from all that was stored by now. Raises a `RaiderError`.

    A log may not yet say that a game's end is confirmed, so give the `views` that show one.
    """
    reader = _readers.setdefault(asyncio.get_running_loop(), _SeasonReader())
    return await reader.ask(question, views)


class _SeasonReader:
    """It reads nothing until it is asked, and rests between readings so as not to slow play."""

    def __init__(self) -> None:
        self._ratings: Ratings | None = None
        self._turn = asyncio.Lock()  # so that a crowd's questions do not take every thread
        self._busy = threading.Lock()  # a thread outlives a question that is cancelled
        self._shown: dict[str, int] = {}  # by table, the last entry of a game that has ended
        self._asked = self._answered = 0  # questions, and how many the last refresh came after
        self._rested = 0.0

    async def ask(self, question: "Callable[[Ratings], _T]", views: Iterable[View]) -> _T:
        self._shown |= {v.table.id: v.seq for v in views if v.table.game and v.table.game.over}
        self._asked = number = self._asked + 1
        abandoned = threading.Event()
        async with self._turn:
            shown = None
            if number > self._answered:
                await asyncio.sleep(self._rested - monotonic())
                shown, covered = dict(self._shown), self._asked
            try:
                answer = await asyncio.to_thread(self._answer, question, shown, abandoned)
            finally:
                abandoned.set()
            if shown is not None:
                self._answered = covered
                self._shown = {t: seq for t, seq in self._shown.items() if shown.get(t) != seq}
            return answer

    def _answer(
        self,
        question: "Callable[[Ratings], _T]",
        shown: dict[str, int] | None,
        abandoned: threading.Event,
    ) -> _T:
        from .ratings import Ratings  # slow to import

        def stop_if_abandoned(*_: int) -> None:
            if abandoned.is_set():  # or the thread would keep the program from exiting
                raise StorageError("The season is no longer wanted.")

        with self._busy:
            self._ratings = self._ratings or Ratings(stop_if_abandoned)
            if shown is not None:
                began = monotonic()
                self._ratings.refresh(shown)
                self._rested = monotonic() + min(_REST * (monotonic() - began), _LONGEST_REST)
            return question(self._ratings)


# The big screen, the phones and the player's own screen share one reading.
_readers: WeakKeyDictionary[asyncio.AbstractEventLoop, _SeasonReader] = WeakKeyDictionary()
