"""The organiser's part at one table: it starts the game, keeps time and reads the result."""

import math
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from msgspec import structs

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.rules import MIN_SEATS
from raider_tui.engine.tournament import events
from raider_tui.engine.tournament.matches import table_name
from raider_tui.engine.tournament.state import Match, MatchSeat

from ...errors import StorageError
from ...keys import Identity
from ...protocol.node import Node
from ...table import acts
from ...table.create import event_table, fork
from ...table.state import Member, Table
from ...view import View
from .board import linger
from .board_builder import Live
from .kept import KeptLog
from .ledger import Ledger
from .results import newly_out, night_out, night_result_of, result_of
from .turnout import Turnout

_ON_THE_WAY = 10  # seconds for an entrant who is in touch to sit down, if `grace` is shorter
_TOGETHER = 3  # seconds at most for which a full table waits for the others to fill
_HURRIED = 10  # seconds for a move, once the last hand has had its overtime
_RESIGNING = 2  # seconds for someone who withdraws to resign, and so stay to show their cup
_REOPEN = 3  # seconds between tries at opening a table
_CLOSING = 3  # seconds for a table to tell everyone that it has closed


class TableHost(Protocol):
    """The disk and the network, for tables given by id. The first two raise `StorageError`."""

    def kept(self, table: str) -> KeptLog: ...
    def open(self, table: str) -> Node | None:
        """A node with whatever is stored, or None if it will be ready in a moment."""

    def poke(self, table: str) -> None: ...
    def close(self, table: str) -> None: ...


class KeeperContext(Protocol):
    """What a table's keeper needs of the organiser."""

    ledger: Ledger
    tables: TableHost
    turnout: Turnout
    phones: dict[bytes, Identity]
    new_id: Callable[[], str]
    waiting_for_room: bool

    @property
    def seating(self) -> bool: ...
    def record(self, *happened: events.Event) -> None: ...


class TableKeeper:
    """`seen`: whether entrants may hold some of the table's log already."""

    def __init__(self, office: KeeperContext, table_id: str, seen: bool) -> None:
        self.node: Node | None = None
        self.live = Live()
        self.problem: str | None = None  # why the table is not open
        self.needs_disk = False  # that is a failure to read or write
        self.skipping: set[str] = set()  # the seats to give up on at the next step
        self._office, self._ledger, self._id, self._seen = office, office.ledger, table_id, seen
        self._since = office.ledger.now  # when the table was last opened
        self._came: set[str] = set()  # who has been at it before its game
        self._try_at = -math.inf
        self._waits: dict[object, float] = {}  # when each thing that it is timing began
        self._done_at: float | None = None

    @property
    def view(self) -> View | None:
        return self.node.view if self.node else None

    def filling(self, match: Match) -> bool:
        """Whether it has just opened, and someone is still on their way to it."""
        if match.present is not None or self._ledger.now >= self._since + _TOGETHER:
            return False
        return self._coming(match, self.live.awaited) if self.live.open else not self.problem

    def playing(self, match: Match) -> dict[bytes, bool]:
        """The keys of those who are still to play here, and whether each is away."""
        view, seats = self.view, self._expected(match)
        if not view:
            return {seat.key: False for seat in seats}
        table = view.table
        left = (seat for seat in seats if not table.game or table.in_game(seat.name))
        return {seat.key: table.members[seat.name].away for seat in left}

    def step(self, match: Match) -> None:
        """Does whatever is due. What cannot be recorded or asked now is tried at the next step."""
        if not self.node:
            self._open(match)
        node, view = self.node, self.view
        if not node:
            return
        if view and node.replica.log and view.phase == "over":
            earlier = self._office.tables.kept(match.source).entries if match.source else ()
            entries = [*earlier, *node.replica.store.history()]
            read = night_result_of if self._ledger.state.plan.night else result_of
            return self._office.record(read(match, node.replica.log, entries))
        if node.ended or (view and view.cheat):
            return self.fail(match, node.error or "Its log is not what its entrants hold.")
        self._seat_phones(match, node)
        if view and view.link == "ok":
            self._seen, self.problem, self.needs_disk = True, None, False
            match = self._note_who_is_out(match, view.table)
            self.live = self._waiting_for(match, view)
            if not node.player.awaits(acts.Request):
                self._keep(match, view)

    def wind_up(self) -> bool:
        """For a table that has its result, or has been replaced. Returns whether it has closed."""
        now, view = self._ledger.uptime(), self.view
        if self._done_at is None:  # the entrants of a finished game leave first
            over = view and view.phase == "over"
            self._done_at = now + (linger(self._ledger.state.plan.rules) + 1 if over else 0)
        if not self.node or self.node.ended or now >= self._done_at + _CLOSING:
            self._office.tables.close(self._id)
            return True
        if now >= self._done_at and not self.node.player.awaits(acts.Close):
            self._ask(acts.Close())
        return False

    def fail(self, match: Match, why: RaiderError | str) -> None:
        """The table waits, and is opened again from the disk."""
        self._office.tables.close(self._id)
        self.node, self.live = None, Live(stalled=True)
        self.needs_disk = isinstance(why, StorageError)
        self.problem = f"{table_name(match).capitalize()} is waiting. {why}"
        self._try_at = self._ledger.uptime() + _REOPEN

    def _note_who_is_out(self, match: Match, table: Table) -> Match:
        """A tournament wants only the places that are certain, which coins never make."""
        night = self._ledger.state.plan.night
        wanted = night or not (table.game and table.game.open_seats)
        if wanted and match.present is not None and (event := newly_out(match, table)):
            with suppress(StorageError):  # the table must still be held
                if night and self.node and len(event.places) > 1:
                    event = night_out(match, event, list(self.node.replica.store.history()))
                self._office.record(event)
        return self._ledger.state.match(match.id)

    def _open(self, match: Match) -> None:
        office = self._office
        if self._ledger.uptime() < self._try_at:
            return
        try:
            if self._seen and not office.tables.kept(self._id).fits(match):
                return office.record(self._reopened(match))
            self.node = office.tables.open(self._id)
            if self.node and not self.node.replica.log:
                self.node.open(self._first_table(match, self.node))
        except StorageError as error:
            self.fail(match, error)
        self._since, self._waits = self._ledger.now, {}

    def _reopened(self, match: Match) -> events.Reopened:
        """Under a new id, since entrants would take a log that goes back for cheating."""
        for source in filter(None, (self._id, match.source)):
            table = self._office.tables.kept(source).table
            if table and table.game and match.present is not None:
                return events.Reopened(self._id, self._office.new_id(), source=source)
        return events.Reopened(self._id, self._office.new_id(), starts_over=True)

    def _first_table(self, match: Match, node: Node) -> Table:
        ledger, owner = self._ledger, self._ledger.identity
        if match.source and (old := self._office.tables.kept(match.source).table):
            table = fork(old, self._id, owner.name, ())
            for member in (each for each in table.people if each.name != owner.name):
                page = "dropped" if member.at and member.page == "here" else member.page
                table = table.with_member(member.name, addresses=(), page=page)
            return table
        seats = ledger.state.sitting(match)
        return event_table(
            self._id,
            table_name(match).capitalize(),
            structs.replace(match.rules, opener=seats[0].name if seats else ""),
            Member(owner.name, owner.key, addresses=node.player.arrival.addresses),
            [(s.name, s.key, ledger.state.entrants[s.entrant].phone) for s in seats],
        ).but(private=ledger.founding.code is not None)

    def _seat_phones(self, match: Match, node: Node) -> None:
        """Absent ones too, since this laptop rolls and shows their cups."""
        office = self._office
        for seat in self._expected(match):
            phone, pulse = office.phones.get(seat.key), office.turnout.pulses.get(seat.key)
            seated = seat.key in node.guests.people and node.replica.pulses.get(seat.key) is pulse
            if phone and not seated:
                node.add_guest(Identity(seat.name, phone.seed), True, self._ledger.uptime(), pulse)
                office.tables.poke(self._id)

    def _expected(self, match: Match) -> list[MatchSeat]:
        entrants, view = self._ledger.state.entrants, self.view
        sitting = self._ledger.state.sitting(match)
        seats = (seat for seat in sitting if entrants[seat.entrant].status == "playing")
        return [seat for seat in seats if not view or seat.name in view.table.members]

    def _coming(self, match: Match, awaited: tuple[int, ...]) -> bool:
        present = self._office.turnout.present
        return any(seat.key in present for seat in match.seats if seat.entrant in awaited)

    def _waiting_for(self, match: Match, view: View) -> Live:
        """The absent seats that the table waits for, and until when."""
        ledger, table, rules = self._ledger, view.table, match.rules
        seats = [s for s in self._expected(match) if table.members[s.name].presence == "dropped"]
        if table.game and table.paused != "resume":
            seats = [seat for seat in seats if view.wait and seat.name in view.wait.absent]
        awaited = tuple(s.entrant for s in seats if not table.game or table.in_game(s.name))
        until: float | None = None
        if not table.game:  # P7, but never for more than half of the round
            patience = min(rules.grace, (match.limit or math.inf) / 2)
            until = self._since + max(patience, _ON_THE_WAY * self._coming(match, awaited))
            until = max(until, match.opened)
        elif table.paused == "resume":
            until = self._since + max(rules.grace, _ON_THE_WAY)
        elif view.deadline is not None and not ledger.stopped:
            until, shown = ledger.now + max(view.deadline - ledger.uptime(), 0), self.live.until
            until = shown if shown is not None and abs(until - shown) < 1 else until
        return Live(True, awaited, until if awaited else None)

    def _keep(self, match: Match, view: View) -> None:
        office, ledger, table = self._office, self._ledger, view.table
        skipping, self.skipping = self.skipping, set()
        for name in sorted(skipping):
            self._ask(acts.Skip(name))
        hold = office.waiting_for_room or ledger.problem is not None
        if table.held != hold:
            self._ask(acts.Hold(hold))
        removing = self._remove_the_withdrawn(match, table)
        waited = self.live.until is None or ledger.now >= self.live.until
        busy = hold or ledger.state.paused or skipping
        if not table.game:
            self._came.update(m.name for m in table.people if m.presence == "here")
            if waited and ledger.now >= match.opened and not (busy or removing or office.seating):
                self._begin(match, table)
        elif match.present is None:  # release 1.1 recorded this after the start
            seated = (seat.entrant for seat in match.seats if seat.name in table.game.seats)
            office.record(events.Began(match.id, tuple(seated)))
        elif table.paused == "resume":  # it waits for those who are not back since the restart
            if waited and not hold:
                self._ask(acts.Pause(False))
        elif ledger.state.paused != bool(table.paused) and not table.lot:
            self._ask(acts.Pause(ledger.state.paused))
        elif not busy:
            self._keep_time(match, view)
            self._end_a_standstill(view)

    def _begin(self, match: Match, table: Table) -> None:
        """P7: whoever has not come is dealt in as away. Someone who came and went has T7."""
        seats = self._expected(match)
        if len(seats) < MIN_SEATS:
            return self._office.record(events.Result(match.id, {}, "no result"))
        here = [seat for seat in seats if seat.name in self._came]
        if match.present is None:
            self._office.record(events.Began(match.id, tuple(seat.entrant for seat in here)))
        for seat in seats:
            if table.members[seat.name].presence == "dropped" and seat.name not in self._came:
                self._ask(acts.Skip(seat.name))
        self._ask(acts.Start())

    def _keep_time(self, match: Match, view: View) -> None:
        """P6. After the overtime, a seat that holds the hand up is skipped."""
        plan, now, table = self._ledger.state.plan, self._ledger.now, view.table
        if match.last_hand is None:
            if match.limit and now >= match.opened + match.limit:
                self._office.record(events.LastHandCalled(match.id))
        elif table.game and table.game.hand and not table.game.last_hand:
            self._ask(acts.CallLastHand())  # before a cast, it would cancel the game
        elif now >= max(match.last_hand, self._since) + plan.overtime and view.wait:
            step = (table.step, view.wait.kind)
            if self._has_lasted(step, _HURRIED):
                del self._waits[step]
                for name in view.wait.seats:
                    self._ask(acts.Skip(name))

    def _end_a_standstill(self, view: View) -> None:
        """Where only seats that have been given up on keep the game from going on."""
        table, wait = view.table, view.wait
        if not wait or wait.held or not all(table.members[name].away for name in wait.seats):
            return
        if wait.kind == "missing" and wait.seconds is None:
            if not self._has_lasted(("missing", table.step), table.rules.grace):
                return
            staying = any(table.in_game(name) for name in set(table.members) - set(wait.seats))
            for request in map(acts.StandUp, wait.seats) if staying else [acts.Close()]:
                self._ask(request)
        elif wait.kind != "turn" and self.node:  # nothing answers for a phone whose key is lost
            for member in map(table.members.__getitem__, wait.seats):
                if member.at and member.key not in self.node.guests.people:
                    self._ask(acts.Skip(member.name))

    def _remove_the_withdrawn(self, match: Match, table: Table) -> bool:
        """Returns whether anyone is still to go."""
        expected = self._expected(match)
        members = (table.members.get(seat.name) for seat in match.seats if seat not in expected)
        going = [member.name for member in members if member and member.at_table]
        for name in going:
            member = table.members[name]
            awaited = table.in_game(name) or table.has_cup(name)
            if member.quit and awaited and not member.away:
                self._ask(acts.Skip(name))  # their cup has gone home with them
            stays = table.game and table.in_game(name) and name not in table.game.leaving
            if not table.game or (stays and (member.quit or self._has_lasted(name, _RESIGNING))):
                self._ask(acts.Remove(name))
        return bool(going)

    def _has_lasted(self, what: object, seconds: float) -> bool:
        now = self._ledger.now
        return now >= self._waits.setdefault(what, now) + seconds

    def _ask(self, request: acts.Request) -> None:
        if self.node:
            with suppress(RaiderError):
                self.node.ask(request, self._ledger.uptime())
                self._office.tables.poke(self._id)
