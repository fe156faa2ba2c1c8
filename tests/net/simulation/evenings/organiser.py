"""The real `Director` on a simulated laptop, with its file and its tables."""

import msgspec

from raider_tui.engine.tournament.entrants import ORGANISER
from raider_tui.engine.tournament.reducer import apply
from raider_tui.engine.tournament.state import Tournament
from raider_tui.net.event.tournament.director import Director
from raider_tui.net.event.tournament.kept import KeptLog, kept_in
from raider_tui.net.event.tournament.ledger import Ledger
from raider_tui.net.event.tournament.store import Founding, LedgerRecord
from raider_tui.net.keys import Identity
from raider_tui.net.protocol.player import Arrival
from raider_tui.net.storage.journal import replayed

from .room import Machine


class OrganisersLaptop(Machine):
    """It is the director's `Tables`. `unread` has the events that the evening is yet to judge."""

    def __init__(self, room, plan):
        super().__init__(room, Identity(ORGANISER, room.rng.randbytes(32)))
        self.founding = Founding(self._new_id(), 0, plan, self._new_id(), self.identity.seed)
        self.director, self.unread, self._lines = None, [], []

    def stored_state(self):
        state = Tournament(self.founding.plan, self.founding.seed)
        for line in self._lines:
            record = msgspec.json.decode(line, type=LedgerRecord)
            for event in record.events:
                state = apply(state, event, record.clock)
        return state

    def switch_on(self):
        self.on = True
        ledger = Ledger(self.founding, self.stored_state(), self._append, lambda: self.now)
        self.director = Director(ledger, _Tables(self), self._new_id)

    def switch_off(self, power_cut=False):
        super().switch_off(power_cut)
        self.director = None

    def _append(self, record):
        self.check_space()
        self._lines.append(msgspec.json.encode(record))
        self.unread += record.events

    def _new_id(self):
        return self.room.rng.randbytes(10).hex()


class _Tables:
    def __init__(self, laptop):
        self._laptop = laptop

    def kept(self, table):
        disk = self._laptop.disks.get(table)
        return kept_in(replayed(disk.lines), disk.seat.term > 0) if disk else KeptLog()

    def open(self, table):
        if table not in self._laptop.disks:
            self._laptop.check_space()
        return self._laptop.open(table, Arrival((), playing=False)).node

    def poke(self, table):
        if station := self._laptop.stations.get(table):
            station.poke()

    def close(self, table):
        if station := self._laptop.stations.get(table):
            station.stop()
