"""The words for a stored tournament or night that could be gone on with."""

from itertools import islice

from raider_tui.engine.text import counted
from raider_tui.net.event.tournament import store
from raider_tui.net.event.tournament.store import StoredEvent

_LOOKED_AT = 3  # of the latest tournaments, for one that is unfinished


def progress(stored: StoredEvent) -> str:
    """`8 entrants, round 2`."""
    state = stored.tournament
    if state.plan.night:
        people = counted(len(state.field), "person", "people")
        return f"{people}, {counted(state.night.tables, 'game')}"
    where = "the final" if state.final else f"round {state.round}" if state.round else "sign-up"
    return f"{counted(len(state.field), 'entrant')}, {where}"


def is_unfinished(stored: StoredEvent) -> str:
    return f'"{stored.founding.plan.title}" is unfinished ({progress(stored)}).'


def how_to_resume(stored: StoredEvent) -> str:
    return (
        f"{is_unfinished(stored)} To go on with that one, quit and run "
        f"raider-tui {stored.founding.plan.kind} --resume {stored.founding.id}."
    )


def others_unfinished(own_id: str, night: bool) -> list[str]:
    """For an organiser who resumed without an id, and may have meant another."""
    latest = (s for s in islice(store.readable(), _LOOKED_AT) if s.founding.plan.night == night)
    return [how_to_resume(s) for s in latest if s.unfinished and s.founding.id != own_id]
