"""P8: what the organiser is told of a game that was not played straight through."""

from raider_tui.engine.tournament import events
from raider_tui.engine.tournament.matches import table_name
from raider_tui.engine.tournament.state import Tournament

_NOT_PLAYED_OUT = {
    "no result": "has no result, since nobody moved",
    "defaulted": "was decided by absence, not by play",
    "stopped": "was stopped, since nobody was left to play",
    "reopened": "was finished, but not on one unbroken log",
}


def notice_of(event: events.Event, before: Tournament, after: Tournament) -> str | None:
    if isinstance(event, events.Result):
        match = after.match(event.table)
        if how := _NOT_PLAYED_OUT.get(match.ending):
            way = "undo that, or set" if match.places or match.round else "you can set"
            return f"{table_name(match).capitalize()} {how}: {way} its result."
    if isinstance(event, events.Reopened) and before.match(event.table).present is not None:
        how = "goes on from the last hand that was kept" if event.source else "starts again"
        name = table_name(before.match(event.table))
        replay = "" if after.plan.night else ", or replay the table"
        return (
            f"The log of {name} is damaged, missing or behind its players' copies, "
            f"so the game {how}. Its result will be marked: you can set it{replay}."
        )
    return None
