"""A program that uses the seat routes, from an address of its own."""

import asyncio
import json
from contextlib import suppress

import aiohttp
from yarl import URL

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

    def __init__(self, response, alive=None):
        assert response.status == 200
        self.raw, self.lines, self.scene, self.scenes = b"", [], {}, []
        self.ended = False
        self._response = response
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
                self.raw += text
                if text.startswith(b"data: "):
                    self._note(json.loads(text[6:]))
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

    async def alive(self, tab="page", hidden=False):
        query = {"tab": tab, **({"hidden": ""} if hidden else {})}
        async with self.request("POST", "/seat/alive", params=query) as response:
            return response.status

    async def read(self, path="/seat/events", alive=True):
        """A seat that reads scenes also says that it is alive, as the page does."""
        page = alive and self.token and path == "/scenes"
        self.readers.append(Reader(await self.request("GET", path), self.alive if page else None))
        return self.readers[-1]

    async def close(self):
        for reader in self.readers:
            reader.close()
        await self.http.close()
