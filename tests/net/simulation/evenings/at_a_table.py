"""An evening of games at one ordinary table, whose owner's laptop serves the phones."""

from collections import Counter
from itertools import groupby

from raider_tui.net.keys import Identity
from raider_tui.net.protocol.player import Arrival
from raider_tui.net.table import acts
from raider_tui.net.table.create import new_table
from raider_tui.net.table.game_flow import reseat
from raider_tui.net.table.state import Member

from ..referee import check_money
from ..world import TABLE
from .attendees import OnLaptop
from .books import is_refused_a_second_seat, points_by_the_rules
from .evening import PATIENCE, TICK, Evening
from .truth import NOTICED


class TableEvening(Evening):
    FEWEST = 2

    def __init__(self, seed):
        super().__init__(seed)
        rng, self.owner = self.rng, OnLaptop(self.room, "Ann")
        self.server, self._is_a_tv = self.owner.machine, rng.random() < 0.3
        self.add(self.owner)
        laptops = rng.choice([0, 0, 0, 0, 1, 1, 2])
        self.invite(max(rng.randint(2, 4), laptops + 1) + self._is_a_tv, laptops)
        self._last_game, self._waited = None, 0
        self.room.observers.append(self._observe)
        self.owner.entered, self.owner.table, self.server.on = True, TABLE, True
        role = "watching" if self._is_a_tv else "seated"
        member = Member("Ann", self.owner.key, role=role, addresses=self.server.addresses)
        self.table = reseat(new_table(TABLE, None, self.rules, member))
        self._open(self.server).node.open(self.table)

    @property
    def host(self):
        story = self.truth.stories.get(TABLE)
        return story.host if story else self.server

    def counted(self):
        """T8: the table's people, but for those who are away or have said goodbye."""
        story = self.truth.stories.get(TABLE)
        people = story.table.people if story else ()
        return [
            self.with_key[m.key] for m in people if m.role == "seated" and not (m.away or m.quit)
        ]

    def plays(self, attendee):
        return not (attendee.gone_home or (self._is_a_tv and attendee is self.owner))

    def chose_against(self, attendee, before, record):
        """Only people send these, and only about someone who has been out of touch."""
        chosen = isinstance(record.act, acts.GoOn | acts.Skip | acts.StandUp) or before.petition
        return chosen and self.truth.accounts[attendee].watching < NOTICED

    def enter(self, attendee):
        if isinstance(attendee, OnLaptop):
            self._open(attendee.machine)
        elif TABLE in self.server.stations and not self.server.full:
            attendee.new_signs().arrive(self.server.now)
            self._seat(attendee)
        else:
            return False
        attendee.table = TABLE
        return True

    def switch_on(self, machine):
        if machine.on:  # it has not finished quitting, or has been started already
            self.switch_off(machine, power_cut=False)
        if machine.full:
            return self.room.after(2, self._resume, machine)
        machine.on = True
        self._open(machine)
        if machine is self.host:
            self.truth.forget_everyone()
        for phone in self.phones if machine is self.server else ():
            phone.new_signs()
            self._seat(phone)

    def take_laptop_home(self, attendee):
        """Only while the rest can outvote it: a table with no majority needs a fork."""
        everyone = [each for each in self.attendees if isinstance(each, OnLaptop)]
        if not all(e.reaches(self.host) and e.sees_the_table() for e in everyone):
            return False
        if self.rng.random() < 0.5 and len(self.truth.stories[TABLE].table.voters) != 2:
            self.switch_off(attendee.machine, power_cut=True)
        else:
            self.quit(attendee.machine)
        return True

    def quit(self, machine):
        machine.stations[TABLE].node.leave(machine.now)
        machine.stations[TABLE].poke()

    def scan_again(self, phone):
        """The same browser is refused. So is another, which is then given the seat by its link."""
        assert is_refused_a_second_seat(phone, TABLE), f"3: {phone.name} got a second seat"
        if station := phone.station:
            twin = Identity(phone.name, self.rng.randbytes(32))
            station.node.add_guest(twin, True, self.server.now)
            phone.signs.arrive(self.server.now)
            self.try_to(phone, acts.SeatMoved())

    def _open(self, machine):
        playing = not (self._is_a_tv and machine is self.server)
        hints = () if machine is self.host else self.host.addresses
        return machine.open(TABLE, Arrival(machine.addresses, playing), hints)

    def _seat(self, phone):
        station = self.server.stations[TABLE]
        station.node.add_guest(phone.identity, True, self.server.now, phone.signs.pulse)
        station.poke()

    def _resume(self, machine):
        self.truth.advance()
        if not machine.on:
            self.switch_on(machine)

    def _observe(self, station, output):
        node, machine = station.node, station.machine
        story = self.truth.stories.get(TABLE)
        if story and story.confirmed:
            self.table = story.confirmed[-1][2]
        if node.ended:
            assert machine.full or not node.error, f"4: {machine.identity.name}: {node.error}"
            self.switch_off(machine, power_cut=False)
            if node.error:
                self.room.after(2, self._resume, machine)

    def look_after_things(self):
        """What the people do besides their moves."""
        table, view = self.table, self.owner.view
        if not (view and view.link == "ok" and self.server.runs):
            return
        if not table.running:
            return self._between_games(table)
        wait = view.wait
        stuck = table.paused or (wait and wait.seconds is None and wait.kind != "turn")
        self._waited = self._waited + TICK if stuck or (wait and wait.held) else 0
        if self._waited > PATIENCE:
            self._end_the_wait(table, wait)
        elif wait and wait.absent and self.rng.random() < 0.005:
            self.try_to(self.owner, self.rng.choice([acts.Skip, acts.StandUp])(wait.absent[0]))

    def _between_games(self, table):
        if self._last_game is None and self.troubles.are_over:
            self._last_game = max(table.number, 1) + (table.number < 2)
        if self._last_game is not None and table.number >= self._last_game:
            self.over = self._everyone_agrees()
        elif not self.owner.station.node.player.awaits(acts.Start):
            self.try_to(self.owner, acts.Start())

    def _end_the_wait(self, table, wait):
        """They go on without someone only where the rules leave that to them."""
        if not self.troubles.are_over and self.rng.random() > 0.01:
            return
        truth, request = self.truth, None
        if table.paused == "resume":
            request = acts.Pause(False)
        elif wait.held:
            if not truth.enough(self.counted(), lambda each: truth.accounts[each].back):
                request = acts.GoOn()
        elif wait.kind == "missing":  # too few are left to cast
            request = acts.StandUp(wait.seats[0])
        if request and self.try_to(self.owner, request):
            self.counts["waits ended by hand"] += 1
            self._waited = 0

    def _everyone_agrees(self):
        staying = [each for each in self.attendees if not each.gone_home]
        seq = self.truth.stories[TABLE].seq
        return all(each.entered and each.view and each.view.seq == seq for each in staying)

    def check_the_books(self):
        tables = [table for _, _, table in self.truth.stories[TABLE].confirmed if table.game]
        games, wins, points = Counter(), Counter(), Counter()
        for _, states in groupby(tables, lambda table: table.number):
            places = list(states)[-1].game.places
            games.update(places.keys())
            wins.update(name for name, place in places.items() if place == 1)
            points.update(points_by_the_rules(places))
        self.counts["games"] += tables[-1].number
        for attendee in (each for each in self.attendees if not each.gone_home):
            table = attendee.view.table
            check_money(table)
            rows = table.accounts[table.rules.money]
            keys = [member.key for member in table.members.values()]
            assert set(keys) <= set(self.with_key), f"3: a second row among {list(table.members)}"
            assert set(rows) == set(games), f"3: rows for {list(rows)}, not {list(games)}"
            for name, row in rows.items():
                booked = (row.games, row.wins, round(row.points, 6))
                due = (games[name], wins[name], round(points[name], 6))
                assert booked == due, f"2: {name} is booked {booked}, and the log gives {due}"
