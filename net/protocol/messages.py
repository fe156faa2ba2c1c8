"""What machines say to each other once a link is up."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from ..crowd import CrowdScores
from ..table.state import Addresses, Count
from .log import Confirmation, Entry, Signed
from .statements import Position, Proof, Statement
from .vault import KeptSecret

MOST_STATEMENTS = 64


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
    since: Count | None = None  # a spectator that wants every entry from about here
    again: Count = 0  # how often it has asked before on this link


class Anew(_Message, frozen=True, tag="anew"):
    """Answers a repeated `Follow`. Any entries that came before this answered an earlier one."""

    again: Count


class Append(_Message, frozen=True, tag="append"):
    """The entries that come `after` an index. With none, a heartbeat."""

    term: Count
    after: Count
    entries: list[Entry]
    confirmation: Confirmation | None
    latest: Count  # the last entry that there is to send
    quorum: bool
    left: Annotated[float, Meta(ge=-1e6, le=1e6)] | None = None  # seconds of the confirmed wait


class Ack(_Message, frozen=True, tag="ack"):
    term: Count
    stored: Count
    receipts: list[bytes] = []  # a voter's signatures on the last entries up to `stored`
    lag: Annotated[float, Meta(ge=0, le=60)] = 0  # since it heard from its phone that is in turn


class Submit(_Message, frozen=True, tag="submit"):
    signed: Signed


class Refused(_Message, frozen=True, tag="refused"):
    signature: bytes  # of the act
    reason: str
    kind: Literal["", "full", "name"] = ""


class AskVote(_Message, frozen=True, tag="askvote"):
    """A trial changes nobody's term, so a peer that cannot win disturbs nothing."""

    term: Count
    head: Position
    kind: Literal["trial", "real"]
    warrant: bytes = b""  # the old host's signature, in a hand-over


class Vote(_Message, frozen=True, tag="vote"):
    term: Count
    signature: bytes  # empty in a trial
    restarted: bool = False


class HandOver(_Message, frozen=True, tag="handover"):
    """The host is leaving: stand now, and take the bots' secrets."""

    term: Count
    secrets: list[KeptSecret]
    warrant: bytes


class BotCups(_Message, frozen=True, tag="botcups"):
    """An old host is back with the bots' secrets."""

    secrets: list[KeptSecret]


class Testimony(_Message, frozen=True, tag="testimony"):
    """What the sender has been shown, for the receiver to hold against its own log."""

    statements: Annotated[list[Statement], Meta(max_length=MOST_STATEMENTS)]
    full: bool = False  # it holds the votes too, since the two logs differ


class Proved(_Message, frozen=True, tag="proved"):
    proof: Proof


class Scores(_Message, frozen=True, tag="scores"):
    """The crowd's: a machine's own to the host, and everyone's from it."""

    scores: CrowdScores


class Bye(_Message, frozen=True, tag="bye"):
    reason: str


Message = (
    Status
    | Follow
    | Anew
    | Append
    | Ack
    | Submit
    | Refused
    | AskVote
    | Vote
    | HandOver
    | BotCups
    | Testimony
    | Proved
    | Scores
    | Bye
)
