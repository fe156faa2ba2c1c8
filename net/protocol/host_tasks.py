"""What the host does for the game: checkpoints, time-outs, and playing the bots."""

from collections.abc import Callable
from contextlib import suppress

from raider_tui.engine import bots
from raider_tui.engine.errors import IllegalMove
from raider_tui.engine.events import NeedCast
from raider_tui.engine.game import Sight
from raider_tui.engine.moves import Move

from ..table import acts, dealing, reducer
from ..table.clock import waiting
from ..table.state import Table
from .attendance import Attendance
from .duties import owed, playing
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
        self._step = -1
        self._plans: dict[str, tuple[float, Move]] = {}  # each bot's move, and when

    def step(self, winding_up: bool) -> None:
        self._do_duties()
        if winding_up:
            return
        if self._log.head.seq - self._checkpoint >= _CHECKPOINT_EVERY:
            self._write_checkpoint()
        if reducer.ready_to_start(self._log.head.table):
            with suppress(IllegalMove):  # nobody can ante: the owner must change the rules
                self._write(reducer.HOST, acts.Start())
        self._play_bots()
        self._keep_time()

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
        if self._attendance.time_is_up(table, wait):
            if isinstance(table.need, NeedCast):
                self._write_checkpoint()
            self._write(reducer.HOST, acts.TimeUp())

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

    def _play_bots(self) -> None:
        replica, table = self._replica, self._log.confirmed.table
        if table.keeper:
            return
        if table.step != self._step:
            self._step, self._plans = table.step, self._plan(table)
        for bot, (moment, move) in sorted(self._plans.items(), key=lambda plan: plan[1][0]):
            head = self._log.head.table
            if head.step != table.step or head.paused or head.keeper or not head.game:
                return
            if not (head.window and head.game.waits(move)) and replica.due(moment):
                self._write(bot, playing(head, bot, move, head.step, replica.vault))

    def _plan(self, table: Table) -> dict[str, tuple[float, Move]]:
        replica, game, plans = self._replica, table.game, {}
        for name in table.bots:
            level = table.members[name].level
            if not (level and game and not table.lot and game.legal_moves(name)):
                continue
            sight = Sight(
                game, name, replica.vault.cup(table, name), replica.vault.passed(table, name)
            )
            if move := bots.choose(level, sight, replica.rng):
                thinking = bots.thinking_time(sight, move, replica.rng) if game.rules.pause else 0
                # A bot never loses its turn to a short clock.
                plans[name] = (replica.now + min(thinking, game.rules.clock / 2 or thinking), move)
        return plans
