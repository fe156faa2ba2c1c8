"""All that one server serves, and which route leads to what."""

import hmac
import re
import time
from collections.abc import Awaitable, Callable

import msgspec
from aiohttp import web

from raider_tui.engine.errors import RaiderError
from raider_tui.net.event.tournament.feed import EventFeed
from raider_tui.net.table.state import Table
from raider_tui.net.tasks import reported
from raider_tui.net.view import Update

from ..crowd.file import CrowdStore
from ..crowd.game import CrowdGame
from . import limits
from .connections import Connections
from .guards import HttpRefusal, called_at, check_site
from .guess_routes import GuessRoutes, split_scene
from .guest import Guest
from .guest_book import GuestBook
from .link_address import LinkAddress
from .one_time_links import OneTimeLinks
from .page import notice_page, page_with
from .page_routes import PageRoutes
from .public_feed import PublicFeed
from .remote import Remote
from .responses import page_response, refusal_response, stream_response
from .room import room_scene
from .scene import closing_scene
from .scene_stream import Scene
from .season import PhoneSeason
from .seat_routes import SeatRoutes
from .showing import Showing
from .stream import EventStream
from .venues import ONLY_WATCHING, Venue
from .way_back import WayBack

_Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]

_PAGE = re.compile(r"http://[0-9.]{7,15}:[0-9]{1,5}/(\?k=[\w-]{1,40})?")  # no other is gone to
_FOR_THE_FORM = ("entry", "event", "table", "lobby")  # the parts of a scene that it shows
_PRIVATE = "This table is private: scan the code on its screen, which is your invitation."


class Site:
    def __init__(
        self,
        showing: Showing,
        venue: Venue,
        chat: bool,
        link_key: str,
        connections: Connections,
        address: LinkAddress,
        links: OneTimeLinks,
    ) -> None:
        self._showing, self._venue, self._link_key = showing, venue, link_key
        self._address = address
        first = limits.SEATS_FIRST if venue.has_seats else 0
        self.feed = PublicFeed(showing, chat, self._around, first)
        self._store = CrowdStore(venue.laptop, venue.occasion)
        self.crowd = CrowdGame(self._store, self._score)
        self.book = GuestBook(venue, self.feed, connections.port, address.has)
        self.way_back = WayBack(self.book, links)
        self.season = PhoneSeason(showing, lambda: self.guests)
        self.remote = Remote(self.book, links)
        self.night: EventFeed | None = None  # that this laptop's table has become
        self._room: Scene = {}
        self._everyones = showing.crowd
        self._beaten = time.monotonic()
        self._connections = connections
        self._seats = SeatRoutes(self.book, links, connections)
        self._guesses = GuessRoutes(self.crowd, self.feed, self._players)

    @property
    def guests(self) -> list[Guest]:
        return self.book.guests

    @property
    def problem(self) -> str | None:
        """With what is stored."""
        return self.book.problem or self._store.problem or self.remote.problem

    def start(self) -> None:
        self._score()  # from before a restart
        self.tick()

    def application(self) -> web.Application:
        app = web.Application(middlewares=[self._guard], client_max_size=limits.BODY + 1)
        invited, seats = self._invited, self._seats
        app.router.add_get("/", invited(self._page))
        app.router.add_get("/events", invited(self._reader(self.feed.states)), allow_head=False)
        app.router.add_get("/scenes", invited(self._reader(self.feed.scenes)), allow_head=False)
        app.router.add_get("/season", invited(self.season.tab), allow_head=False)
        if self._venue.has_seats:
            app.router.add_post("/seat", invited(self._enter))
            app.router.add_get("/seat/events", seats.events, allow_head=False)
            app.router.add_post("/seat/line", seats.line)
        else:
            app.router.add_route("*", "/{seats:seat.*}", self._read_only)
        page = PageRoutes(
            self.book,
            self.way_back,
            self.remote,
            seats,
            self._guesses,
            self._check_invited,
            self._refresh_room,
        )
        app.router.add_post("/sealed/key", page.agree)
        app.router.add_post("/sealed", page.ask)
        app.router.add_get("/sealed/scenes", page.scenes, allow_head=False)
        return app

    def hear(self, update: Update | None) -> None:
        if not update or not update.change:  # new scores come with no entry
            self._refresh_room()
        shown = self.feed.source
        self.feed.hear(update)
        if update or self.feed.source is not shown:
            for guest in self.guests:
                if not guest.source:
                    guest.scenes.wake(limits.SEATS_FIRST)

    def redraw(self) -> None:
        """After a change to one of the feed's settings."""
        self.feed.redraw()
        for guest in self.guests:
            guest.scenes.wake()

    def tick(self) -> None:
        """No fault in the rest keeps a heartbeat from the pages."""
        with reported():
            self.hear(None)  # the ways to join can change with no word from a table
        steps = (self.book.tick, self.way_back.tick, self.remote.tick, self._follow_crowd)
        for step in (*steps, self._catch_up):
            with reported():
                step()
        due = time.monotonic() - self._beaten >= limits.BEAT - limits.TICK / 2
        if due:
            self._beaten = time.monotonic()
            with reported():
                self.crowd.save()  # open guesses can wait, since a page sends its own again
        own = [stream for guest in self.guests for stream in (guest.lines, guest.scenes)]
        for stream in (self.feed.states, self.feed.scenes, *own):
            with reported():
                stream.tick()
            if due:
                stream.beat()

    async def close(self) -> None:
        self.feed.states.close()
        self.feed.scenes.close()
        await self.book.close()
        await self.crowd.close()

    def _follow_crowd(self) -> None:
        for source in filter(None, [self.feed.source, *(guest.source for guest in self.guests)]):
            self.crowd.follow(source)
        for guest in self.guests:
            if guest.has_place and guest.guesser in self.crowd.people:
                self.crowd.name(guest.guesser, guest.own_name)

    def _around(self, table: Table | None) -> Scene:
        if not table:
            return {**self._room, **closing_scene(self._showing.just_closed)}
        if table.night and (url := self._night_url):
            return {**self._room, "night_url": url}
        own_standings: Scene = {"evening": []} if table.reserved else {}
        return {**self._room, **split_scene(table, self._everyones), **own_standings}

    @property
    def _night_url(self) -> str | None:
        """Where phones go on, when another laptop has made their table a night."""
        night = self.night or self._showing.feed
        url = night and night.web_url
        return url if url and _PAGE.fullmatch(url) else None

    def _refresh_room(self) -> None:
        self._everyones = self._showing.crowd
        room = room_scene(self._showing, self._venue, self._room)
        if self.night and (url := self._night_url):
            room["night_url"] = url  # for those who only watch, too
        if changed := room != self._room:
            self._room = room
        for guest in self.guests:
            guest.moderate(self._showing.moderation)
            if changed:
                guest.hear_of_the_room()

    def _catch_up(self) -> None:
        behind = sorted((g for g in self.guests if g.behind_since), key=lambda g: g.behind_since)
        for guest in behind[: limits.CATCHING_UP]:
            guest.catch_up()

    def _score(self) -> None:
        self._showing.share_crowd("page", self.crowd.scores())
        self.hear(None)

    def _players(self) -> list[str]:
        at_table = self.feed.source.view.table.members if self.feed.source else ()
        board = self._showing.tournament
        entrants = [entrant.name for entrant in board.entrants] if board else []
        return [
            *at_table,
            *entrants,
            *(each.name for each in self._everyones.best),
            *(guest.name for guest in self.guests),
        ]

    @web.middleware
    async def _guard(self, request: web.Request, handler: _Handler) -> web.StreamResponse:
        try:
            self._address.note_call(called_at(request), request.remote or "")
            check_site(request)
            return await handler(request)
        except web.HTTPException as error:  # no such route, or not by that method
            refused: RaiderError = HttpRefusal(
                error.status, f"{error.reason}: the table's page is at /."
            )
        except RaiderError as error:
            refused = error
        response = refusal_response(refused)
        status = response.status
        if request.method == "GET" and "text/html" in request.headers.get("Accept", ""):
            return page_response(request, notice_page(str(refused)), status)
        if status == 401:
            response.headers["WWW-Authenticate"] = "Bearer"
        if status == 413:
            response.force_close()
        return response

    def _check_invited(self, request: web.Request) -> None:
        given = request.query.get("k", "").encode(errors="replace")
        keyed = not self._link_key or hmac.compare_digest(given, self._link_key.encode())
        if not keyed and not self._seats.guest_of(request):
            raise HttpRefusal(403, _PRIVATE)

    def _invited(self, handler: _Handler) -> _Handler:
        async def checked(request: web.Request) -> web.StreamResponse:
            self._check_invited(request)
            return await handler(request)

        return checked

    def _reader(self, stream: EventStream) -> _Handler:
        return lambda request: stream_response(request, self._connections, stream)

    async def _read_only(self, request: web.Request) -> web.Response:
        raise HttpRefusal(403, ONLY_WATCHING)

    async def _page(self, request: web.Request) -> web.Response:
        scene = self.feed.scene()[1] if "entry" in self._room else {}
        form = {key: scene[key] for key in _FOR_THE_FORM if key in scene}
        return page_response(request, page_with(msgspec.json.encode(form)))

    async def _enter(self, request: web.Request) -> web.Response:
        was = self._seats.guest_of(request, also_left=True)
        try:
            response, guest = await self._seats.enter(request)
            if guest:
                self._guesses.carry_over("", was, guest)
            return response
        finally:
            self._refresh_room()
