"""The organiser's part between a night's tables: who is free, who has gone, and when it ends."""

from contextlib import suppress

from raider_tui.engine.tournament import events, night
from raider_tui.engine.tournament.entrants import NoRoom
from raider_tui.engine.tournament.limits import MAX_ENTRANTS, SMALL_ROOM
from raider_tui.engine.tournament.night_seating import tables_to_open

from ... import limits
from ...crowd import CrowdScores
from .board import linger
from .board_builder import night_ends
from .table_keeper import KeeperContext


class NightKeeper:
    """Everyone is given by number. A restart forgets only how long each has waited."""

    def __init__(self, office: KeeperContext) -> None:
        self._office, self._ledger = office, office.ledger
        self._free_from: dict[int, float] = {}  # by the night's clock
        self._absent_from: dict[int, float] = {}
        self._silence: dict[int, float] = {}  # seconds, while the network was seen to work
        self._looked = office.ledger.uptime()
        self._was_over = office.ledger.state.phase == "over"

    def step(self, crowd: CrowdScores) -> None:
        """Raises a `RaiderError` if something that is due cannot be recorded."""
        ledger, state = self._ledger, self._ledger.state
        if state.night.closing:
            return self._note_the_guessers(crowd)
        self._call_the_roll()
        ends = night_ends(state)
        if ends is not None and ledger.now >= ends:
            self._office.record(events.Ended())
        elif state.phase == "round":
            self._open_tables()

    def _note_the_guessers(self, crowd: CrowdScores) -> None:
        """Once a night that is over has been restarted, only their names may change."""
        best = tuple((each.name, each.right, each.guesses) for each in crowd.best)
        known = self._ledger.state.night.guessers
        same_figures = [each[1:] for each in best] == [each[1:] for each in known]
        if best and best != known and (same_figures or not self._was_over):
            self._office.record(events.Guessed(best))

    def _call_the_roll(self) -> None:
        """T9: someone who is long silent makes room, and is back as soon as they are heard."""
        office, state, turnout = self._office, self._ledger.state, self._office.turnout
        since, self._looked = self._ledger.uptime() - self._looked, self._ledger.uptime()
        counts = since <= limits.GAP and bool(turnout.present - turnout.local)
        seated = {seat.entrant for seat in state.seated}
        absent = [
            number
            for number in state.playing
            if number not in seated and state.entrants[number].key not in turnout.present
        ]
        self._silence = {each: self._silence.get(each, 0) + since * counts for each in absent}
        self._absent_from = {each: self._absent_from.get(each, self._ledger.now) for each in absent}
        if state.phase == "round":
            overdue = self._ledger.now - state.plan.rules.grace
            turnout.give_up_on(
                [state.entrants[n].key for n in absent if self._absent_from[n] < overdue]
            )
        gone = [events.WentHome(each) for each in absent if self._silence[each] >= limits.GONE_HOME]
        if gone and (state.phase == "round" or len(state.playing) >= MAX_ENTRANTS):
            office.record(*gone)
        for entrant in state.entrants.values():
            if entrant.left == "silent" and entrant.key in turnout.present:
                with suppress(NoRoom):
                    office.record(events.Returned(entrant.number))

    def _open_tables(self) -> None:
        office, state, now = self._office, self._ledger.state, self._ledger.now
        entrants, turnout = state.entrants, office.turnout
        ready = [each for each in night.ready(state) if entrants[each].key not in turnout.away]
        self._free_from = {
            n: self._free_from.get(n) or max(now, self._reveal_ends(n)) for n in ready
        }
        if self._ledger.stopped:
            return
        here = {n for n in state.playing if entrants[n].key in turnout.present}
        people = sum(not entrants[number].resting for number in here)
        stays_up = linger if people <= SMALL_ROOM else lambda rules: rules.pause
        tables = tables_to_open(
            {n: now - since for n, since in self._free_from.items() if n in here and since <= now},
            people=people,
            running=any(not m.done or now < m.ended + stays_up(m.rules) for m in state.matches),
            size=state.plan.table_size,
            recent=[match.entrants for match in state.matches],
            seed=f"{state.seed} {state.night.tables}",
        )
        if tables:
            office.record(events.Seated({office.new_id(): table for table in tables}))
            for number in (each for table in tables for each in table):
                del self._free_from[number]

    def _reveal_ends(self, entrant: int) -> float:
        """N3: when the reveal that ended someone's game has been seen."""
        ends = (
            (match.out[entrant].at if entrant in match.out else match.ended) + match.rules.pause
            for match in self._ledger.state.matches
            if entrant in match.entrants
        )
        return max(ends, default=0)
