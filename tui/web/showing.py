"""What the web server shows to everyone: what a `Watcher` has on show, or one table."""

from raider_tui.net.crowd import CrowdScores
from raider_tui.net.event.moderation import Moderation, moderation_file
from raider_tui.net.event.standings import GameRanking
from raider_tui.net.event.watcher import Watcher
from raider_tui.net.source import Source
from raider_tui.net.view import View


class PublicView(View, frozen=True):
    """A view that names no seat and holds no cup. The public streams take no other."""

    me: None = None
    cup: None = None
    passed: None = None


class OneTable:
    """Shows the table that this laptop is at, through the same members as a `Watcher`."""

    feed = tournament = just_closed = None

    def __init__(self, source: Source) -> None:
        self.source, self._file = source, moderation_file()
        self.subscribe, self.share_crowd = source.subscribe, source.share_crowd

    @property
    def moderation(self) -> Moderation:
        return self._file.content.moderation

    def refresh(self) -> None:
        self._file.reload()

    @property
    def code(self) -> str | None:
        return self.source.code

    def standings(self) -> list[GameRanking]:
        return []  # the table's own are in its scene

    def join_help(self) -> list[str]:
        code = " --code CODE" if self.code else ""
        places = ["", *(f" {address}" for address in self.source.addresses[:1])]
        return [f"raider-tui join{place}{code}" for place in places]

    @property
    def crowd(self) -> CrowdScores:
        return self.source.crowd.shown_by(self.moderation)


Showing = Watcher | OneTable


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
