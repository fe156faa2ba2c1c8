"""The tournament, its file and its clock. Nothing changes until it is on the disk."""

from time import monotonic

from raider_tui.engine.tournament.entrants import ORGANISER
from raider_tui.engine.tournament.events import Event
from raider_tui.engine.tournament.reducer import apply

from ...errors import StorageError
from ...keys import Identity
from .store import Record, Stored, Writer


class Ledger:
    def __init__(self, stored: Stored) -> None:
        self.founding, self.state = stored.founding, stored.tournament
        self.identity = Identity(ORGANISER, stored.founding.secret)
        self.problem: str | None = None  # why the latest write failed
        self._writer = Writer(stored)
        self._written = monotonic()

    @property
    def now(self) -> float:
        """The tournament's clock, which stands still in a pause and while the organiser is off."""
        return self.state.clock + (0 if self.state.paused else monotonic() - self._written)

    def record(self, *events: Event) -> None:
        """All of them or none. Raises a `RaiderError`."""
        state, clock, moment = self.state, round(self.now, 3), monotonic()
        for event in events:
            state = apply(state, event, clock)
        try:
            self._writer.append(Record(clock, events))
        except StorageError as error:
            self.problem = f"Nothing can be recorded. {error}"
            raise
        self.state, self._written, self.problem = state, moment, None

    def close(self) -> None:
        self._writer.close()
