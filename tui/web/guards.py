"""The checks that a request passes before a route acts on it."""

import ipaddress
import time
from typing import TypeVar
from urllib.parse import urlsplit

import msgspec
from aiohttp import web

from raider_tui.engine.errors import RaiderError
from raider_tui.net.protocol.rate_limit import RateLimit

from . import limits

_T = TypeVar("_T")
# No public site can have these endings, so none can point its name at this machine.
_LOCAL_NAMES = (".local", ".localhost", ".localdomain", ".lan", ".home", ".home.arpa", ".internal")


class HttpRefusal(RaiderError):
    """A request is refused with this HTTP status and one sentence."""

    def __init__(self, status: int, sentence: str) -> None:
        super().__init__(sentence)
        self.status = status


def check_site(request: web.Request) -> None:
    """Refuses what a page of another site makes a browser send."""
    host = request.headers.get("Host")
    if host is not None and not _is_local(host):
        raise HttpRefusal(403, "This page is not served under that name: scan the code again.")
    origin = request.headers.get("Origin")
    foreign = origin is not None and origin.lower() != f"http://{host}".lower()
    embedded = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    if foreign or (embedded and request.path != "/"):
        raise HttpRefusal(403, "Another site cannot act at this table: use the table's own page.")


def called_at(request: web.Request) -> str:
    """The address of this machine at which a request came."""
    return str((request.get_extra_info("sockname") or ("",))[0])


def _is_local(host: str) -> bool:
    try:
        name = (urlsplit(f"//{host}").hostname or "").rstrip(".")
    except ValueError:
        return False
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return bool(name) and ("." not in name or name.endswith(_LOCAL_NAMES))
    return True


async def read_text(request: web.Request) -> str:
    too_long = HttpRefusal(413, f"A request holds at most {limits.BODY:,} bytes: send less.")
    if (request.content_length or 0) > limits.BODY:
        raise too_long
    try:
        return (await request.read()).decode("utf-8-sig")
    except web.HTTPRequestEntityTooLarge:
        raise too_long from None
    except UnicodeError:
        raise HttpRefusal(400, "The request is not UTF-8 text: send it as UTF-8.") from None


def parse_json(text: str | bytes, kind: type[_T], example: str) -> _T:
    try:
        return msgspec.json.decode(text, type=kind)
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        raise HttpRefusal(
            400, f"The request cannot be read: send JSON such as {example}."
        ) from None


class Throttle:
    """A rate limit for each of many keys."""

    def __init__(self, rate: limits.Rate, what: str) -> None:
        self._rate, self._what = rate, what
        self._limits: dict[str, RateLimit] = {}  # least recently used first

    def spend(self, key: str) -> None:
        now = time.monotonic()
        limit = self._limits.pop(key, None) or RateLimit(*self._rate, now)
        self._limits[key] = limit
        if len(self._limits) > limits.CONNECTIONS:
            del self._limits[next(iter(self._limits))]
        if not limit.spend(now):
            raise HttpRefusal(429, f"That is too many {self._what} at once: wait a moment.")

    def refund(self, key: str) -> None:
        if key in self._limits:
            self._limits[key].refund()
