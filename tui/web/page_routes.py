"""The page's own requests, which all come sealed, and a seat's sealed stream of scenes."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Annotated, NamedTuple

from aiohttp import web
from msgspec import Meta, Struct

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.text import clean
from raider_tui.net.errors import NameTaken

from ..actions.command import Power
from . import limits
from .channels import Channels, Exchange
from .guards import HttpRefusal, Throttle, called_at, parse_json, read_text
from .guess_routes import GuessRoutes
from .guest import Guest
from .guest_book import Caller, GuestBook
from .one_time_links import NotYet
from .practice import STARTS
from .remote import Remote
from .responses import json_response, refusal_response
from .seat_routes import SeatRoutes
from .seat_scene import menu_scene
from .way_back import WayBack


class _SealedRequest(Struct):
    route: str
    token: Annotated[str, Meta(min_length=16)]  # the page makes its own, and stores it first
    tab: str = ""
    body: str = ""


class _SealedEntering(Struct):
    name: str = ""
    table: str | None = None
    code: str | None = None


class _TappedLink(Struct):
    secret: str
    tapped: bool = False


class _Practising(Struct):
    words: str
    step: int = 0


class _Answer(Struct):
    id: int
    granted: bool


class _Call(NamedTuple):
    request: web.Request
    caller: Caller
    tab: str
    body: str


class PageRoutes:
    def __init__(
        self,
        book: GuestBook,
        way_back: WayBack,
        remote: Remote,
        seats: SeatRoutes,
        guesses: GuessRoutes,
        check_invited: Callable[[web.Request], None],
        entered: Callable[[], None],
    ) -> None:
        self._book, self._way_back, self._seats, self._guesses = book, way_back, seats, guesses
        self._check_invited, self._entered = check_invited, entered
        self._remote, self._remote_lines = remote, Throttle(limits.LINES, "lines")
        self._channels = Channels()
        self._entering: dict[str, asyncio.Task[Guest]] = {}  # by token
        self._agreements = Throttle(limits.KEYS, "new connections")
        self._menus = Throttle(limits.LINES, "looks at the menu")
        self._practices = Throttle(limits.PRACTICES, "practice games")
        self._practice_taps = Throttle(limits.LINES, "taps")
        self._routes: dict[str, Callable[[_Call], Awaitable[web.Response]]] = {
            "hello": self._hello,
            "seat": self._enter,
            "seat/line": self._line,
            "seat/menu": self._menu,
            "seat/practice": self._practise,
            "seat/alive": self._alive,
            "seat/link": self._link,
            "seat/answer": self._answer,
            "seat/never-mind": self._never_mind,
            "remote": self._remote_scene,
            "remote/line": self._remote_line,
            "guess": self._guess,
        }

    async def agree(self, request: web.Request) -> web.Response:
        address = request.remote or ""
        self._agreements.spend(address)
        return json_response(self._channels.agree(await read_text(request), address))

    async def ask(self, request: web.Request) -> web.Response:
        """The answer's real status is its first three bytes, under the seal."""
        exchange, route, call = self._open(request, await read_text(request))
        try:
            if route not in self._routes:
                raise HttpRefusal(404, "The laptop does not know that request: reload the page.")
            response = await self._routes[route](call)
        except NotYet as error:
            response = json_response({"waiting": str(error)}, 202)
        except RaiderError as error:
            response = refusal_response(error)
        if guest := self._known(call):
            self._book.note_addresses(guest, call.caller.address, called_at(request))
        assert isinstance(response.body, bytes)
        response.body = exchange.answer(b"%d%b" % (response.status, response.body))
        response.set_status(200)
        response.content_type = "text/plain"
        if route == "hello" and not self._guest(call):
            response.force_close()  # an idle connection would take another watcher's place
        return response

    async def scenes(self, request: web.Request) -> web.StreamResponse:
        exchange, route, call = self._open(request, request.query.get("m", ""))
        if route != "scenes":
            raise HttpRefusal(400, "That sealed message does not ask for scenes.")
        guest = self._seated(call)
        return await self._seats.stream(request, guest, guest.scenes, exchange.frame)

    def _open(self, request: web.Request, sealed: str) -> tuple[Exchange, str, _Call]:
        query, address = request.query, request.remote or ""
        exchange = self._channels.open(query.get("c", ""), query.get("n", ""), sealed, address)
        message = parse_json(exchange.text, _SealedRequest, '{"route": "hello"}')
        call = _Call(request, Caller(message.token, address), message.tab, message.body)
        if guest := self._book.find(message.token):
            guest.is_page = True
        return exchange, message.route, call

    def _known(self, call: _Call) -> Guest | None:
        """Also one who has left."""
        return self._book.find(call.caller.token)

    def _guest(self, call: _Call) -> Guest | None:
        guest = self._known(call)
        return guest if guest and not guest.file.left else None

    def _seated(self, call: _Call) -> Guest:
        if guest := self._guest(call):
            return guest
        raise HttpRefusal(401, "This browser has no seat here: type your name or your seat code.")

    def _invited(self, call: _Call) -> None:
        if not self._guest(call):
            self._check_invited(call.request)

    async def _hello(self, call: _Call) -> web.Response:
        """A seat from release 1.1 is in a cookie, which anyone can read, so it gets a new token."""
        old, known = self._seats.guest_of(call.request, also_left=True), self._known(call)
        if old and (not known or (known.file.left and not old.file.left)):
            self._book.seal(old, call.caller)
        if self._guest(call):
            return json_response({"seated": True})
        self._check_invited(call.request)
        behind = self._way_back.left_behind(call.caller.address)
        name = behind.name if behind and behind.has_place else ""
        moved, lent = (
            self._book.was_moved_from(call.caller.token),
            self._remote.powers(call.caller.token),
        )
        return json_response({"name": name, "moved": moved, **({"remote": True} if lent else {})})

    async def _enter(self, call: _Call) -> web.Response:
        """The answer holds the first scene, which saves the page a round trip."""
        self._invited(call)
        asked = parse_json(call.body, _SealedEntering, '{"name": "Bo"}')
        if earlier := self._entering.get(call.caller.token):  # its answer was too slow
            await asyncio.wait([earlier])
        was = self._known(call)
        try:
            if asked.code is not None:
                self._way_back.by_code(asked.code, call.caller)
            elif not self._way_back.by_code_in_name(name := clean(asked.name), call.caller):
                await self._enter_by_name(name, asked.table, call.caller, was)
        finally:
            self._entered()
        self._way_back.forget(call.caller)
        guest = self._seated(call)
        self._guesses.carry_over(call.caller.token, was, guest)
        if guest.view and guest.view.cup:  # only the stream hides the length of that
            return json_response({}, 201)
        seq, scene = guest.scene()
        return json_response({"first": {"seq": seq, "whole": scene}}, 201)

    async def _enter_by_name(
        self, name: str, table: str | None, caller: Caller, known: Guest | None
    ) -> None:
        """A name that a phone has leads to that seat."""
        owner, others = self._way_back.owner_of(name, table, caller)
        if not owner:
            entering = self._seats.seat(name, table, caller, known, page=True)
            self._entering[caller.token] = entering
            entering.add_done_callback(lambda _: self._entering.pop(caller.token, None))
            try:
                await asyncio.shield(entering)
                return
            except NameTaken:  # perhaps by someone who has left
                owner = next((guest for guest in others if not guest.lost), None)
                if not owner or owner is known:
                    raise self._seats.taken(name, known) from None
        if owner is not known:
            self._book.check_unseated(caller)
            self._way_back.by_name(owner, caller)

    async def _line(self, call: _Call) -> web.Response:
        return await self._seats.obey(call.request, self._seated(call), call.body, call.tab)

    async def _menu(self, call: _Call) -> web.Response:
        """Only while it is open, since working it out for every seat would slow each move."""
        guest = self._seated(call)
        self._menus.spend(guest.guesser)
        own = replace(guest.actor(), powers=Power.OWN)  # the remote asks for its own
        return json_response({"menu": menu_scene(own)})

    async def _practise(self, call: _Call) -> web.Response:
        guest = self._seated(call)
        asked = parse_json(call.body, _Practising, '{"words": "hand"}')
        (self._practices if asked.words in STARTS else self._practice_taps).spend(guest.guesser)
        guest.hear_line(call.tab, time.monotonic())
        self._seats.keep_open(call.request)
        guest.practice.obey(asked.words, asked.step, guest.name, self._book.spawn)
        return json_response({})

    async def _alive(self, call: _Call) -> web.Response:
        """A page's sign of life. It spends nothing of the seat's rate limits."""
        signs = self._seated(call).signs
        say = signs.page_hidden if call.body == "hidden" else signs.page_shown
        say(call.tab, time.monotonic())
        self._seats.keep_open(call.request)
        return json_response({})

    async def _link(self, call: _Call) -> web.Response:
        """Until it is tapped, a link only says what it is for."""
        asked, links = parse_json(call.body, _TappedLink, '{"secret": "..."}'), self._way_back.links
        label = links.label(asked.secret)
        if asked.tapped:
            links.use(asked.secret, call.caller)
        return json_response({"label": label})

    async def _answer(self, call: _Call) -> web.Response:
        asked = parse_json(call.body, _Answer, '{"id": 1, "granted": true}')
        self._way_back.answer(asked.id, asked.granted, self._seated(call))
        return json_response({})

    async def _remote_scene(self, call: _Call) -> web.Response:
        scene = self._remote.scene(call.caller.token)
        self._seats.keep_open(call.request)
        return json_response(scene)

    async def _remote_line(self, call: _Call) -> web.Response:
        if self._remote.powers(token := call.caller.token):
            self._remote_lines.spend("")
        obeying = self._book.spawn(self._remote.obey(token, call.body), RaiderError)
        return json_response(await asyncio.shield(obeying))

    async def _never_mind(self, call: _Call) -> web.Response:
        self._way_back.forget(call.caller)
        return json_response({})

    async def _guess(self, call: _Call) -> web.Response:
        self._invited(call)
        return self._guesses.guess(call.caller, call.body, self._known(call))
