"""Calling a machine: to ask what table it is at, or to be let in."""

import asyncio
import errno
import ssl
import sys
from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple, TypeVar

from raider_tui.engine.text import clean

from .. import limits
from ..codec import unpack
from ..errors import BadData, CodeNeeded, OtherVersion, TableError, Unreachable
from ..keys import signed_by
from ..table.state import Member
from ..tasks import Owner, together
from .addresses import dialable
from .code import CodeCheck
from .handshake import (
    Answer,
    Challenge,
    Credentials,
    Denied,
    Greeting,
    Hello,
    Version,
    Welcome,
    binding,
    claim,
)
from .link import Link, frame
from .listing import Listing
from .tls import calling_context, certificate_of
from .windows import hung_up

T = TypeVar("T")
_HEAD_START = 0.1  # seconds that each address has before the next is tried too
_NEARBY = 1  # seconds for a machine that was in touch a moment ago
# The plain numbers are Windows's own, which Python does not translate.
_NO_REPLY = {errno.ETIMEDOUT, 121}
_NO_ROUTE = {errno.ENETUNREACH, errno.EHOSTUNREACH, errno.ENETDOWN, errno.EHOSTDOWN}
_NO_ROUTE |= {1231, 1232, 1256}
_DENIALS: dict[str, tuple[type[TableError], str]] = {
    "gone": (Unreachable, "That table is no longer there: look for another."),
    "busy": (TableError, "That table has all the connections it can take: try again soon."),
    "code": (CodeNeeded, "That is not the table's code: ask its owner, and try again."),
    "tries": (TableError, "Too many wrong codes were tried: wait ten seconds, and try again."),
}


class Contact(NamedTuple):
    link: Link
    key: bytes
    nonce: bytes
    listing: Listing | None


async def probe(addresses: Sequence[str], seconds: float | None = None) -> Listing:
    """The table that one of these addresses is at."""
    seconds = seconds or limits.HANDSHAKE
    reached = await reach(addresses, seconds, lambda each: each.listing is not None)
    reached.link.close()
    assert reached.listing
    return reached.listing


async def fork_among(people: Sequence[Member], parent: str) -> Listing | None:
    """The oldest fork of `parent` at which any of these people now is."""

    async def ask(member: Member) -> Listing | None:
        try:
            reached = await reach(member.addresses, _NEARBY, lambda each: each.key == member.key)
        except TableError:
            return None
        reached.link.close()
        return reached.listing

    listings = await together(map(ask, people))
    forks = [listing for listing in listings if listing and listing.parent == parent]
    return min(forks, key=lambda listing: listing.id, default=None)


async def reach(
    addresses: Sequence[str], seconds: float, wanted: Callable[[Contact], bool]
) -> Contact:
    """Race a machine's addresses, since some lead to a VPN, a container or another machine."""
    found: list[Contact] = []

    async def attempt(at: int, address: str) -> None:
        await asyncio.sleep(at * _HEAD_START)
        reached = await _explained(address, _greeted(address), seconds)
        if found or not wanted(reached):
            reached.link.close()
            raise _nobody(address, "it is at no such table")
        found.append(reached)

    try:
        async with Owner() as owner:
            attempts = [owner.spawn(attempt(*each), TableError) for each in enumerate(addresses)]
            pending = set(attempts)
            while pending and not found:
                _, pending = await asyncio.wait(pending, return_when=asyncio.FIRST_COMPLETED)
    except asyncio.CancelledError:
        for reached in found:
            reached.link.close()
        raise
    if found:
        return found[0]
    errors = [task.exception() for task in attempts]
    telling = [error for error in errors if not isinstance(error, Unreachable)] or errors
    raise next(filter(None, telling), _nobody("that address", "it has none"))


async def enter(reached: Contact, credentials: Credentials) -> None:
    """Raises a `TableError`, having closed the link."""
    try:
        await _explained(reached.link.address, _introduce(reached, credentials), limits.HANDSHAKE)
    except BaseException:
        reached.link.close()
        raise


async def _greeted(address: str) -> Contact:
    place = dialable(address)
    if not place:
        raise _nobody(address, "it is not one machine's address")
    _, link = await asyncio.get_running_loop().create_connection(
        Link, *place, ssl=calling_context(), ssl_shutdown_timeout=1
    )
    try:
        shown, first = certificate_of(link), await link.read()
        if (version := unpack(first, Version).version) != limits.VERSION:
            ours = version > limits.VERSION
            raise OtherVersion(
                f"The table at {address} runs {'a newer' if ours else 'an older'} raider-tui: "
                f"upgrade {'this machine' if ours else 'that machine'}."
            )
        greeting = unpack(first, Greeting)
        if not signed_by(greeting.key, greeting.signature, claim(shown)):
            raise BadData("a certificate that is not its own")
    except BaseException:
        link.abort()
        raise
    listing = greeting.listing.heard_at(address) if greeting.listing else None
    return Contact(link, greeting.key, greeting.nonce, listing)


async def _introduce(reached: Contact, credentials: Credentials) -> None:
    link, (identity, table, code, knows) = reached.link, credentials
    bound, known = binding(table, reached.key, identity.key, reached.nonce), knows(reached.key)
    link.send(frame(Hello(limits.VERSION, table, identity.key, identity.sign(bound), known)))
    reply = await link.expect(Challenge | Welcome | Denied)
    proved = code is None or known
    if isinstance(reply, Challenge):
        if code is None:
            raise code_needed()
        check = CodeCheck(code, bound, calling=True)
        check.finish(reply.message)
        link.send(frame(Answer(check.message, check.proof())))
        reply = await link.expect(Welcome | Denied)
        proved = isinstance(reply, Welcome) and check.accepts(reply.proof)
    if isinstance(reply, Denied):
        kind, reason = _DENIALS.get(reply.why, _DENIALS["gone"])
        raise kind(reason)
    if not proved:
        raise CodeNeeded("That table does not know this code: check which table you chose.")


def code_needed() -> CodeNeeded:
    return CodeNeeded("This table is private: ask its owner for the code, and give it with --code.")


async def _explained(address: str, work: Awaitable[T], seconds: float) -> T:
    try:
        async with asyncio.timeout(seconds):
            return await work
    except BadData as error:
        raise _nobody(address, f"it sent {error}") from None
    except OSError as error:
        raise _nobody(address, _cause(error)) from None


def _cause(error: OSError) -> str:
    numbers = {error.errno, getattr(error, "winerror", None)}
    if isinstance(error, TimeoutError) or numbers & _NO_REPLY:
        return "no reply"
    if isinstance(error, ConnectionRefusedError):
        return "nothing is listening there"
    if isinstance(error, ssl.SSLError) or hung_up(error):
        return "it hung up"
    if isinstance(error, PermissionError):
        return "this machine's firewall forbids the call"
    if numbers & _NO_ROUTE:
        mac = "no route to it, or this terminal lacks the Local Network permission"
        return mac if sys.platform == "darwin" else "no route to it"
    return clean(error.strerror or str(error), 80).rstrip(".").lower()


def _nobody(address: str, why: str) -> Unreachable:
    return Unreachable(
        f"No table answers at {address} ({why}): "
        "check the address in the host's lobby, or run raider-tui doctor."
    )
