"""One connection: frames of a four-byte length and that many bytes of msgpack."""

import asyncio
from collections.abc import Callable
from typing import Any, cast

from .. import limits
from ..codec import pack, unpack
from ..errors import BadData

_PREFIX = 4


def frame(message: object) -> bytes:
    body = pack(message)
    return len(body).to_bytes(_PREFIX) + body


class Link(asyncio.Protocol):
    """Frames are awaited with `read` in the handshake, and handed to `listen`'s callback after."""

    def __init__(self) -> None:
        self.limit = limits.SMALL_FRAME
        self.closed = False
        self._transport: asyncio.Transport | None = None
        self._buffer = bytearray()
        self._arrived = asyncio.Event()
        self._on_frame: Callable[[bytes], None] | None = None
        self._on_end: Callable[[BadData | None], None] | None = None

    @property
    def address(self) -> str:
        ip, port = self.info("peername") or ("", 0)
        return f"{ip}:{port}"

    def info(self, name: str) -> Any:
        return self._transport.get_extra_info(name) if self._transport else None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def data_received(self, data: bytes) -> None:
        if self.closed:
            return
        self._buffer += data
        if self._on_frame:
            self._deliver()
        elif len(self._buffer) > 2 * limits.SMALL_FRAME:
            self.abort()
        self._arrived.set()

    def connection_lost(self, exc: Exception | None) -> None:
        self.closed = True
        self._arrived.set()
        self._end(None)

    async def read(self) -> bytes:
        while (body := self._next()) is None:
            if self.closed:
                raise ConnectionResetError
            self._arrived.clear()
            await self._arrived.wait()
        return body

    async def expect(self, kind: object) -> Any:
        return unpack(await self.read(), kind)

    def listen(
        self, on_frame: Callable[[bytes], None], on_end: Callable[[BadData | None], None]
    ) -> None:
        self._on_frame, self._on_end = on_frame, on_end
        self._deliver()
        if self.closed:
            self._end(None)

    def send(self, data: bytes) -> None:
        if self.closed or not self._transport or self._transport.is_closing():
            return
        if self._transport.get_write_buffer_size() > limits.SEND_QUEUE:
            self.abort()  # it is not reading, so a reason would never reach it
        else:
            self._transport.write(data)

    def close(self) -> None:
        """After what has been sent."""
        self._on_frame = self._on_end = None
        if self._transport and not self.closed:
            self._transport.close()
        self.closed = True

    def abort(self) -> None:
        self.closed = True
        if self._transport:
            self._transport.abort()

    def _next(self) -> bytes | None:
        if len(self._buffer) < _PREFIX:
            return None
        length = int.from_bytes(self._buffer[:_PREFIX])
        if length > self.limit:
            raise BadData(f"a frame of more than {self.limit} bytes")
        if len(self._buffer) < _PREFIX + length:
            return None
        body = bytes(self._buffer[_PREFIX : _PREFIX + length])
        del self._buffer[: _PREFIX + length]
        return body

    def _deliver(self) -> None:
        try:
            while self._on_frame and (body := self._next()) is not None:
                self._on_frame(body)
        except BadData as error:
            self._buffer.clear()
            self._end(error)

    def _end(self, error: BadData | None) -> None:
        on_end, self._on_frame, self._on_end = self._on_end, None, None
        if on_end:
            on_end(error)
