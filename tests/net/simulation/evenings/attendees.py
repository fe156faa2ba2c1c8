"""The people of an evening, each on a phone's browser or on a laptop."""

from raider_tui.net.keys import Identity
from raider_tui.tui.web.signs import SignsOfLife

from .room import Machine

BEAT = 2  # seconds between a page's signs of life


class Attendee:
    """One key. Someone who enters twice is two attendees with the same `person`."""

    def __init__(self, room, name, person=None):
        self.room, self.name, self.person = room, name, person or name
        self.identity = Identity(name, room.rng.randbytes(32))
        self.key = self.identity.key
        self.entered = self.gone_home = False
        self.table = None  # the id of the table that they belong at
        self.thinking = None  # the turn on their screen, and how long they will take over it

    @property
    def station(self):
        return self.machine.stations.get(self.table)

    def play(self, move, step):
        self.station.node.play(move, step, self.machine.now, self.guest)
        self.station.poke()

    def ask(self, request):
        self.station.node.ask(request, self.machine.now, self.guest)
        self.station.poke()


class OnLaptop(Attendee):
    guest = None

    def __init__(self, room, name):
        super().__init__(room, name)
        self.machine = Machine(room, self.identity)

    @property
    def view(self):
        station = self.station
        return station and station.node.view

    def reaches(self, host):
        machine = self.machine
        return machine.runs and (machine is host or (machine.online and host.online))

    def sees_the_table(self):
        view = self.view
        return view is not None and view.link == "ok"


class OnPhone(Attendee):
    """`machine` is the laptop that serves it, and `signs` is that laptop's opinion of it."""

    def __init__(self, room, name, machine, person=None):
        super().__init__(room, name, person)
        self.machine, self.signs = machine, None
        self.locks = self.outages = 0
        self.answered = False  # whether the page's latest call got through

    @property
    def guest(self):
        station = self.station
        return station and station.node.guests.people.get(self.key)

    @property
    def view(self):
        guest = self.guest
        return guest and guest.viewer.view

    @property
    def reaches_its_laptop(self):
        return not (self.locks or self.outages) and self.machine.on and self.machine.online

    def reaches(self, host):
        return self.reaches_its_laptop and host.online

    def sees_the_table(self):
        view = self.answered and self.view
        return bool(view) and view.link == "ok"

    def new_signs(self):
        def wake_its_table():
            if self.station:
                self.station.poke()

        self.signs, self.answered = SignsOfLife(), False
        self.signs.pulse.subscribe(wake_its_table)
        return self.signs

    def call(self):
        answered = self.signs is not None and self.reaches_its_laptop
        if answered != self.answered:
            self.room.about_to_change()
            self.answered = answered
        if answered:
            self.signs.page_shown("tab", self.machine.now)

    def keep_calling(self):
        self.call()
        if not self.gone_home:
            self.room.after(BEAT, self.keep_calling)

    def lock(self, says_so):
        if says_so and self.signs and self.reaches_its_laptop:
            self.signs.page_hidden("tab", self.machine.now)
        self.locks, self.answered = self.locks + 1, False

    def unlock(self):
        self.locks -= 1
        self.call()
