"""A listening socket and its accept loop, for tables and for the web.

asyncio's own server closes its socket for good on Windows when one caller aborts (cpython 93821).
"""

import asyncio
import socket
from abc import ABC, abstractmethod

from ..tasks import Owner, reported

_BACKLOG = 256
_RETRY = 0.01  # seconds


class Acceptor(Owner, ABC):
    def listen(self, ip: str, ports: list[int]) -> None:
        """Takes the first port that it can. Raises `OSError` or `OverflowError` for the last."""
        try:
            listening = socket.create_server((ip, ports[0]), backlog=_BACKLOG)
        except (OSError, OverflowError):
            if not ports[1:]:
                raise
            return self.listen(ip, ports[1:])
        self._socket = self.at_end.enter_context(listening)
        self._socket.setblocking(False)
        self.port: int = self._socket.getsockname()[1]

    @abstractmethod
    async def answer(self, caller: socket.socket, ip: str) -> None:
        """Runs in a task of its own for each caller. An `OSError` hangs up."""

    def close_soon(self) -> asyncio.Task[None]:
        loop = asyncio.get_running_loop()
        if self._tasks and not self.closing and isinstance(loop, asyncio.SelectorEventLoop):
            # asyncio prints an error if a call comes in just as its accept is cancelled.
            loop.remove_reader(self._socket)
        return super().close_soon()

    def accept(self) -> None:
        self.keep_running(self._accept_one)

    async def _accept_one(self) -> None:
        """The task that accepts a caller answers it, so no cancellation falls between the two."""
        while True:
            try:
                caller, (ip, _) = await asyncio.get_running_loop().sock_accept(self._socket)
                break
            except OSError:  # the caller gave up, or there is no file handle to spare
                await asyncio.sleep(_RETRY)
        self.accept()
        with reported():
            try:
                caller.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                await self.answer(caller, ip)
            except OSError:
                caller.close()
