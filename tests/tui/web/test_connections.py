"""What becomes of the connections when the server stops."""

import asyncio
from contextlib import asynccontextmanager

from raider_tui.tui.web import limits
from raider_tui.tui.web.connections import Connections

from .venue import LOOPBACK

PAGE = bytes(32 << 20)  # more than the system's buffers hold


class Farewell(asyncio.Protocol):
    def connection_made(self, transport):
        transport.write(PAGE)
        transport.write(b"end")
        transport.close()


@asynccontextmanager
async def half_sent():
    async with Connections(1) as connections:
        connections.serve = Farewell
        connections.listen(LOOPBACK, [0])
        connections.accept()
        reader, writer = await asyncio.open_connection(LOOPBACK, connections.port)
        await reader.readexactly(1)
        yield connections, reader
        writer.close()


async def test_last_bytes_that_are_on_their_way_arrive(monkeypatch):
    monkeypatch.setattr(limits, "FAREWELL", 60)
    async with half_sent() as (connections, reader):
        rest = asyncio.create_task(reader.read())
        await connections.hang_up()
        assert (await rest).endswith(b"end")


async def test_a_reader_that_takes_nothing_does_not_keep_the_server_open():
    async with half_sent() as (connections, _), asyncio.timeout(60):
        await connections.hang_up()
        assert not connections._addresses
