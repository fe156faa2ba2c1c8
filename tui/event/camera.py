"""Which table to show: where the action is, without flapping. Time is passed in."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum

from raider_tui.engine.raider import Raider
from raider_tui.net.view import View

# Seconds.
DWELL = 15  # on a running table before any cut
GLANCE = 3  # on a table where nothing is happening
FRESH_CALL = 1.5  # a call is worth a cut only while its reveal can still be seen
REVEAL = 5
VICTORY = 12  # the last reveal, then the winner
STANDINGS = 12  # after that
TOUR = 75  # then a table that is just as lively gets its turn


class Heat(IntEnum):
    CLOSED = 0
    IDLE = 1
    PAUSED = 2
    PLAYING = 3
    LAST_DIE = 4
    CALL = 5
    LAST_DIE_CALLED = 6
    DUEL = 7


@dataclass
class _Seen:
    view: View
    called: float = -1e9
    finished: float = -1e9
    shown: float = -1e9  # when the camera last left it


class Camera:
    def __init__(self) -> None:
        self.on: str | None = None  # a table's id
        self._since = 0.0
        self._tables: dict[str, _Seen] = {}

    def see(self, view: View, now: float, live: bool = True) -> None:
        seen = self._tables.setdefault(view.table.id, _Seen(view))
        before, after, seen.view = seen.view.table, view.table, view
        if not (live and before.game and after.game):
            return
        if after.game.caller and not before.game.caller:
            seen.called = now
        if before.running and not after.running:
            seen.finished = now

    def cut(self, table: str | None, now: float) -> None:
        if table != self.on:
            if self.on in self._tables:
                self._tables[self.on].shown = now
            self.on, self._since = table, now

    def keep(self, views: Mapping[str, View]) -> None:
        """Forget every table but these."""
        self._tables = {id: self._tables.get(id) or _Seen(view) for id, view in views.items()}

    def choose(self, now: float) -> str | None:
        """The table to show now."""
        others = {id: self._heat(seen, now) for id, seen in self._tables.items() if id != self.on}
        best = max(others, key=lambda id: (others[id], -self._tables[id].shown), default=None)
        rival = Heat.CLOSED if best is None else others[best]
        if self.on not in self._tables or self._worth_leaving(self._tables[self.on], rival, now):
            self.cut(best if rival else None, now)
        return self.on

    def lingers(self, table: str, now: float) -> bool:
        """Whether a table's winner, or the standings that follow, are still due on the wall."""
        return table in self._tables and now - self._tables[table].finished < VICTORY + STANDINGS

    def _worth_leaving(self, seen: _Seen, rival: Heat, now: float) -> bool:
        heat, table, stay = self._heat(seen, now), seen.view.table, now - self._since
        if now - seen.called < REVEAL or now - seen.finished < VICTORY:
            return False
        if heat <= Heat.IDLE and self.lingers(table.id, now):
            return rival >= Heat.DUEL
        if heat == Heat.CLOSED:
            return True
        if heat < Heat.PLAYING:
            return rival > heat and stay >= GLANCE
        if rival > heat:
            return stay >= DWELL
        # One seat on its last die may last for many hands, so it does not keep the others off.
        as_lively = rival >= Heat.PLAYING and (rival == heat or heat < Heat.DUEL)
        return as_lively and stay >= TOUR and not table.in_hand

    @staticmethod
    def _heat(seen: _Seen, now: float) -> Heat:
        view, game = seen.view, seen.view.table.game
        if view.link == "ended" or view.table.closed:
            return Heat.CLOSED
        called = now - seen.called < FRESH_CALL
        if not game or (game.over and not called):
            return Heat.IDLE
        if view.phase == "paused":
            return Heat.PAUSED
        if not isinstance(game, Raider):
            return Heat.CALL if called else Heat.PLAYING
        if game.duel or [game.dice[seat] for seat in game.alive] == [1, 1]:
            return Heat.DUEL
        if called:
            at_stake = [game.cups.get(seat or "") for seat in (game.bidder, game.caller)]
            return Heat.LAST_DIE_CALLED if 1 in at_stake else Heat.CALL
        return Heat.LAST_DIE if 1 in game.dice.values() else Heat.PLAYING
