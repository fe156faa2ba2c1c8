"""Starts and stops the web server, and says where phones can find it."""

import errno
import gc
import logging
import secrets
from collections.abc import Callable
from typing import NamedTuple

from aiohttp import web
from aiohttp.http import HttpProcessingError

from raider_tui.engine.errors import RaiderError
from raider_tui.net.awake import stay_awake
from raider_tui.net.errors import StorageError
from raider_tui.net.event.tournament.feed import EventFeed
from raider_tui.net.event.watcher import Watcher
from raider_tui.net.lan.addresses import OwnAddress, check_interface
from raider_tui.net.lan.files import make_room
from raider_tui.net.storage.paths import data_folder
from raider_tui.net.tasks import Owner, Publisher, report, together

from . import limits
from .connections import Connections
from .link import KEY_BYTES, stored_key, token_for
from .link_address import LinkAddress
from .one_time_links import OneTimeLinks
from .remote import Remote
from .showing import Showing
from .site import Site
from .venues import Venue, WatchedTables
from .way_back import SeatRequest, WayBack

_log = logging.getLogger(__name__)


class _Faults(logging.Handler):
    """Reports what fails in a route. A phone's malformed or broken request is no fault."""

    def emit(self, record: logging.LogRecord) -> None:
        error = record.exc_info and record.exc_info[1]
        if error and not isinstance(error, HttpProcessingError | web.RequestPayloadError | OSError):
            report(error)


_log.addHandler(_Faults())


class WebError(RaiderError):
    """The page cannot be served."""


class PhoneSeat(NamedTuple):
    name: str
    connected: bool  # whether they are in touch


class WebServer(Publisher[()], Owner):
    """Use with `async with`. Port 0 takes any free port, and None the usual one or the next.

    Phones only watch and guess unless `seats` says where they may sit. True means the
    watcher's tables.

    Subscribers hear when the link, the guests, the notice or the request for a seat changes.
    """

    def __init__(
        self,
        showing: Showing,
        port: int | None,
        interface: str | None = None,
        chat: bool = True,
        seats: Venue | bool = False,
    ) -> None:
        Publisher.__init__(self)
        Owner.__init__(self)
        self.port = port or 0
        self._ports = _usual_ports() if port is None else [port]
        self._showing, self._interface, self._chat = showing, interface, chat
        self._venue = seats if isinstance(seats, Venue) else Venue()
        if seats is True:
            assert isinstance(showing, Watcher)
            self._venue = WatchedTables(showing)
        self._notice: str | None = None
        self.address, self._token = LinkAddress(interface), ""
        self._links = OneTimeLinks(lambda: self.url)
        self._told: object = None

    @property
    def url(self) -> str:
        return f"http://{self.address.ip}:{self.port}/" + (
            f"?k={self._token}" if self._token else ""
        )

    @property
    def other_addresses(self) -> list[OwnAddress]:
        return [each for each in self.address.choices if each.ip != self.address.ip]

    def use_address(self, ip: str) -> None:
        self.address.choose(ip)
        self._tell_changes()

    def follow(
        self,
        link: Callable[[str], object],
        notice: Callable[[str], object],
        request: Callable[[SeatRequest | None], object],
    ) -> None:
        """Tells of each new link, each notice, and each change in the request for a seat."""
        url, said, asked = self.url, None, None

        def tell() -> None:
            nonlocal url, said, asked
            if url != (url := self.url):
                link(url)
            if said != (said := self.notice) and said:
                notice(said)
            if asked != (asked := self.seat_request):
                request(asked)

        self.subscribe(tell)
        tell()

    @property
    def notice(self) -> str | None:
        """A warning for the laptop's owner."""
        causes = self.address.causes
        unvisited = causes and " ".join(["No phone has reached the page. Check in order:", *causes])
        return self._site.problem or self.address.problem or unvisited or self._notice

    @property
    def seats(self) -> bool:
        return self._venue.has_seats

    @property
    def guests(self) -> list[PhoneSeat]:
        return [PhoneSeat(g.name, g.connected) for g in self._site.guests if g.has_place]

    @property
    def remote(self) -> Remote:
        return self._site.remote

    @property
    def chat(self) -> bool:
        return self._site.feed.chat

    @chat.setter
    def chat(self, on: bool) -> None:
        self._site.feed.chat = on
        self._site.redraw()

    @property
    def starts_when_asked(self) -> bool:
        """Whether this laptop owns its table, and starts a game soon after anyone asks."""
        return self._site.feed.starts_when_asked

    @starts_when_asked.setter
    def starts_when_asked(self, on: bool) -> None:
        if on != self.starts_when_asked:
            self._site.feed.starts_when_asked = on
            self._site.redraw()

    @property
    def seat_request(self) -> SeatRequest | None:
        """A phone's request for a seat back, which waits for `answer`."""
        return self._site.way_back.request

    def answer(self, request: int, granted: bool) -> None:
        self._way_back.answer(request, granted)
        self._tell_changes()

    def give_back(self, name: str) -> str:
        """A one-time link that moves a phone's seat."""
        return self._way_back.link(name)

    def still_gives_back(self, link: str) -> bool:
        """Whether a one-time link has been neither used nor outlived."""
        return self._links.works(link.rpartition("=")[2])

    @property
    def _way_back(self) -> WayBack:
        if not self.seats:
            raise WebError("No phone has a seat here: add --seats to let them play.")
        return self._site.way_back

    def send_on(self, night: EventFeed) -> None:
        """From now on each page goes to the night's own, and enters under the name that it had."""
        self._site.night = night

    async def dismiss_guests(self) -> None:
        await together(map(self._site.book.leave, self._site.guests))

    async def _open(self) -> None:
        check_interface(self._interface)
        room = make_room(limits.CONNECTIONS, limits.SPARE_FILES)
        if room < limits.CONNECTIONS:
            self._notice = f"This system lets only {room} phones in: raise `ulimit -n` for more."
        if code := self._showing.code:
            self._token = token_for(code, self._key())
        stack = self.at_end
        connections = await stack.enter_async_context(Connections(room))
        self._listen(connections)
        self._site = site = Site(
            self._showing,
            self._venue,
            self._chat,
            self._token,
            connections,
            self.address,
            self._links,
        )
        runner = _runner(site.application())
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        assert runner.server
        connections.serve = runner.server
        stack.push_async_callback(connections.hang_up)
        stack.push_async_callback(site.close)
        stack.callback(self._showing.subscribe(site.hear))
        self.address.refresh()
        site.start()
        stack.callback(stay_awake())
        connections.accept()
        stack.push_async_callback(connections.close)  # first, so that no caller comes meanwhile
        await stack.enter_async_context(site.season)
        self.every(limits.TICK, site.season.tick, connections.tick, site.tick, self._tell_changes)
        self.every(limits.ADDRESS_CHECK, self.address.refresh)
        # A full collection holds every phone up for 0.1 s, so spare it the modules that are loaded.
        gc.freeze()
        stack.callback(gc.unfreeze)

    def _key(self) -> bytes:
        try:
            return stored_key(data_folder() / "web-key.json")
        except StorageError as error:
            self._notice = f"{error} Until then, the phones' link changes at each restart."
            return secrets.token_bytes(KEY_BYTES)

    def _listen(self, connections: Connections) -> None:
        try:
            connections.listen(self._interface or "0.0.0.0", self._ports)
        except (OSError, OverflowError) as error:
            port, usual = self._ports[0], limits.DEFAULT_PORT
            other = f"choose another, as in --web {usual + (port == usual)}"
            if getattr(error, "errno", None) == errno.EADDRINUSE:
                raise WebError(f"Port {port} is in use: close what has it, or {other}.") from None
            raise WebError(f"The page cannot be served on port {port}: {other}.") from None
        self.port = connections.port

    def _tell_changes(self) -> None:
        news = self.url, self.guests, self.notice, self.seat_request, self.address.choices
        if news != self._told:
            self._told = news
            self.publish()


def _usual_ports() -> list[int]:
    return list(range(limits.DEFAULT_PORT, limits.DEFAULT_PORT + limits.PORTS))


def _runner(app: web.Application) -> web.AppRunner:
    return web.AppRunner(
        app,
        logger=_log,
        access_log=None,
        handler_cancellation=True,
        shutdown_timeout=1,
        max_line_size=limits.HEAD,
        max_field_size=limits.HEAD,
        max_headers=limits.HEADERS,
        read_bufsize=limits.BODY,
        auto_decompress=False,
    )
