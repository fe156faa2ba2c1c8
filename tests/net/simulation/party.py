"""A table on the pretend network, which a test directs move by move."""

from raider_tui.engine import make_rules, parse_move
from raider_tui.engine.events import NeedMove
from raider_tui.net.codec import pack
from raider_tui.net.pulse import Pulse
from raider_tui.net.table import acts

from .people import gather
from .referee import Referee
from .world import World


class Party:
    """Ann hosts and opens. `party["Bo"]` is Bo's laptop, and `party[""]` a spectator's."""

    def __init__(self, game="raider", people=3, bots=0, spectators=0, firewalled=(), **settings):
        self.world = World(seed=0)
        self.referee = Referee(self.world)
        self.refusals, self.notices, self.errors = [], [], {}
        self.guests, self.silent = [], set()
        self.heard = {}  # by name, every byte that has reached a laptop
        self.world.observers.append(self._observe)
        self.world.taps.append(self._tap)
        quick = {"opener": "Ann", "pause": 1, "clock": 0} | ({"window": 0} if game == "cup" else {})
        rules = make_rules(game, changes=quick | settings)
        gather(self.world, rules, people, bots, spectators, firewalled, in_order=True)

    def __getitem__(self, name):
        return next(each for each in (*self.world.laptops, *self.guests) if each.name == name)

    @property
    def table(self):
        return self.referee.latest.table

    @property
    def game(self):
        return self.table.game

    def acts(self, kind):
        """The confirmed acts of a kind, each with its author."""
        records = self.referee.confirmed.values()
        return [(r.entry.signed.author, r.act) for r in records if isinstance(r.act, kind)]

    def until(self, ready, seconds=120):
        assert self.world.run(seconds, ready), "it never happened"

    def settle(self, seconds=0.3):
        self.world.run(seconds)
        self.world.run(0.3, self._all_current)

    def _all_current(self):
        views = [laptop.view for laptop in self.world.laptops if laptop.view]
        return all(view.seq == self.referee.latest.seq for view in views)

    def next_turn(self):
        self.until(lambda: isinstance(self.table.need, NeedMove) and not self.table.window)
        self.settle()

    def start(self):
        self[self.table.owner].ask(acts.Start())
        self.next_turn()
        return self

    def play(self, *lines):
        """Each is "Seat: move"."""
        for line in lines:
            seat, _, move = line.partition(": ")
            self[seat].play(parse_move(move))
            self.settle()

    def ask(self, name, request):
        self[name].ask(request)
        self.settle()

    def play_out(self):
        """Open with the lowest bid and call it, until the game is over."""
        while self.table.running:
            self.until(lambda: isinstance(self.table.need, NeedMove) or not self.table.running)
            self.settle()
            person = self.table.running and self.game.turn not in self.table.bots
            laptop = self[self.game.turn] if person else None
            if laptop and laptop.view and laptop.view.legal:
                laptop.play(parse_move("call") if self.game.bid else laptop.view.legal[0])

    def arrive(self, name):
        laptop = self.world.add(name)
        laptop.start(self[self.table.host].addresses)
        self.settle(1)
        return laptop

    def add_guest(self, name, at, pulse=None):
        self.guests.append(self[at].add_guest(name, pulse))
        self.settle(1)
        return self.guests[-1]

    def add_phone(self, name, at):
        """A guest whose page says that it is alive, except while its name is in `silent`."""
        pulse = Pulse()

        def beat():
            if name not in self.silent:
                pulse.hear(self.world.now)
            self.world.at(self.world.now + 2, beat)

        beat()
        return self.add_guest(name, at, pulse)

    def deliver(self, name, message):
        """As if the host had sent it."""
        node = self[name].node
        node.receive(node.following.link, message, self.world.now)
        self[name].poke()
        self.settle()

    def outage(self, name, seconds):
        self.cut_off(name)
        self.world.run(seconds)
        self.world.heal()

    def cut_off(self, *names):
        self.world.split([int(laptop.name in names) for laptop in self.world.laptops])

    def secrets(self, name):
        """The secrets of the dice in a seat's cup."""
        return self[name].node.replica.vault.secrets(self.table, name)

    def _observe(self, laptop, output):
        self.refusals += [(laptop.name, each.refusal) for each in output.updates if each.refusal]
        self.notices += [(laptop.name, each.notice) for each in output.updates if each.notice]
        if laptop.node.error:
            self.errors[laptop.name] = str(laptop.node.error)

    def _tap(self, laptop, message):
        self.heard.setdefault(laptop.name, bytearray()).extend(pack(message))
