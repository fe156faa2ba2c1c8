"""What machines say to each other once a link is up."""

from typing import Literal

from msgspec import Struct

from ..table.state import Addresses, Count
from .log import Entry, Signed
from .vault import Kept


class _Message(Struct, frozen=True, array_like=True):
    pass


class Status(_Message, frozen=True, tag="status"):
    term: Count
    role: Literal["hosting", "following", "seeking"]
    host: Addresses = ()  # where a follower's host is


class Follow(_Message, frozen=True, tag="follow"):
    """Ask the host for its log, from where ours ends. Each position has its chain hash."""

    term: Count
    head: tuple[Count, bytes] | None
    confirmed: tuple[Count, bytes] | None
    watching: bool


class Append(_Message, frozen=True, tag="append"):
    """The entries that come `after` an index. With none, a heartbeat."""

    term: Count
    after: Count
    entries: list[Entry]
    confirmed: Count
    latest: Count  # the last entry that there is to send
    quorum: bool


class Ack(_Message, frozen=True, tag="ack"):
    term: Count
    stored: Count


class Submit(_Message, frozen=True, tag="submit"):
    signed: Signed


class Refused(_Message, frozen=True, tag="refused"):
    serial: Count
    reason: str
    kind: Literal["", "full", "name"] = ""


class AskVote(_Message, frozen=True, tag="askvote"):
    """A trial changes nobody's term, so a peer that cannot win disturbs nothing."""

    term: Count
    head: tuple[Count, Count]  # its term and index
    kind: Literal["trial", "real", "handed"]


class Vote(_Message, frozen=True, tag="vote"):
    term: Count
    signature: bytes  # empty in a trial


class HandOver(_Message, frozen=True, tag="handover"):
    """The host is leaving: stand now, and take the bots' secrets."""

    term: Count
    secrets: list[Kept]


class Bye(_Message, frozen=True, tag="bye"):
    reason: str


Message = Status | Follow | Append | Ack | Submit | Refused | AskVote | Vote | HandOver | Bye
