"""Serving phones from a line mode: the link, and the words that turn them on and off."""

import re
from collections.abc import Awaitable, Callable
from typing import Protocol

from raider_tui.engine.errors import IllegalMove
from raider_tui.engine.text import clean, keyword
from raider_tui.net.source import Source

from .output import Output


class Server(Protocol):
    """What the line modes need of the web server."""

    @property
    def url(self) -> str | None: ...

    @property
    def notice(self) -> str | None: ...

    def give_back(self, name: str) -> str: ...


class Switch(Server, Protocol):
    """A server at one table, which has no `url` while it is off."""

    async def start(self) -> None: ...

    async def stop(self) -> None: ...

    async def close(self) -> None: ...


OpenPhones = Callable[[Source], Awaitable[Switch]]  # already on, if the flags ask for that


def give_back(server: Server | None, output: Output, text: str) -> bool:
    """Whether the line was `give back NAME`, or `link NAME`, which is the same."""
    words = re.sub(r"(?i)^link(?= |$)", "give back", clean(text)).split(" ", 2)
    if keyword(" ".join(words[:2])) != "give back":
        return False
    if not server or len(words) < 3:
        raise IllegalMove("Type give back and the name of someone who sits here on a phone.")
    url = server.give_back(words[2])
    output.tell("give_back", [f"{words[2]} has their seat back at {url}"], name=words[2], url=url)
    return True
