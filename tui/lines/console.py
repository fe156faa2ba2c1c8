"""Standard input and output, each on a thread, so that neither can hold up the table.

Threads are the one way to wait on a console, a pipe or a file on every platform. They use the
unbuffered streams, since Python cannot exit while a thread is blocked inside a buffered one.
"""

import asyncio
import errno
import os
import queue
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple, TextIO

from raider_tui.engine.errors import RaiderError

from ..streams import text_decoder
from .output import Seen

LONGEST_LINE = 4096  # characters; the rest of a line is dropped
BACKLOG = 16 << 20  # bytes of output that may wait for a slow reader
_READ_AHEAD = 1024  # lines
_CHUNK = 1 << 16


class Typed(NamedTuple):
    text: str
    seen: Seen | None  # what had been printed when it was read


class Console:
    def __init__(self, stop: Callable[[], object]) -> None:
        """`stop` is called once output can no longer be written."""
        self.seen: Callable[[], Seen | None] = lambda: None
        self.error: RaiderError | None = None
        self.interactive = sys.stdin.isatty() and sys.stdout.isatty()
        self._stop = stop
        self._loop = asyncio.get_running_loop()
        self._typed: asyncio.Queue[Typed | None] = asyncio.Queue()
        self._room = threading.Semaphore(_READ_AHEAD)
        self._unwritten: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._queued = self._written = 0
        self._finished = asyncio.Event()
        self._prompting = False
        threading.Thread(target=self._read_all, daemon=True).start()
        threading.Thread(target=self._write_all, daemon=True).start()

    async def read(self) -> Typed | None:
        """The next line, or None at the end of input."""
        await asyncio.sleep(0)  # a flood of lines must not starve the table
        typed = await self._typed.get()
        if typed is None:
            self._typed.put_nowait(None)
        else:
            self._room.release()
            self._prompting = False
        return typed

    def print(self, line: str) -> None:
        self._write(self._end_prompt() + line + os.linesep)
        self._prompting = False

    def prompt(self, text: str, bell: bool = False) -> None:
        """Whoever reads from a pipe reads whole lines, so there the prompt is one."""
        if not self.interactive:
            return self.print(text)
        self._write(self._end_prompt() + ("\a" if bell else "") + text + " ")
        self._prompting = True

    async def close(self, patience: float | None) -> None:
        """Wait for all that was printed to be written."""
        self._write(self._end_prompt())
        self._unwritten.put(None)
        with suppress(TimeoutError):
            async with asyncio.timeout(patience):
                await self._finished.wait()

    def _end_prompt(self) -> str:
        return os.linesep if self._prompting else ""

    def _write(self, text: str) -> None:
        if self.error:
            return
        if self._queued - self._written > BACKLOG:
            return self._fail("Nothing is reading the output: read every line as it comes.")
        encoding = sys.stdout.encoding
        data = text.encode(encoding, "backslashreplace")
        if self._queued:
            data = data.removeprefix("".encode(encoding))  # a byte order mark comes only once
        self._queued += len(data)
        self._unwritten.put(data)

    def _fail(self, message: str) -> None:
        self.error = RaiderError(message)
        self._stop()

    def _tell(self, callback: Callable[..., object], *values: object) -> None:
        with suppress(RuntimeError):  # the loop has closed
            self._loop.call_soon_threadsafe(callback, *values)

    def _write_all(self) -> None:
        stream = _raw(sys.stdout)
        try:
            while (data := self._unwritten.get()) is not None:
                while data:
                    count = stream.write(data)
                    if count is None:  # inherited in non-blocking mode
                        time.sleep(0.02)
                    self._written += count or 0
                    data = data[count or 0 :]
        except OSError as error:
            # The reader or the terminal has gone. Windows says EINVAL of a broken pipe.
            if isinstance(error, ConnectionError) or error.errno in (errno.EINVAL, errno.EIO):
                self._tell(self._stop)
            else:
                why = f"The output cannot be written ({error.strerror}): send it somewhere else."
                self._tell(self._fail, why)
        self._tell(self._finished.set)

    def _read_all(self) -> None:
        rest = ""
        for text in _decoded(_chunks(_raw(sys.stdin))):
            seen = self.seen()
            *lines, rest = (rest + text).split("\n")
            rest = rest[:LONGEST_LINE]
            for line in lines:
                self._room.acquire()
                self._tell(self._typed.put_nowait, Typed(line[:LONGEST_LINE].strip(), seen))
            if rest:
                last = Typed(rest.strip(), seen)
        if rest:
            self._tell(self._typed.put_nowait, last)
        self._tell(self._typed.put_nowait, None)


def _raw(stream: TextIO) -> Any:
    return getattr(stream.buffer, "raw", stream.buffer)


def _chunks(stream: Any) -> Iterator[bytes]:
    with suppress(OSError, ValueError):  # closed, or its terminal has gone
        while (chunk := stream.read(_CHUNK)) != b"":
            if chunk is None:  # inherited in non-blocking mode
                time.sleep(0.02)
            else:
                yield chunk


def _decoded(chunks: Iterator[bytes]) -> Iterator[str]:
    decoder = None
    for chunk in chunks:
        decoder = decoder or text_decoder(chunk, sys.stdin.encoding)
        yield decoder.decode(chunk)
