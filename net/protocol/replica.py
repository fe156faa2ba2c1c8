"""What every role on a machine shares: the log, the ballot, the links, and the outbox."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from msgspec import Struct

from ..keys import Identity
from ..table.state import Addresses, Count, Member
from ..view import Change
from .log import Entry, Log, Record
from .messages import Bye, Message
from .rate_limit import RateLimit
from .vault import Entropy, Kept, Vault

KEEP = 1024  # entries that a possible host holds for machines that come back


class Seat(Struct, frozen=True):
    """What a machine must remember besides the log."""

    term: Count = 0
    voted: bytes = b""  # the key voted for in that term
    secrets: list[Kept] = []


class Store:
    """Keeps nothing. A store that does may put off its writing until `flush`."""

    def append(self, entry: Entry) -> None:
        pass

    def cut(self, last: int) -> None:
        pass

    def confirm(self, index: int) -> None:
        pass

    def save_seat(self, seat: Seat) -> None:
        pass

    def flush(self, durable: bool) -> None:
        pass

    def close(self, unused: bool = False) -> None:
        pass


class Send(NamedTuple):
    link: int
    message: Message


class Dial(NamedTuple):
    addresses: Addresses
    key: bytes | None  # None: whoever is at this table


class HangUp(NamedTuple):
    link: int


@dataclass
class Peer:
    key: bytes
    dialled: bool  # by us
    heard: float
    frames: RateLimit


@dataclass
class Replica:
    identity: Identity
    table_id: str
    store: Store
    entropy: Entropy
    rng: Random
    calendar: Callable[[], float]
    now: float
    watching: bool = False
    keep: int = KEEP
    log: Log | None = None
    term: int = 0
    voted: bytes = b""
    peers: dict[int, Peer] = field(default_factory=dict)
    outbox: list[Send | Dial | HangUp] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    wake: float = math.inf
    wait_began: float = 0  # when the confirmed table's present wait did
    durable: bool = False  # whether the next flush must reach the disk
    _seat_changed: bool = False

    def __post_init__(self) -> None:
        self.vault = Vault(self.entropy)

    def __repr__(self) -> str:
        return f"Replica({self.identity.name!r})"

    @property
    def me(self) -> Member | None:
        """This machine's person, in the latest table."""
        return self.member(self.identity.key)

    def member(self, key: bytes) -> Member | None:
        return self.log.head.table.with_key(key) if self.log else None

    def due(self, moment: float) -> bool:
        """Whether a moment has come. If not, the machine is woken for it."""
        if moment <= self.now:
            return True
        self.wake = min(self.wake, moment)
        return False

    def send(self, link: int, message: Message) -> None:
        self.outbox.append(Send(link, message))

    def dial(self, member: Member) -> None:
        if member.addresses and member.key != self.identity.key:
            self.outbox.append(Dial(member.addresses, member.key))

    def hang_up(self, link: int, reason: str = "") -> None:
        if self.peers.pop(link, None):
            if reason:
                self.send(link, Bye(reason))
            self.outbox.append(HangUp(link))

    def set_ballot(self, term: int, voted: bytes = b"") -> None:
        self.term, self.voted, self._seat_changed = term, voted, True

    def restore(self, records: Sequence[Record], confirmed: int, seat: Seat) -> None:
        """Take up what was stored. The first record is a confirmed checkpoint."""
        self.term, self.voted = seat.term, seat.voted
        self.vault = Vault(self.entropy, seat.secrets)
        if not records:
            return
        self.log = Log(records[0], self.keep)
        self.changes.append(_change(None, records[0], live=False))
        for record in records[1:]:
            self.log.append(record)
        self.confirm(confirmed, live=False)
        if self.log.head.term > self.term:
            self.set_ballot(self.log.head.term)

    def start_at(self, checkpoint: Record) -> None:
        if self.log:
            self.store.cut(self.log.confirmed.seq)
        self.log = Log(checkpoint, 0 if self.watching else self.keep)
        self.store.append(checkpoint.entry)
        self.store.confirm(checkpoint.seq)
        self.durable, self.wait_began = True, self.now
        self.changes.append(_change(None, checkpoint, live=False))

    def append(self, record: Record) -> None:
        assert self.log
        if record.seq <= self.log.head.seq:
            self.log.cut(record.seq - 1)
            self.store.cut(record.seq - 1)
        self.log.append(record)
        self.store.append(record.entry)
        self.durable = True

    def confirm(self, index: int, live: bool = True) -> None:
        assert self.log
        if index <= self.log.confirmed.seq:
            return
        self.store.confirm(index)
        while (before := self.log.confirmed).seq < index:
            record = self.log.confirm_next()
            self.changes.append(_change(before, record, live))
            if record.table.wait != before.table.wait:
                self.wait_began = self.now

    def flush(self) -> None:
        """Nothing may be sent or shown until this has returned."""
        if self._seat_changed or self.vault.unsaved:
            self.store.save_seat(Seat(self.term, self.voted, self.vault.everything()))
        self.store.flush(self.durable)
        self._seat_changed = self.vault.unsaved = self.durable = False


def _change(before: Record | None, record: Record, live: bool) -> Change:
    author = record.entry.signed.author
    return Change(
        record.seq, author, record.act, before.table if before else None, record.table, live
    )
