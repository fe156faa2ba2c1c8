"""Load that runs in a process of its own. Each job prints one line, and ends with its input."""

import asyncio
import json
import sys

from raider_tui.engine.games import make_rules
from raider_tui.net.lan.files import make_room
from raider_tui.net.session import connect
from tests.tui.web.venue import LOOPBACK

from .clients import Http

LONGEST = 600  # seconds


async def tables(count):
    """Hosts that take no seat, and start when four have sat down."""
    rules = make_rules("raider", changes={"clock": 0, "pause": 0})
    return [
        await connect.host(
            f"Host {n}", rules, start_at=4, port=0, spectate=True, interface=LOOPBACK
        )
        for n in range(int(count))
    ]


async def crowd(port, count):
    """Phones that read the public stream."""
    make_room(int(count), 512)
    return [await Http(int(port)).listen(asyncio.Protocol()) for _ in range(int(count))]


async def main(job, *arguments):
    running = await {"tables": tables, "crowd": crowd}[job](*arguments)
    print(json.dumps({"type": "ready", "count": len(running)}), flush=True)
    stdin = asyncio.StreamReader()
    protocol = asyncio.StreamReaderProtocol(stdin)
    await asyncio.get_running_loop().connect_read_pipe(lambda: protocol, sys.stdin)
    await asyncio.wait_for(stdin.read(), LONGEST)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
