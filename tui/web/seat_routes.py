"""A program's routes under /seat, and what the page's sealed routes share with them."""

import asyncio
import secrets
import time

from aiohttp import web
from msgspec import Struct

from raider_tui.engine.errors import BadSetting, RaiderError
from raider_tui.engine.moves import Move
from raider_tui.engine.text import clean, same_name
from raider_tui.net.errors import NameTaken

from ..actions.command import Order
from . import limits
from .connections import Connections
from .guards import HttpRefusal, Throttle, parse_json, read_text
from .guest import Guest
from .guest_book import Caller, GuestBook
from .one_time_links import OneTimeLinks
from .responses import json_response, seat_cookies, set_seat_cookie, stream_response
from .stream import EventStream, Seal, event

_REPLACED = event({"type": "replaced"}, "replaced")  # tells a tab not to call back by itself


class _Entering(Struct):
    name: str = ""
    table: str | None = None
    claim: str | None = None  # a one-time link's secret


class SeatRoutes:
    def __init__(self, book: GuestBook, links: OneTimeLinks, connections: Connections) -> None:
        self._book, self._links, self._connections = book, links, connections
        self._entries = Throttle(limits.ENTRIES, "tries for a seat")
        self._lines = Throttle(limits.LINES, "lines")
        self._requests = Throttle(limits.REQUESTS, "messages")

    def guest_of(self, request: web.Request, also_left: bool = False) -> Guest | None:
        """By a token that the request carries in clear."""
        scheme, _, bearer = request.headers.get("Authorization", "").partition(" ")
        tokens = [bearer.strip()] if scheme.lower() == "bearer" else seat_cookies(request)
        found = [guest for guest in map(self._book.find, tokens) if guest]
        best = max(found, key=lambda guest: (guest.has_place, not guest.file.left), default=None)
        return best if best and (also_left or not best.file.left) else None

    async def enter(self, request: web.Request) -> tuple[web.Response, Guest | None]:
        """The answer, and whose seat the caller now has."""
        caller = Caller(secrets.token_urlsafe(24), request.remote or "")
        asked = parse_json(await read_text(request), _Entering, '{"name": "Bo"}')
        known = self.guest_of(request, also_left=True)
        try:
            if asked.claim is None:
                # A phone that hangs up must not leave its seat half taken.
                await asyncio.shield(self.seat(asked.name, asked.table, caller, known))
            else:
                self._links.use(asked.claim, caller._replace(in_clear=True))
        except NameTaken:
            raise self.taken(clean(asked.name, 40), known) from None
        response = json_response({"token": caller.token}, 201)
        set_seat_cookie(response, self._connections.port, caller.token)
        return response, self._book.find(caller.token)

    def seat(
        self, name: str, table: str | None, caller: Caller, known: Guest | None, page: bool = False
    ) -> asyncio.Task[Guest]:
        async def enter() -> Guest:
            try:
                with self._book.storing():
                    return await self._book.enter(name, table, caller, known, renames=page)
            except BadSetting as error:
                raise HttpRefusal(400, str(error)) from None

        self._entries.spend(caller.address)
        return self._book.spawn(enter(), RaiderError)

    async def events(self, request: web.Request) -> web.StreamResponse:
        guest = self._seated(request)
        return await self.stream(request, guest, guest.lines)

    async def stream(
        self, request: web.Request, guest: Guest, stream: EventStream, seal: Seal | None = None
    ) -> web.StreamResponse:
        def added() -> None:
            stream.keep_newest(limits.STREAMS_PER_SEAT, _REPLACED)
            guest.look_at_streams(time.monotonic())

        return await stream_response(request, self._connections, stream, added, seal)

    async def line(self, request: web.Request) -> web.Response:
        self._seated(request)
        text = await read_text(request)
        # Again, since the body may have been slow to come.
        return await self.obey(request, self._seated(request), text)

    def keep_open(self, request: web.Request) -> None:
        if request.transport:
            self._connections.keep_for(request.transport, limits.PLAYER_VISIT)

    async def obey(
        self, request: web.Request, guest: Guest, text: str, tab: str | None = None
    ) -> web.Response:
        """A page names its tab, and a program names none."""
        key, text = guest.file.token, text.strip()
        self._lines.spend(key)
        guest.hear_line(tab, time.monotonic())
        self.keep_open(request)
        if len(text.splitlines()) > 1:
            raise HttpRefusal(409, "That is several lines: send one at a time.")
        command = guest.reading_of(text)
        if isinstance(command, Order) and command.request:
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
        raise HttpRefusal(401, "No seat has that token: take one with POST /seat.")

    def taken(self, name: str, known: Guest | None) -> HttpRefusal:
        """It may be its own owner, whose place has been moved or who has lost their token."""
        if known and known.lost and same_name(known.own_name, name):
            return HttpRefusal(409, known.lost)
        way_back = ""
        if any(same_name(guest.name, name) for guest in self._book.guests):
            way_back = f", or if that is you, ask at {self._book.venue.whose} for your seat back"
        return HttpRefusal(409, f'The name "{name}" is taken here: choose another{way_back}.')
