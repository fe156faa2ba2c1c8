"""Picks the table to show: the most interesting one, without switching too often."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum

from ..view import View

# Seconds.
DWELL = 15  # on a running table before any cut
GLANCE = 3  # on a table where nothing is happening
FRESH_CALL = 1.5  # a call is worth a cut only while its reveal can still be seen
REVEAL = 5
VICTORY = 12  # the last reveal, then the winner
STANDINGS = 12  # after that
TOUR = 75  # then a table that is just as lively gets its turn


class Interest(IntEnum):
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
    shown: float = -1e9  # when it was last on show


class TablePicker:
    """It has no clock: the time is passed in."""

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
        others = {
            id: self._interest(seen, now) for id, seen in self._tables.items() if id != self.on
        }
        best = max(others, key=lambda id: (others[id], -self._tables[id].shown), default=None)
        rival = Interest.CLOSED if best is None else others[best]
        if self.on not in self._tables or self._worth_leaving(self._tables[self.on], rival, now):
            self.cut(best if rival else None, now)
        return self.on

    def lingers(self, table: str, now: float) -> bool:
        """Whether a table's winner, or the standings that follow, are still due on the wall."""
        return table in self._tables and now - self._tables[table].finished < VICTORY + STANDINGS

    def _worth_leaving(self, seen: _Seen, rival: Interest, now: float) -> bool:
        interest, table, stay = self._interest(seen, now), seen.view.table, now - self._since
        if now - seen.called < REVEAL or now - seen.finished < VICTORY:
            return False
        if interest <= Interest.IDLE and self.lingers(table.id, now):
            return rival >= Interest.DUEL
        if interest == Interest.CLOSED:
            return True
        if interest < Interest.PLAYING:
            return rival > interest and stay >= GLANCE
        if rival > interest:
            return stay >= DWELL
        # One seat on its last die may last for many hands, so it does not keep the others off.
        as_lively = rival >= Interest.PLAYING and (rival == interest or interest < Interest.DUEL)
        return as_lively and stay >= TOUR and not table.in_hand

    @staticmethod
    def _interest(seen: _Seen, now: float) -> Interest:
        view, game = seen.view, seen.view.table.game
        if view.link == "ended" or view.table.closed:
            return Interest.CLOSED
        called = now - seen.called < FRESH_CALL
        if not game or (game.over and not called):
            return Interest.IDLE
        if view.phase == "paused":
            return Interest.PAUSED
        if game.open_seats:  # nobody is knocked out
            return Interest.CALL if called else Interest.PLAYING
        cups = {seat: size for seat in game.seats if (size := game.cup_size(seat))}
        if list(cups.values()) == [1, 1]:
            return Interest.DUEL
        if called:
            at_stake = [cups.get(seat or "") for seat in (game.bidder, game.caller)]
            return Interest.LAST_DIE_CALLED if 1 in at_stake else Interest.CALL
        return Interest.LAST_DIE if 1 in cups.values() else Interest.PLAYING
