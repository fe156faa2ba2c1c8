"""Answering calls. Every member listens, so that any of them can become the host."""

import asyncio
import errno
import os
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from .. import limits
from ..codec import unpack
from ..errors import BadData, TableError
from ..keys import Identity, signed_by
from ..protocol.rate_limit import RateLimit
from .addresses import own_addresses
from .code import CodeCheck
from .files import make_room
from .handshake import (
    Answer,
    Challenge,
    Credentials,
    Denied,
    Greeting,
    Hello,
    Version,
    Welcome,
    binding,
)
from .link import Link, frame
from .listing import Listing
from .tls import answering_context
from .windows import hung_up

_SPARE_FILES = 256  # so that a crowd never keeps the log from being written
_EVERYONE = 8  # the room as a whole gets this many times one address's tries at a code


class Room(Protocol):
    """What a caller is attached to. There are two for a moment while lobbies merge."""

    credentials: Credentials

    def has_room_for(self, key: bytes) -> bool: ...
    def attach(self, link: Link, key: bytes, dialled: bool) -> None: ...


class Listener:
    def __init__(self, identity: Identity, interface: str | None, port: int | None) -> None:
        self.rooms: dict[str, Room] = {}
        self.listing: Callable[[], Listing | None] = lambda: None
        self._key, self._interface = identity.key, interface
        self._context = answering_context(identity)
        make_room(limits.CONNECTIONS + limits.HANDSHAKES, _SPARE_FILES)
        self._socket = _listen(interface or "0.0.0.0", port)
        self.port: int = self._socket.getsockname()[1]
        self._callers: dict[asyncio.Task[None], str] = {}  # in the handshake, oldest first
        self._tries: dict[str, RateLimit] = {}
        self._loop = asyncio.get_running_loop()
        self._all_tries = self._budget(_EVERYONE)
        self._accepting = asyncio.create_task(self._accept())

    def addresses(self) -> tuple[str, ...]:
        return tuple(f"{ip}:{self.port}" for ip in own_addresses(self._interface))

    async def close(self) -> None:
        if isinstance(self._loop, asyncio.SelectorEventLoop):
            # asyncio prints an error if a call comes in just as its accept is cancelled.
            self._loop.remove_reader(self._socket)
        tasks = [self._accepting, *self._callers]
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        self._socket.close()

    async def _accept(self) -> None:
        while True:
            try:
                caller, (ip, _) = await self._loop.sock_accept(self._socket)
            except OSError as error:  # the caller gave up, or there is no file handle to spare
                await asyncio.sleep(0 if hung_up(error) else 0.05)
                continue
            # The oldest gives way, so silent callers cannot keep anyone out.
            same = [task for task, other in self._callers.items() if other == ip]
            crowded = len(same) >= limits.HANDSHAKES_PER_ADDRESS
            if crowded or len(self._callers) >= limits.HANDSHAKES:
                oldest = same[0] if crowded else next(iter(self._callers))
                oldest.cancel()
                del self._callers[oldest]
            task = asyncio.create_task(self._answer(caller, ip))
            task.add_done_callback(lambda done: self._callers.pop(done, None))
            self._callers[task] = ip
            await asyncio.sleep(0)  # a flood of callers must not starve the table

    async def _answer(self, caller: socket.socket, ip: str) -> None:
        link, admitted = Link(), False
        try:
            with suppress(OSError, TimeoutError):
                caller.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                async with asyncio.timeout(limits.HANDSHAKE):
                    await self._loop.connect_accepted_socket(
                        lambda: link, caller, ssl=self._context, ssl_shutdown_timeout=1
                    )
                    try:
                        denied = await self._admit(link, ip)
                    except BadData:
                        denied = Denied("nonsense")
                admitted = denied is None
                if denied:
                    link.send(frame(denied))
        finally:
            if not admitted:
                link.close()

    async def _admit(self, link: Link, ip: str) -> Denied | None:
        nonce = os.urandom(32)
        link.send(frame(Greeting(limits.VERSION, nonce, self.listing())))
        first = await link.read()
        if unpack(first, Version).version != limits.VERSION:
            return Denied("version")
        hello = unpack(first, Hello)
        bound = binding(hello.table, self._key, hello.key, nonce)
        if not signed_by(hello.key, hello.signature, bound):
            return Denied("nonsense")
        room, welcome = self.rooms.get(hello.table), Welcome()
        if not room:
            return Denied("gone")
        code, member = room.credentials.code, room.credentials.knows(hello.key)
        if code is not None and not (member and hello.acquainted):
            checked = await self._check_code(link, ip, code, bound)
            if isinstance(checked, Denied):
                return checked
            welcome = checked
        if self.rooms.get(hello.table) is not room:
            return Denied("gone")
        if not room.has_room_for(hello.key):
            return Denied("busy")
        link.send(frame(welcome))
        room.attach(link, hello.key, dialled=False)
        return None

    async def _check_code(self, link: Link, ip: str, code: str, bound: bytes) -> Welcome | Denied:
        if ip not in self._tries:
            self._tries = dict([*self._tries.items()][-limits.CONNECTIONS :])
            self._tries[ip] = self._budget(1)
        tries, now = self._tries[ip], self._loop.time()
        if not (tries.spend(now) and self._all_tries.spend(now)):
            return Denied("tries")
        check = CodeCheck(code, bound, calling=False)
        link.send(frame(Challenge(check.message)))
        answer = await link.expect(Answer)
        check.finish(answer.message)
        if not check.accepts(answer.proof):
            return Denied("code")
        tries.refund()
        self._all_tries.refund()
        return Welcome(check.proof())

    def _budget(self, times: int) -> RateLimit:
        return RateLimit(
            times / limits.CODE_TRY_EVERY, times * limits.CODE_TRIES, self._loop.time()
        )


def _listen(ip: str, port: int | None) -> socket.socket:
    """With no port asked for: the usual one, or any that is free."""
    listener = socket.socket()
    if sys.platform != "win32":  # where it would let two programs share the port
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((ip, limits.DEFAULT_PORT if port is None else port))
        listener.listen(128)
    except (OSError, OverflowError) as error:
        listener.close()
        if port is None:
            return _listen(ip, 0)
        used = isinstance(error, OSError) and error.errno == errno.EADDRINUSE
        why = "is in use" if used else "cannot be opened"
        raise TableError(
            f"Port {port} {why}: choose another with --port, or leave it out."
        ) from None
    listener.setblocking(False)
    return listener
