"""The server's three kinds of answer: JSON, a page, and a stream of events."""

import asyncio
from collections.abc import Callable, Mapping

import msgspec
from aiohttp import web

from raider_tui.engine.errors import RaiderError

from .connections import Connections
from .guards import HttpRefusal
from .page import Page
from .stream import EventStream, Seal

_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",  # with none, some browsers post with the origin "null"
    "X-Content-Type-Options": "nosniff",
}
_MONTH = 30 * 24 * 3600


def json_response(data: Mapping[str, object], status: int = 200) -> web.Response:
    body = msgspec.json.encode(data) + b"\n"
    return web.Response(body=body, status=status, headers=_HEADERS, content_type="application/json")


def refusal_response(error: RaiderError) -> web.Response:
    return json_response(
        {"error": str(error)}, error.status if isinstance(error, HttpRefusal) else 409
    )


def page_response(request: web.Request, page: Page, status: int = 200) -> web.Response:
    headers = {**_HEADERS, "Content-Security-Policy": page.policy}
    if zipped := "gzip" in request.headers.get("Accept-Encoding", ""):
        headers["Content-Encoding"] = "gzip"
    body = page.gzipped if zipped else page.html
    response = web.Response(
        body=body, status=status, headers=headers, content_type="text/html", charset="utf-8"
    )
    response.force_close()  # an idle connection would take another phone's place
    return response


def set_seat_cookie(response: web.Response, port: int, token: str) -> None:
    """Browsers share cookies between ports, so each server's has a name of its own."""
    response.set_cookie(f"seat-{port}", token, max_age=_MONTH, httponly=True, samesite="Lax")


def seat_cookies(request: web.Request) -> list[str]:
    """Those of every port, since a server may come back on another.

    Some releases of aiohttp drop all cookies if another program's is malformed.
    """
    pairs = (each.strip().partition("=") for each in request.headers.get("Cookie", "").split(";"))
    return [token for name, _, token in pairs if name.startswith("seat-")]


async def stream_response(
    request: web.Request,
    connections: Connections,
    stream: EventStream,
    added: Callable[[], None] = lambda: None,
    seal: Seal | None = None,
) -> web.StreamResponse:
    response = web.StreamResponse(headers={**_HEADERS, "Content-Type": "text/event-stream"})
    await response.prepare(request)
    await response.write(b"retry: 1000\n\n")  # milliseconds before a lost reader calls again
    if reader := request.transport:
        connections.keep_open(reader)
        try:
            stream.add(reader, "Transfer-Encoding" in response.headers, seal)
            added()
            await asyncio.get_running_loop().create_future()  # cancelled when the reader goes
        finally:
            stream.remove(reader)
    return response
