"""The listening socket and its accept loop.

asyncio's own server closes its socket for good on Windows when one caller aborts (cpython 93821).
"""

import asyncio
import socket
import sys
from collections.abc import Callable

from . import limits


class Listener:
    def __init__(self, host: str, port: int, protocol: Callable[[], asyncio.Protocol]) -> None:
        """Raises `OSError` or `OverflowError` if the port cannot be had."""
        self._socket = socket.socket()
        try:
            if sys.platform != "win32":  # where it would let two programs share the port
                self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            self._socket.bind((host, port))
            self._socket.listen(limits.BACKLOG)
        except BaseException:
            self._socket.close()
            raise
        self._socket.setblocking(False)
        self.port: int = self._socket.getsockname()[1]
        self._protocol = protocol
        self._loop = asyncio.get_running_loop()
        self._accepting: asyncio.Task[None] | None = None

    def start(self) -> None:
        self._accepting = asyncio.create_task(self._accept())

    async def close(self) -> None:
        """Safe to call twice."""
        accepting, self._accepting = self._accepting, None
        if accepting:
            if isinstance(self._loop, asyncio.SelectorEventLoop):
                # asyncio prints an error if a caller arrives just as its accept is cancelled.
                self._loop.remove_reader(self._socket)
            accepting.cancel()
            await asyncio.wait([accepting])
        self._socket.close()

    async def _accept(self) -> None:
        while True:
            try:
                caller, _ = await self._loop.sock_accept(self._socket)
            except OSError:  # the caller gave up, or there is no file handle to spare
                await asyncio.sleep(limits.ACCEPT_RETRY)
                continue
            try:
                caller.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                await self._loop.connect_accepted_socket(self._protocol, caller)
            except OSError:
                caller.close()
