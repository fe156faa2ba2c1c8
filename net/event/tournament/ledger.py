"""The tournament, its file and its clock. Nothing changes until it is on the disk."""

from collections.abc import Callable

from raider_tui.engine.tournament.entrants import ORGANISER
from raider_tui.engine.tournament.events import Event
from raider_tui.engine.tournament.reducer import apply
from raider_tui.engine.tournament.state import Tournament

from ... import limits
from ...errors import StorageError
from ...keys import Identity
from .store import Founding, LedgerRecord


class Ledger:
    """`append` raises `StorageError` having kept nothing. `uptime` is the laptop's own clock."""

    def __init__(
        self,
        founding: Founding,
        state: Tournament,
        append: Callable[[LedgerRecord], None],
        uptime: Callable[[], float],
    ) -> None:
        self.founding, self.state, self.uptime = founding, state, uptime
        self.identity = Identity(ORGANISER, founding.secret)
        self.problem: str | None = None  # why the latest write failed
        self._append = append
        self._held = False
        self._counted, self._counted_at = state.clock, uptime()

    @property
    def stopped(self) -> bool:
        return self.state.paused or self._held or self.problem is not None

    @property
    def now(self) -> float:
        """The tournament's clock. A gap between calls of `count_time` is left out (T8)."""
        since = self.uptime() - self._counted_at
        counted = self._counted + (0 if self.stopped or since > limits.GAP else since)
        return max(counted, self.state.clock)

    def count_time(self, hold: bool) -> None:
        """With `hold`, the clock stands still until the next call."""
        self._counted, self._counted_at, self._held = self.now, self.uptime(), hold

    def record(self, *events: Event) -> None:
        """All of them or none. Raises a `RaiderError`."""
        self.count_time(self._held)
        state = self.state
        clock = max(int(self._counted * 1000) / 1000, state.clock)  # rounding up would move `now`
        for event in events:
            state = apply(state, event, clock)
        try:
            self._append(LedgerRecord(clock, events))
        except StorageError as error:
            self.problem = f"Nothing can be recorded. {error}"
            raise
        self.state, self.problem = state, None
