"""Answering calls. Every member listens, so that any of them can become the host."""

import asyncio
import errno
import os
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from .. import limits
from ..codec import unpack
from ..errors import BadData, TableError
from ..keys import Identity, signed_by
from ..protocol.rate_limit import RateLimit
from ..storage.paths import data_folder
from .accept import Acceptor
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
    claim,
)
from .link import Link, frame
from .listing import Listing
from .tls import answering_context

_SPARE_FILES = 256  # so that a crowd never keeps the log from being written
_EVERYONE = 8  # the room as a whole gets this many times one address's tries at a code


class Room(Protocol):
    """What a caller is attached to. There are two for a moment while lobbies merge."""

    credentials: Credentials

    def has_room_for(self, key: bytes) -> bool: ...
    def attach(self, link: Link, key: bytes, dialled: bool) -> None: ...


class Listener(Acceptor):
    def __init__(self, identity: Identity, interface: str | None, port: int | None) -> None:
        super().__init__()
        self.rooms: dict[str, Room] = {}
        self.listing: Callable[[], Listing | None] = lambda: None
        self._key, self._interface, self._port = identity.key, interface, port
        self._context, certificate = answering_context(data_folder() / "keys" / "tls.pem")
        self._signature = identity.sign(claim(certificate))
        self._callers: dict[asyncio.Task[None], str] = {}  # in the handshake, oldest first
        self._tries: dict[str, RateLimit] = {}
        self._loop = asyncio.get_running_loop()
        self._all_tries = self._budget(_EVERYONE)

    def addresses(self) -> tuple[str, ...]:
        return tuple(f"{ip}:{self.port}" for ip in own_addresses(self._interface))

    async def _open(self) -> None:
        """With no port asked for, it takes the usual one, or any that is free."""
        make_room(limits.CONNECTIONS + limits.HANDSHAKES, _SPARE_FILES)
        ports = [limits.DEFAULT_PORT, 0] if self._port is None else [self._port]
        try:
            self.listen(self._interface or "0.0.0.0", ports)
        except (OSError, OverflowError) as error:
            used = isinstance(error, OSError) and error.errno == errno.EADDRINUSE
            why = "is in use" if used else "cannot be opened"
            raise TableError(
                f"Port {ports[0]} {why}: choose another with --port, or leave it out."
            ) from None
        self.accept()

    async def answer(self, caller: socket.socket, ip: str) -> None:
        # The oldest gives way, so silent callers cannot keep anyone out.
        same = [task for task, other in self._callers.items() if other == ip]
        crowded = len(same) >= limits.HANDSHAKES_PER_ADDRESS
        if crowded or len(self._callers) >= limits.HANDSHAKES:
            oldest = same[0] if crowded else next(iter(self._callers))
            oldest.cancel()
            del self._callers[oldest]
        link, admitted, task = Link(), False, asyncio.current_task()
        assert task
        self._callers[task] = ip
        try:
            with suppress(OSError):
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
            self._callers.pop(task, None)
            if not admitted:
                link.close()

    async def _admit(self, link: Link, ip: str) -> Denied | None:
        nonce = os.urandom(32)
        greeting = Greeting(limits.VERSION, self._key, self._signature, nonce, self.listing())
        link.send(frame(greeting))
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
