"""What the host does for the game: checkpoints, time-outs, and the bots' duties."""

from collections.abc import Callable
from contextlib import suppress

from raider_tui.engine.errors import IllegalMove
from raider_tui.engine.events import NeedCast

from .. import limits
from ..table import acts, dealing, reducer
from ..table.clock import waiting
from .attendance import Attendance
from .bot_seats import BotSeats
from .duties import owed
from .log import Log
from .replica import Replica

_CHECKPOINT_EVERY = 256  # entries, so that a spectator never has many to check


class HostTasks:
    def __init__(
        self,
        replica: Replica,
        log: Log,
        attendance: Attendance,
        write: Callable[[str, acts.Act], None],
    ) -> None:
        self._replica, self._log, self._attendance, self._write = replica, log, attendance, write
        self._checkpoint = log.checkpoint
        self._served = 0  # the confirmed index for which the bots have done their duties
        self._bots = BotSeats(replica, log, write)

    def step(self, winding_up: bool) -> None:
        self._do_duties()
        if winding_up:
            return
        if self._log.head.seq - self._checkpoint >= _CHECKPOINT_EVERY:
            self._write_checkpoint()
        if reducer.ready_to_start(self._log.head.table):
            with suppress(IllegalMove):  # nobody can ante: the owner must change the rules
                self._write(reducer.HOST, acts.Start())
        self._bots.step()
        self._keep_time()
        self._count_minutes()

    def owes_show(self) -> bool:
        table = self._log.confirmed.table
        return any(seat in table.bots for seat in dealing.unshown(table))

    def _write_checkpoint(self) -> None:
        table = self._log.head.table.but(events=())
        self._write(reducer.HOST, acts.Checkpoint(table, int(self._replica.calendar())))
        self._checkpoint = self._log.head.seq

    def _keep_time(self) -> None:
        table, confirmed = self._log.head.table, self._log.confirmed.table
        wait = waiting(table)
        if not wait or (table.wait, wait) != (confirmed.wait, waiting(confirmed)):
            return
        if wait.seconds:  # so that a longer gap between steps shows that the laptop stopped
            self._replica.due(self._replica.now + limits.TICK)
        skipped = self._replica.skipping and wait.kind in ("rest", "window")
        if skipped or self._attendance.time_is_up(table, wait):
            if isinstance(table.need, NeedCast):
                self._write_checkpoint()
            self._write(reducer.HOST, acts.TimeUp())

    def _count_minutes(self) -> None:
        replica, table, confirmed = self._replica, self._log.head.table, self._log.confirmed.table
        ends = replica.clock.minute_ends(confirmed)
        if ends is None or (table.number, table.elapsed) != (confirmed.number, confirmed.elapsed):
            return
        replica.due(replica.now + limits.TICK)  # as for a wait
        if replica.due(ends) and table.running:
            self._write(reducer.HOST, acts.MinutePassed())

    def _do_duties(self) -> None:
        confirmed = self._log.confirmed
        if self._served == confirmed.seq:
            return
        self._served = confirmed.seq
        for bot in confirmed.table.bots:
            if duty := owed(confirmed.table, bot, self._replica.vault):
                self._replica.durable = True
                with suppress(IllegalMove):  # done already, in an entry that is not confirmed yet
                    self._write(bot, duty)
