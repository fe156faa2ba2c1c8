"""Slow readers, idle callers and a full room, on real loopback sockets."""

import asyncio
import socket
import subprocess
import sys
from contextlib import suppress

import pytest

from raider_tui.net.event.watcher import Watcher
from raider_tui.tui.web import limits
from raider_tui.tui.web.server import WebServer
from raider_tui.tui.web.stream import EventStream

from .venue import LOOPBACK, until

STREAM = b"GET /scenes HTTP/1.1\r\nHost: wall\r\n\r\n"


def watching(server):
    return len(server._site.feed.scenes)


@pytest.fixture
async def call():
    writers = []

    async def call(server, request=STREAM, source=LOOPBACK):
        reader, writer = await asyncio.open_connection(
            LOOPBACK, server.port, local_addr=(source, 0)
        )
        writers.append(writer)
        writer.write(request)
        return reader

    async with asyncio.timeout(20):
        yield call
    for writer in writers:
        writer.close()


async def hung_up(reader):
    with suppress(ConnectionError):
        await reader.read()
    return True


@pytest.fixture
async def pipe():
    """Makes a transport for a stream to write to, and the socket at its far end."""
    made = []

    async def pipe():
        near, far = socket.socketpair()
        near.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, limits.SEND_BUFFER)
        far.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, limits.SEND_BUFFER)
        far.setblocking(False)
        transport, _ = await asyncio.get_running_loop().create_connection(
            asyncio.Protocol, sock=near
        )
        made.extend([transport, far])
        return transport, far

    yield pipe
    for each in made:
        each.close()


def drain(far):
    data = b""
    with suppress(BlockingIOError):
        while more := far.recv(1 << 20):
            data += more
    return data


async def received(far, count):
    data = bytearray()
    await until(lambda: data.extend(drain(far)) or len(data) >= count)
    return data


async def test_a_reader_that_keeps_up_misses_nothing_of_a_burst(pipe):
    stream, (reader, far) = EventStream(lambda: b"", lambda: b"present"), await pipe()
    stream.add(reader, chunked=False)
    stream.send(b" move")
    stream.send(b" beat")
    assert await received(far, 17) == b"present move beat"


async def test_a_slow_reader_skips_to_the_present_and_holds_nobody_up(pipe):
    stream, line = EventStream(lambda: b"", lambda: b"present"), b"x" * 1000
    (slow, slow_end), (quick, quick_end) = await pipe(), await pipe()
    for reader in (slow, quick):
        stream.add(reader, chunked=False)
    heard = bytearray()
    for _ in range(2000):
        stream.send(line)
        await asyncio.sleep(0)  # Windows sends one write in each turn of the loop
        heard += drain(quick_end)
    heard += await received(quick_end, len(b"present" + line * 2000) - len(heard))
    assert heard == b"present" + line * 2000
    assert 0 < slow.get_write_buffer_size() <= len(line) + limits.IN_FLIGHT

    missed = bytearray()
    await until(lambda: missed.extend(drain(slow_end)) or not slow.get_write_buffer_size())
    stream.tick()
    stream.send(b" next")
    await until(lambda: missed.extend(drain(slow_end)) or missed.endswith(line + b"present next"))
    assert len(missed) < len(heard)


async def test_a_reader_that_has_stopped_is_dropped(pipe, monkeypatch):
    stream, (reader, _) = EventStream(lambda: b"", lambda: b""), await pipe()
    stream.add(reader, chunked=False)
    for _ in range(2000):
        stream.send(b"x" * 1000)
    stream.tick()
    assert not reader.is_closing()
    monkeypatch.setattr(limits, "SLOW", -1)
    stream.tick()
    assert reader.is_closing()


async def test_a_caller_that_asks_nothing_is_dropped_but_a_stream_stays(call, monkeypatch):
    monkeypatch.setattr(limits, "TICK", 0.02)
    monkeypatch.setattr(limits, "BEAT", 0.02)
    monkeypatch.setattr(limits, "VISIT", 0.5)
    async with WebServer(Watcher(), 0, LOOPBACK) as server:
        stream = await call(server)
        for idle in [await call(server, b""), await call(server, b"GET / HT")]:
            assert await hung_up(idle)
        assert watching(server) == 1
        for _ in range(3):
            await stream.readuntil(b"event: beat")


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has one loopback address.")
async def test_a_full_room_says_so_and_one_address_cannot_keep_it(call, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS", 3)
    async with WebServer(Watcher(), 0, LOOPBACK) as server:
        greedy = [await call(server) for _ in range(3)]
        await until(lambda: watching(server) == 3)
        assert b" 503 " in await (await call(server, b"")).readline()
        assert b" 200 " in await (await call(server, source="127.0.0.2")).readline()
        assert await hung_up(greedy[0])
        await until(lambda: watching(server) == 3)


async def test_a_phone_that_goes_gives_up_its_place():
    async with WebServer(Watcher(), 0, LOOPBACK) as server:
        _, writer = await asyncio.open_connection(LOOPBACK, server.port)
        writer.write(STREAM)
        await until(lambda: watching(server) == 1)
        writer.close()
        await until(lambda: watching(server) == 0)


async def test_bad_requests_are_refused_and_an_old_client_is_served(call):
    async with WebServer(Watcher(), 0, LOOPBACK) as server:
        for junk in (b"\x16\x03\x01 hello\r\n\r\n", b"GET /" + b"a" * 9000 + b" HTTP/1.1\r\n\r\n"):
            assert b" 400 " in await (await call(server, junk)).readline()
        old = await call(server, b"GET /scenes HTTP/1.0\r\n\r\n")
        assert b"retry: 1000\n\nevent: beat" in await old.readuntil(b"event: scene")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit.")
def test_the_open_file_limit_is_raised_as_far_as_it_goes():
    script = (
        "from resource import *; from raider_tui.net.lan.files import make_room\n"
        "setrlimit(RLIMIT_NOFILE, (256, 1024))\n"
        "print(make_room(2000, 512), getrlimit(RLIMIT_NOFILE)[0])"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"512", b"1024"]


async def test_the_server_still_listens_after_an_accept_fails(call, monkeypatch):
    """Windows reports a caller that has aborted as an error of the accept."""
    loop = asyncio.get_running_loop()
    accept, failures = loop.sock_accept, [ConnectionResetError(), OSError(64, "name deleted")]

    async def failing(listener):
        if failures:
            raise failures.pop()
        return await accept(listener)

    monkeypatch.setattr(loop, "sock_accept", failing)
    async with WebServer(Watcher(), 0, LOOPBACK) as server:
        assert b" 200 " in await (await call(server)).readline()
    assert not failures
