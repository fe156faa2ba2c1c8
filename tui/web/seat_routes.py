"""The routes under /seat: sitting down, a seat's events, and its typed lines."""

import asyncio
import time
from contextlib import suppress
from typing import Annotated

from aiohttp import web
from msgspec import Meta, Struct

from raider_tui.engine.errors import BadSetting, RaiderError
from raider_tui.engine.moves import Move
from raider_tui.engine.text import clean, same_name
from raider_tui.net.errors import NameTaken, StorageError
from raider_tui.net.table import acts

from ..typed import Command, read_command
from . import limits
from .connections import Connections
from .guards import Refusal, Throttle, read_json, read_text
from .guest import Guest
from .guest_book import GuestBook
from .responses import cookies, json_response, set_cookie, stream_response
from .stream import EventStream, event

_REPLACED = event({"type": "replaced"}, "replaced")  # tells a tab not to call back by itself
_REMEMBERED = 60  # seconds for which a repeated attempt gets the first one's answer


class _Entering(Struct):
    name: str = ""
    table: str | None = None
    claim: str | None = None
    attempt: Annotated[str, Meta(min_length=16)] | None = None  # random, and the same on a retry


class SeatRoutes:
    def __init__(self, book: GuestBook, connections: Connections, port: int) -> None:
        self._book, self._connections, self._port = book, connections, port
        self._entries = Throttle(limits.ENTRIES, "tries for a seat")
        self._lines = Throttle(limits.LINES, "lines")
        self._requests = Throttle(limits.REQUESTS, "messages")
        self._attempts: dict[tuple[str, str], tuple[float, asyncio.Task[str]]] = {}

    def guest_of(self, request: web.Request, also_left: bool = False) -> Guest | None:
        scheme, _, bearer = request.headers.get("Authorization", "").partition(" ")
        tokens = [bearer.strip()] if scheme.lower() == "bearer" else cookies(request, "seat")
        found = [guest for guest in map(self._book.find, tokens) if guest]
        best = max(found, key=lambda guest: (guest.has_place, not guest.file.left), default=None)
        return best if best and (also_left or not best.file.left) else None

    async def enter(self, request: web.Request) -> tuple[web.Response, Guest | None]:
        """The answer, and whose seat the browser now has."""
        self._entries.spend(request.remote or "")
        asked = await read_json(request, _Entering, '{"name": "Bo"}')
        try:
            # A phone that hangs up must not leave its seat half taken.
            token = await asyncio.shield(self._attempt(request, asked))
        except NameTaken:
            known = self.guest_of(request)
            raise Refusal(409, self._taken(clean(asked.name, 40), known)) from None
        except BadSetting as error:
            raise Refusal(400, str(error)) from None
        except StorageError as error:
            self._book.problem = str(error)
            raise Refusal(503, "The laptop cannot store your seat: tell its owner.") from None
        response = json_response({"token": token}, 201)
        set_cookie(response, "seat", self._port, token)
        return response, self._book.find(token)

    async def events(self, request: web.Request) -> web.StreamResponse:
        guest = self._seated(request)
        return await self.stream(request, guest, guest.lines)

    async def stream(
        self, request: web.Request, guest: Guest, stream: EventStream
    ) -> web.StreamResponse:
        def added() -> None:
            stream.keep_newest(limits.STREAMS_PER_SEAT, _REPLACED)
            guest.look_at_streams(time.monotonic())

        return await stream_response(request, self._connections, stream, added)

    async def alive(self, request: web.Request) -> web.Response:
        """A page's sign of life. It spends nothing of the seat's rate limits."""
        signs, tab = self._seated(request).signs, _tab(request) or ""
        (signs.page_hidden if "hidden" in request.query else signs.page_shown)(
            tab, time.monotonic()
        )
        if request.transport:
            self._connections.keep_for(request.transport, limits.PLAYER_VISIT)
        return web.Response(status=204)

    async def line(self, request: web.Request) -> web.Response:
        key = self._seated(request).file.token
        self._lines.spend(key)
        text = (await read_text(request)).strip()
        guest = self._seated(request)  # again, since the body may have been slow to come
        guest.hear_line(_tab(request), time.monotonic())
        if request.transport:
            self._connections.keep_for(request.transport, limits.PLAYER_VISIT)
        if len(text.splitlines()) > 1:
            raise Refusal(409, "That is several lines: send one at a time.")
        command = _command(text)
        if isinstance(command, acts.Request):
            self._requests.spend(key)
        answers = await asyncio.shield(self._book.spawn(guest.obey(text), RaiderError))
        if answers is None:
            await asyncio.shield(self._book.spawn(self._book.leave(guest)))
        elif isinstance(command, Move):
            self._lines.refund(key)
        return json_response({"ok": True, **(answers[-1] if answers else {})})

    def _seated(self, request: web.Request) -> Guest:
        if guest := self.guest_of(request):
            return guest
        raise Refusal(401, "No seat has that token: take one with POST /seat.")

    def _taken(self, name: str, known: Guest | None) -> str:
        """It may be its own owner, whose place has been moved or who has lost their cookie."""
        if known and known.lost and same_name(known.own_name, name):
            return known.lost
        way_back = ""
        if any(same_name(guest.name, name) for guest in self._book.guests):
            way_back = f", or if that is you, ask at {self._book.venue.whose} for your seat back"
        return f'The name "{name}" is taken here: choose another{way_back}.'

    def _attempt(self, request: web.Request, asked: _Entering) -> asyncio.Task[str]:
        now = time.monotonic()
        self._attempts = {
            key: (began, task)
            for key, (began, task) in self._attempts.items()
            if now - began < _REMEMBERED and (not task.done() or self._holds(task))
        }
        key = asked.attempt or "", asked.claim or asked.name
        if key in self._attempts:
            return self._attempts[key][1]
        known = self.guest_of(request, also_left=True)
        task = self._book.spawn(self._seat(asked, request.remote or "", known), RaiderError)
        if asked.attempt:
            self._attempts[key] = now, task
        return task

    def _holds(self, task: asyncio.Task[str]) -> bool:
        guest = not task.cancelled() and not task.exception() and self._book.find(task.result())
        return bool(guest and guest.has_place)

    async def _seat(self, asked: _Entering, address: str, known: Guest | None) -> str:
        if asked.claim is None:
            return await self._book.enter(asked.name, asked.table, address, known)
        if token := self._book.claim(asked.claim):
            return token
        raise Refusal(403, "That link has been used, or has run out: ask for a new one.")


def _tab(request: web.Request) -> str | None:
    """A page names its tab in each request, and a program names none."""
    return request.query.get("tab")


def _command(text: str) -> Command | None:
    """What kind of line it is, for the rate limits. The seat itself says what is wrong with it."""
    with suppress(RaiderError):
        return read_command(text.split(maxsplit=1)[-1] if text.startswith("@") else text)
    return None
