"""What a table's evening and a tournament's have in common: the people, and their troubles."""

from collections import Counter

from raider_tui.engine import make_rules
from raider_tui.engine.errors import RaiderError
from raider_tui.engine.games import GAMES
from raider_tui.net.table import acts

from ..people import NAMES, make_a_move
from .attendees import OnLaptop, OnPhone
from .room import Room, cheap_signatures
from .troubles import Troubles
from .truth import RETURN, Truth

TICK = 0.5  # seconds between looks at each screen
PATIENCE = 15  # seconds for which people put up with a wait that only they can end


class Evening:
    """A subclass has a `server`, the laptop that serves the phones and has the troubles."""

    @classmethod
    def play(cls, seed, troubles=()):
        """Returns counts of what happened. An AssertionError starts with its promise's number.

        `troubles` names those that happen, in order. With none they are drawn by lot.
        """
        with cheap_signatures():
            return cls(seed).run(troubles)

    def __init__(self, seed):
        self.room = Room(seed)
        self.rng = self.room.rng
        self.rules = self._rules([*GAMES][seed % len(GAMES)])
        self.attendees, self.with_key = [], {}
        self.counts = Counter()
        self.truth = Truth(self)
        self.troubles = Troubles(self)
        self.over = False

    def _rules(self, game):
        """Short games with short clocks, and now and then the default ones."""
        rng = self.rng
        times = rng.choice([(6, 9), (6, 9), (12, 8), (8, 12), (0, 8)])
        clock, grace = (60, 45) if rng.random() < 0.02 else times
        changes = {"clock": clock, "grace": grace, "pause": rng.choice([0, 0, 0.5])}
        if GAMES[game].open_seats:
            changes |= {"rounds": rng.choice([2, 3]), "window": rng.choice([0, 0.5])}
        else:
            changes["dice"] = rng.choice([1, 1, 1, 2])
        return make_rules(game, changes=changes)

    def invite(self, people, laptops):
        """The first so many have laptops of their own."""
        for at, name in enumerate([n for n in NAMES if n != self.server.identity.name][:people]):
            room = self.room
            self.add(OnLaptop(room, name) if at < laptops else OnPhone(room, name, self.server))

    def add(self, attendee):
        self.attendees.append(attendee)
        self.with_key[attendee.key] = attendee
        return attendee

    def run(self, troubles=()):
        room, began, rules = self.room, self.room.now, self.rules
        self.troubles.plan(troubles)
        self._tick()
        assert room.run(7200, lambda: self.over or self.troubles.are_over)
        # Ample: every seat could time out twice in every game.
        limit = 200 + 25 * (rules.clock + rules.grace)
        assert room.run(limit, lambda: self.over), f"4: it did not end: {self.describe()}"
        self.check_the_books()
        entries = sum(story.seq for story in self.truth.stories.values())
        self.counts.update(self.truth.counts, entries=entries, seconds=round(room.now - began))
        return self.counts

    def _tick(self):
        self.truth.advance()
        self.look_after_things()
        for attendee in self.attendees:
            if self.truth.accounts[attendee].watching:
                self._look_at_the_screen(attendee)
        self.room.after(TICK, self._tick)

    def _look_at_the_screen(self, attendee):
        view, account = attendee.view, self.truth.accounts[attendee]
        member = view and view.table.members.get(view.me)
        if not member:
            return
        table = view.table
        if account.timeouts >= 2 and not account.given_up_at and self.rng.random() < 0.3:
            self.try_to(attendee, acts.Wake())
        elif view.legal and table.game.turn == view.me:
            if not attendee.thinking or attendee.thinking[0] != (table.id, table.step):
                attendee.thinking = (table.id, table.step), self._thinking_time()
            if account.present >= attendee.thinking[1]:
                self.room.after(self.rng.uniform(0, 0.4), self._move, attendee, table.step)

    def _thinking_time(self):
        """Some use nearly all their time, and a few daydream past it."""
        clock, mood = self.rules.clock, self.rng.random()
        if clock and mood < 0.07 and not self.troubles.are_over:
            return 3 * clock if mood < 0.02 else clock - RETURN / 2
        return 0

    def _move(self, attendee, step):
        if attendee.reaches(self.host) and attendee.sees_the_table():
            make_a_move(attendee, step, self.rng)

    @staticmethod
    def try_to(attendee, request):
        """Whether it was sent."""
        try:
            if attendee.view and attendee.machine.runs:
                attendee.ask(request)
                return True
        except RaiderError:
            pass
        return False

    def arrive(self, attendee):
        """They keep trying until the laptop answers."""
        if attendee.gone_home or self.over:
            return
        self.truth.advance()
        if isinstance(attendee, OnLaptop):
            attendee.machine.on = True
        reaches = attendee.reaches(self.server) and self.server.runs
        if not (reaches and self.enter(attendee)):
            return self.room.after(1, self.arrive, attendee)
        attendee.entered = True
        if isinstance(attendee, OnPhone):
            attendee.keep_calling()

    @property
    def phones(self):
        """Those whose seats the server has stored."""
        return [each for each in self.attendees if isinstance(each, OnPhone) and each.entered]

    def switch_off(self, machine, power_cut):
        machine.switch_off(power_cut)
        for phone in self.phones if machine is self.server else ():
            phone.signs, phone.answered = None, False

    def describe(self):
        gone = [each.name for each in self.attendees if each.gone_home]
        views = (s.node.view for m in self.room.machines.values() for s in m.stations.values())
        waits = [(v.me, v.link, v.table.paused, v.wait) for v in views if v]
        return f"{gone} went home, and the screens show {waits}"
