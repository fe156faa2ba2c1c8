"""What goes wrong in an evening. Troubles overlap, and all but going home come to an end."""

from random import Random

from raider_tui.net.limits import GAP

from .attendees import OnLaptop, OnPhone


class Troubles:
    def __init__(self, evening):
        self._evening, self._room = evening, evening.room
        self._rng = Random(evening.rng.random())  # so that a fix leaves a seed's troubles alone
        self._pending = 0
        self.log = []  # for whoever looks into a failure

    @property
    def are_over(self):
        return not self._pending

    def plan(self, names):
        evening, rng = self._evening, self._rng
        guests = [each for each in evening.attendees if not each.entered]
        late = rng.choice(guests) if len(guests) > evening.FEWEST and rng.random() < 0.3 else None
        for attendee in guests:
            if attendee is not late:
                self._room.after(rng.uniform(0, 1), evening.arrive, attendee)
        if late:
            self._later(rng.uniform(3, 20), self.comes_late, late)
        personal = [self.phone_locks] * 3 + [self.device_drops, self.goes_home, self.scans_twice]
        shared = [self.wifi_fails, self.server_sleeps, self.server_restarts, self.disk_fills]
        drawn = [rng.choice(rng.choice([personal, shared])) for _ in range(rng.randint(2, 5))]
        when = rng.uniform(1, 6)
        for trouble in [getattr(self, name) for name in names] or drawn:
            self._later(when, trouble)
            when += rng.choice([0.5, 3, 8, 16]) * rng.uniform(0.2, 1.5)

    def _later(self, seconds, action, *arguments):
        def happen():
            self._room.about_to_change()
            self._pending -= 1
            if not self._evening.over:
                action(*arguments)
                self._room.deliver_held()

        self._pending += 1
        self._room.after(seconds, happen)

    def _note(self, what, *details):
        self._evening.counts[what] += 1
        self.log.append((round(self._room.now, 1), what, *details))

    def _a_while(self):
        """From too short to notice, to far longer than anyone is waited for."""
        rules, rng = self._evening.rules, self._rng
        if rng.random() < 0.01:
            return 330
        patience = max(rules.clock, rules.grace)
        lengths = [3, 7, rules.grace, patience + 8, patience + 8, 2 * patience + 10]
        return round(rng.choice(lengths) * rng.uniform(0.7, 1.2), 2)

    def _someone(self, kind=object):
        server = self._evening.server
        there = (each for each in self._evening.attendees if each.entered and not each.gone_home)
        guests = [e for e in there if isinstance(e, OnPhone) or e.machine is not server]
        guests = [each for each in guests if isinstance(each, kind)]
        return self._rng.choice(guests) if guests else None

    def _off_the_wifi(self, device, seconds):
        def back():
            device.outages -= 1

        device.outages += 1
        self._later(seconds, back)

    def comes_late(self, attendee):
        self._note("latecomers", attendee.name)
        self._evening.arrive(attendee)

    def phone_locks(self):
        if phone := self._someone(OnPhone):
            seconds = self._a_while()
            self._note("locked phones", phone.name, seconds)
            phone.lock(says_so=self._rng.random() < 0.6)
            self._later(seconds, phone.unlock)

    def device_drops(self):
        attendee, seconds = self._someone(OnLaptop) or self._someone(), self._a_while()
        if isinstance(attendee, OnLaptop) and self._rng.random() < 0.5:
            self._rng.choice([self._sleep, self._restart])(attendee.machine, seconds)
        elif attendee:
            self._note("lone drops", attendee.name, seconds)
            device = attendee if isinstance(attendee, OnPhone) else attendee.machine
            self._off_the_wifi(device, seconds)

    def goes_home(self):
        evening, attendee = self._evening, self._someone()
        staying = {each.person for each in evening.attendees if each.entered and not each.gone_home}
        everyone = {each.person for each in evening.attendees}
        if not attendee or 2 * (len(staying) - 1) <= len(everyone):
            return
        if isinstance(attendee, OnPhone):
            attendee.lock(says_so=self._rng.random() < 0.5)
        elif not evening.take_laptop_home(attendee):
            return
        attendee.gone_home = True
        self._note("gone home", attendee.name)

    def scans_twice(self):
        phone = self._someone(OnPhone)
        if phone and phone.signs and phone.reaches_its_laptop:
            self._note("second scans", phone.name)
            self._evening.scan_again(phone)

    def wifi_fails(self):
        """Devices find it again one by one."""
        seconds = self._a_while()
        self._note("outages of the room", seconds)
        phones = [each for each in self._evening.attendees if isinstance(each, OnPhone)]
        for device in (*self._room.machines.values(), *phones):
            self._off_the_wifi(device, seconds + self._rng.uniform(0, 4))

    def server_sleeps(self):
        self._sleep(self._evening.server, self._a_while())

    def server_restarts(self):
        self._restart(self._evening.server, self._a_while())

    def disk_fills(self):
        server, seconds = self._evening.server, self._a_while()

        def make_space():
            server.full = False

        if not server.full:
            self._note("full disks", seconds)
            server.full = True
            self._later(seconds, make_space)

    def _sleep(self, machine, seconds):
        """Windows counts the time asleep on its monotonic clock, and Linux and macOS do not."""
        counts = self._rng.random() < 0.5
        seconds = max(seconds, GAP + 0.5)  # a shorter stop cannot be told from a busy moment

        def wake():
            machine.asleep, machine.behind = False, machine.behind + (not counts) * seconds
            self._off_the_wifi(machine, self._rng.choice([0, 1, 4]))
            for station in machine.stations.values():
                station.poke()

        if machine.runs:
            how = "sleeps with a clock that jumps" if counts else "sleeps with a clock that stops"
            self._note(how, machine.identity.name, seconds)
            machine.asleep = True
            self._later(seconds, wake)

    def _restart(self, machine, seconds):
        """The app may well be started before the Wi-Fi is back."""
        evening, how = self._evening, self._rng.choice(["killed", "power cut", "quit"])

        def start():
            if not any(each.gone_home for each in evening.attendees if each.identity is owner):
                evening.switch_on(machine)

        if machine.runs:
            owner = machine.identity
            self._note("restarts", owner.name, seconds, how)
            if how == "quit":
                evening.quit(machine)
            else:
                evening.switch_off(machine, power_cut=how == "power cut")
            if self._rng.random() < 0.3:
                self._off_the_wifi(machine, seconds + self._a_while())
            self._later(seconds, start)
