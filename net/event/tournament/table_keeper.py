"""The organiser's part at one table: it starts the game, keeps time and reads the result."""

import asyncio
from contextlib import suppress
from typing import Protocol

from msgspec import structs

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.rules import MIN_SEATS
from raider_tui.engine.text import TABLE_NAME_LENGTH, clean
from raider_tui.engine.tournament import events
from raider_tui.engine.tournament.state import Match

from ...errors import Unreachable
from ...keys import Identity
from ...session.connect import host_organised
from ...session.session import Session
from ...storage.journal import make_journal
from ...storage.table_store import folder_of
from ...table import acts
from ...table.state import Table
from ...view import Update, View
from .board import linger
from .drawing import Live
from .ledger import Ledger
from .results import fingerprint, places_at, places_when_stopped, with_cheat_last

_ON_THE_WAY = 10  # seconds for an entrant who is in touch to sit down, if `grace` is shorter
_TOGETHER = 3  # seconds at most for which a full table waits for the others to fill
_STUCK = 15  # seconds beyond `grace` for which a table may be unable to go on
_ASK_AGAIN = 2  # seconds
_REOPEN = 3  # seconds between tries at opening a table
_CLOSING = 3  # seconds for a table to confirm that it has closed


class Office(Protocol):
    """What a table's keeper needs of the organiser."""

    ledger: Ledger
    identity: Identity
    code: str | None
    interface: str | None

    @property
    def on_the_network(self) -> bool: ...
    @property
    def seating(self) -> bool: ...
    def in_touch(self, key: bytes) -> bool: ...
    def phones_at(self, match: Match) -> list[Identity]: ...
    def record(self, *happened: events.Event) -> None: ...
    def refresh_soon(self) -> None: ...


class TableKeeper:
    def __init__(self, office: Office, match: Match) -> None:
        self.session: Session | None = None
        self.live = Live()
        self.problem: str | None = None  # why the table is not open
        self._office, self._id, self._seats = office, match.id, match.seats
        self._plan = office.ledger.state.plan
        self._since = office.ledger.now  # when the table was opened by this run of the organiser
        self._stuck_since: float | None = None
        self._asked: dict[acts.Request, float] = {}
        self._told_to_go: dict[str, float] = {}  # by name, when
        self._finished = asyncio.Event()
        self._opened = asyncio.Event()
        self.task = asyncio.create_task(self._run(match))

    @property
    def filling(self) -> bool:
        """Whether it has just opened, and someone is still on their way to it."""
        if self._finished.is_set() or self._office.ledger.now >= self._since + _TOGETHER:
            return False
        return self._coming(self.live.awaited) if self.session else not self.problem

    async def open_session(self) -> Session:
        with suppress(TimeoutError):
            async with asyncio.timeout(_REOPEN):
                await self._opened.wait()
        if not self.session:
            raise Unreachable("That table is not open just now: wait a moment.")
        return self.session

    def finish(self) -> None:
        """The table has its result, or has been replaced."""
        self._finished.set()

    def result_as_it_stands(self, match: Match) -> events.Result:
        """A hand in play is void. Whoever stalled the table by leaving or cheating comes last."""
        office, view = self._office, self.session.view if self.session else None
        if not view:
            return events.Result(match.id, {}, "stopped")
        blames = _is_stuck(view) and office.on_the_network
        absent = [s.name for s in match.seats if blames and not office.in_touch(s.key)]
        if view.cheat:  # the proof stopped the table, and nobody's absence did
            absent = [view.cheat.name]
        places = places_when_stopped(view.table, match, absent, view.link != "ok")
        return events.Result(match.id, with_cheat_last(places, match, view.cheat), "stopped")

    def step(self) -> None:
        """Does whatever is due. What cannot be recorded or asked now is tried at the next step."""
        state = self._office.ledger.state
        match = next((each for each in state.running if each.id == self._id), None)
        if not match:
            return
        with suppress(RaiderError):
            if self.session:
                self._keep(match, self.session)
            elif self._overtime_left(match) <= -_CLOSING and not self.problem:
                self._office.record(self.result_as_it_stands(match))

    async def _run(self, match: Match) -> None:
        try:
            while not self._finished.is_set():
                await self._open(match)
                await _first_of(self._finished, self.session.ended if self.session else None)
                if self.session and not self._finished.is_set():
                    self.step()
                    self.problem = self.session.view.error
                    await self._let_go()
                    await _first_of(self._finished, None)
            if self.session:
                await self._close(self.session)
        finally:
            await self._let_go()

    async def _open(self, match: Match) -> None:
        office = self._office
        name = "The final" if match.final else f"Round {match.round}, table {match.number}"
        try:
            # In threads, a round's tables wait for the disk together and not in turn.
            await asyncio.to_thread(make_journal, folder_of(match.id, office.identity.key) / "log")
            self.session = await host_organised(
                office.identity,
                match.id,
                clean(name, TABLE_NAME_LENGTH),
                structs.replace(self._plan.rules, opener=match.seats[0].name),
                {seat.name: seat.key for seat in match.seats},
                guests=office.phones_at(match),
                code=office.code,
                interface=office.interface,
            )
        except RaiderError as error:
            self.problem = f"{name} cannot be opened. {error}"
            return office.refresh_soon()
        self.problem, self._since = None, office.ledger.now
        self.session.subscribe(self._hear)
        self._opened.set()
        self.step()

    async def _close(self, session: Session) -> None:
        if session.view.phase == "over":  # the entrants leave first
            await _first_of(session.ended, None, linger(self._plan.rules) + 1)
        with suppress(RaiderError):
            session.ask(acts.Close())
            await _first_of(session.ended, None, _CLOSING)

    async def _let_go(self) -> None:
        session, self.session, self.live = self.session, None, Live()
        self._opened.clear()
        if session:
            await session.leave()

    def _hear(self, update: Update) -> None:
        table = update.view.table
        if not table.running or table.lot or self.live.awaited:  # all else can wait for the tick
            asyncio.get_running_loop().call_soon(self.step)

    def _keep(self, match: Match, session: Session) -> None:
        office, view = self._office, session.view
        table = view.table
        awaited = () if table.game else self._awaited(match, table)
        self._show(Live(session.addresses, awaited, view.link == "stalled"))
        if table.game and match.present is None:
            present = (seat.entrant for seat in match.seats if seat.name in table.game.seats)
            office.record(events.Began(match.id, tuple(present)))
            match = office.ledger.state.match(match.id)
        if view.phase == "over":
            ending: events.Ending = "stopped" if table.closed else "played"
            places = with_cheat_last(places_at(table, match), match, view.cheat)
            return office.record(events.Result(match.id, places, ending, fingerprint(session)))
        if view.cheat or self._is_hopeless(view) or self._overtime_left(match) <= -_CLOSING:
            return office.record(self.result_as_it_stands(match))
        self._keep_time(match, view)
        self._remove_the_withdrawn(match, table)
        if table.game:
            self._follow_pause(table)
        elif not (office.ledger.state.paused or self._waits_for(awaited) or office.seating):
            self._begin(match, table)

    def _show(self, live: Live) -> None:
        if live != self.live:
            self.live = live
            self._office.refresh_soon()

    def _expected(self, match: Match) -> list[int]:
        entrants = self._office.ledger.state.entrants
        return [number for number in match.entrants if entrants[number].status == "playing"]

    def _awaited(self, match: Match, table: Table) -> tuple[int, ...]:
        here = _seated(match, table)
        return tuple(number for number in self._expected(match) if number not in here)

    def _coming(self, awaited: tuple[int, ...]) -> bool:
        return any(self._office.in_touch(s.key) for s in self._seats if s.entrant in awaited)

    def _waits_for(self, awaited: tuple[int, ...]) -> bool:
        """P7. Never for more than half of the round."""
        office, limit = self._office, self._plan.limit
        patience = self._plan.rules.grace
        if limit:
            patience = min(patience, limit / 2)
        patience = max(patience, _ON_THE_WAY if self._coming(awaited) else 0)
        return bool(awaited) and office.ledger.now < self._since + patience

    def _begin(self, match: Match, table: Table) -> None:
        here = _seated(match, table)
        if not set(here) <= set(self._expected(match)):
            return  # someone who was dropped is still to be removed
        if len(here) >= MIN_SEATS:
            self._ask(acts.Start())
        else:
            self._office.record(events.Result(match.id, dict.fromkeys(here, 1), "walkover"))

    def _keep_time(self, match: Match, view: View) -> None:
        """P6."""
        limit, game = self._plan.limit, view.table.game
        if match.last_hand is None:
            if limit and self._office.ledger.now >= match.opened + limit:
                self._office.record(events.LastHandCalled(match.id))
        elif self._overtime_left(match) <= 0 and view.link == "ok":
            self._ask(acts.Close())
        elif game and game.hand and not game.last_hand:  # before a cast, it would cancel the game
            self._ask(acts.CallLastHand())

    def _overtime_left(self, match: Match) -> float:
        if match.last_hand is None:
            return self._plan.overtime
        return max(match.last_hand, self._since) + self._plan.overtime - self._office.ledger.now

    def _is_hopeless(self, view: View) -> bool:
        """Whether too few have been left to go on for too long.

        If nobody at all can reach the organiser, the network is at fault and not the table.
        """
        now = self._office.ledger.now
        if not (_is_stuck(view) and self._office.on_the_network):
            self._stuck_since = None
            return False
        self._stuck_since = now if self._stuck_since is None else self._stuck_since
        return now >= self._stuck_since + self._plan.rules.grace + _STUCK

    def _remove_the_withdrawn(self, match: Match, table: Table) -> None:
        """In a game they get a moment to resign instead, and so stay to show their cup."""
        expected, now = self._expected(match), self._office.ledger.now
        for seat in (each for each in match.seats if each.entrant not in expected):
            if table.game:
                stays = table.in_game(seat.name) and seat.name not in table.game.leaving
                stays = stays and now > self._told_to_go.setdefault(seat.name, now) + _ASK_AGAIN
            else:
                stays = True
            if stays and seat.name in table.members and table.members[seat.name].at_table:
                self._ask(acts.Remove(seat.name))

    def _follow_pause(self, table: Table) -> None:
        ledger = self._office.ledger
        if table.paused == "resume":  # it waits for those who are not back since the restart
            if ledger.now >= self._since + max(self._plan.rules.grace, _ON_THE_WAY):
                self._ask(acts.Pause(False))
        elif ledger.state.paused != bool(table.paused) and not table.lot:
            self._ask(acts.Pause(ledger.state.paused))

    def _ask(self, request: acts.Request) -> None:
        now = asyncio.get_running_loop().time()
        ready = self.session and self.session.view.link == "ok"
        if self.session and ready and now >= self._asked.get(request, 0):
            self._asked[request] = now + _ASK_AGAIN
            with suppress(RaiderError):
                self.session.ask(request)


def _is_stuck(view: View) -> bool:
    """Whether too few are left to confirm an entry, or to play a hand."""
    wait = view.wait
    return view.link != "ok" or (
        wait is not None and (wait.kind, wait.seconds) == ("missing", None)
    )


def _seated(match: Match, table: Table) -> list[int]:
    here = [name for name in table.names("seated") if table.members[name].presence == "here"]
    return [seat.entrant for seat in match.seats if seat.name in here]


async def _first_of(
    one: asyncio.Event, other: asyncio.Event | None, seconds: float = _REOPEN
) -> None:
    """Waits for either event. With only one, it waits for at most `seconds`."""
    waits = [asyncio.create_task(event.wait()) for event in (one, other) if event]
    try:
        timeout = None if other else seconds
        await asyncio.wait(waits, timeout=timeout, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for wait in waits:
            wait.cancel()
