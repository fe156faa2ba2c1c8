"""The organiser's laptop: it takes entries, seats the rounds and publishes the board."""

import asyncio
from contextlib import AsyncExitStack, suppress
from itertools import count

from raider_tui.engine.errors import IllegalMove, RaiderError
from raider_tui.engine.names import look_alike, new_name
from raider_tui.engine.rules import MIN_SEATS
from raider_tui.engine.tournament import events
from raider_tui.engine.tournament.draw import draw
from raider_tui.engine.tournament.entrants import (
    NameInUse,
    NoRoom,
    name_in_use,
    name_is_free,
    names_in_use,
)
from raider_tui.engine.tournament.state import Match, Tournament

from ...errors import NameTaken, TableError, TableFull, Unreachable
from ...keys import Identity
from ...lan.handshake import Credentials
from ...pulse import Pulse
from ...session.session import Session
from ...session.setup import new_table_id
from ...source import Source
from ..crowd import CrowdScores
from .board import BoardTable
from .drawing import board_of, break_ends
from .entry import MOVED, Entry
from .feed import Feed
from .guest_entry import GuestEntry
from .ledger import Ledger
from .table_keeper import TableKeeper
from .waiting_room import WaitingRoom

_TICK = 0.25  # seconds between looks at the clock
_STORE_CLOCK = 10  # seconds between records of it, while anything is timed
_GATHER = 0.02  # seconds for which small changes are gathered into one new board


class Organiser(Feed):
    """Made by `open_tournament` or `resume_tournament`. Its commands raise a `RaiderError`."""

    def __init__(self, ledger: Ledger, interface: str | None) -> None:
        super().__init__()
        founding = ledger.founding
        self.ledger, self.interface, self.code = ledger, interface, founding.code
        self.identity = ledger.identity
        self.problem: str | None = None  # what needs the organiser's attention, until it is solved
        self.room = WaitingRoom(
            self, Credentials(self.identity, founding.id, self.code, self._knows)
        )
        self.keepers: dict[str, TableKeeper] = {}  # by table, until it has closed
        self.guests: dict[bytes, GuestEntry] = {}  # by key
        self.at_end = AsyncExitStack()
        self._phones_away: set[bytes] = set()
        self._web_url: str | None = None
        self._fault: str | None = None
        self._refresh: asyncio.TimerHandle | None = None
        self._leaving: asyncio.Task[None] | None = None
        self._follow_state()
        self._ticking = asyncio.create_task(self._tick())
        self._ticking.add_done_callback(self._clock_stopped)

    @property
    def state(self) -> Tournament:
        return self.ledger.state

    @property
    def now(self) -> float:
        return self.ledger.now

    @property
    def on_the_network(self) -> bool:
        return bool(self._present)

    @property
    def seating(self) -> bool:
        """No game begins yet, since dealing at one table would slow the way to the others."""
        return any(keeper.filling for keeper in self.keepers.values())

    def in_touch(self, key: bytes) -> bool:
        return key in self._present

    def phones_at(self, match: Match) -> list[Identity]:
        """The entrants on this laptop's page who can sit down at once."""
        guests = (self.guests.get(seat.key) for seat in match.seats if self.in_touch(seat.key))
        due = ((guest, guest.assigned) for guest in guests if guest)
        return [guest.identity_at(table) for guest, table in due if table and table.id == match.id]

    # What the organiser does. Decisions that need no more than an event go to `record`.

    def record(self, *happened: events.Event) -> None:
        """Store events, and only then act on them and show them."""
        if self._leaving:
            raise TableError("The organiser has quit: go on with raider-tui tournament --resume.")
        try:
            self.ledger.record(*happened)
        except RaiderError:
            self.refresh_soon()
            raise
        self._follow_state()

    def start(self) -> None:
        """Seat the next round, or the final. It also ends a pause."""
        seated = events.Seated({new_table_id(): table for table in draw(self.state)})
        self.record(*([events.Paused(False)] if self.state.paused else []), seated)

    def call_last_hand(self) -> None:
        if not self.state.running:
            raise IllegalMove("No table is playing, so there is no last hand to call.")
        uncalled = [match for match in self.state.running if match.last_hand is None]
        if not uncalled:
            raise IllegalMove("The last hand has been called already: wait for the tables.")
        self.record(*(events.LastHandCalled(match.id) for match in uncalled))

    def correct(self, match: Match, places: events.Places) -> None:
        self.record(*self._stop(match), events.Corrected(match.id, places))

    def replay(self, match: Match) -> None:
        self.record(*self._stop(match), events.Replayed(match.id, new_table_id()))

    def rename(self, entrant: int, name: str) -> None:
        self.record(events.Renamed(entrant, self._new_name(name, entrant)))

    def hide_name(self, entrant: int) -> None:
        names = (f"Player {number}" for number in count(entrant))
        free = next(name for name in names if name_is_free(self.state, name, entrant))
        self.record(events.Renamed(entrant, free))

    def set_web_url(self, url: str | None) -> None:
        self._web_url = url
        self._publish_board()

    def set_phones_away(self, keys: set[bytes]) -> None:
        """Those whose page is not open. P7 treats them as it does a laptop that is not there."""
        if keys != self._phones_away:
            self._phones_away = keys
            self.refresh_soon()

    def set_crowd(self, scores: CrowdScores) -> None:
        self.crowd = scores
        self.room.send_crowd()

    # What entrants do.

    def enter(self, key: bytes, name: str, *, phone: bool, returning: bool) -> None:
        if self._knows(key):
            return
        if returning:
            raise TableError(MOVED)
        try:
            self.record(events.Entered(key, self._new_name(name, None), phone))
        except NameInUse as error:
            raise NameTaken(str(error)) from None
        except NoRoom as error:
            raise TableFull(str(error)) from None
        self._start_if_due()

    def withdraw(self, key: bytes) -> None:
        if entrant := self.state.with_key(key):
            self.record(events.Withdrew(entrant.number))

    def left(self, key: bytes) -> None:
        """Someone closed the app. Before the first round, that takes their name off the list."""
        self.guests.pop(key, None)
        if self.state.phase == "signup":
            with suppress(RaiderError):
                self.withdraw(key)
        self.refresh_soon()

    async def add_guest(self, identity: Identity, pulse: Pulse | None = None) -> Entry:
        """Enter someone who plays on this laptop's page. A known key gets its place back."""
        self.enter(identity.key, identity.name, phone=True, returning=False)
        guest = self.guests.get(identity.key)
        if not guest or guest.ended.is_set():
            guest = self.guests[identity.key] = GuestEntry(self, self, identity)
        self.refresh_soon()
        return guest

    async def table_source(self, table: BoardTable) -> Source:
        return await self.session_of(table)

    async def session_of(self, table: BoardTable) -> Session:
        if table.id not in self.keepers:
            raise Unreachable("That table has closed.")
        return await self.keepers[table.id].open_session()

    async def leave(self) -> None:
        """Stop, keeping everything for `resume_tournament`."""
        self._leaving = self._leaving or asyncio.create_task(self._shut_down())
        await asyncio.shield(self._leaving)

    def refresh_soon(self) -> None:
        if not self._refresh and not self._leaving:
            self._refresh = asyncio.get_running_loop().call_later(_GATHER, self._publish_board)

    @property
    def _present(self) -> set[bytes]:
        return self.room.keys | (self.guests.keys() - self._phones_away)

    def _knows(self, key: bytes) -> bool:
        return self.state.with_key(key) is not None

    def _new_name(self, typed: str, entrant: int | None) -> str:
        """Checked here and not in the fold, since Unicode's tables change from year to year."""
        name = new_name(typed)
        if any(look_alike(name, used) for used in names_in_use(self.state, entrant)):
            raise name_in_use(name)
        return name

    def _stop(self, match: Match) -> list[events.Event]:
        """A game that is still running first gets a result, for `undo` to go back to."""
        return [] if match.done else [self.keepers[match.id].result_as_it_stands(match)]

    def _follow_state(self) -> None:
        running = {match.id: match for match in self.state.running}
        for table, keeper in self.keepers.items():
            if table not in running:
                keeper.finish()
        for table in sorted(running.keys() - self.keepers.keys(), key=list(running).index):
            self.keepers[table] = TableKeeper(self, running[table])
        self._publish_board()

    def _publish_board(self) -> None:
        if self._refresh:
            self._refresh.cancel()
        self._refresh = None
        live = {table: keeper.live for table, keeper in self.keepers.items()}
        present, founding = self._present, self.ledger.founding
        self.board = board_of(founding.id, self.state, live, present.__contains__, self._web_url)
        problems = [self.ledger.problem, *(keeper.problem for keeper in self.keepers.values())]
        self.problem = self._fault or next(filter(None, problems), None)
        self.room.send_board()
        self.publish()

    async def _tick(self) -> None:
        while True:
            await asyncio.sleep(_TICK)
            self.room.keep_in_touch()
            for table, keeper in list(self.keepers.items()):
                if keeper.task.done():
                    self.keepers.pop(table).task.result()
                else:
                    keeper.step()
            with suppress(RaiderError):  # `problem` says why, and it is tried again
                self._reopen_for_moved()
                self._start_if_due()
                timed = self.state.running or self.board.deadline is not None
                if self.ledger.problem or (timed and self.now > self.state.clock + _STORE_CLOCK):
                    self.record(events.Tick())

    def _clock_stopped(self, ticking: asyncio.Task[None]) -> None:
        """A fault of our own must not leave the room waiting with no word of why."""
        if not ticking.cancelled():
            self._fault = (
                f"raider-tui has hit a fault of its own ({type(ticking.exception()).__name__}): "
                "quit, and run raider-tui tournament --resume."
            )
            self._publish_board()

    def _reopen_for_moved(self) -> None:
        """A table's seats are reserved by key, so one that still waits is opened afresh."""
        state = self.state
        for match in state.running:
            moved = any(seat.key != state.entrants[seat.entrant].key for seat in match.seats)
            if moved and match.present is None:
                self.record(events.Reopened(match.id, new_table_id()))

    def _start_if_due(self) -> None:
        state, ends = self.state, break_ends(self.state)
        filled = state.phase == "signup" and 0 < state.plan.start_at <= len(state.playing)
        if state.paused or not (filled or (ends is not None and self.now >= ends)):
            return
        with suppress(RaiderError):
            if len(state.playing) < MIN_SEATS:
                self.record(events.Shortened(final=False))
            else:
                self.start()

    async def _shut_down(self) -> None:
        if self._refresh:
            self._refresh.cancel()
        try:
            await asyncio.gather(*(guest.detach() for guest in self.guests.values()))
            self.room.close()
            tasks = [self._ticking, *(keeper.task for keeper in self.keepers.values())]
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
            await self.at_end.aclose()
        finally:
            self.ended.set()
