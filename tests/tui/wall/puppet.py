"""A table with no network and no clock. Every act goes through the real fold, with seeded dice."""

from collections import deque
from random import Random

from raider_tui.engine.games import make_rules
from raider_tui.engine.moves import Call, Claim, Take, parse_move
from raider_tui.net.protocol.duties import owed, playing
from raider_tui.net.protocol.vault import Vault
from raider_tui.net.source import Source
from raider_tui.net.table import acts, reducer
from raider_tui.net.table.create import fork, new_table
from raider_tui.net.table.state import Member
from raider_tui.net.view import Change, Update, View

EIGHT = ("Ann", "[/]Bob", "骰子", "Zoë", "Wolfgang Amadeus", "Di", "Marguerite", "Ty")


class Puppet(Source):
    """What a spectator is given. The first name hosts, and opens."""

    def __init__(
        self, game="raider", names=("Ann", "Bo", "Cy"), seed=1, name="The Blacktop", bots=0, **rules
    ):
        super().__init__()
        self.recent = deque()  # the whole log, as a screen that catches up is given
        self.random = Random(seed)
        self.vaults = {}
        owner = Member(names[0], self.random.randbytes(32), addresses=("192.0.2.7:4747",))
        rules = make_rules(game, changes={"opener": names[0], **rules})
        self.begin_at(new_table(self.new_id(), name, rules, owner))
        for other in names[1:]:
            self.act(other, acts.Join(self.random.randbytes(32), ()))
        for _ in range(bots):
            self.order(acts.AddBot("easy"))

    @property
    def table(self):
        return self.view.table

    @property
    def game(self):
        return self.table.game

    def new_id(self):
        return self.random.randbytes(10).hex()

    def begin_at(self, table):
        self.publish(Update(View(1, table), Change(1, "", acts.Checkpoint(table, 0), None, table)))

    def cup(self, seat):
        return self.vault(seat).cup(self.table, seat)

    def vault(self, seat):
        if seat not in self.vaults:
            self.vaults[seat] = Vault(self.random.randbytes)
        return self.vaults[seat]

    def act(self, author, act):
        before, seq = self.table, self.view.seq + 1
        after = reducer.apply(before, author, act)
        view = View(seq, after, link="ended" if after.closed else "ok")
        self.publish(Update(view, Change(seq, author, act, before, after)))

    def order(self, act):
        self.act(self.table.owner, act)
        return self

    def settle(self):
        """Every machine does what it owes."""
        while True:
            duties = (
                (seat, owed(self.table, seat, self.vault(seat))) for seat in self.table.members
            )
            seat, duty = next(((seat, duty) for seat, duty in duties if duty), (None, None))
            if not duty:
                return self
            self.act(seat, duty)

    def start(self):
        self.vaults = {}
        return self.order(acts.Start()).cast()

    def cast(self):
        self.act(reducer.HOST, acts.TimeUp())
        return self.settle()

    def moves(self, *moves):
        """Each is for the seat whose turn it is, unless it starts with `Name: `."""
        for typed in moves:
            seat, _, move = typed.rpartition(": ")
            self.move(seat or self.game.turn, parse_move(move))
        return self

    def move(self, seat, move):
        if self.table.window and self.game.waits(move):
            self.act(reducer.HOST, acts.TimeUp())
        self.act(seat, playing(self.table, seat, move, self.table.step, self.vault(seat)))
        self.settle()

    def step(self):
        """One move, or the next cast. It uses no bot, so that bots can change freely."""
        if not self.table.in_hand:
            return self.cast()
        game, seat = self.game, self.game.turn
        legal = game.legal_moves(seat)
        onward = [move for move in legal if isinstance(move, Claim | Take)][:4]
        doubts = Call() in legal and game.chance(game.bid) < 0.6 * self.random.random()
        self.move(seat, self.random.choice(onward) if onward and not doubts else Call())
        return self

    def finish(self):
        while self.table.running:
            self.step()
        return self

    def fork(self, absent):
        self.begin_at(fork(self.table, self.new_id(), self.table.host, absent))
        for member in self.table.people:
            if member.presence == "dropped":
                self.act(member.name, acts.Join(member.key, ()))
        return self
