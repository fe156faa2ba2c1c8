"""Turning what a machine has confirmed into views for its screen."""

from typing import NamedTuple

from ..table import acts
from ..table.clock import waiting
from ..table.state import Table
from ..view import Link, Update, View
from .player import Player
from .replica import Replica


class Situation(NamedTuple):
    """What a view holds besides the log."""

    link: Link
    missing: tuple[str, ...] = ()
    fork: str | None = None
    error: str | None = None


class Viewer:
    def __init__(self, replica: Replica, player: Player) -> None:
        self._replica, self._player = replica, player
        self.view: View | None = None
        self.refusals: list[str] = []
        self._state: tuple[Situation, bool] | None = None

    def updates(self, situation: Situation) -> list[Update]:
        replica, shown = self._replica, self.view
        changes, replica.changes = replica.changes, []
        if not replica.log:
            return []
        if shown and shown.link == "stalled" and situation.link == "ok":
            replica.wait_began = replica.now
        # Only the last update of all says that the link has ended.
        meanwhile = Situation("ok") if situation.link == "ended" else situation
        updates = [Update(self._view(c.seq, c.after, meanwhile), c) for c in changes]
        shown = updates[-1].view if updates else shown
        state = (situation, self._moving)
        if self.refusals or state != self._state:
            confirmed = replica.log.confirmed
            view = self._view(confirmed.seq, confirmed.table, meanwhile)
            updates += [Update(view, refusal=reason) for reason in self.refusals]
            shown = view if self.refusals else shown
            if (view := self._view(confirmed.seq, confirmed.table, situation)) != shown:
                updates.append(Update(view))
        self._state, self.refusals = state, []
        self.view = updates[-1].view if updates else self.view
        return updates

    def last_words(self, shown: View | None, situation: Situation) -> list[Update]:
        """End on the view that was shown before, since what came after it was not stored."""
        self.view = shown and self._view(shown.seq, shown.table, situation)
        return [Update(self.view)] if self.view else []

    @property
    def _moving(self) -> bool:
        return self._player.awaits(acts.Play | acts.Accuse)

    def _view(self, seq: int, table: Table, situation: Situation) -> View:
        replica, link = self._replica, situation.link
        member, wait = table.with_key(replica.identity.key), waiting(table)
        name = member.name if member else None
        seat = name if table.game else None
        free = link in ("ok", "seeking") and not self._moving
        seconds = wait.seconds if wait and link == "ok" else None
        return View(
            seq,
            table,
            name,
            cup=replica.vault.cup(table, seat) if seat else None,
            passed=replica.vault.passed(table, seat) if seat else None,
            legal=tuple(table.legal_moves(seat)) if seat and free else (),
            deadline=replica.wait_began + seconds if seconds else None,
            **situation._asdict(),
        )
