"""What the web server shows to everyone. A `Watcher` is one such thing."""

from collections.abc import Callable
from typing import Protocol

from raider_tui.net.crowd import CrowdScores
from raider_tui.net.event.moderation import Moderation, moderation_file
from raider_tui.net.event.standings import Board
from raider_tui.net.event.tournament.board import Board as TournamentBoard
from raider_tui.net.event.tournament.feed import Feed
from raider_tui.net.source import Source
from raider_tui.net.view import Update, View


class PublicView(View, frozen=True):
    """A view that names no seat and holds no cup. The public streams take no other."""

    me: None = None
    cup: None = None
    passed: None = None


class Showing(Protocol):
    @property
    def code(self) -> str | None:
        """Set if what it shows is private."""

    @property
    def source(self) -> Source | None:
        """The table on show."""

    @property
    def moderation(self) -> Moderation: ...

    @property
    def feed(self) -> Feed | None:
        """Of the tournament on show."""

    @property
    def tournament(self) -> TournamentBoard | None:
        """That feed's board, moderated."""

    def subscribe(self, listener: Callable[[Update | None], None]) -> Callable[[], None]:
        """The listener gets each update of `source`, and None when anything else changes."""

    def standings(self) -> list[Board]: ...

    def join_help(self) -> list[str]:
        """Commands that seat someone who has a terminal."""

    @property
    def just_closed(self) -> View | None:
        """A table that is no longer on show."""

    @property
    def crowd(self) -> CrowdScores:
        """Everyone's, moderated."""

    def share_crowd(self, sender: str, scores: CrowdScores) -> None: ...


class OneTable:
    """Shows the table that this laptop is at."""

    feed = tournament = just_closed = None

    def __init__(self, source: Source) -> None:
        self.source, self._file = source, moderation_file()

    @property
    def moderation(self) -> Moderation:
        return self._file.content.moderation

    def refresh(self) -> None:
        self._file.reload()

    @property
    def code(self) -> str | None:
        return self.source.code

    def subscribe(self, listener: Callable[[Update | None], None]) -> Callable[[], None]:
        return self.source.subscribe(listener)

    def standings(self) -> list[Board]:
        return []  # the table's own are in its scene

    def join_help(self) -> list[str]:
        code = " --code CODE" if self.code else ""
        places = ["", *(f" {address}" for address in self.source.addresses[:1])]
        return [f"raider-tui join{place}{code}" for place in places]

    @property
    def crowd(self) -> CrowdScores:
        return self.source.crowd.shown_by(self.moderation)

    def share_crowd(self, sender: str, scores: CrowdScores) -> None:
        self.source.share_crowd(sender, scores)


def public(view: View) -> PublicView:
    """Copies only what a spectator may know, so a new private field is left out by default."""
    return PublicView(
        view.seq,
        view.table,
        deadline=view.deadline,
        link=view.link,
        missing=view.missing,
        fork=view.fork,
        cheat=view.cheat,
        crowd=view.crowd,
    )
