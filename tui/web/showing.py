"""What the web server shows to everyone. A `Watcher` is one such thing."""

from collections.abc import Callable
from typing import Protocol

from raider_tui.net.event.standings import Board
from raider_tui.net.source import Source
from raider_tui.net.view import Update


class Showing(Protocol):
    @property
    def code(self) -> str | None:
        """Set if what it shows is private."""

    @property
    def source(self) -> Source | None:
        """The table on show."""

    def subscribe(self, listener: Callable[[Update | None], None]) -> Callable[[], None]:
        """The listener gets each update of `source`, and None when anything else changes."""

    def standings(self) -> list[Board]: ...

    def join_help(self) -> list[str]:
        """Commands that seat someone who has a terminal."""
