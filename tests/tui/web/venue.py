"""A real table on loopback, with a watcher and a web server following it."""

import asyncio
import json
import os
import socket
import time
from contextlib import AsyncExitStack, asynccontextmanager

from raider_tui.engine.games import make_rules
from raider_tui.engine.moves import parse_move
from raider_tui.net.event.watcher import Watcher
from raider_tui.net.session import connect
from raider_tui.net.table import acts
from raider_tui.tui.web import guest_file
from raider_tui.tui.web.phones import Phones
from raider_tui.tui.web.server import WebServer

LOOPBACK = "127.0.0.1"


async def until(condition, seconds=20, every=0.005):
    async with asyncio.timeout(seconds):
        while not (found := condition()):
            await asyncio.sleep(every)
    return found


def free_port():
    with socket.create_server((LOOPBACK, 0)) as free:
        return free.getsockname()[1]


def moves_announced(source):
    """Whose seats the table has been told have moved to another browser."""
    return [change.author for change in source.recent if isinstance(change.act, acts.SeatMoved)]


def seats_after(days):
    """The names of the stored seats that are left, once so long has passed."""
    for path in guest_file.folder().iterdir():
        os.utime(path, (time.time() - days * 24 * 3600,) * 2)
    guest_file.load_all()
    return sorted(guest_file.read(path).name for path in guest_file.folder().iterdir())


class Party:
    """The players of one table. The first is its host, and opens."""

    def __init__(self, players):
        self.players = players
        self.host = next(iter(players.values()))

    @property
    def game(self):
        return self.host.view.table.game

    async def start(self):
        self.host.ask(acts.Start())
        await self.mover()

    async def mover(self):
        """The player whose turn it is, once they may move."""

        def ready():
            player = self.game and self.players.get(self.game.turn)
            current = player and player.view.table.step == self.host.view.table.step
            return current and player.view.legal and player

        return await until(ready)

    async def play(self, *moves):
        for move in moves:
            player = await self.mover()
            step = player.view.table.step
            player.play(parse_move(move), step)
            await until(lambda step=step: self.host.view.table.step != step)

    async def play_out(self):
        """A whole game that counts in the standings: each hand is one bid and a call."""
        number = self.host.view.table.number + 1
        self.host.ask(acts.Start())
        await until(lambda: self.host.view.table.number == number)
        for hand in range(1, len(self.players) + 1):
            await self.play("1x2")
            if hand == len(self.players):
                await self.last_hand()
            await self.play("call")

    async def last_hand(self):
        """Its reveal stays up, however slow the machine is."""
        self.host.ask(acts.CallLastHand())
        await until(lambda: self.game.last_hand)


@asynccontextmanager
async def party(game="raider", names=("Ann", "Bo", "Cy"), table="Blacktop", private=False, **rules):
    quick = {"pause": 0, "clock": 0, "opener": names[0], **({"window": 0} if game == "cup" else {})}
    async with AsyncExitStack() as stack:
        host = await connect.host(
            names[0],
            make_rules(game, changes=quick | rules),
            table_name=table,
            port=0,
            private=private,
            interface=LOOPBACK,
        )
        stack.push_async_callback(host.leave)
        players = {names[0]: host}
        for name in names[1:]:
            players[name] = await connect.join(
                name, host.addresses[0], code=host.code, interface=LOOPBACK
            )
            stack.push_async_callback(players[name].leave)
        yield Party(players)


@asynccontextmanager
async def screen(table, port=0, chat=True, seats=False):
    """What `watch --web` runs, less the big screen."""
    async with (
        Watcher(table.host.addresses[0], table.host.code, LOOPBACK) as watcher,
        WebServer(watcher, port, LOOPBACK, chat, seats) as server,
    ):
        yield server


@asynccontextmanager
async def serving(session, port=0):
    """What `host --web` and `join --web` run beside the player's own screen."""
    phones = Phones(session, LOOPBACK)
    await phones.start(port)
    try:
        yield phones
    finally:
        await phones.close()


async def events(response):
    """The name and the data of each event in a stream."""
    name = None
    async for line in response.content:
        if line.startswith(b"event: "):
            name = line[7:].decode().strip()
        elif line.startswith(b"data: "):
            yield name, json.loads(line[6:])
            name = None
