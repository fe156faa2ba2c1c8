"""A seeded game with one short outage after another, none of which may cost anyone anything."""

from collections import Counter

from raider_tui.engine.events import Cast, Forfeit, Played, Recast, Shown
from raider_tui.net.table import acts
from raider_tui.net.table.voters import plays

from .people import gather, make_a_move, short_game
from .referee import Referee
from .world import World, shared_checks

LAST_MOMENT = 0.6  # seconds on the screen at which a slow player moves
WOBBLE = 0.35  # seconds by which two machines' clocks may differ


def run_outages(seed):
    """Raises AssertionError if an outage costs something. Returns counts of what happened."""
    with shared_checks():
        return PoorWifi(seed).run()


class PoorWifi:
    def __init__(self, seed):
        self.world = world = World(seed)
        self.rng = rng = world.rng
        self.referee = Referee(world)
        self.counts = Counter()
        people, bots = rng.choice([2, 3, 3, 3, 4, 5]), rng.choice([0, 0, 1, 2])
        self.rules = short_game(
            seed,
            people,
            dice=2,
            pause=rng.choice([0, 1]),
            clock=rng.choice([0, 3, 3, 6]),
            grace=rng.choice([3, 3, 6, 12]),
            window=rng.choice([0, 0.5]),
        )
        self.laptops = gather(world, self.rules, people, bots)
        self.people = list(self.laptops)
        if rng.random() < 0.2:
            self.people.append(rng.choice(self.laptops).add_guest("Pip"))
            assert world.run(5, lambda: "Pip" in self.table.members)
        if people > 3 and rng.random() < 0.3:
            self.laptops[-1].ask(acts.Sit(False))
            assert world.run(5, lambda: self.table.names("watching"))
        self.roles = self._roles(self.table)
        self.checked = self.referee.latest.seq
        self.shown = {}  # by person: their turn's step, and the latest deadline shown for it
        self.owed = {}  # by person: the step, and the time that they had as the outage began
        self.back_at = dict.fromkeys(self.laptops, 0)
        self.lost_in_wait = Counter()
        self.patient = {}

    @property
    def table(self):
        return self.referee.latest.table

    def run(self):
        world, rng = self.world, self.rng
        world.at(world.now + rng.uniform(0, 0.3), self.laptops[0].ask, acts.Start())
        for _ in range(rng.randint(2, 4)):
            self.outage()
            self.play(rng.uniform(0.3, 5))
        self.play(max(self.back_at.values()) - world.now + 3)
        # A host that has just gone out may be handing over at this moment.
        recovered = world.run(0.2, lambda: all(each.view.link == "ok" for each in self.people))
        assert recovered, "the table did not recover"
        self.counts.update(entries=self.referee.latest.seq, terms=len(self.referee.hosts))
        return self.counts

    def outage(self):
        """Mostly the machine that the table is waiting for, or the host."""
        world, rng, table, grace = self.world, self.rng, self.table, self.rules.grace
        wait = self.laptops[0].view.wait
        wanted = [table.machine_of(seat).name for seat in (wait.seats if wait else ())]
        name = rng.choice([*wanted, *wanted, table.host, rng.choice(self.laptops).name])
        laptop = next(each for each in self.laptops if each.name == name)
        seconds = rng.choice([rng.uniform(0.3, 2.9), rng.uniform(0.6, 0.98) * grace])
        if table.bots and name == table.host and not plays(table, name):
            seconds = min(seconds, 4)  # a host that is out is waited for only a few seconds
        # The stated limit: outages in one wait add up to no more than three times `grace`.
        too_much = self.lost_in_wait[table.step] + seconds > 2.5 * grace
        # A host that votes alone cannot tell its own outage from another's, so theirs add up.
        back_at = max(self.back_at.values()) if len(table.voters) == 1 else self.back_at[laptop]
        if too_much or world.now < back_at + 2:
            return
        self.lost_in_wait[table.step] += seconds
        self.counts["outages"] += 1
        for person in self.people:
            view = person.view
            if getattr(person, "laptop", person) is laptop and self._has_clock(view):
                self.owed[person] = view.table.step, view.deadline - world.now
        self.back_at[laptop] = world.now + seconds
        self._set_side(laptop, laptop.number)
        world.at(world.now + seconds, self._set_side, laptop, 0)

    def play(self, seconds):
        end = self.world.now + seconds
        while self.world.now < end:
            self.world.run(0.2)
            self._check_log()
            for person in self.people:
                self._check_clock(person)
                self._move(person)

    def _set_side(self, laptop, side):
        self.world.split([side if each is laptop else each.side for each in self.laptops])

    def _move(self, person):
        """Some use all the time that their screen shows. Nobody moves while it is reconnecting."""
        view, rng = person.view, self.rng
        if not (view.legal and view.link == "ok" and view.table.game.turn == view.me):
            return
        if self.patient.setdefault(view.table.step, self.rules.clock and rng.random() < 0.5):
            if view.deadline is None or view.deadline - self.world.now > LAST_MOMENT:
                return
            self.counts["moves at the last moment"] += 1
        elif rng.random() < 0.5:
            return
        make_a_move(person, view.table.step, rng)

    @staticmethod
    def _has_clock(view):
        wait = view.wait
        return view.deadline and wait.kind == "turn" and wait.seats == (view.me,)

    def _check_clock(self, person):
        view, now = person.view, self.world.now
        if not self._has_clock(view):
            return
        step, deadline = self.shown.get(person, (None, 0))
        assert step != view.table.step or view.deadline > deadline - WOBBLE, "a clock was cut short"
        self.shown[person] = view.table.step, view.deadline
        step, left = self.owed.get(person, (None, 0))
        back = self.back_at[getattr(person, "laptop", person)]
        if step == view.table.step and now > back + 2:
            assert view.deadline - back > left - 1, "an outage took time from a clock"

    @staticmethod
    def _roles(table):
        return table.owner, {name: member.role for name, member in table.members.items()}

    def _check_log(self):
        while self.checked < self.referee.latest.seq:
            self.checked += 1
            record = self.referee.confirmed[self.checked]
            table, before = record.table, self.referee.confirmed[self.checked - 1].table
            for event in table.events:
                forced = isinstance(event, Played) and isinstance(record.act, acts.TimeUp)
                assert not forced, "a move was forced"
                assert not isinstance(event, Recast), "a hand was cast again"
                assert not isinstance(event, Forfeit), "a hand was forfeited"
                assert not (isinstance(event, Cast) and event.absent), "a seat missed a cast"
                assert not (isinstance(event, Shown) and table.game.outcome.missing), (
                    "a cup was lost"
                )
            assert self._roles(table) == self.roles, "a role was lost"
            gone = set(before.voters) - set(table.voters)
            needed = before.running and len(table.voters) > 1 and any(map(before.in_game, gone))
            assert not needed, "a player lost their vote"
            self.counts["waits for the bots' cups"] += bool(table.keeper and not before.keeper)
