"""Follows a host: checks its entries and their timing, stores them, and signs for them."""

import math
from collections import deque

from .. import limits
from ..errors import BadData
from ..table.acts import NewTerm
from .log import Confirmation, Entry, Record, ballots, check_confirmation, follow, start_from
from .messages import Ack, Append, Follow
from .replica import Replica
from .witness import Witness

_CROWD_ACK = 64  # a spectator answers after this many entries, or once a heartbeat


class Diverged(Exception):
    """The host's log differs from what this machine has confirmed. Either may be the false one."""


class TooEarly(Exception):
    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


class Following:
    def __init__(self, replica: Replica, witness: Witness, link: int, term: int) -> None:
        self._replica, self._witness = replica, witness
        self.link, self.term = link, term
        self.key = replica.peers[link].key
        self.heard = replica.now
        self.quorum = True
        self.proven = False  # its log holds the votes that made it the host of this term
        self.caught_up = False
        self.ignored = False  # the host is heard, and acts as if it did not hear this machine
        self._received: int | None = None  # how far our log and `_checked` are the host's
        self._checked: deque[tuple[Record, float]] = deque()  # with the earliest it was written
        self._current_at = replica.current_at
        self._confirmations: list[Confirmation] = []  # the oldest and newest still ahead of us
        self._latest = self._signed = 0
        self._acked = (0, replica.now)
        log = replica.log
        head, confirmed = (
            [(r.seq, r.chain) for r in (log.head, log.confirmed)] if log else [None] * 2
        )
        self.awaited = again = replica.peers[link].follows  # the `Anew` that must come first, or 0
        replica.peers[link].follows += 1
        replica.send(link, Follow(term, head, confirmed, replica.watching, replica.since, again))
        witness.greet(link)  # the host may have a shorter log, and so send nothing that differs

    @property
    def working(self) -> bool:
        return self.quorum and not self.ignored

    @property
    def silent(self) -> bool:
        replica = self._replica
        # Until it has a seat, a machine is one of the crowd, which hears less often.
        slack = 0 if replica.me and self.caught_up else 2 * limits.CROWD_HEARTBEAT
        return replica.due(self.heard + limits.HOST_SILENCE + slack)

    def take(self, message: Append) -> bool:
        """Whether the message brought anything new. Raises `BadData` or `Diverged`."""
        replica = self._replica
        if self.awaited:
            return False
        if self._received not in (None, message.after):
            raise BadData("entries out of order")
        for index, entry in enumerate(message.entries, start=message.after + 1):
            if entry.index != index or entry.term > message.term:
                raise BadData("entries out of order")
            self._check(entry)
            self._received = index
        log, self._received = replica.log, message.after + len(message.entries)
        if not log or self._stored > log.head.seq:
            raise BadData("a log with a gap")
        confirmed, self._latest, self.quorum = log.confirmed.seq, message.latest, message.quorum
        if message.confirmation:
            self._confirmations[1:] = [message.confirmation]
        self._store()
        if self.proven or message.entries:
            self.heard = replica.now
        if self.caught_up and (message.quorum or self._current_at == -math.inf):
            self._current_at = replica.now
        told = message.confirmation.index if message.confirmation else log.confirmed.seq
        if self.proven and message.left is not None and told == log.confirmed.seq:
            replica.clock.agree(log.confirmed.table, replica.now + message.left)
        self._acknowledge(asked=bool(message.entries) or log.confirmed.seq == confirmed)
        return bool(message.entries) or log.confirmed.seq > confirmed

    def step(self) -> None:
        """Store what was held back and is now due. Raises `BadData` or `TooEarly`."""
        if self._checked:
            stored = self._stored
            self._store()
            if self._stored > stored:
                self._acknowledge(asked=True)
        if not self._checked:
            self._replica.current_at = max(self._replica.current_at, self._current_at)
            self._replica.calendar_trusted |= self.caught_up
        elif (early := self._due(self._checked[0][0]) - self._replica.now) > limits.EARLY:
            raise TooEarly(early)

    def take_hosts_word(self) -> None:
        """For how long this machine was out of touch."""
        self._replica.current_at = self._current_at = -math.inf
        self._replica.guard.restart(-math.inf)
        self._checked = deque((record, -math.inf) for record, _ in self._checked)

    @property
    def _stored(self) -> int:
        return (self._received or 0) - len(self._checked)

    def _check(self, entry: Entry) -> None:
        log = self._replica.log
        held = log.get(entry.index) if log else None
        if self._checked:
            last: Record | None = self._checked[-1][0]
        elif (held and held.entry == entry) or (log and entry.index < log.records[0].seq):
            return
        else:
            last = log.get(entry.index - 1) if log else None
        if self._received is None and not (last and last.chain == entry.previous):
            return self._start_at(entry, gap=not last and not held)
        if not log or not last:
            raise Diverged
        record = follow(last, entry)
        if held:
            act = record.act
            votes = ballots(last, record.term, act) if isinstance(act, NewTerm) else []
            self._witness.examine([record.written, *votes])
            if entry.index <= log.confirmed.seq:
                raise Diverged
        self._checked.append((record, self._current_at))

    def _start_at(self, entry: Entry, gap: bool) -> None:
        """Only a spectator jumps. Version 1 players did, so their logs may not reach back."""
        replica, log, me = self._replica, self._replica.log, self._replica.me
        if log and not gap:
            raise Diverged
        if log and me and not replica.watching:
            table = log.confirmed.table
            if log.head.table.version > 1 or any(map(table.in_game, table.people_at(me.name))):
                raise BadData("a log with a gap")
        checkpoint = start_from(entry)
        if checkpoint.table.id != replica.table_id:
            raise BadData("the log of another table")
        if not (replica.watching or checkpoint.seq == 1 or checkpoint.table.version == 1):
            raise BadData("a log with a gap")
        replica.start_at(checkpoint)

    def _due(self, record: Record) -> float:
        replica = self._replica
        assert replica.log
        last = replica.log.get(record.seq - 1)
        if replica.watching or not last or last.table.version == 1:
            return replica.now
        return replica.guard.earliest(last.table, record.act)

    def _store(self) -> None:
        replica, log = self._replica, self._replica.log
        assert log
        while self._checked and not replica.proof:
            record, written = self._checked[0]
            if record.seq <= log.head.seq and self._checked[-1][0].term <= log.head.term:
                break  # only a later term's log replaces ours
            due = self._due(record)
            if not replica.due(due - limits.SLACK):
                break
            if self._has_our_vote(record):
                written = max(written, replica.voted_at)
            replica.current_at = max(replica.current_at, written, min(due, replica.now))
            replica.append(self._checked.popleft()[0])
        self._check_host(log.get(self._stored))
        for confirmation in self._confirmations[::-1]:
            if confirmation.index <= self._stored:
                self._confirmations.remove(confirmation)
                self._confirm(confirmation)
        if self.proven and self._stored >= self._latest:
            self.caught_up = True

    def _has_our_vote(self, record: Record) -> bool:
        act, me = record.act, self._replica.me
        voted = isinstance(act, NewTerm) and me is not None and me.name in act.votes
        return voted and record.term == self._replica.term

    def _confirm(self, confirmation: Confirmation) -> None:
        replica, log = self._replica, self._replica.log
        assert log
        if confirmation.index > log.confirmed.seq and (record := log.get(confirmation.index)):
            check_confirmation(record, confirmation)
            replica.certify(confirmation, live=self.caught_up)

    def _check_host(self, latest: Record | None) -> None:
        if self.proven or not latest or latest.term != self.term:
            return  # the crowd hears of a new term only once it is confirmed
        if latest.host_key != self.key:
            raise BadData("the log of a table that it does not host")
        if latest.table.version != limits.VERSION:
            raise BadData("a log that follows older rules")
        self.proven = True

    def _acknowledge(self, asked: bool) -> None:
        replica, (acked, when), stored = self._replica, self._acked, self._stored
        # The host sends nothing more until the first answer.
        overdue = not acked or replica.now - when >= (0.9 if replica.watching else 0.25)
        if overdue or (stored - acked >= _CROWD_ACK if replica.watching else asked):
            self._acked = (stored, replica.now)
            replica.send(self.link, Ack(self.term, stored, self._receipts(), replica.phone_lag))

    def _receipts(self) -> list[bytes]:
        """One for each entry that the host may still need a vote on, up to the last stored."""
        replica, log, me = self._replica, self._replica.log, self._replica.me
        if not (log and me and self.proven) or replica.proof or replica.term != self.term:
            return []
        confirmed = max([log.confirmed.seq, *(each.index for each in self._confirmations)])
        first = max(self._signed, confirmed, self._stored - limits.RECEIPTS)
        self._signed, identity = self._stored, replica.identity
        records = filter(None, map(log.get, range(first + 1, self._stored + 1)))
        return [
            record.stored_by(identity.key).signed(replica.table_id, identity).signature
            if record.term == self.term and me.name in record.table.voters
            else b""
            for record in records
        ]
