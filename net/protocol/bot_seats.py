"""Plays the bots on the host: their moves, their talk, and what they learn from shown hands."""

from collections.abc import Callable
from contextlib import suppress

from raider_tui.engine.bots import Bot, thinking_time
from raider_tui.engine.errors import IllegalMove
from raider_tui.engine.game import Sight
from raider_tui.engine.moves import Move

from ..table import acts
from ..table.state import Table
from .duties import playing
from .log import Log
from .replica import Replica


class BotSeats:
    def __init__(self, replica: Replica, log: Log, write: Callable[[str, acts.Act], None]) -> None:
        self._replica, self._log, self._write = replica, log, write
        self._bots: dict[str, Bot] = {}
        self._observed = 0  # the last entry that the bots have seen
        self._step = -1
        self._plans: dict[str, tuple[float, Move]] = {}  # each bot's move, and when

    def step(self) -> None:
        replica, table = self._replica, self._log.confirmed.table
        if table.keeper or not table.bots or self._log.confirmed.term != replica.term:
            return  # the bots' cups may not be here yet
        if table.step != self._step:
            self._observe(table)
            self._talk(table)
            self._step, self._plans = table.step, self._plan(table)
        for bot, (moment, move) in sorted(self._plans.items(), key=lambda plan: plan[1][0]):
            head = self._log.head.table
            if head.step != table.step or head.paused or head.keeper or not head.game:
                return
            if head.window and head.game.waits(move):
                continue
            if replica.skipping or replica.due(moment):
                try:
                    self._write(bot, playing(head, bot, move, head.step, replica.vault))
                except IllegalMove:  # a resignation has changed the dice in play
                    self._plans = self._plan(table)
                    return

    def _bot(self, table: Table, name: str) -> Bot:
        level = table.members[name].level
        assert level
        if name not in self._bots or self._bots[name].level != level:
            self._bots[name] = Bot(level, self._replica.rng.getrandbits(64))
        return self._bots[name]

    def _observe(self, table: Table) -> None:
        """A new host's bots first read the hands that it has in memory."""
        log = self._log
        for index in range(max(self._observed + 1, log.records[0].seq), log.confirmed.seq + 1):
            record = log.get(index)
            if record and record.table.events and (game := record.table.game) and game.outcome:
                for name in table.bots:
                    self._bot(table, name).observe(game)
        self._observed = log.confirmed.seq

    def _talk(self, table: Table) -> None:
        game = table.game
        for name in table.bots if game and self._step >= 0 else ():
            assert game
            if name in game.seats and (text := self._bot(table, name).talk(game, name)):
                with suppress(IllegalMove):  # it has just been removed
                    self._write(name, acts.Say(text))

    def _plan(self, table: Table) -> dict[str, tuple[float, Move]]:
        replica, game, plans = self._replica, table.game, {}
        for name in table.bots:
            if not (game and not table.lot and game.legal_moves(name)):
                continue
            cup, passed = replica.vault.cup(table, name), replica.vault.passed(table, name)
            if move := self._bot(table, name).move(game, name, cup, passed):
                sight = Sight(game, name, cup, passed)
                thinking = thinking_time(sight, replica.rng) if game.rules.pause else 0
                plans[name] = (replica.now + thinking, move)
        return plans
