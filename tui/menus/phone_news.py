"""Tells the person at a full-screen app what their web server needs of them."""

from contextlib import suppress
from typing import TYPE_CHECKING

from raider_tui.engine.errors import RaiderError

from ..terminal.base_app import BaseApp

if TYPE_CHECKING:
    from ..web.server import WebServer
    from ..web.way_back import SeatRequest


def show_phone_news(app: BaseApp, server: "WebServer") -> None:
    """Until the server closes."""

    def link(url: str) -> None:
        if server.guests and not server.address.problem:
            news = f"Their seats are kept. They must open {url}: the menu shows its code."
            app.notify(news, title="The phones' link has changed", severity="warning", timeout=15)

    def notice(text: str) -> None:
        app.notify(text, severity="warning", timeout=20)

    def request(asked: "SeatRequest | None") -> None:
        def answer(granted: bool) -> None:
            with suppress(RaiderError):  # it has just stopped asking
                server.answer(asked.id if asked else 0, granted)

        app.ask_aside(asked.question if asked else "", answer)

    server.follow(link, notice, request)
    server.at_end.callback(request, None)
