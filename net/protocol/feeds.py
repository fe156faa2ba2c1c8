"""Sending the host's log to the machines that follow it, players before the crowd."""

from dataclasses import dataclass

from .. import limits
from .log import Log
from .messages import Append, Follow
from .replica import Replica

_BATCH = 64  # entries in a message
_WINDOW = 256  # entries sent and not yet acknowledged
_CROWD_PACE = 0.1  # seconds between a spectator's batches
_CROWD_SLICE, _CROWD_GAP = 4, 0.002  # spectators served at a time, and seconds between


@dataclass
class Feed:
    key: bytes
    sent: int
    stored: int  # as far as we have been told
    heard: float
    told: int = 0  # the confirmed index that it has
    spoke: float = -1e9


class Feeds:
    def __init__(self, replica: Replica, log: Log) -> None:
        self._replica, self._log = replica, log
        self.players: dict[int, Feed] = {}  # by link
        self._crowd: dict[int, Feed] = {}  # longest unserved first
        self._next_slice = 0.0
        self._last: tuple[tuple[int, int, int, int, bool], Append] | None = None

    def get(self, link: int) -> Feed | None:
        return self.players.get(link) or self._crowd.get(link)

    def of(self, key: bytes) -> tuple[int, Feed] | None:
        return next((item for item in self.players.items() if item[1].key == key), None)

    def open(self, link: int, follow: Follow) -> None:
        replica, key = self._replica, self._replica.peers[link].key
        self.close(link)
        after = self._common(follow)
        feed = Feed(key, sent=after, stored=0, heard=replica.now)
        self._crowd = {link: feed, **self._crowd}
        if not follow.watching and replica.member(key):
            self.promote(link)

    def promote(self, link: int) -> None:
        """A machine with a place at the table. Its newest link replaces any other."""
        if feed := self._crowd.pop(link, None):
            if old := self.of(feed.key):
                self.close(old[0])
                self._replica.hang_up(old[0])
            self.players[link] = feed

    def close(self, link: int) -> None:
        self.players.pop(link, None)
        self._crowd.pop(link, None)

    @property
    def all_told(self) -> bool:
        confirmed = self._log.confirmed.seq
        return all(f.told == confirmed for f in (*self.players.values(), *self._crowd.values()))

    def step(self, quorum: bool) -> None:
        replica, log = self._replica, self._log
        # Heartbeats fall on a common beat, so that an idle host wakes once for all of them.
        beat = replica.now // limits.HEARTBEAT * limits.HEARTBEAT
        for link, feed in list(self.players.items()):
            if self._has_news(feed, log.head.seq) or feed.spoke < beat:
                self._serve(link, feed, log.head.seq, quorum)
        if self.players:
            replica.due(beat + limits.HEARTBEAT * 1.01)
        if self._crowd and replica.due(self._next_slice):
            self._serve_crowd(quorum)

    def _serve_crowd(self, quorum: bool) -> None:
        replica, confirmed = self._replica, self._log.confirmed.seq
        ready = []
        for link, feed in self._crowd.items():
            news = self._has_news(feed, confirmed)
            pace = _CROWD_PACE if news else limits.CROWD_HEARTBEAT
            if (news and confirmed - feed.sent > _BATCH) or replica.due(feed.spoke + pace):
                ready.append(link)
            if len(ready) == _CROWD_SLICE:
                break
        for link in ready:
            self._crowd[link] = feed = self._crowd.pop(link)
            self._serve(link, feed, confirmed, quorum)
        if ready:
            self._next_slice = replica.now + _CROWD_GAP
            replica.due(self._next_slice)

    def _has_news(self, feed: Feed, latest: int) -> bool:
        # A machine that is far behind is not told of each confirmation: that would be a flood.
        untold = feed.told < min(self._log.confirmed.seq, feed.sent)
        return untold or self._room(feed, latest) > feed.sent

    def _room(self, feed: Feed, latest: int) -> int:
        if not feed.stored:  # nothing acknowledged yet: one batch, to start
            return feed.sent if feed.spoke > -1e9 else min(latest, feed.sent + _BATCH)
        return min(latest, feed.sent + _BATCH, feed.stored + _WINDOW)

    def _serve(self, link: int, feed: Feed, latest: int, quorum: bool) -> None:
        replica, log = self._replica, self._log
        upto = max(self._room(feed, latest), feed.sent)
        if upto > feed.sent and not log.get(feed.sent + 1):
            self.close(link)
            replica.hang_up(link, "this machine fell too far behind")
            return
        shape = (feed.sent, upto, log.confirmed.seq, latest, quorum)
        if not self._last or self._last[0] != shape:  # the same object is encoded only once
            entries = log.entries(feed.sent, upto) if upto > feed.sent else []
            self._last = shape, Append(replica.term, feed.sent, entries, *shape[2:])
        replica.send(link, self._last[1])
        replica.peers[link].frames.refund()
        feed.sent, feed.told, feed.spoke = upto, min(log.confirmed.seq, upto), replica.now

    def _common(self, follow: Follow) -> int:
        """The index after which to send."""
        log = self._log
        if follow.head and (held := log.get(follow.head[0])) and held.chain == follow.head[1]:
            return held.seq
        if follow.confirmed and log.get(follow.confirmed[0]):
            return follow.confirmed[0]
        return (log.checkpoint if follow.watching else log.between_hands) - 1
