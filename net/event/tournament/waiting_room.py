"""The organiser's end of the links to entrants' and watchers' laptops."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from time import monotonic

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.text import clean

from ... import limits
from ...codec import unpack
from ...crowd import CrowdScores
from ...errors import BadData, NameTaken, StorageError, TableFull
from ...lan.handshake import Credentials
from ...lan.link import Link, frame
from ...protocol.rate_limit import RateLimit
from ...pulse import Pulse
from . import messages
from .board import EventBoard
from .director import Director
from .feed import EventFeed

_KEPT_FOR_ENTRANTS = 160  # connections
_LINKS_PER_KEY = 2  # an old one may not have been noticed to be dead


@dataclass
class _Visitor:
    key: bytes
    budget: RateLimit
    heard: float = field(default_factory=monotonic)
    welcome: bool = False  # it has said what it came for, and is sent the board
    watching: bool = False


class WaitingRoom:
    """It sends the `feed`, and takes what visitors ask to the `director`."""

    def __init__(
        self,
        feed: EventFeed,
        director: Director,
        credentials: Credentials,
        interface: str | None,
        refresh_soon: Callable[[], None],
    ) -> None:
        self.credentials, self._feed, self._director = credentials, feed, director
        self._interface, self._refresh_soon = interface, refresh_soon
        self._visitors: dict[Link, _Visitor] = {}
        self._sent: EventBoard | None = None
        self._sent_crowd = CrowdScores()
        self._beaten = monotonic()
        self._closed = False

    @property
    def keys(self) -> set[bytes]:
        """Of the laptops that have a link, watchers too."""
        return {visitor.key for visitor in self._visitors.values() if visitor.welcome}

    def has_room_for(self, key: bytes) -> bool:
        kept = 0 if self.credentials.knows(key) else _KEPT_FOR_ENTRANTS
        return not self._closed and len(self._visitors) < limits.CONNECTIONS - kept

    def attach(self, link: Link, key: bytes, dialled: bool) -> None:
        same = [other for other, visitor in self._visitors.items() if visitor.key == key]
        if len(same) >= _LINKS_PER_KEY:
            self._hang_up(same[0])
        budget = RateLimit(limits.TALK_RATE, limits.TALK_BURST, monotonic())
        self._visitors[link] = _Visitor(key, budget)
        link.listen(partial(self._receive, link), lambda _: self._hang_up(link))

    def send_board(self) -> None:
        old, self._sent = self._sent, self._feed.board
        if old != self._sent and self._visitors:
            self._tell_all(messages.News.between(old, self._sent, self._feed.now))

    def send_ratings(self, news: dict[bytes, str]) -> None:
        for link, visitor in list(self._visitors.items()):
            if visitor.welcome and visitor.key in news:
                link.send(frame(messages.Rated(news[visitor.key])))

    def keep_in_touch(self) -> None:
        if self._sent_crowd != self._feed.crowd:
            self._sent_crowd = self._feed.crowd
            self._tell_all(messages.Crowd(self._sent_crowd))
        now = monotonic()
        if now < self._beaten + messages.BEAT:
            return
        self._beaten = now
        for link, visitor in list(self._visitors.items()):
            if now > visitor.heard + messages.SILENCE:
                self._hang_up(link)
        self._tell_all(messages.Beat(self._feed.now))

    def close(self) -> None:
        self._closed = True  # or a laptop that calls straight back would wait on a dead link
        for link in self._visitors:
            link.close()
        self._visitors.clear()

    def _receive(self, link: Link, body: bytes) -> None:
        visitor, message = self._visitors[link], unpack(body, messages.ToOrganiser)
        if not visitor.budget.spend(monotonic()):
            raise BadData("too many messages")
        try:
            self._obey(link, visitor, message)
        except RaiderError as error:
            link.send(frame(_refusal(error)))
        if visitor.welcome:
            visitor.heard = monotonic()
            if link in self._visitors and (pulse := self._pulse_of(visitor)):
                pulse.hear(visitor.heard)

    def _obey(self, link: Link, visitor: _Visitor, message: messages.ToOrganiser) -> None:
        match message:
            case messages.Enter(name, returning) if not visitor.welcome:
                self._enter(link, visitor, name, returning)
                self._welcome(link, visitor)
            case messages.Watch() if not visitor.welcome:
                visitor.watching = True
                self._welcome(link, visitor)
            case messages.Crowd(scores) if visitor.welcome:
                self._feed.share_crowd(visitor.key.hex(), scores)
            case _ if isinstance(message, messages.EntrantRequest):
                self._director.obey(visitor.key, message)
            case messages.Goodbye():
                self._hang_up(link)
                if visitor.key not in self.keys:
                    self._director.left(visitor.key)

    def _pulse_of(self, visitor: _Visitor) -> Pulse | None:
        return None if visitor.watching else self._director.turnout.pulses.get(visitor.key)

    def _enter(self, link: Link, visitor: _Visitor, name: str, returning: bool) -> None:
        local, pulse = self._director.turnout.local, Pulse()
        own = link.info("peername")[0] == link.info("sockname")[0]
        # A tournament that listens only on loopback has no other network.
        alone = (self._interface or "").startswith("127.")
        (local.add if own and not alone else local.discard)(visitor.key)
        pulse.hear(monotonic())
        self._director.arrive(visitor.key, name, pulse, returning=returning)
        self._director.came_from(visitor.key, link.info("peername")[0])

    def _welcome(self, link: Link, visitor: _Visitor) -> None:
        self.send_board()  # so that all have the same board for the next news to change
        visitor.welcome = True
        link.send(frame(messages.News.between(None, self._feed.board, self._feed.now)))
        link.send(frame(messages.Crowd(self._feed.crowd)))
        self._refresh_soon()

    def _tell_all(self, message: messages.FromOrganiser) -> None:
        data = frame(message)
        for link, visitor in list(self._visitors.items()):
            if visitor.welcome:
                link.send(data)

    def _hang_up(self, link: Link) -> None:
        link.close()
        visitor = self._visitors.pop(link, None)
        if visitor and visitor.key not in self.keys and (pulse := self._pulse_of(visitor)):
            pulse.lose(monotonic())


def _refusal(error: RaiderError) -> messages.EntryRefusal:
    if isinstance(error, StorageError):  # its text holds the organiser's paths
        return messages.EntryRefusal(
            "The organiser's laptop cannot record that: tell the organiser."
        )
    if isinstance(error, NameTaken | TableFull):
        return messages.EntryRefusal(str(error), "name" if isinstance(error, NameTaken) else "full")
    return messages.EntryRefusal(clean(str(error)))
