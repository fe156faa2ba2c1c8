"""Limits how many connections the web server holds, and for how long."""

import asyncio
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import cast

from raider_tui.net.lan.accept import Acceptor

from . import limits


def _refusal(status: bytes, sentence: bytes) -> bytes:
    return (
        b"HTTP/1.1 %b\r\nContent-Type: text/plain\r\nRetry-After: 30\r\nConnection: close\r\n"
        b"Content-Length: %d\r\n\r\n%b\n" % (status, len(sentence) + 1, sentence)
    )


_FULL = _refusal(
    b"503 Service Unavailable",
    b"Too many phones are watching: follow the big screen, and try again in a minute.",
)
_TOO_LONG = _refusal(
    b"431 Request Header Fields Too Large",
    b"This browser sends too many cookies: clear them for this address, or use a private tab.",
)


class Connections(Acceptor):
    """The web server's listener. `serve` makes the protocol of each connection that is admitted.

    No address has a limit of its own, since a venue's router may put every phone behind one.
    When the room is full, the address that holds most gives way to one that holds fewer.
    """

    def __init__(self, room: int) -> None:
        super().__init__()
        self.serve: Callable[[], asyncio.Protocol] = asyncio.Protocol
        self._room = room
        self._addresses: dict[asyncio.Transport, str] = {}
        self._held: dict[str, dict[asyncio.Transport, None]] = {}  # oldest first
        self._deadlines: dict[asyncio.Transport, float] = {}  # when each must end

    async def answer(self, caller: socket.socket, ip: str) -> None:
        await asyncio.get_running_loop().connect_accepted_socket(lambda: _Counted(self), caller)

    def admit(self, caller: asyncio.Transport) -> bool:
        address = (caller.get_extra_info("peername") or ("",))[0]
        if len(self._addresses) >= self._room:
            most = max(self._held.values(), key=len)
            if len(most) <= len(self._held.get(address, ())) + 1:
                return False
            self._drop(next(iter(most)))
        self._addresses[caller] = address
        self._held.setdefault(address, {})[caller] = None
        self._deadlines[caller] = time.monotonic() + limits.VISIT
        return True

    def keep_open(self, caller: asyncio.Transport) -> None:
        """Lifts the time limit of a connection that reads a stream."""
        self._deadlines.pop(caller, None)
        link = caller.get_extra_info("socket")
        with suppress(OSError):
            link.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, limits.SEND_BUFFER)
            if sys.platform == "linux":  # else a phone that walks out is kept for 15 minutes
                patience = int(3000 * limits.SLOW)
                link.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, patience)

    def keep_for(self, caller: asyncio.Transport, seconds: float) -> None:
        if caller in self._deadlines:
            self._deadlines[caller] = time.monotonic() + seconds

    def forget(self, caller: asyncio.Transport) -> None:
        self._deadlines.pop(caller, None)
        if (address := self._addresses.pop(caller, None)) is not None:
            del self._held[address][caller]
            if not self._held[address]:
                del self._held[address]

    def tick(self) -> None:
        now = time.monotonic()
        for caller in [caller for caller, end in self._deadlines.items() if end < now]:
            self._drop(caller)

    async def hang_up(self) -> None:
        """A stream that has been ended gets a moment to send its last bytes."""
        self._room = sys.maxsize
        for caller in [caller for caller in self._addresses if not caller.is_closing()]:
            self._drop(caller)
        with suppress(TimeoutError):
            async with asyncio.timeout(limits.FAREWELL):
                while self._addresses:
                    await asyncio.sleep(0.01)
        for caller in list(self._addresses):
            self._drop(caller)

    def _drop(self, caller: asyncio.Transport) -> None:
        self.forget(caller)
        caller.abort()


class _Counted(asyncio.Protocol):
    """Wraps aiohttp's protocol, which counts nothing before a whole request."""

    def __init__(self, connections: Connections) -> None:
        self._connections = connections
        self._served = asyncio.Protocol()
        self._head = 0  # bytes since the last request's headers ended

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        if self._connections.admit(self._transport):
            self._served = self._connections.serve()
            self._served.connection_made(transport)
        else:
            self._transport.write(_FULL)
            self._transport.close()

    def connection_lost(self, exc: Exception | None) -> None:
        self._connections.forget(self._transport)
        self._served.connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        end = data.find(b"\r\n\r\n")
        self._head += len(data) if end < 0 else end
        if self._head > limits.HEAD:
            self._transport.write(_TOO_LONG)
            return self._transport.close()
        if end >= 0:
            self._head = 0
        self._served.data_received(data)

    def pause_writing(self) -> None:
        self._served.pause_writing()

    def resume_writing(self) -> None:
        self._served.resume_writing()
