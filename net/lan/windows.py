"""Mends for asyncio's event loop on Windows."""

import logging
import sys
from asyncio import proactor_events
from typing import Any

_HUNG_UP = (59, 64, 995, 1236)  # network error, name deleted, operation or connection aborted
_READ_AGAIN = 0.02  # seconds
_CHECKED_UP_TO = (3, 15)  # the newest Python whose private datagram reader has been read


def mend_asyncio() -> None:
    logging.getLogger("asyncio").addFilter(_worth_printing)
    if sys.version_info[:2] <= _CHECKED_UP_TO:
        _keep_reading_datagrams()


def hung_up(error: BaseException | None) -> bool:
    """Windows says it in more ways than Python knows as a `ConnectionError`."""
    return isinstance(error, ConnectionError) or getattr(error, "winerror", None) in _HUNG_UP


def _worth_printing(record: logging.LogRecord) -> bool:
    """asyncio's own tasks and callbacks fail when a caller hangs up. The game is not harmed."""
    error = record.exc_info[1] if record.exc_info else None
    # This task repeats every error of an accept, which the accept loops have dealt with.
    repeated = isinstance(error, OSError) and "accept_coro" in record.getMessage()
    return not (repeated or hung_up(error))


def _keep_reading_datagrams() -> None:
    """An answer sent to a port that has closed comes back as an error of the next read.

    asyncio then never reads that socket again (cpython 91227 and 127057), so a host would not
    hear the next joiner's question. Later releases go on after some of these errors.
    """
    transport = vars(proactor_events)["_ProactorDatagramTransport"]
    read = transport._loop_reading

    def keep_reading(self: Any, done: object = None) -> None:
        if done is None and (self._read_fut or self.is_closing()):
            return
        read(self, done)
        if not self._read_fut and not self.is_closing():
            self._loop.call_later(_READ_AGAIN, self._loop_reading)

    transport._loop_reading = keep_reading
