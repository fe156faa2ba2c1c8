"""Phones and terminals that play by themselves, and note when each move reaches them.

Bytes are only stamped as they come, and read a moment later, so that one client's work is not
charged to the next.
"""

import asyncio
import json
import os
import secrets
import sys
import tempfile
import time
from contextlib import asynccontextmanager, suppress
from itertools import count
from pathlib import Path
from urllib.parse import urlencode

from tests.games.phone_crowd import ALIVE_EVERY
from tests.tui.web.client import apply_patch
from tests.tui.web.sealing import PageChannel
from tests.tui.web.venue import LOOPBACK, until

_addresses = (f"127.0.{n // 250}.{n % 250 + 1}" for n in count(250))


class _Stamped(asyncio.Protocol):
    """`step` names the turn that the table is at, and `reached` when each was first heard of."""

    def __init__(self):
        self.step, self.reached, self.moves = None, {}, []
        self._unread, self._rest = [], b""

    def data_received(self, data):
        self._unread.append((time.monotonic(), data))

    def catch_up(self):
        unread, self._unread = self._unread, []
        for when, data in unread:
            *lines, self._rest = (self._rest + data).split(b"\n")
            for line in lines:
                self.read(line)
                self.reached.setdefault(self.step, when)
        return self


class Http:
    """One connection that is kept open, from an address of its own."""

    def __init__(self, port, address=None):
        self.port, self.address = port, address or next(_addresses)
        self._streams = None

    def request(self, method, path, body=""):
        head = f"{method} {path} HTTP/1.0\r\nHost: laptop\r\nConnection: keep-alive\r\n"
        return f"{head}Content-Length: {len(body)}\r\n\r\n{body}".encode()

    async def post(self, path, body):
        if not self._streams or self._streams[0].at_eof() or self._streams[0].exception():
            self._streams = await asyncio.open_connection(
                LOOPBACK, self.port, local_addr=(self.address, 0)
            )
        reader, writer = self._streams
        writer.write(self.request("POST", path, body))
        lines = (await reader.readuntil(b"\r\n\r\n")).decode().split("\r\n")
        headers = dict(line.split(": ", 1) for line in lines[1:] if line)
        return await reader.readexactly(int(headers["Content-Length"]))

    async def listen(self, protocol, path="/scenes"):
        link, _ = await asyncio.get_running_loop().create_connection(
            lambda: protocol, LOOPBACK, self.port, local_addr=(self.address, 0)
        )
        link.write(self.request("GET", path))


class Phone(_Stamped):
    """It reads the page's own stream."""

    def __init__(self, port):
        super().__init__()
        self.http, self.scene = Http(port), {}
        self._token, self._channel, self._scenes = secrets.token_urlsafe(), PageChannel(), None

    async def sit(self, name, table=None):
        self._channel.accept(json.loads(await self.http.post("/sealed/key", self._channel.offer)))
        await self._ask(self.http, "seat", {"name": name, "table": table})
        request = self._scenes = self._channel.seal("scenes", self._token)
        query = urlencode({**request.query, "m": request.body})
        await self.http.listen(self, f"/sealed/scenes?{query}")
        self._saying_alive = asyncio.create_task(self._say_alive())
        return self

    async def _ask(self, http, route, body=""):
        request = self._channel.seal(route, self._token, body)
        sealed = await http.post(f"/sealed?{urlencode(request.query)}", request.body)
        status, answer = request.answer(sealed)
        assert status < 300, answer

    async def _say_alive(self):
        """Until the server goes."""
        http = Http(self.http.port, self.http.address)
        with suppress(OSError, asyncio.IncompleteReadError):
            while True:
                await self._ask(http, "seat/alive")
                await asyncio.sleep(ALIVE_EVERY)

    def read(self, line):
        sealed = self._scenes and line.startswith(b"data: ")
        for each in self._scenes.frame(line[6:]).split(b"\n") if sealed else [line]:
            self._read_event(each)

    def _read_event(self, line):
        if line.startswith(b'data: {"type":"scene"'):
            event = json.loads(line[6:])
            self.scene = event.get("whole", self.scene)
            apply_patch(self.scene, event.get("patch", []))
            at, offer = self.scene.get("at"), self.scene.get("seat", {}).get("offer", {})
            self.step = at and (at["table"], at["step"])
            runs = offer.get("bidding", {}).get("runs", [])
            bids = sorted((run["numbers"][0], run["face"]) for run in runs)
            self.moves = [f"{count}x{face}" for count, face in bids[:1]]

    async def type(self, line):
        await self._ask(self.http, "seat/line", line)


class Terminal(_Stamped):
    """A real process with --json."""

    def __init__(self):
        super().__init__()
        self.lines, self.process = {}, None

    def read(self, text):
        line = self.lines[json.loads(text)["type"]] = json.loads(text)
        if line["type"] == "state":
            self.step = line["table"], line["step"]
            self.moves = [move for move in line["legal"] if "x" in move][:1]

    async def said(self, kind):
        return await until(lambda: self.catch_up().lines.get(kind), 120, 0.05)

    async def port(self):
        return int((await self.said("web"))["url"].rstrip("/").rpartition(":")[2])

    async def type(self, line):
        self.process.stdin.write(f"{line}\n".encode())

    def peak_megabytes(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


@asynccontextmanager
async def python(*arguments):
    """A process with a home of its own."""
    terminal, (ours, theirs) = Terminal(), os.pipe()
    with tempfile.TemporaryDirectory() as home, open(ours, "rb") as output:
        terminal.process = process = await asyncio.create_subprocess_exec(
            sys.executable,
            *map(str, arguments),
            stdin=asyncio.subprocess.PIPE,
            stdout=theirs,
            stderr=asyncio.subprocess.DEVNULL,
            env=os.environ | {"RAIDER_HOME": home},
        )
        os.close(theirs)
        pipe, _ = await asyncio.get_running_loop().connect_read_pipe(lambda: terminal, output)
        try:
            yield terminal
        finally:
            pipe.close()
            if process.returncode is None:
                process.kill()
            await process.wait()


def app(*arguments):
    return python("-m", "raider_tui.tui", *arguments, "--json", "--interface", LOOPBACK)


def helper(job, *arguments):
    return python("-m", "tests.benchmarks.seats.helpers", job, *arguments)


async def play(players, moves, pace, choice):
    """Makes the lowest bid, again and again. Returns each other player's wait for each, in ms."""

    def mover():
        steps = {player.catch_up().step for player in players}
        return len(steps) == 1 and next((player for player in players if player.moves), None)

    waits = []
    await asyncio.sleep(pace * choice.random())
    for _ in range(moves):
        player = await until(mover, 60, 0.05)
        before, began = player.step, time.monotonic()
        await player.type(f"@{before[1]} {player.moves[0]}")
        await asyncio.sleep(pace * choice.uniform(0.75, 1.25))
        await until(
            lambda before=before: all(p.catch_up().step != before for p in players), 60, 0.05
        )
        waits += [1000 * (p.reached[player.step] - began) for p in players if p is not player]
    return waits
