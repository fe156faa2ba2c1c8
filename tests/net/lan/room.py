"""Real sessions on loopback, with callers and tables that say whatever a test tells them to."""

import asyncio
import os
from contextlib import AsyncExitStack, suppress

from msgspec import structs

from raider_tui.engine.games import make_rules
from raider_tui.net import limits
from raider_tui.net.codec import unpack
from raider_tui.net.keys import KEY_SIZE, Identity
from raider_tui.net.lan.dialer import enter, reach
from raider_tui.net.lan.handshake import Credentials, Greeting, claim
from raider_tui.net.lan.link import frame
from raider_tui.net.lan.listing import Listing
from raider_tui.net.lan.tls import answering_context, calling_context
from raider_tui.net.protocol.messages import Message
from raider_tui.net.session import connect
from raider_tui.net.storage.paths import data_folder
from raider_tui.net.table import acts

LOOPBACK = "127.0.0.1"
PATIENCE = 60
RULES = make_rules("raider", changes={"pause": 0, "clock": 0, "dice": 2, "grace": 600})
LISTING = Listing("0" * 20, "Fake", RULES, "lobby", "Eve", ("Eve",), 1, 7, hosting=True)


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not (found := condition()):
            await asyncio.sleep(0.005)
    return found


def framed(body):
    return len(body).to_bytes(4) + body


def new_identity(name=""):
    return Identity(name, os.urandom(KEY_SIZE))


def certificate_for(identity):
    """That of a machine other than the one on which the test's sessions run."""
    return answering_context(data_folder() / "elsewhere" / identity.key.hex())


def greeting_from(identity, nonce, listing):
    signature = identity.sign(claim(certificate_for(identity)[1]))
    return Greeting(limits.VERSION, identity.key, signature, nonce, listing)


def place_of(address):
    host, _, port = address.partition(":")
    return host, int(port)


def assert_one_sentence(error, *parts):
    """The cause, a colon, and the way out."""
    text = str(error)
    assert text.isprintable() and ": " in text and text.endswith(".") and ". " not in text, text
    assert all(part in text for part in parts), text


async def assert_plays_on(*sessions):
    """What the last one says is confirmed on every machine."""
    word = os.urandom(4).hex()
    sessions[-1].ask(acts.Say(word))
    await until(lambda: all(acts.Say(word) in [c.act for c in s.recent] for s in sessions))


class Wire:
    """One end of a TLS connection."""

    def __init__(self, reader, writer):
        self.reader, self.writer = reader, writer

    def send(self, *messages):
        self.writer.write(b"".join(m if isinstance(m, bytes) else frame(m) for m in messages))

    async def read(self):
        return await self.reader.readexactly(int.from_bytes(await self.reader.readexactly(4)))

    async def expect(self, kind):
        return unpack(await self.read(), kind)

    async def rest(self):
        """The frames that come before the other end hangs up."""
        frames = []
        async with asyncio.timeout(PATIENCE):
            with suppress(asyncio.IncompleteReadError, OSError):
                while True:
                    frames.append(await self.read())
        return frames


class Stranger:
    """A caller that has been let in, and is no member."""

    def __init__(self, link):
        self.link, self.heard = link, []
        link.limit = limits.FRAME
        link.listen(lambda body: self.heard.append(unpack(body, Message)), lambda _: None)

    def send(self, *messages):
        self.link.send(b"".join(m if isinstance(m, bytes) else frame(m) for m in messages))

    async def dropped(self):
        """The last thing that it was told."""
        await until(lambda: self.link.closed)
        return self.heard[-1]


class Room(AsyncExitStack):
    def __init__(self):
        super().__init__()
        self._sessions = []

    async def __aexit__(self, *fault):
        for session in self._sessions:
            session.runner.stop()
        await asyncio.gather(*(session.leave() for session in self._sessions))
        return await super().__aexit__(*fault)

    async def host(self, name="Ann", rules=RULES, **options):
        options = {"port": 0, "interface": LOOPBACK, **options}
        return self._keep(await connect.host(name, rules, **options))

    async def join(self, name, target=None, **options):
        return self._keep(await connect.join(name, _at(target), interface=LOOPBACK, **options))

    async def watch(self, target, **options):
        return self._keep(await connect.watch(_at(target), interface=LOOPBACK, **options))

    async def pair(self, **options):
        ann = await self.host(**options)
        return ann, await self.join("Bo", ann, code=ann.code)

    async def wire(self, target, source=LOOPBACK):
        """A connection on which nothing has been said."""
        streams = await asyncio.open_connection(
            *place_of(_at(target)), ssl=calling_context(), local_addr=(source, 0)
        )
        self.callback(streams[1].transport.abort)
        return Wire(*streams)

    async def stranger(self, session, code=None, knows=False):
        reached = await reach(session.addresses, PATIENCE, lambda _: True)
        table = session.view.table.id
        await enter(reached, Credentials(new_identity(), table, code, lambda _: knows))
        self.callback(reached.link.abort)
        return Stranger(reached.link)

    async def server(self, answer, identity=None):
        """The address of something that is no table. With an identity it speaks TLS."""
        tasks = set()

        async def answered(wire):
            try:
                with suppress(asyncio.IncompleteReadError, OSError):
                    await answer(wire)
                    await wire.rest()
            finally:
                wire.writer.transport.abort()

        def called(reader, writer):
            tasks.add(asyncio.create_task(answered(Wire(reader, writer))))

        context = certificate_for(identity)[0] if identity else None
        server = await asyncio.start_server(called, LOOPBACK, 0, ssl=context)
        self.callback(lambda: [server.close(), *(task.cancel() for task in tasks)])
        return f"{LOOPBACK}:{server.sockets[0].getsockname()[1]}"

    async def fake_table(self, answer, identity=None, **listing):
        """It greets as a table does. `answer` is given the wire and the nonce that it sent."""

        identity = identity or new_identity("Eve")

        async def greet(wire):
            nonce = os.urandom(KEY_SIZE)
            wire.send(greeting_from(identity, nonce, structs.replace(LISTING, **listing)))
            await answer(wire, nonce)

        return await self.server(greet, identity)

    def _keep(self, session):
        self._sessions.append(session)
        return session


def _at(target):
    return target.addresses[0] if hasattr(target, "runner") else target
