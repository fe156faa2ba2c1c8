"""What is said inside TLS before a link counts: versions, keys and, if need be, the code."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from msgspec import Struct

from raider_tui.engine.fair import digest

from ..keys import Identity, Key
from ..table.state import TableId
from .listing import Listing


class Version(Struct, frozen=True):
    """The first frame each way is a map with this field, in every version."""

    version: int


class Greeting(Version, frozen=True):
    key: Key
    signature: bytes  # of `claim`
    nonce: Key
    listing: Listing | None


class Hello(Version, frozen=True):
    table: TableId
    key: Key
    signature: bytes
    acquainted: bool  # the caller's log lists the machine that answered


class _Step(Struct, frozen=True, array_like=True):
    pass


class Challenge(_Step, frozen=True, tag="challenge"):
    message: bytes


class Answer(_Step, frozen=True, tag="answer"):
    message: bytes
    proof: bytes


class Welcome(_Step, frozen=True, tag="welcome"):
    proof: bytes = b""


class Denied(_Step, frozen=True, tag="denied"):
    why: Literal["gone", "busy", "code", "tries", "version", "nonsense"]


class Credentials(NamedTuple):
    """Who we are at one table."""

    identity: Identity
    table: str
    code: str | None  # None: the table is open
    knows: Callable[[bytes], bool]  # whether a key is a member's


def claim(certificate: bytes) -> bytes:
    """What an answerer signs. It is of no use to a machine that shows another certificate."""
    return digest("certificate", certificate)


def binding(table: str, answering: bytes, calling: bytes, nonce: bytes) -> bytes:
    """What a caller signs. `answering` claimed the certificate, so this cannot be relayed."""
    return digest("hello", table, answering, calling, nonce)
