"""Stores games and tournaments whose places are chosen by the test."""

from random import Random

from raider_tui.engine.games import make_rules
from raider_tui.engine.moves import Call
from raider_tui.engine.tournament import events
from raider_tui.engine.tournament.plan import Plan
from raider_tui.net.event.tournament import store
from raider_tui.net.table import acts
from tests.net.history.evening import NOON, Evening
from tests.net.history.keeping import keep

WEEK = 7 * 24 * 3600


class Club(Evening):
    """A table for people of any names."""

    def __init__(self, people, week=0, seed=0, rules=None, **table):
        rules = rules or make_rules("raider", changes={"dice": 1})
        time = int(NOON + week * WEEK)
        super().__init__(f"{seed} {week} {people}", rules, people, time=time, **table)

    def ends(self, *order, store=True):
        """Everyone bids, and then they resign, so that they finish in this order."""
        self.start()
        self.settle()
        for _ in order:
            seat = self.table.game.turn
            self.move(seat, next(m for m in self.table.legal_moves(seat) if m != Call()))
            self.settle()
        for seat in reversed(order[1:]):
            self.act(seat, acts.Resign())
            self.settle()
        assert self.table.game.places == {seat: at for at, seat in enumerate(order, 1)}
        self.checkpoint()
        self.log = keep(self, name=None) if store else None
        return self


def play(*order, week=0, seed=0):
    """One stored game. The first name wins it."""
    return Club(order, week, seed).ends(*order)


class Contest:
    """An organiser's file. Entrants are numbered from 1, in the order of `names`."""

    def __init__(self, names, seed=0, time=NOON, **plan):
        self.rng, self.clock = Random(seed), 0
        plan = Plan(rules=make_rules(), **plan)
        founding = store.Founding(self.new_id(), time, plan, "seed", self.rng.randbytes(32))
        self.path = store.create(founding)
        self.do(*(events.Entered(self.rng.randbytes(32), name) for name in names))

    def new_id(self):
        return self.rng.randbytes(10).hex()

    def do(self, *happened):
        self.clock += 1
        writer = store.Writer(store.read(self.path))
        writer.append(store.LedgerRecord(self.clock, happened))
        writer.close()

    def round(self, *tables, ending="played", ids=None):
        """Each table finishes in the order given. Returns their ids."""
        seated = dict(zip(ids or [self.new_id() for _ in tables], tables, strict=True))
        places = {id: {n: at for at, n in enumerate(table, 1)} for id, table in seated.items()}
        self.do(events.Seated(seated), *(events.Result(id, places[id], ending) for id in seated))
        return list(seated)
