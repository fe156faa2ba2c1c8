"""What every role on a machine shares: the log, the ballot, the links, and the outbox."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import starmap
from random import Random
from typing import NamedTuple

from msgspec import Struct

from .. import limits
from ..keys import Identity, Key
from ..pulse import Pulse
from ..table.clock import waiting
from ..table.state import Addresses, Count, Member
from ..view import Change
from .log import Confirmation, Entry, Log, Record
from .messages import Bye, Message
from .rate_limit import RateLimit
from .statements import Position, Proof
from .timekeeper import Timekeeper
from .vault import Entropy, KeptSecret, Vault

KEEP = 1024  # entries that a possible host holds in memory; older ones are read from disk


class PrivateState(Struct, frozen=True):
    """What a machine must remember besides the log."""

    term: Count = 0
    voted: bytes = b""  # the key voted for in that term
    secrets: list[KeptSecret] = []
    replaced: Position = (0, 0)  # the furthest entry that a new host's log has replaced
    guests: list[tuple[str, Key]] = []  # each one's name and seed
    current_at: float = -math.inf  # by the calendar, when the log was last known to be whole

    def __repr__(self) -> str:
        return "PrivateState(...)"


class Store:
    """Keeps nothing. A store that does may put off its writing until `flush`."""

    def append(self, entry: Entry) -> None:
        pass

    def cut(self, last: int) -> None:
        pass

    def confirm(self, index: int) -> None:
        pass

    def save_seat(self, seat: PrivateState) -> None:
        pass

    def save_proof(self, proof: Proof) -> None:
        pass

    def history(self) -> list[Entry]:
        """The stored entries, back to the first or to the latest gap."""
        return []

    def flush(self, durable: bool) -> None:
        pass

    def close(self, unused: bool = False) -> None:
        pass


class Send(NamedTuple):
    link: int
    message: Message


class Connect(NamedTuple):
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
    witnessed: float = -math.inf  # when we last sent it our confirmation
    follows: int = 0  # how often we have asked it for its log

    @property
    def unanswered(self) -> bool:
        """Its own confirmation, sent at about the same time, is an answer too."""
        return self.witnessed > self.heard + limits.SEAT_SILENCE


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
    since: int | None = None  # where a spectator starts, if not at the latest checkpoint
    log: Log | None = None
    confirmation: Confirmation | None = None  # of `log.confirmed`, unless that came from disk
    proof: Proof | None = None  # that a machine has cheated; the table then stops
    replaced: Position = (0, 0)
    guests: dict[bytes, Identity] = field(default_factory=dict)
    pulses: dict[bytes, Pulse] = field(default_factory=dict)  # of the guests that can lose touch
    shunned: dict[bytes, float] = field(default_factory=dict)  # not to be host before then
    term: int = 0
    voted: bytes = b""
    peers: dict[int, Peer] = field(default_factory=dict)
    outbox: list[Send | Connect | HangUp] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    wake: float = math.inf
    skipping: bool = False  # to the result: the bots do not think, and nothing rests
    current_at: float = -math.inf  # when the log was last known to be whole
    calendar_trusted: bool = True  # False while `current_at` rests on a date that may have changed
    voted_at: float = -math.inf
    durable: bool = False  # whether the next flush must reach the disk
    _seat_changed: bool = False

    def __post_init__(self) -> None:
        self.vault = Vault(self.entropy)
        self.clock = Timekeeper(self.now)  # of the confirmed table, for the host and the screen
        self.guard = Timekeeper(-math.inf)  # of the latest table, by the earliest possible times

    def __repr__(self) -> str:
        return f"Replica({self.identity.name!r})"

    @property
    def me(self) -> Member | None:
        """This machine's person, in the latest table."""
        return self.member(self.identity.key)

    def member(self, key: bytes) -> Member | None:
        return self.log.head.table.with_key(key) if self.log else None

    @property
    def furthest(self) -> Position:
        """The latest entry that this machine has ever said that it holds."""
        return max(self.log.head.position if self.log else (0, 0), self.replaced)

    @property
    def phone_lag(self) -> float:
        """Seconds since the phone in turn was heard from, if it is this machine's and counts."""
        table = self.log.confirmed.table if self.log and self.pulses else None
        wait = waiting(table) if table else None
        if not table or not wait or wait.kind != "turn":
            return 0
        member = table.members[wait.seats[0]]
        pulse = self.pulses.get(member.key)
        if not pulse or member.away or member.page != "here":
            return 0
        return min(max(self.now - pulse.heard, 0), 2 * limits.PHONE_SILENCE)

    def heard_within(self, seconds: float) -> set[bytes]:
        """The keys of the machines that have spoken so lately."""
        return {peer.key for peer in self.peers.values() if peer.heard > self.now - seconds}

    def shuns(self, key: bytes) -> bool:
        return self.shunned.get(key, -math.inf) > self.now

    def due(self, moment: float) -> bool:
        """Whether a moment has come. If not, the machine is woken for it."""
        if moment <= self.now:
            return True
        self.wake = min(self.wake, moment)
        return False

    def send(self, link: int, message: Message) -> None:
        self.outbox.append(Send(link, message))

    def send_all(self, message: Message) -> None:
        self.outbox += [Send(link, message) for link in self.peers]

    def dial(self, member: Member) -> None:
        if member.addresses and member.key != self.identity.key:
            self.outbox.append(Connect(member.addresses, member.key))

    def hang_up(self, link: int, reason: str = "") -> None:
        if self.peers.pop(link, None):
            if reason:
                self.send(link, Bye(reason))
            self.outbox.append(HangUp(link))

    def set_ballot(self, term: int, voted: bytes = b"") -> None:
        self.term, self.voted, self._seat_changed = term, voted, True

    def set_guests(self, guests: Iterable[Identity]) -> None:
        self.guests, self._seat_changed = {guest.key: guest for guest in guests}, True
        self.pulses = {key: pulse for key, pulse in self.pulses.items() if key in self.guests}

    def restore(
        self,
        records: Sequence[Record],
        confirmed: int,
        seat: PrivateState,
        proof: Proof | None = None,
    ) -> None:
        """Take up what was stored. The first record is a confirmed checkpoint."""
        self.term, self.voted, self.replaced = seat.term, seat.voted, seat.replaced
        self.guests = {guest.key: guest for guest in starmap(Identity, seat.guests)}
        self.pulses = {key: Pulse() for key in self.guests}
        self.vault = Vault(self.entropy, seat.secrets)
        if not records:
            return
        self.log, self.proof = Log(records[0], KEEP), proof
        self.changes.append(records[0].change_from(None, live=False))
        for record in records[1:]:
            self.log.append(record)
        self.confirm(confirmed, live=False)
        self._keep_up_with(self.log.head)
        self.current_at = self.now - max(self.calendar() - seat.current_at, 0)
        self.calendar_trusted = False

    def start_at(self, checkpoint: Record) -> None:
        """A checkpoint could be made up to ask for secrets, so none outlives it."""
        self.vault.forget()
        if self.log:
            self.replaced, self._seat_changed = self.furthest, True
            self.store.cut(self.log.confirmed.seq)
        self.log = Log(checkpoint, 0 if self.watching else KEEP)
        self.store.append(checkpoint.entry)
        self.store.confirm(checkpoint.seq)
        self.durable, self.confirmation = True, None
        self.clock.restart(self.now)
        self._keep_up_with(checkpoint)
        self.changes.append(checkpoint.change_from(None, live=False))

    def append(self, record: Record) -> None:
        assert self.log
        if record.seq <= self.log.head.seq:
            self.replaced, self._seat_changed = self.furthest, True
            self.log.cut(record.seq - 1)
            self.store.cut(record.seq - 1)
        self.guard.note(self.log.head.table, record.table, record.seq, self.current_at)
        self.log.append(record)
        self.store.append(record.entry)
        self.durable = True
        self._keep_up_with(record)

    def certify(self, confirmation: Confirmation, live: bool = True) -> None:
        """Confirm the entry that a checked confirmation is for, and all before it."""
        self.confirmation = confirmation
        self.confirm(confirmation.index, live)

    def confirm(self, index: int, live: bool = True) -> None:
        assert self.log
        if index <= self.log.confirmed.seq:
            return
        self.store.confirm(index)
        while (before := self.log.confirmed).seq < index:
            record = self.log.confirm_next()
            self.changes.append(record.change_from(before, live))
            self.clock.give_back(before.table, record, self.now)
            self.clock.note(before.table, record.table, record.seq, self.now)

    def flush(self) -> None:
        """Nothing may be sent or shown until this has returned."""
        if self._seat_changed or self.vault.unsaved:
            guests = [(guest.name, guest.seed) for guest in self.guests.values()]
            secrets = self.vault.everything()
            current_at = self.calendar() - (self.now - self.current_at)
            self.store.save_seat(
                PrivateState(self.term, self.voted, secrets, self.replaced, guests, current_at)
            )
        self.store.flush(self.durable)
        self._seat_changed = self.vault.unsaved = self.durable = False

    def _keep_up_with(self, record: Record) -> None:
        if record.term > self.term:
            self.set_ballot(record.term)
