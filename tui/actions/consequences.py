"""What an order will do to the points, the finalists and the champion, in sentences."""

from collections.abc import Collection, Iterable, Iterator
from typing import assert_never

from raider_tui.engine.points import points
from raider_tui.engine.text import listed
from raider_tui.engine.tournament import events
from raider_tui.engine.tournament.matches import table_name
from raider_tui.engine.tournament.ranking import champion, standings
from raider_tui.engine.tournament.seat_round import finalists
from raider_tui.engine.tournament.state import Tournament, UndoStep

from ..present.standings import points_text


def consequences(before: Tournament, after: Tournament, absent: Collection[str] = ()) -> str:
    """Empty if none of them changes. `absent` are the names of those who are out of touch."""
    return " ".join(
        [
            *_points(before, after),
            *_not_there_to_replay(before, after, absent),
            *_finalists(before, after),
            *_champion(before, after),
        ]
    )


def stale_final(state: Tournament) -> str:
    """Says so if the standings no longer give the final that was seated."""
    final = state.final
    if not final:
        return ""
    for number in final.places or ():  # going home afterwards changes nothing
        if not state.entrants[number].struck:
            state = state.with_entrant(number, status="playing")
    due = finalists(state)
    if set(due) <= set(final.entrants):
        return ""
    return (
        f"The standings now put {_names(state, due)} in the final, which was seated with "
        f"{_names(state, final.entrants)}: replay the final to seat it afresh."
    )


def _points(before: Tournament, after: Tournament) -> Iterator[str]:
    old, new = ({row.entrant: row.points for row in standings(each)} for each in (before, after))
    changes = [
        f"{after.entrants[who].name} from {points_text(old.get(who, 0))} to {points_text(now)}"
        for who, now in new.items()
        if now != old.get(who, 0)
    ]
    if changes:
        yield f"Points change: {listed(changes)}."
    for number in old.keys() - new.keys():
        if had := old[number]:
            name = before.entrants[number].name
            yield f"{name} leaves the standings, with {points_text(had)} points."


def _not_there_to_replay(
    before: Tournament, after: Tournament, absent: Collection[str]
) -> Iterator[str]:
    for match in after.running:
        old = before.match_at(match.round, match.number)
        if old.id == match.id:
            continue
        won = {} if match.final else points(old.places or {})
        for entrant in (after.entrants[number] for number in match.entrants):
            had = won.get(entrant.number)
            stake = f"win back their {points_text(had)} points" if had else "play"
            if entrant.status != "playing":
                yield f"{entrant.name} has withdrawn, and so cannot {stake}."
            elif entrant.name in absent:
                yield f"{entrant.name} is out of touch, and must come back to {stake}."


def _finalists(before: Tournament, after: Tournament) -> Iterator[str]:
    if after.rounds_left or not after.plan.final:
        return
    if before.final and after.final and before.final.entrants != after.final.entrants:
        yield from _replacing(after, before.final.entrants, after.final.entrants)
    elif any(not match.final for match in after.running):
        if len(after.running) > len(before.running):
            yield "The finalists may change."
    elif after.final:
        if set(finalists(before)) != set(finalists(after)):
            yield from filter(None, [stale_final(after)])
    elif before.phase == "break" and not before.rounds_left:
        yield from _replacing(after, finalists(before), finalists(after), before)
    else:
        yield f"The finalists will be {_names(after, finalists(after))}."


def _replacing(
    state: Tournament, old: Collection[int], new: Collection[int], before: Tournament | None = None
) -> Iterator[str]:
    out = _names(before or state, (each for each in old if each not in new))
    into = _names(state, (each for each in new if each not in old))
    if into:
        yield f"{into} will play the final{f' instead of {out}' if out else ''}."
    elif out:
        yield f"{out} will not play the final."


def _champion(before: Tournament, after: Tournament) -> Iterator[str]:
    old, new = champion(before), champion(after)
    if new and new != old:
        instead = f" instead of {before.entrants[old].name}" if old else ""
        yield f"{after.entrants[new].name} will be the champion{instead}."
    elif old and not new:
        yield f"{before.entrants[old].name} will no longer be the champion."


def _names(state: Tournament, numbers: Iterable[int]) -> str:
    return listed(state.entrants[number].name for number in numbers)


def cost_of_undoing(state: Tournament, step: UndoStep) -> str:
    """What `undo` ends, or cannot bring back."""
    decision, before = step
    match decision:
        case events.Result() if state.plan.night:
            return "That game will count for nobody."
        case events.Result(table):
            return f"They will play {table_name(before.match(table))} again from the start."
        case events.Replayed(table):
            old = before.match(table)
            if not state.match_at(old.round, old.number).done:
                return "The replay that is being played ends, and cannot be brought back."
        case events.Dropped(gone) | events.Struck(gone) | events.Merged(_, gone):
            if any(gone in match.entrants for match in before.running):
                name = before.entrant(gone).name
                return f"Undo cannot give {name} back the game that they were taken out of."
            if state.round > before.round:
                return "Undo cannot change the rounds that have been seated since."
    return ""


def step_text(step: UndoStep) -> str:
    """`dropping Ann`."""
    decision, before = step
    match decision:
        case events.Admitted(number):
            return f"admitting {before.entrant(number).name}"
        case events.Dropped(number):
            return f"dropping {before.entrant(number).name}"
        case events.Renamed(number, name):
            return f"renaming {before.entrant(number).name} to {name}"
        case events.Muted(number, on):
            return f"{'muting' if on else 'unmuting'} {before.entrant(number).name}"
        case events.Moved(number):
            return f"moving {before.entrant(number).name} to another device"
        case events.Merged(number, other):
            return f"merging {before.entrant(other).name} into {before.entrant(number).name}"
        case events.Struck(number):
            return f"striking out {before.entrant(number).name}"
        case events.Result(table):
            return f"the result of {table_name(before.match(table))}"
        case events.Corrected(table):
            return f"the correction to {table_name(before.match(table))}"
        case events.Replayed(table):
            return f"the replay of {table_name(before.match(table))}"
        case events.LeftOut(table, on):
            return f"{'leaving out' if on else 'showing'} {table_name(before.match(table))}"
        case events.Announced():
            return "the change to the announcement"
        case events.EntriesClosed(on):
            return f"{'closing' if on else 'opening'} the entries"
        case events.Shortened():
            return "leaving out the remaining rounds"
        case events.Extended():
            return "the added time"
        case events.RoundAdded():
            return "the added round"
        case events.RulesChanged():
            return "the change of game or rules"
    assert_never(decision)
