"""Sending the host's log to the machines that follow it, players before the crowd."""

from dataclasses import dataclass

from .. import limits
from ..codec import unpack
from ..table.acts import Act, Checkpoint
from .log import Entry, Log
from .messages import Anew, Append, Follow
from .replica import Replica

_BATCH = 64  # entries in a message
_WINDOW = 256  # entries sent and not yet acknowledged
_CROWD_PACE = 0.1  # seconds between a spectator's batches
_CROWD_SLICE, _CROWD_GAP = 4, 0.002  # spectators served at a time, and seconds between
_KEEP_HISTORY = 10  # seconds for which the stored log stays in memory after its last use


@dataclass
class FollowerProgress:
    key: bytes
    sent: int
    stored: int  # as far as we have been told
    heard: float
    told: int = 0  # the confirmed index that it has
    spoke: float = -1e9


class Feeds:
    def __init__(self, replica: Replica, log: Log) -> None:
        self._replica, self._log = replica, log
        self.players: dict[int, FollowerProgress] = {}  # by link
        self._crowd: dict[int, FollowerProgress] = {}  # longest unserved first
        self._next_slice = 0.0
        self._last: tuple[tuple[int, int, int, int, bool, float], Append] | None = None
        self._history: list[Entry] = []
        self._history_used = 0.0

    @property
    def links(self) -> list[int]:
        return [*self.players, *self._crowd]

    def get(self, link: int) -> FollowerProgress | None:
        return self.players.get(link) or self._crowd.get(link)

    def of(self, key: bytes) -> tuple[int, FollowerProgress] | None:
        return next((item for item in self.players.items() if item[1].key == key), None)

    def open(self, link: int, follow: Follow) -> None:
        replica, key = self._replica, self._replica.peers[link].key
        self.close(link)
        if follow.again:
            replica.send(link, Anew(follow.again))
        after = self._common(follow)
        feed = FollowerProgress(key, sent=after, stored=0, heard=replica.now)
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
        if self._history and replica.due(self._history_used + _KEEP_HISTORY):
            self._history = []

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

    def _has_news(self, feed: FollowerProgress, latest: int) -> bool:
        # A machine that is far behind is not told of each confirmation: that would be a flood.
        untold = feed.told < min(self._log.confirmed.seq, feed.sent)
        return untold or self._room(feed, latest) > feed.sent

    def _room(self, feed: FollowerProgress, latest: int) -> int:
        if not feed.stored:  # nothing acknowledged yet: one batch, to start
            return feed.sent if feed.spoke > -1e9 else min(latest, feed.sent + _BATCH)
        return min(latest, feed.sent + _BATCH, feed.stored + _WINDOW)

    def _serve(self, link: int, feed: FollowerProgress, latest: int, quorum: bool) -> None:
        replica, log = self._replica, self._log
        upto = max(self._room(feed, latest), feed.sent)
        shape = (feed.sent, upto, log.confirmed.seq, latest, quorum, replica.now)
        if not self._last or self._last[0] != shape:  # the same object is encoded only once
            entries = self._entries(feed.sent, upto)
            deadline = replica.clock.deadline(log.confirmed.table)
            left = None if deadline is None else deadline - replica.now
            message = Append(
                replica.term, feed.sent, entries, replica.confirmation, latest, quorum, left
            )
            self._last = shape, message
        if len(self._last[1].entries) < upto - feed.sent:
            self.close(link)
            return replica.hang_up(link, "the start of the log could not be read")
        replica.send(link, self._last[1])
        replica.peers[link].frames.refund()
        feed.sent, feed.told, feed.spoke = upto, min(log.confirmed.seq, upto), replica.now

    def _entries(self, after: int, upto: int) -> list[Entry]:
        if upto == after:
            return []
        first = self._log.records[0].seq
        if after + 1 >= first:
            return self._log.entries(after, upto)
        older = self._older()
        at = after + 1 - older[0].index if older else -1
        if at < 0:
            return []
        found = older[at : at + min(upto, first - 1) - after]
        return found + self._log.entries(first - 1, max(upto, first - 1))

    def _older(self) -> list[Entry]:
        """The stored log, at least as far as the part in memory."""
        self._history_used = self._replica.now
        if not self._history or self._history[-1].index < self._log.records[0].seq:
            stored = self._replica.store.history()
            self._history = [entry for entry in stored if entry.index <= self._log.confirmed.seq]
        return self._history

    def _common(self, follow: Follow) -> int:
        """The index after which to send."""
        log, first = self._log, self._log.records[0]
        if follow.head and (held := log.get(follow.head[0])) and held.chain == follow.head[1]:
            return held.seq
        confirmed = min(follow.confirmed[0], log.head.seq) if follow.confirmed else 0
        if confirmed >= first.seq:
            return confirmed
        if follow.watching and follow.since is None:
            return log.checkpoint - 1
        if first.seq == 1 and not follow.since:
            return 0
        stored = self._older() or [first.entry]
        if confirmed >= stored[0].index:
            return confirmed
        before = (entry for entry in reversed(stored) if entry.index <= (follow.since or 0))
        return next(filter(_is_checkpoint, before), stored[0]).index - 1


def _is_checkpoint(entry: Entry) -> bool:
    return not entry.signed.author and isinstance(unpack(entry.signed.act, Act), Checkpoint)
