"""Following a host: checking its entries, storing them, and saying so."""

from .. import limits
from ..errors import BadData
from ..table.acts import TimeUp
from ..table.clock import waiting
from .log import Entry, Record, follow, start_from
from .messages import Ack, Append, Follow
from .replica import Replica

_CROWD_ACK = 64  # a spectator answers after this many entries, or once a heartbeat


class Following:
    def __init__(self, replica: Replica, link: int) -> None:
        self._replica = replica
        self.link = link
        self.key = replica.peers[link].key
        self.heard = replica.now
        self.quorum = True
        self.caught_up = False
        self._match: int | None = None  # how far our log is known to be the host's
        self._acked = (0, replica.now)
        self._wait_seen: float | None = None  # when the latest wait arrived, if it was news
        log = replica.log
        head, confirmed = (
            [(r.seq, r.chain) for r in (log.head, log.confirmed)] if log else [None] * 2
        )
        replica.send(link, Follow(replica.term, head, confirmed, replica.watching))

    @property
    def silent(self) -> bool:
        replica = self._replica
        # Until it has a seat, a machine is one of the crowd, which hears less often.
        slack = 0 if replica.me and self.caught_up else 2 * limits.CROWD_HEARTBEAT
        return replica.due(self.heard + limits.HOST_SILENCE + slack)

    def take(self, message: Append) -> bool:
        """Whether the message brought anything new. Raises `BadData`."""
        replica = self._replica
        self.heard, self.quorum = replica.now, message.quorum
        if self._match not in (None, message.after):
            raise BadData("entries out of order")
        for index, entry in enumerate(message.entries, start=message.after + 1):
            if entry.index != index or entry.term > message.term:
                raise BadData("entries out of order")
            self._store(entry)
            self._match = index
        log, match = replica.log, message.after + len(message.entries)
        if not log or match > log.head.seq:
            raise BadData("a log that does not start with a checkpoint")
        self._match, confirmed = match, log.confirmed.seq
        replica.confirm(min(message.confirmed, match), live=self.caught_up)
        if match >= message.latest:
            self._check_host(log.get(match))
        self._acknowledge(match, asked=bool(message.entries) or log.confirmed.seq == confirmed)
        return bool(message.entries) or log.confirmed.seq > confirmed

    def _check_host(self, latest: Record | None) -> None:
        """Having all that the host has, see that it is the host and has kept what we pinned."""
        replica = self._replica
        assert replica.log
        if not latest or latest.term < replica.term:
            return  # the crowd hears of a new term only once it is confirmed
        if latest.table.members[latest.table.host].key != self.key:
            raise BadData("the log of a table that it does not host")
        if latest.seq < replica.log.confirmed.seq and replica.me and self.caught_up:
            raise BadData("a log that lacks confirmed entries")
        self.caught_up = True

    def _store(self, entry: Entry) -> None:
        replica, log = self._replica, self._replica.log
        held = log.get(entry.index) if log else None
        if held and held.entry == entry:
            return
        if log and entry.index <= log.confirmed.seq:
            if held:
                raise BadData("a log that changes confirmed entries")
            return  # older than anything that we hold
        last = log.get(entry.index - 1) if log else None
        joins_on = last and (last.chain == entry.previous or (log and last is log.confirmed))
        if last and (joins_on or self._match is not None):
            if self._match is None and last.chain != entry.previous:
                raise BadData("a log that changes confirmed entries")
            record = follow(last, entry)
            self._check_clock(last, record)
            replica.append(record)
        else:
            self._skip_to(start_from(entry))

    def _skip_to(self, checkpoint: Record) -> None:
        """Start from a checkpoint. For a player it must not reopen a hand that it has seen."""
        replica, table = self._replica, checkpoint.table
        if table.id != replica.table_id:
            raise BadData("the log of another table")
        if replica.log and not replica.watching:
            known = replica.log.confirmed.table
            if table.in_hand or table.hand.number < known.hand.number or table.rolls < known.rolls:
                raise BadData("a log that changes confirmed entries")
        replica.start_at(checkpoint)

    def _check_clock(self, last: Record, record: Record) -> None:
        replica = self._replica
        if isinstance(record.act, TimeUp) and self._wait_seen is not None:
            wait, me = waiting(last.table), replica.me
            early = wait and wait.seconds and self._wait_seen + wait.seconds - replica.now
            if early and early > limits.EARLY and me and me.name in last.table.voters:
                raise BadData(f"a time-out {early:.0f} seconds early")
        if record.table.wait != last.table.wait:
            self._wait_seen = replica.now if self.caught_up else None

    def _acknowledge(self, match: int, asked: bool) -> None:
        replica, (acked, when) = self._replica, self._acked
        # The host sends nothing more until the first answer.
        overdue = not acked or replica.now - when >= (0.9 if replica.watching else 0.25)
        if overdue or (match - acked >= _CROWD_ACK if replica.watching else asked):
            self._acked = (match, replica.now)
            replica.send(self.link, Ack(replica.term, match))
