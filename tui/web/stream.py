"""One stream of server-sent events, encoded once and written to everyone who reads it."""

import asyncio
import math
import socket
import struct
import sys
import time
from collections.abc import Callable, Mapping
from contextlib import suppress

import msgspec

from . import limits

Seal = Callable[[bytes], bytes]

_TCP_INFO = struct.Struct("56xI")  # as far as tcpi_last_ack_recv, in milliseconds


def event(line: Mapping[str, object], name: str = "") -> bytes:
    """JSON escapes line breaks, so no text can start an event of its own."""
    heading = f"event: {name}\n".encode() if name else b""
    return heading + b"data: " + msgspec.json.encode(line) + b"\n\n"


def _chunk(data: bytes) -> bytes:
    return b"%x\r\n%b\r\n" % (len(data), data)


def _unacknowledged_for(reader: asyncio.Transport) -> float:
    """Seconds since the reader's machine last answered. Only Linux tells, so elsewhere it is 0."""
    if sys.platform == "linux":
        with suppress(OSError, struct.error):
            link = reader.get_extra_info("socket")
            info = link.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, _TCP_INFO.size)
            return float(_TCP_INFO.unpack(info)[0]) / 1000
    return 0.0


class EventStream:
    """Writes go straight to the sockets: waking a task for each reader would double the wait."""

    def __init__(
        self, news: Callable[[], bytes], present: Callable[[], bytes], queue: int = 0
    ) -> None:
        self._queue = queue  # bytes that may wait for a reader before it starts to miss events
        self._news = news  # the events since it was last called
        self._present = present  # all that a newcomer needs, as of the latest news
        self._chunked: dict[asyncio.Transport, bool] = {}
        self._seals: dict[asyncio.Transport, Seal] = {}
        self._behind: dict[asyncio.Transport, float] = {}  # since when
        self._due: asyncio.Handle | None = None
        self._rested = 0.0

    def __len__(self) -> int:
        return len(self._chunked)

    def last_taken(self, now: float) -> float | None:
        """When any reader last took what it was sent, or None if there is no reader."""
        times = (
            -math.inf if reader in self._behind else now - _unacknowledged_for(reader)
            for reader in self._chunked
        )
        return max(times, default=None)

    def add(self, reader: asyncio.Transport, chunked: bool, seal: Seal | None = None) -> None:
        self.send(self._news())
        self._chunked[reader] = chunked
        if seal:
            self._seals[reader] = seal
        self._write(reader, self._present())

    def remove(self, reader: asyncio.Transport) -> None:
        self._chunked.pop(reader, None)
        self._seals.pop(reader, None)
        self._behind.pop(reader, None)

    def wake(self, delay: float = 0) -> None:
        """There may be news. A burst of it goes out in one write."""
        if self._due is None and self._chunked:
            loop, rest = asyncio.get_running_loop(), max(self._rested - time.monotonic(), delay)
            # A timer would let the big screen repaint first.
            self._due = (
                loop.call_later(rest, self._flush) if rest > 0 else loop.call_soon(self._flush)
            )

    def send(self, data: bytes) -> None:
        """A reader with a full queue misses this, and is given the present when it drains."""
        if not data:
            return
        chunk, queue = _chunk(data), min(self._queue, limits.QUEUES // max(len(self), 1))
        for reader, chunked in self._chunked.items():
            if reader in self._behind or reader.is_closing():
                continue
            if reader.get_write_buffer_size() > queue + limits.IN_FLIGHT:
                self._behind[reader] = time.monotonic()
            elif reader in self._seals:
                self._write(reader, data)
            else:
                reader.write(chunk if chunked else data)

    def beat(self) -> None:
        """A sign of life."""
        self.send(b":\n\n")

    def tick(self) -> None:
        """Catch up the slow readers that have drained, and drop those that have stopped."""
        for reader, since in list(self._behind.items()):
            if reader.is_closing():
                continue
            if not reader.get_write_buffer_size():
                self.send(self._news())
                del self._behind[reader]
                self._write(reader, self._present())
            elif time.monotonic() - since > limits.SLOW:
                reader.abort()

    def keep_newest(self, count: int, farewell: bytes = b"") -> None:
        """Ends the stream for all its other readers."""
        for reader in list(self._chunked)[: max(len(self) - count, 0)]:
            if not reader.is_closing():
                self._write(reader, farewell)
                if self._chunked[reader]:
                    reader.write(_chunk(b""))  # a proper end, so that a script sees no error
                reader.close()
            self.remove(reader)

    def close(self, farewell: bytes = b"") -> None:
        if self._due:
            self._due.cancel()
        if self._chunked:
            self._flush()
        self._due = None
        self.keep_newest(0, farewell)

    def _flush(self) -> None:
        self._due, began = None, time.monotonic()
        self.send(self._news())
        # Rest for half as long again, so that a fast game cannot starve the big screen.
        ended = time.monotonic()
        self._rested = ended + (ended - began) / 2

    def _write(self, reader: asyncio.Transport, data: bytes) -> None:
        if data:  # an empty chunk would end the stream
            data = self._seals[reader](data) if reader in self._seals else data
            reader.write(_chunk(data) if self._chunked[reader] else data)
