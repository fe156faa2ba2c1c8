"""Phones that enter a tournament and play it over HTTP, as one cheap process.

python -m tests.games.phone_crowd URL NAME... [--think SECONDS]

It prints a JSON line as each enters, and for each typed `report`. It ends with its input.
"""

import argparse
import asyncio
import json
import sys
from contextlib import suppress
from random import Random

import aiohttp
from yarl import URL

from tests.tui.web.sealing import PageChannel

ALIVE_EVERY = 2  # seconds


class Phone:
    def __init__(self, http, url, name, think=0.0):
        self.http, self.url, self.name, self.think = http, URL(url), name, think
        self.playing = True
        self.state, self.tournament = {}, {}
        self.nerve = 0.4  # the chance of calling, when it may
        self.on_state = self.on_move = lambda phone: None
        self._rng, self._news = Random(name), asyncio.Event()
        self._headers = {}

    def at(self, path):
        return self.url.with_path(path).with_query(self.url.query)

    async def enter(self):
        async with self.http.post(self.at("/seat"), json={"name": self.name}) as response:
            answer = await response.json()
            assert response.status == 201, answer
        self._headers = {"Authorization": f"Bearer {answer['token']}"}

    async def run(self):
        await asyncio.gather(self._listen(), self._play(), self._say_alive())

    async def type(self, line):
        async with self.http.post(
            self.at("/seat/line"), data=line, headers=self._headers
        ) as answer:
            assert answer.ok, await answer.text()

    def play_on(self):
        self.playing = True
        self._news.set()

    async def _listen(self):
        while True:
            with suppress(aiohttp.ClientError):
                async with self.http.get(self.at("/seat/events"), headers=self._headers) as events:
                    async for line in events.content:
                        if line.startswith(b"data:"):
                            self._hear(json.loads(line[5:]))
            await asyncio.sleep(0.3)

    async def _say_alive(self):
        """As often as the page does, so that the server carries the same load."""
        await asyncio.sleep(Random(self.name).uniform(0, ALIVE_EVERY))
        channel, token = None, self._headers["Authorization"].partition(" ")[2]
        while True:
            with suppress(aiohttp.ClientError):
                channel = channel or await self._agree()
                request = channel.seal("seat/alive", token)
                url = self.at("/sealed").update_query(request.query)
                async with self.http.post(url, data=request.body) as response:
                    await response.read()
                    channel = channel if response.ok else None
            await asyncio.sleep(ALIVE_EVERY)

    async def _agree(self):
        channel = PageChannel()
        async with self.http.post(self.at("/sealed/key"), data=channel.offer) as response:
            response.raise_for_status()
            return channel.accept(await response.json())

    def _hear(self, line):
        if line["type"] in ("tournament", "night"):
            self.tournament = line
        elif line["type"] == "state":
            self.state = line
            self.on_state(self)
            self._news.set()

    def _choice(self):
        state = self.state
        if not (self.playing and state and state["turn"] == state["you"] and not state["window"]):
            return None
        moves = [move for move in state["legal"] if move not in ("fold", "reroll")]
        others = [move for move in moves if move != "call"]
        calls = "call" in moves and (not others or self._rng.random() < self.nerve)
        return moves and f"@{state['step']} {'call' if calls else others[0]}"

    async def _play(self):
        while await self._news.wait():
            self._news.clear()
            if self._choice():
                await asyncio.sleep(self.think * self._rng.uniform(0.5, 1.5))
            if line := self._choice():
                self.on_move(self)
                with suppress(aiohttp.ClientError):
                    await self.http.post(self.at("/seat/line"), data=line, headers=self._headers)


def http_session(address=None):
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0, local_addr=address and (address, 0)),
        timeout=aiohttp.ClientTimeout(sock_connect=10),
        cookie_jar=aiohttp.DummyCookieJar(),
        read_bufsize=1 << 20,
    )


def say(**line):
    print(json.dumps(line), flush=True)


async def main(arguments):
    async with http_session() as http:
        phones = [Phone(http, arguments.url, name, arguments.think) for name in arguments.names]
        tasks = []
        for phone in phones:
            await phone.enter()
            tasks.append(asyncio.create_task(phone.run()))
            say(type="entered", name=phone.name)
        while await asyncio.to_thread(sys.stdin.readline):
            say(type="report", champions={p.name: p.tournament.get("champion") for p in phones})
        for task in tasks:
            task.cancel()


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("url")
    parser.add_argument("names", nargs="+")
    parser.add_argument("--think", type=float, default=0)
    asyncio.run(main(parser.parse_args()))
