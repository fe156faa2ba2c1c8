"""A tournament from sign-up to its end, whose organiser's laptop has the troubles."""

from collections import Counter
from contextlib import suppress

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.tournament import events
from raider_tui.engine.tournament.plan import Plan
from raider_tui.net.errors import NameTaken
from raider_tui.net.protocol.player import Arrival
from raider_tui.net.pulse import Pulse
from raider_tui.net.table import acts

from .attendees import OnLaptop, OnPhone
from .books import check_results, check_standings, is_refused_a_second_seat
from .evening import PATIENCE, TICK, Evening
from .organiser import OrganisersLaptop
from .truth import NOTICED, SLACK


class TournamentEvening(Evening):
    FEWEST, PEOPLE = 4, (4, 6)

    def __init__(self, seed):
        super().__init__(seed)
        rng, self.plan = self.rng, self._plan()
        self.server = self.host = OrganisersLaptop(self.room, self.plan)
        self.invite(rng.randint(*self.PEOPLE), rng.choice([0, 0, 0, 1, 1, 2]))
        self.server.switch_on()
        self.state = self.director.state  # as last seen
        self.corrected = {}  # by table, the places that the organiser gave to each key
        self._pulses, self._chosen, self._twice = {}, set(), []
        self._waited = self._rested = 0
        self.room.observers.append(self._observe)

    def _plan(self):
        rng = self.rng
        rounds, final = rng.choice([(1, 2), (1, 3), (2, 0), (2, 2)])
        return Plan(
            rules=self.rules,
            rounds=rounds,
            table_size=rng.choice([2, 3, 4]),
            final=final,
            minutes=rng.choice([0, 0, 2 * self.rules.grace / 60]),
            break_seconds=rng.choice([None, 2]),
        )

    @property
    def director(self):
        return self.server.director

    def counted(self):
        """T8: all who are playing, or between rounds all entrants, but for those who are away."""
        return [each for each in self._playing() if not self.truth.written_off(each)]

    def _playing(self):
        state = self.state
        if not (running := state.running):
            entrants = (state.entrants[number] for number in state.playing)
            return [self.with_key[each.key] for each in entrants if not each.resting]
        found = []
        for match in running:
            story = self.truth.stories.get(match.id)
            for number, name, key in state.sitting(match):
                out = story and story.table.game and not story.table.in_game(name)
                away = story and story.table.members[name].away
                if not (out or away) and state.entrants[number].status == "playing":
                    found.append(self.with_key[key])
        return found

    def plays(self, attendee):
        return any(attendee.key == self.state.entrants[n].key for n in self.state.playing)

    def chose_against(self, attendee, before, record):
        if isinstance(record.act, acts.Skip) and attendee in self._chosen:
            self._chosen.remove(attendee)
            return True
        entrant = self.state.with_key(attendee.key)
        return entrant is not None and entrant.struck  # a second entry, merged into the first

    def enter(self, attendee):
        try:
            if isinstance(attendee, OnLaptop):
                self.director.enter(attendee.key, attendee.name, phone=False, returning=False)
            else:
                attendee.new_signs().arrive(self.server.now)
                self.director.add_phone(attendee.identity, attendee.signs.pulse)
        except RaiderError:
            assert self.server.full, f"3: {attendee.name} could not enter"
            return False
        return True

    def switch_on(self, machine):
        if machine is not self.server:
            machine.on = True
            return
        machine.switch_on()
        self.truth.forget_everyone()
        self._pulses, self._chosen = {}, set()
        for phone in self.phones:
            with suppress(RaiderError):  # its place has moved
                self.director.enter(phone.key, phone.name, phone=True, returning=True)
                self.director.add_phone(phone.identity, phone.new_signs().pulse)
        before, after = _books(self.state), _books(self.director.state)
        assert before == after, f"3: a restart changed {before} to {after}"

    def switch_off(self, machine, power_cut):
        if machine is self.server:
            self._read_the_ledger()
        super().switch_off(machine, power_cut)

    def quit(self, machine):
        if machine is self.server:
            with suppress(RaiderError):
                self.director.store_clock()
        self.switch_off(machine, power_cut=False)

    def take_laptop_home(self, attendee):
        attendee.machine.switch_off(power_cut=self.rng.random() < 0.5)
        return True

    def scan_again(self, phone):
        """The same browser is refused. In another the name is taken, so they choose a new one."""
        director, place = self.director, self.server.founding.id
        assert is_refused_a_second_seat(phone, place), f"3: {phone.name} got a second seat"
        if self.server.full or phone.name != phone.person:
            return
        second = self.add(OnPhone(self.room, f"{phone.name} again", self.server, phone.person))
        with suppress(NameTaken):
            director.enter(second.key, phone.name, phone=True, returning=False)
            raise AssertionError(f"3: there are two entrants called {phone.name}")
        phone.lock(says_so=True)
        phone.gone_home = True  # that browser has, at least
        self.arrive(second)
        self._twice.append((self.room.now + self.rng.uniform(0, 25), phone, second))

    def _observe(self, station, output):
        if station.machine is self.server and output.updates:
            view = output.updates[-1].view
            if not view.table.running or view.table.paused or view.link != "ok":
                self.director.step_table(station.table)
                self._read_the_ledger()

    def look_after_things(self):
        if not self.server.runs:
            return
        for attendee in self.attendees:
            if attendee.entered and isinstance(attendee, OnLaptop):
                self._hear_laptop(attendee)
        self.director.step()
        self._read_the_ledger()
        assert "fault of its own" not in (self.director.problem or ""), self.director.problem
        with suppress(RaiderError):
            self._organise()
        self._read_the_ledger(by_hand=True)
        self._go_to_the_tables()

    def _hear_laptop(self, attendee):
        """As the waiting room does."""
        if not attendee.reaches(self.server):
            return
        pulse = self._pulses.get(attendee)
        if pulse and pulse.in_touch(self.server.now):
            return pulse.hear(self.server.now)
        pulse = self._pulses[attendee] = Pulse()
        pulse.hear(self.server.now)
        self.director.hear_by(attendee.key, pulse)

    def _go_to_the_tables(self):
        state = self.state
        tables = {seat.key: match.id for match in state.running for seat in state.sitting(match)}
        for attendee in self.attendees:
            table = attendee.table = tables.get(attendee.key)
            if isinstance(attendee, OnLaptop) and attendee.reaches(self.server):
                machine = attendee.machine
                for station in [s for s in machine.stations.values() if s.table != table]:
                    station.node.leave(machine.now)
                    station.poke()
                if table in self.server.stations and not attendee.station:
                    machine.open(table, Arrival(), self.server.addresses)

    def _organise(self):
        """What the person at the organiser's laptop does."""
        director, state, calm = self.director, self.state, self.troubles.are_over
        self._waited = self._waited + TICK if director.waiting_for_room else 0
        self._rested = self._rest()
        if self._twice and self.room.now > self._twice[0][0]:
            self._make_one_entrant(*self._twice[0][1:])
        elif self._waited > PATIENCE and (calm or self.rng.random() < 0.01):
            self._go_on()
        elif state.phase == "over":
            self.over = not self._twice
        elif state.phase == "signup":
            if len(state.playing) >= self.FEWEST and self._rested > 1:
                director.start()
        else:
            self._run_the_event()

    def _rest(self):
        return 0 if self.state.running else self._rested + TICK

    def _run_the_event(self):
        director, state = self.director, self.state
        if self._rested == TICK and self.rng.random() < 0.1:
            self._correct(self.rng.choice(state.matches))
        elif self.plan.break_seconds is None and self._rested > 1 and not director.waiting_for_room:
            director.start()

    def _go_on(self):
        """Only where T8 leaves that to them, so that a wait with no cause is never ended."""
        absent = {each for each in self.attendees if not self.truth.accounts[each].back}
        if not self.truth.enough(self._playing(), lambda each: each not in absent):
            self.director.give_up_on(self.director.missing_from_room())
            self.counts["waits ended by hand"] += 1
            for attendee in self._playing():
                if not self.truth.accounts[attendee].watching > NOTICED:
                    self._chosen.add(attendee)
                    self.truth.accounts[attendee].given_up_at = attendee.table or "the break"

    def _make_one_entrant(self, first, second):
        old, new = (self.state.with_key(each.key).number for each in (first, second))
        seated = any(new in match.entrants for match in self.state.matches)
        merge = seated or self.rng.random() < 0.4
        self.director.record((events.Merged if merge else events.Moved)(old, new))
        self.counts["merges" if merge else "moves"] += 1
        del self._twice[0]

    def _correct(self, match):
        if len(match.places) > 1:
            places = {entrant: len(match.places) + 1 - at for entrant, at in match.places.items()}
            self.director.record(events.Corrected(match.id, places))
            keys = {seat.entrant: seat.key for seat in match.seats}
            self.corrected[match.id] = {keys[entrant]: at for entrant, at in places.items()}
            self.counts["corrections"] += 1

    def _read_the_ledger(self, by_hand=False):
        """Judges what has been recorded since the last look."""
        truth, plan, unread = self.truth, self.plan, self.server.unread
        truth.advance()
        for match in self.state.running:
            if match.last_hand is not None and (story := truth.stories.get(match.id)):
                story.overtime = story.ran >= (plan.limit or 0) + plan.overtime - NOTICED
        while unread:
            match unread.pop(0):
                case events.Seated() if not by_hand:
                    assert truth.room_is_fine, "1: a round was seated with the room out of touch"
                case events.LastHandCalled(table):
                    ran = truth.stories[table].ran if table in truth.stories else 0
                    assert ran >= plan.limit - 2 * SLACK, f"1: a round was ended after {ran:.1f} s"
                    self.counts["rounds that ran out of time"] += 1
                case events.Reopened(table) if self.state.match(table).present is not None:
                    story = truth.stories.get(table)
                    begun = story and story.confirmed and story.confirmed[-1][2].game
                    assert not begun, "3: a game was dealt again, though its log was whole"
        self.state = self.director.state

    def check_the_books(self):
        state = self.state
        assert _books(self.server.stored_state()) == _books(state), "3: the file tells otherwise"
        check_results(self)
        check_standings(self, self.director.draw())
        self.counts.update(Counter(f"tables {match.ending}" for match in state.matches))

    def describe(self):
        board = self.director.draw()
        return f"{board.phase}, waiting for the room {board.waiting_for_room}, {super().describe()}"


def _books(state):
    return state.entrants, [(m.id, m.seats, m.places, m.ending) for m in state.matches]
