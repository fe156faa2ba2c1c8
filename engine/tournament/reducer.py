"""A tournament and an event give the next tournament, or an error that says why not."""

from typing import assert_never

from ..errors import IllegalMove
from ..text import clean
from . import entrants, events, matches, merging, night, schedule
from .state import Tournament, UndoStep


def apply(
    tournament: Tournament, event: events.Event, clock: float = 0, version: int = events.VERSION
) -> Tournament:
    """Raises a `RaiderError`. An event that version 1 stored keeps the effect that it had then."""
    tournament = _apply(tournament.but(clock=max(clock, tournament.clock)), event, version)
    return night.tidy(tournament) if tournament.plan.night else tournament


def _apply(tournament: Tournament, event: events.Event, version: int) -> Tournament:
    at_night = tournament.plan.night
    if isinstance(event, events.Decision):
        decided = _decide(tournament, event)
        return decided.but(steps=(*decided.steps, UndoStep(event, tournament.but(steps=()))))
    if isinstance(event, events.AtNight):
        if not at_night:
            raise IllegalMove("That is for a night, and this is a tournament.")
        return _at_night(tournament, event)
    match event:
        case events.Entered():
            if version > 1:
                entrants.check_not_replaced(tournament, event)
            return entrants.enter(tournament, event)
        case events.Withdrew(entrant):
            return entrants.withdraw(tournament, entrant)
        case events.ChoseName(entrant, name):
            return entrants.choose_name(tournament, entrant, name)
        case events.Seated():
            return (night.open_tables if at_night else matches.seat_round)(tournament, event)
        case events.Started():
            return (night.start if at_night else matches.end_wait)(tournament)
        case events.Swapped():
            return matches.swap(tournament, event)
        case events.WentOut():
            return matches.go_out(tournament, event)
        case events.Reopened():
            return matches.reopen(tournament, event)
        case events.Began():
            return matches.begin(tournament, event)
        case events.LastHandCalled(table):
            match = matches.unfinished(tournament, table)
            if match.last_hand is not None:
                raise IllegalMove("The last hand has been called already.")
            return tournament.with_match(match.but(last_hand=tournament.clock))
        case events.Result():
            return (matches.finish if version > 1 else matches.store_result)(tournament, event)
        case events.Paused(on):
            if on == tournament.paused:
                raise IllegalMove(
                    f"The {tournament.plan.kind} is {'already' if on else 'not'} paused."
                )
            return tournament.but(paused=on)
        case events.Tick(reached):
            return matches.note_lengths(tournament, reached)
        case events.Undone(new_table):
            if not tournament.steps:
                raise IllegalMove("There is nothing to undo.")
            *earlier, step = tournament.steps
            return _undo(tournament.but(steps=tuple(earlier)), step, new_table)
    assert_never(event)


def _at_night(tournament: Tournament, event: events.AtNight) -> Tournament:
    match event:
        case events.WentHome(entrant):
            return entrants.go_home(tournament, entrant)
        case events.Returned(entrant):
            return entrants.come_back(tournament, entrant)
        case events.Rested():
            return night.rest(tournament, event)
        case events.Ended():
            return night.close(tournament)
        case events.PlaysHere(name):
            return tournament.but(night=tournament.night.but(at_laptop=name))
        case events.Guessed(best):
            return tournament.but(night=tournament.night.but(guessers=best))
    assert_never(event)


def _decide(tournament: Tournament, decision: events.Decision) -> Tournament:
    match decision:
        case events.Admitted(number) | events.Dropped(number):
            entrant, admits = tournament.entrant(number), isinstance(decision, events.Admitted)
            if entrant.status == ("playing" if admits else "withdrawn") and not entrant.left:
                raise IllegalMove(f"{entrant.name} is {'in' if admits else 'out'} already.")
            return entrants.set_status(tournament, number, "playing" if admits else "withdrawn")
        case events.Renamed(number, name):
            return entrants.rename(tournament, number, name).with_entrant(number, name_fixed=True)
        case events.Muted(number, on):
            entrant = tournament.entrant(number)
            if on == entrant.muted:
                raise IllegalMove(f"{entrant.name} is {'already' if on else 'not'} muted.")
            return tournament.with_entrant(number, muted=on)
        case events.Moved():
            return entrants.move(tournament, decision)
        case events.Merged():
            return merging.merge(tournament, decision)
        case events.Struck(number):
            return entrants.strike(tournament, number)
        case events.Corrected():
            return matches.correct(tournament, decision)
        case events.Replayed():
            return matches.replay(tournament, decision)
        case events.LeftOut(table, on):
            return tournament.with_match(tournament.match(table).but(left_out=on))
        case events.Announced(text):
            return tournament.but(announcement=clean(text))
        case events.EntriesClosed(on):
            if on == tournament.entries_closed:
                raise IllegalMove(f"Entries are {'closed' if on else 'open'} already.")
            return tournament.but(entries_closed=on)
        case events.Shortened():
            return matches.shorten(tournament, decision)
        case events.Extended():
            return schedule.extend(tournament, decision)
        case events.RoundAdded():
            return schedule.add_round(tournament)
        case events.RulesChanged():
            return schedule.change_rules(tournament, decision)
    assert_never(decision)


def _undo(tournament: Tournament, step: UndoStep, new_table: str) -> Tournament:
    """Puts back only what the decision changed, so that all that came after it stands."""
    decision, before = step
    match decision:
        case events.Admitted(number) | events.Dropped(number) | events.Struck(number):
            return entrants.status_back(tournament, before.entrant(number))
        case events.Merged(number, other):
            tournament = merging.unmerge(tournament, decision, before)
            tournament = entrants.status_back(tournament, before.entrant(number))
            return entrants.status_back(tournament, before.entrant(other))
        case events.Result(table) if tournament.plan.night:
            return matches.annul(tournament, table)
        case events.Result(table):
            return matches.replay(tournament, events.Replayed(table, new_table))
        case events.Renamed(number):
            was = before.entrant(number)
            renamed = entrants.rename(tournament, number, was.name)
            return renamed.with_entrant(number, name_fixed=was.name_fixed)
        case events.Muted(number, on):
            return tournament.with_entrant(number, muted=not on)
        case events.Moved():
            return entrants.move_back(tournament, decision, before)
        case events.Corrected(table) | events.Replayed(table):
            return matches.restore(tournament, before.match(table))
        case events.LeftOut(table):
            old = before.match(table)
            now = tournament.match_at(old.round, old.number)
            return tournament.with_match(now.but(left_out=old.left_out))
        case events.Announced():
            return tournament.but(announcement=before.announcement)
        case events.EntriesClosed(on):
            return tournament.but(entries_closed=not on)
        case events.Shortened():
            plan = tournament.plan.but(rounds=before.plan.rounds, final=before.plan.final)
            return tournament.but(plan=plan)
        case events.Extended():
            return schedule.take_time_back(tournament, before)
        case events.RoundAdded():
            return schedule.take_round_back(tournament)
        case events.RulesChanged():
            return tournament.but(plan=tournament.plan.but(rules=before.plan.rules))
    assert_never(decision)
