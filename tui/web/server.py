"""The web server of `watch --web`: the page at `/`, and server-sent events at `/events`."""

import asyncio
import errno
import gc
import hmac
import logging
import secrets
from contextlib import AsyncExitStack
from typing import Self

from aiohttp import web

from raider_tui.engine.errors import RaiderError
from raider_tui.net.errors import StorageError
from raider_tui.net.lan.addresses import check_interface, own_addresses
from raider_tui.net.lan.files import make_room

from . import limits
from .connections import Connections
from .link import KEY_BYTES, stored_key, token_for
from .listener import Listener
from .page import load_page
from .public_feed import PublicFeed
from .showing import Showing

_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
_PRIVATE = "This table is private: scan the code on the big screen to watch it.\n"
_ADDRESS_TICKS = 20  # between looks at this machine's address

# Otherwise a phone's malformed request would print a traceback across the big screen.
_log = logging.getLogger(__name__)
_log.addHandler(logging.NullHandler())


class WebError(RaiderError):
    """The page cannot be served."""


class WebServer:
    """Use with `async with`. Port 0 takes any free port."""

    def __init__(
        self, showing: Showing, port: int, interface: str | None = None, chat: bool = True
    ) -> None:
        self.port = port
        self.notice: str | None = None  # a warning for the organiser
        self._showing, self._interface = showing, interface
        self._page = load_page()
        self._feed = PublicFeed(showing, chat, self._page.edition)
        self._address = self._token = ""
        self._stack = AsyncExitStack()

    @property
    def url(self) -> str:
        return f"http://{self._address}:{self.port}/" + (f"?k={self._token}" if self._token else "")

    @property
    def phones(self) -> int:
        return len(self._feed.scenes) + len(self._feed.states)

    @property
    def chat(self) -> bool:
        return self._feed.chat

    @chat.setter
    def chat(self, on: bool) -> None:
        self._feed.chat = on
        self._feed.hear(None)

    async def __aenter__(self) -> Self:
        check_interface(self._interface)
        room = make_room(limits.CONNECTIONS, limits.SPARE_FILES)
        if room < limits.CONNECTIONS:
            self.notice = f"This system lets only {room} phones watch: raise `ulimit -n` for more."
        if code := self._showing.code:
            self._token = token_for(code, self._key())
        self._find_address()
        async with AsyncExitStack() as stack:
            runner = self._runner()
            await runner.setup()
            stack.push_async_callback(runner.cleanup)
            assert runner.server
            self._connections = Connections(runner.server, room)
            stack.callback(self._connections.close)
            stack.callback(self._feed.states.close)
            stack.callback(self._feed.scenes.close)
            stack.push_async_callback(self._listen().close)
            stack.callback(self._showing.subscribe(self._feed.hear))
            stack.callback(asyncio.create_task(self._keep_ticking()).cancel)
            self._feed.hear(None)
            # A full collection holds up every phone, so spare it the modules that are loaded.
            gc.freeze()
            stack.callback(gc.unfreeze)
            self._stack = stack.pop_all()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._stack.aclose()

    def _key(self) -> bytes:
        try:
            return stored_key()
        except StorageError as error:
            self.notice = f"{error} Until then, the phones' link changes at each restart."
            return secrets.token_bytes(KEY_BYTES)

    def _find_address(self) -> None:
        self._address = next(iter(own_addresses(self._interface)), "127.0.0.1")

    def _runner(self) -> web.AppRunner:
        app = web.Application()
        app.router.add_get("/", self._serve_page)
        app.router.add_get("/events", self._serve_events, allow_head=False)
        return web.AppRunner(
            app,
            logger=_log,
            access_log=None,
            handler_cancellation=True,
            shutdown_timeout=1,
            max_line_size=limits.HEADER,
            max_field_size=limits.HEADER,
            max_headers=limits.HEADERS,
            read_bufsize=limits.HEADER,
            auto_decompress=False,
        )

    def _listen(self) -> Listener:
        try:
            listener = Listener(self._interface or "0.0.0.0", self.port, self._connections)
        except (OSError, OverflowError) as error:
            raise WebError(self._why_not(getattr(error, "errno", None))) from None
        self.port = listener.port
        return listener

    def _why_not(self, number: int | None) -> str:
        other = f"--web {limits.DEFAULT_PORT + (self.port == limits.DEFAULT_PORT)}"
        if number == errno.EADDRINUSE:
            return (
                f"Port {self.port} is in use: close what has it, or choose another, as in {other}."
            )
        return f"The page cannot be served on port {self.port}: choose another, as in {other}."

    async def _keep_ticking(self) -> None:
        while True:
            for _ in range(_ADDRESS_TICKS):
                await asyncio.sleep(limits.TICK)
                self._connections.tick()
                self._feed.tick()
            self._find_address()

    def _check_token(self, request: web.Request) -> None:
        given = request.query.get("k", "").encode(errors="replace")
        if self._token and not hmac.compare_digest(given, self._token.encode()):
            raise web.HTTPForbidden(text=_PRIVATE, headers=_HEADERS)

    async def _serve_page(self, request: web.Request) -> web.Response:
        self._check_token(request)
        page = self._page
        headers = {**_HEADERS, "Content-Security-Policy": page.policy}
        if zipped := "gzip" in request.headers.get("Accept-Encoding", ""):
            headers["Content-Encoding"] = "gzip"
        body = page.gzipped if zipped else page.html
        response = web.Response(
            body=body, headers=headers, content_type="text/html", charset="utf-8"
        )
        response.force_close()  # an idle connection would take another phone's place
        return response

    async def _serve_events(self, request: web.Request) -> web.StreamResponse:
        self._check_token(request)
        stream = self._feed.scenes if "scene" in request.query else self._feed.states
        response = web.StreamResponse(headers={**_HEADERS, "Content-Type": "text/event-stream"})
        await response.prepare(request)
        await response.write(b"retry: 1000\n\n")  # milliseconds before a lost reader calls again
        if reader := request.transport:
            self._connections.keep_open(reader)
            try:
                stream.add(reader, chunked="Transfer-Encoding" in response.headers)
                await asyncio.get_running_loop().create_future()  # cancelled when the reader goes
            finally:
                stream.remove(reader)
        return response
