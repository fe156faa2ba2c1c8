"""Turns what a machine has confirmed into views for one person's screen."""

from collections.abc import Sequence
from typing import NamedTuple

from ..crowd import NO_SCORES, CrowdScores
from ..table import acts
from ..table.clock import waiting
from ..table.state import Table
from ..view import Change, Cheat, Link, Update, View
from .player import Player
from .replica import Replica


class Situation(NamedTuple):
    """What a view holds besides the log."""

    link: Link
    missing: tuple[str, ...] = ()
    fork: str | None = None
    error: str | None = None
    cheat: Cheat | None = None
    unchecked: tuple[str, ...] = ()
    crowd: CrowdScores = NO_SCORES


class Viewer:
    def __init__(self, replica: Replica, player: Player) -> None:
        self._replica, self._player = replica, player
        self.view: View | None = None
        self.refusals: list[str] = []
        self.notices: list[str] = []
        self._state: tuple[Situation, bool, float | None] | None = None

    def updates(self, changes: Sequence[Change], situation: Situation) -> list[Update]:
        replica, shown = self._replica, self.view
        if not replica.log:
            return []
        confirmed = replica.log.confirmed
        # Only the last update of all says that the link has ended.
        meanwhile = (
            Situation("ok", crowd=situation.crowd) if situation.link == "ended" else situation
        )
        updates = [Update(self._view(c.seq, c.after, meanwhile), c) for c in changes]
        shown = updates[-1].view if updates else shown
        state = (situation, self._moving, self._deadline(confirmed.table, situation.link))
        if self.refusals or self.notices or state != self._state:
            if self.refusals or self.notices:
                shown = self._view(confirmed.seq, confirmed.table, meanwhile)
                updates += [Update(shown, refusal=reason) for reason in self.refusals]
                updates += [Update(shown, notice=notice) for notice in self.notices]
            if not (changes and situation is meanwhile):
                view = self._view(confirmed.seq, confirmed.table, situation)
                updates += [Update(view)] if view != shown else []
        self._state, self.refusals, self.notices = state, [], []
        self.view = updates[-1].view if updates else self.view
        return updates

    def last_words(self, shown: View | None, situation: Situation) -> list[Update]:
        """End on the view that was shown before, since what came after it was not stored."""
        self.view = shown and self._view(shown.seq, shown.table, situation)
        return [Update(self.view)] if self.view else []

    @property
    def _moving(self) -> bool:
        return self._player.awaits(acts.Play | acts.Accuse)

    def _deadline(self, table: Table, link: Link) -> float | None:
        wait = waiting(table) if link == "ok" else None
        if not wait or not wait.seconds:
            return None
        # Someone who is coming back is not shown their grace, only the clock that they return to.
        if any(table.members[name].key == self._player.identity.key for name in wait.absent):
            return None
        return self._replica.clock.shown(table)

    def _view(self, seq: int, table: Table, situation: Situation) -> View:
        replica, link = self._replica, situation.link
        member = table.with_key(self._player.identity.key)
        name = member.name if member else None
        seat = name if table.game else None
        free = link in ("ok", "seeking") and not self._moving
        return View(
            seq,
            table,
            name,
            cup=replica.vault.cup(table, seat) if seat else None,
            passed=replica.vault.passed(table, seat) if seat else None,
            legal=tuple(table.legal_moves(seat)) if seat and free else (),
            deadline=self._deadline(table, link),
            **situation._asdict(),
        )
