"""One seeded evening: a game, a spell of trouble, and then a network that works."""

from collections import Counter

from raider_tui.net.table import acts

from .people import NAMES, gather, play_by_themselves, short_game, try_to
from .referee import Referee
from .world import World, shared_checks


def run_history(seed):
    """Raises AssertionError if a promise is broken. Returns counts of what happened."""
    with shared_checks():
        return Evening(seed).run()


class Evening:
    def __init__(self, seed):
        self.world = world = World(seed)
        self.rng = rng = world.rng
        self.referee = Referee(world)
        self.counts = Counter()
        seats = 2 + seed // 2 % 7
        shared = {
            "pause": rng.choice([0, 0.5]),
            "clock": rng.choice([0, 3, 20]),
            "grace": rng.choice([1, 4, 45]),
            "open_cups": rng.random() < 0.25,
            "rake": rng.choice([0, 10]),
        }
        rules = short_game(seed, seats, window=rng.choice([0, 0.5]), **shared)
        bots = rng.choice([0, 0, rng.randrange(seats)])
        spectators = int(rng.random() < 0.3)
        firewalled = ["Cy"] if seats - bots > 3 and rng.random() < 0.2 else []
        self.laptops = gather(world, rules, seats - bots, bots, spectators, firewalled)
        play_by_themselves(world)

    def run(self):
        world, rng = self.world, self.rng
        self.laptops[0].ask(acts.Start())
        assert world.run(10, lambda: self.table.number)
        troubles = [self.kill, self.cut_power, self.quit, self.split, self.split, self.lag]
        others = [self.restart, self.restart, world.heal, self.request, self.newcomer]
        for _ in range(rng.randint(2, 9)):
            world.run(rng.choice([0.02, 0.3, 1.5, 4]) * rng.random() * 2)
            trouble = self.blackout if rng.random() < 0.03 else rng.choice(troubles + others)
            self.counts[trouble.__name__] += 1
            trouble()
        world.run(rng.uniform(0, 3))
        world.lag = 0.005
        world.heal()
        for _ in range(600):
            if self.finished():
                self.counts.update(entries=self.referee.latest.seq, terms=len(self.referee.hosts))
                return self.counts
            self.see_it_through()
            world.run(0.5)
        raise AssertionError(f"the game did not end: {self.describe()}")

    @property
    def table(self):
        return self.referee.latest.table

    def finished(self):
        latest = self.referee.latest
        if latest.table.closed:
            return True
        views = [laptop.view for laptop in self.laptops if laptop.name or laptop.view]
        current = all(view and view.link == "ok" and view.seq == latest.seq for view in views)
        return current and not latest.table.running

    def see_it_through(self):
        for laptop in self.laptops:
            if not laptop.node:
                self.reopen(laptop)
            elif laptop.view and laptop.view.link != "ok" and not laptop.name:
                self.world.dial(laptop, self.host().addresses, None)  # as zeroconf would tell it
            elif laptop.view and laptop.view.owns and self.table.running:
                if self.table.paused == "owner":
                    try_to(laptop, acts.Pause(False))
                elif self.table.game.open_seats and not self.table.game.last_hand:
                    try_to(laptop, acts.CallLastHand())

    def host(self):
        return next(laptop for laptop in self.laptops if laptop.name == self.table.host)

    def victim(self):
        laptop = self.host() if self.rng.random() < 0.6 else self.rng.choice(self.laptops)
        return [laptop] if laptop.node else []

    def kill(self):
        for laptop in self.victim():
            laptop.stop()

    def cut_power(self):
        for laptop in self.victim():
            laptop.stop(power_cut=True)

    def blackout(self):
        for laptop in self.laptops:
            laptop.stop(power_cut=True)

    def quit(self):
        for laptop in self.victim():
            laptop.leave()

    def restart(self):
        for laptop in self.laptops:
            if not laptop.node and self.rng.random() < 0.7:
                self.reopen(laptop)

    def reopen(self, laptop):
        laptop.start(self.host().addresses)

    def split(self):
        alone = self.host() if self.rng.random() < 0.4 else None
        self.world.split(
            [int(each is alone) if alone else self.rng.randrange(2) for each in self.laptops]
        )

    def lag(self):
        self.world.lag = self.rng.choice([0.05, 0.2, 0.6])

    def request(self):
        requests = [acts.Say("ho"), acts.Resign(), acts.TopUp(), acts.Pause(), acts.Start()]
        try_to(self.rng.choice([self.host(), *self.laptops]), self.rng.choice(requests))

    def newcomer(self):
        if len(self.table.members) < 8 and NAMES[-1] not in [each.name for each in self.laptops]:
            self.laptops.append(self.world.add(NAMES[-1]))
            self.reopen(self.laptops[-1])

    def describe(self):
        views = {each.name: each.view and (each.view.seq, each.view.link) for each in self.laptops}
        wait = next((each.view.wait for each in self.laptops if each.view), None)
        return f"{views}, voters {self.table.voters}, waiting for {wait}"
