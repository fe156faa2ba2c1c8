"""The organiser's changes to the plan: more time, another round, and another game."""

from ..errors import IllegalMove
from .events import Extended, RulesChanged
from .limits import MAX_MINUTES, MAX_ROUNDS
from .state import Match, Tournament


def extend(state: Tournament, event: Extended) -> Tournament:
    """Adds to the clock that is running: a night's, a round's or a break's."""
    if not 0 < event.minutes <= MAX_MINUTES:
        raise IllegalMove(f"Add between 1 and {MAX_MINUTES} minutes.")
    if state.phase == "over" or state.night.closing:
        raise IllegalMove("It is too late to add time: the last hand has been called.")
    if state.plan.night and state.plan.minutes:
        return state.but(plan=state.plan.but(minutes=state.plan.minutes + event.minutes))
    if state.phase == "break" and state.plan.break_seconds is not None:
        return state.but(longer_break=state.longer_break + 60 * event.minutes)
    if state.running and all(match.last_hand is not None for match in state.running):
        raise IllegalMove("It is too late to add time: the last hand has been called.")
    if not any(map(_is_timed, state.matches)):
        raise IllegalMove("No clock is running, so there is nothing to add to.")
    longer = (
        m.but(limit=(m.limit or 0) + 60 * event.minutes) if _is_timed(m) else m
        for m in state.matches
    )
    return state.but(matches=tuple(longer))


def take_time_back(state: Tournament, before: Tournament) -> Tournament:
    limits = {match.id: match.limit for match in before.matches}
    matches = tuple(match.but(limit=limits.get(match.id, match.limit)) for match in state.matches)
    longer_break = before.longer_break if before.round == state.round else state.longer_break
    plan = state.plan.but(minutes=before.plan.minutes)
    return state.but(plan=plan, matches=matches, longer_break=longer_break)


def add_round(state: Tournament) -> Tournament:
    if state.plan.night:
        raise IllegalMove("A night has no rounds: add minutes instead.")
    if state.final:
        raise IllegalMove("The final has been seated, so it is too late for another round.")
    if state.plan.rounds >= MAX_ROUNDS:
        raise IllegalMove(f"A tournament has at most {MAX_ROUNDS} rounds.")
    return state.but(plan=state.plan.but(rounds=state.plan.rounds + 1))


def take_round_back(state: Tournament) -> Tournament:
    if not state.rounds_left:
        raise IllegalMove("The added round has been seated, so that cannot be undone.")
    return state.but(plan=state.plan.but(rounds=state.plan.rounds - 1))


def change_rules(state: Tournament, event: RulesChanged) -> Tournament:
    """N7: for tables that open from now on."""
    if state.phase == "over" or state.night.closing:
        raise IllegalMove("No more tables will open, so the game cannot change.")
    if state.final:
        raise IllegalMove("The final has been seated, so the game cannot change.")
    plan = state.plan.but(rules=event.rules)
    plan.check_rules()
    return state.but(plan=plan)


def _is_timed(match: Match) -> bool:
    return not match.done and match.last_hand is None and match.limit is not None
