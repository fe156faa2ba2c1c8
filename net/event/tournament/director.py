"""The organiser's decisions: who has entered, when a round is seated, and when the room waits.

Like `Node`, it touches no socket, file or clock but those that it is given.
"""

from collections.abc import Callable
from contextlib import suppress

from raider_tui.engine.errors import IllegalMove, RaiderError
from raider_tui.engine.names import look_alike, new_name
from raider_tui.engine.rules import MIN_SEATS
from raider_tui.engine.tournament import events
from raider_tui.engine.tournament.entrants import NameInUse, NoRoom, name_in_use, names_in_use
from raider_tui.engine.tournament.seat_round import draw
from raider_tui.engine.tournament.state import Entrant, Tournament

from ...crowd import CrowdScores
from ...errors import NameTaken, TableError, TableFull
from ...keys import Identity
from ...pulse import Pulse
from ...tasks import FAULT, report
from . import messages
from .board import MOVED, EventBoard
from .board_builder import board_of, break_ends, night_ends
from .ledger import Ledger
from .night_keeper import NightKeeper
from .notices import notice_of
from .origins import Origins
from .table_keeper import TableHost, TableKeeper
from .turnout import Turnout

TICK = 0.25  # seconds between steps
_STORE_CLOCK = 10  # seconds between records of the clock, and of how far each table has come


class Director:
    """Call `step` every `TICK`. Its commands raise a `RaiderError`."""

    def __init__(self, ledger: Ledger, tables: TableHost, new_id: Callable[[], str]) -> None:
        self.ledger, self.tables, self.new_id = ledger, tables, new_id
        self.turnout, self.crowd = Turnout(), CrowdScores()
        self.origins = Origins(ledger.state.entered)
        self.phones: dict[bytes, Identity] = {}  # by key
        self.notices: list[str] = []  # whoever shows one takes it out
        self.waiting_for_room = False
        # By table, until it has closed.
        self.keepers = {m.id: TableKeeper(self, m.id, seen=True) for m in ledger.state.running}
        self._stored = ledger.uptime()
        self._night = NightKeeper(self) if ledger.state.plan.night else None
        self._count_the_room()

    @property
    def state(self) -> Tournament:
        return self.ledger.state

    @property
    def problem(self) -> str | None:
        """What needs the organiser's attention, until it is solved."""
        problems = (self.keepers[match.id].problem for match in self.state.running)
        return self.ledger.problem or next(filter(None, problems), None)

    @property
    def seating(self) -> bool:
        """No game begins yet, since dealing at one table would slow the way to the others."""
        tables = () if self._night else self.state.running  # a night's are always opening
        return any(self.keepers[match.id].filling(match) for match in tables)

    def draw(self, web_url: str | None = None) -> EventBoard:
        ledger, live = self.ledger, {table: each.live for table, each in self.keepers.items()}
        board = board_of(ledger.founding.id, self.state, live, self.turnout.present.__contains__)
        return board.but(
            web_url=web_url, waiting_for_room=self.waiting_for_room, clock_stopped=ledger.stopped
        )

    # What the organiser does. Decisions that need no more than an event go to `record`.

    def record(self, *happened: events.Event) -> None:
        """Store events, and only then act on them."""
        before = self.state
        self.ledger.record(*happened)
        for match in self.state.running:
            if match.id not in self.keepers:
                self.keepers[match.id] = TableKeeper(self, match.id, seen=False)
        self.notices += filter(None, (notice_of(each, before, self.state) for each in happened))
        self._count_the_room()

    def start(self) -> None:
        """Start a night, seat the next round, or cut short its wait. It also ends a pause."""
        go_on = [events.Paused(False)] if self.state.paused else []
        if self._night:
            self.record(*go_on, events.Started())
            self.turnout.give_up_on(self._keys())  # they join in when they are back
            self.step()
        elif self.finding_tables:
            self.record(*go_on, events.Started())
        else:
            self.record(*go_on, events.Seated({self.new_id(): each for each in draw(self.state)}))

    @property
    def finding_tables(self) -> bool:
        """Whether a round's games still wait for people to find their tables."""
        return any(match.opened > self.ledger.now + TICK for match in self.state.running)

    def check_unplayed(self, *entrants: int) -> None:
        """For a swap. The event's file does not know whether a move has been made."""
        for match in (each for each in self.state.running if {*entrants} & {*each.entrants}):
            view = self.keepers[match.id].view
            if view.table.begun if view else match.present is not None:
                raise IllegalMove(
                    f"Play has begun at table {match.number}: it is too late to swap."
                )

    def missing_from_room(self) -> set[bytes]:
        """T8: the keys of those for whom everything waits."""
        if not self.waiting_for_room:
            raise IllegalMove(f"The {self.state.plan.kind} is not waiting for the room.")
        if not self.state.running and not self.turnout.present & self._keys():
            raise IllegalMove("No entrant is in touch: wait for the network, or start the round.")
        return self._counted() - self.turnout.present

    def missing_from_table(self, entrant: int) -> set[bytes]:
        """The key of an absent seat for which its table waits, even one that they have left."""
        for match in self.state.running:
            keeper = self.keepers[match.id]
            for key in (seat.key for seat in match.seats if seat.entrant == entrant):
                absent = key not in self.turnout.present or entrant in keeper.live.awaited
                if absent and keeper.playing(match).get(key) is False:
                    return {key}
        name = self.state.entrant(entrant).name
        raise IllegalMove(f"Only an awaited seat that is out of touch is skipped, and not {name}.")

    def give_up_on(self, keys: set[bytes]) -> None:
        """Until they are back. If it is their turn, the clock moves for them."""
        self.turnout.give_up_on(keys)
        for match in self.state.running:
            self.keepers[match.id].skipping.update(
                s.name for s in self.state.sitting(match) if s.key in keys
            )
        self.step()

    def free_name(self, typed: str, entrant: int | None) -> str:
        """Checked here and not in the fold, since Unicode's tables change from year to year."""
        name = new_name(typed)
        if any(look_alike(name, used) for used in names_in_use(self.state, entrant)):
            raise name_in_use(self.state, name)
        return name

    # What entrants do.

    def enter(self, key: bytes, name: str, *, phone: bool, returning: bool) -> None:
        known = self.state.with_key(key)
        if known and (returning or not known.left or self.state.night.closing):
            return
        if not known and (returning or (phone and key in self.state.replaced)):
            raise TableError(MOVED)
        try:
            if known:
                self.rest(key, False)
            else:
                self.record(events.Entered(key, self.free_name(name, None), phone))
        except NameInUse as error:
            raise NameTaken(str(error)) from None
        except NoRoom as error:
            raise TableFull(str(error)) from None

    def add_phone(self, identity: Identity, pulse: Pulse | None) -> None:
        """Enter someone who plays on this laptop's page. A known key gets its place back."""
        unheard = pulse is not None and not pulse.in_touch(self.ledger.uptime())
        restored = unheard and self.state.with_key(identity.key) is not None
        self.phones[identity.key] = identity
        self.arrive(identity.key, identity.name, pulse, returning=restored)

    def arrive(self, key: bytes, name: str, pulse: Pulse | None, *, returning: bool) -> None:
        """Enters someone. The first board that has them goes by their pulse too."""
        known, self.turnout.pulses[key] = key in self.turnout.pulses, pulse
        try:
            self.enter(key, name, phone=key in self.phones, returning=returning)
        except RaiderError:
            if not known:
                self._forget(key)
            raise
        self.hear_by(key, pulse)

    def hear_by(self, key: bytes, pulse: Pulse | None) -> None:
        """From now on, this says whether an entrant is in touch."""
        self.turnout.pulses[key] = pulse
        self._count_the_room()
        self._start_if_due()

    def came_from(self, key: bytes, address: str) -> None:
        """Tells the organiser if others have entered from the same address."""
        self.notices += filter(None, [self.origins.note(self.state, key, address)])

    def obey(self, key: bytes, request: messages.EntrantRequest) -> None:
        """From an entrant's laptop, or from their phone."""
        match request:
            case messages.Rest(on):
                self.rest(key, on)
            case messages.Withdraw():
                self.withdraw(key)
            case messages.RenameEntrant(name):
                self.choose_name(key, name)

    def rest(self, key: bytes, on: bool) -> None:
        """N5. Someone who had left the night is back in it."""
        entrant = self._entrant(key)
        if on or entrant.status == "playing":
            return self.record(events.Rested(entrant.number, on))
        awake = [events.Rested(entrant.number, False)] if entrant.resting else []
        self.record(events.Returned(entrant.number), *awake)

    def withdraw(self, key: bytes) -> None:
        if entrant := self.state.with_key(key):
            self.record(events.Withdrew(entrant.number))

    def choose_name(self, key: bytes, name: str) -> None:
        number = self._entrant(key).number
        self.record(events.ChoseName(number, self.free_name(name, number)))

    def left(self, key: bytes) -> None:
        """Someone closed the app. Before the first round, that takes their name off the list."""
        between_games = self._night and all(seat.key != key for seat in self.state.seated)
        if self.state.phase == "signup" or (between_games and self.state.phase != "over"):
            with suppress(RaiderError):
                self.withdraw(key)
        if self.state.with_key(key):
            self.turnout.pulses[key] = Pulse()
            self.turnout.away.add(key)  # they chose to go, which says nothing about the room
        else:
            self._forget(key)

    def _forget(self, key: bytes) -> None:
        self.turnout.pulses.pop(key, None)
        self.turnout.local.discard(key)
        self.phones.pop(key, None)

    # What time does.

    def step(self) -> None:
        self._count_the_room()
        for table in list(self.keepers):
            self.step_table(table)
        self._start_if_due()
        with suppress(RaiderError):  # `problem` says why, and it is tried again
            self._reopen_for_moved()
            if self.ledger.problem or self.ledger.uptime() > self._stored + _STORE_CLOCK:
                self.store_clock()

    def step_table(self, table: str) -> None:
        """Also for a table that has news which should not wait for the next step."""
        keeper = self.keepers.get(table)
        match = next((each for each in self.state.running if each.id == table), None)
        try:
            if keeper and match:
                keeper.step(match)
            elif keeper and keeper.wind_up():
                del self.keepers[table]
        except RaiderError:
            pass  # it could not be recorded: `problem` says why, and it is tried again
        except Exception as fault:  # a fault at one table must not stop the others
            report(fault)
            if keeper and match:
                keeper.fail(match, f"{FAULT} ({type(fault).__name__}).")
            elif self.keepers.pop(table, None):
                self.tables.close(table)

    def store_clock(self) -> None:
        state, self._stored = self.state, self.ledger.uptime()
        views = ((match, self.keepers[match.id].view) for match in state.running)
        reached = {m.id: view.seq for m, view in views if view and view.seq > m.reached}
        timed = (
            state.running or break_ends(state) or night_ends(state)
        ) and self.ledger.now > state.clock + 1
        if reached or timed or self.ledger.problem:
            self.record(events.Tick(reached))

    def _keys(self) -> set[bytes]:
        entrants = self.state.entrants.values()
        return {each.key for each in entrants if each.status == "playing" and not each.resting}

    def _entrant(self, key: bytes) -> Entrant:
        if not (entrant := self.state.with_key(key)):
            raise TableError(MOVED)
        return entrant

    def _counted(self) -> set[bytes]:
        """T8: all who are playing, or between rounds all entrants."""
        if not self.state.running:
            return self._keys()
        seats = (self.keepers[match.id].playing(match) for match in self.state.running)
        playing = {key: away for each in seats for key, away in each.items()}
        self.turnout.give_up_on([key for key, away in playing.items() if away])
        return {key for key, away in playing.items() if not away}

    def _count_the_room(self) -> None:
        state, turnout = self.state, self.turnout
        turnout.look(self.ledger.uptime())
        counted = self._counted()
        deserted = not state.running and bool(counted) and not counted & turnout.present
        under_way = state.phase not in ("signup", "over") or self._filled()
        self.waiting_for_room = under_way and (deserted or turnout.too_few(counted))
        keepers = [self.keepers[match.id] for match in state.running]
        all_down = bool(keepers) and all(each.live.stalled for each in keepers)
        no_disk = any(each.needs_disk for each in keepers)
        self.ledger.count_time(hold=self.waiting_for_room or all_down or no_disk)

    def _reopen_for_moved(self) -> None:
        """A table's seats are reserved by key, so one that still waits is opened afresh."""
        state = self.state
        for match in state.running:
            moved = any(s.key != state.entrants[s.entrant].key for s in state.sitting(match))
            if moved and match.present is None:
                self.record(events.Reopened(match.id, self.new_id()))

    def _filled(self) -> bool:
        state = self.state
        return state.phase == "signup" and 0 < state.plan.start_at <= len(state.playing)

    def _start_if_due(self) -> None:
        ledger, ends = self.ledger, break_ends(self.state)
        if self._night:
            with suppress(RaiderError):
                if self._filled() and not ledger.stopped:
                    self.record(events.Started())
                self._night.step(self.crowd)
            return
        if ledger.stopped or not (self._filled() or (ends is not None and ledger.now >= ends)):
            return
        with suppress(RaiderError):
            if len(self.state.playing) < MIN_SEATS:
                self.record(events.Shortened(final=False))
            else:
                self.start()
