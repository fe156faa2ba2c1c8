"""A program that uses the seat routes, or the page's sealed ones, from an address of its own."""

import asyncio
import json
import secrets
from contextlib import suppress

import aiohttp
from yarl import URL

from .sealing import PageChannel
from .venue import until


def apply_patch(scene, patch):
    """What the page's connection.js does."""
    for path, *value in patch:
        parent = scene
        for key in path[:-1]:
            parent = parent[key]
        if not value:
            del parent[path[-1]]
        elif isinstance(parent, list) and path[-1] == len(parent):
            parent.append(value[0])
        else:
            parent[path[-1]] = value[0]


class Reader:
    """All that one stream has sent."""

    def __init__(self, response, alive=None, opened=None):
        assert response.status == 200
        self.raw, self.lines, self.scene, self.scenes = b"", [], {}, []
        self.ended = False
        self._response, self._opened = response, opened
        self._task = asyncio.create_task(self._read())
        self._saying_alive = alive and asyncio.create_task(self._say_alive(alive))

    @property
    def state(self):
        return next((line for line in reversed(self.lines) if line["type"] == "state"), {})

    async def wait(self, ready=bool):
        return await until(lambda: self.state and ready(self.state) and self.state)

    async def shows(self, ready=bool):
        return await until(lambda: self.scene and ready(self.scene) and self.scene)

    def close(self):
        self._task.cancel()
        self._response.close()
        if self._saying_alive:
            self._saying_alive.cancel()

    async def _say_alive(self, alive):
        with suppress(aiohttp.ClientError):
            while not self.ended:
                await alive()
                await asyncio.sleep(2)

    async def _read(self):
        with suppress(aiohttp.ClientError):
            async for text in self._response.content:
                if self._opened and text.startswith(b"data: "):
                    text = self._opened(text[6:]).rstrip(b" ")
                self.raw += text
                for line in text.split(b"\n"):
                    if line.startswith(b"data: "):
                        self._note(json.loads(line[6:]))
        self.ended = True

    def _note(self, line):
        self.lines.append(line)
        if line["type"] == "scene":
            self.scene = json.loads(json.dumps(line.get("whole", self.scene)))
            apply_patch(self.scene, json.loads(json.dumps(line.get("patch", []))))
            self.scenes.append((line["seq"], self.scene))


class Client:
    def __init__(self, url, address):
        self.url, self.token, self.readers = URL(url), None, []
        self.page_token, self._channel = secrets.token_urlsafe(), None
        self.http = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(local_addr=(address, 0), force_close=True),
            cookie_jar=aiohttp.CookieJar(unsafe=True),
            read_bufsize=1 << 20,
        )

    def request(self, method, path, headers=None, **options):
        bearer = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        url = self.url.with_path(path).with_query(self.url.query)
        return self.http.request(method, url, headers=bearer | (headers or {}), **options)

    async def post(self, path, **options):
        """The status, and the body. A refusal is always one sentence in JSON."""
        if path == "/guess":
            return await self.ask("guess", options["json"])
        async with self.request("POST", path, **options) as response:
            body = await response.json()
        if response.status >= 400:
            assert list(body) == ["error"] and body["error"].endswith(".")
        return response.status, body

    async def sit(self, name, **more):
        status, body = await self.post("/seat", json={"name": name, **more})
        assert status == 201, body
        self.token = body["token"]
        return self

    async def refused(self, name, **more):
        status, body = await self.post("/seat", json={"name": name, **more})
        return status, body.get("error")

    async def type(self, line):
        status, body = await self.post("/seat/line", data=line.encode())
        return status, body.get("error")

    async def do(self, line):
        assert await self.type(line) == (200, None)

    async def sealed(self, route, body="", tab="page"):
        """A request as the page would seal it, not yet sent."""
        if not self._channel:
            channel = PageChannel()
            status, answer = await self.post("/sealed/key", data=channel.offer)
            assert status == 200, answer
            self._channel = channel.accept(answer)
        return self._channel.seal(route, self.token or self.page_token, body, tab)

    async def send(self, request):
        url = self.url.with_path("/sealed").with_query({**self.url.query, **request.query})
        async with self.http.post(url, data=request.body) as response:
            if response.status != 200:
                return response.status, await response.json()
            return request.answer(await response.read())

    async def ask(self, route, body="", tab="page"):
        """The status and the body that one of the page's own routes answers."""
        status, answer = await self.send(await self.sealed(route, body, tab))
        if status == 410:
            self._channel = None
            return await self.send(await self.sealed(route, body, tab))
        return status, answer

    async def enter(self, name):
        """Takes a seat as the page does. Its token then also opens a program's routes."""
        status, answer = await self.ask("seat", {"name": name})
        assert status == 201, answer
        self.token = self.token or self.page_token
        return self

    async def alive(self, tab="page", hidden=False):
        return (await self.ask("seat/alive", "hidden" if hidden else "", tab))[0]

    async def read(self, path="/seat/events", alive=True):
        """A seat's scenes come sealed, and it says that it is alive, as the page does."""
        if path == "/scenes" and self.token and (await self.ask("hello"))[1].get("seated"):
            request = await self.sealed("scenes")
            query = {**request.query, "m": request.body}
            response = await self.request("GET", "/sealed/scenes", params=query)
            self.readers.append(Reader(response, alive and self.alive, request.frame))
        else:
            self.readers.append(Reader(await self.request("GET", path)))
        return self.readers[-1]

    async def close(self):
        for reader in self.readers:
            reader.close()
        await self.http.close()
