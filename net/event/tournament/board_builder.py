"""Makes the public board from the organiser's state."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from msgspec import structs

from raider_tui.engine.games import game_of
from raider_tui.engine.tournament import night
from raider_tui.engine.tournament.ranking import Standing, champion, cut, night_winners, standings
from raider_tui.engine.tournament.state import Entrant, Match, Tournament

from .board import (
    BoardAward,
    BoardCut,
    BoardEntrant,
    BoardNight,
    BoardRow,
    BoardTable,
    EventBoard,
    linger,
)

_LATEST = 8  # of a night's results, on the board


class Live(NamedTuple):
    """What only an open table knows."""

    open: bool = False
    awaited: tuple[int, ...] = ()
    until: float | None = None  # when the wait for them ends
    stalled: bool = False


def board_of(
    tournament_id: str,
    state: Tournament,
    live: Mapping[str, Live],
    connected: Callable[[bytes], bool],
) -> EventBoard:
    def listed(e: Entrant) -> BoardEntrant:
        return BoardEntrant(
            e.number,
            e.name,
            e.status,
            connected(e.key),
            e.phone,
            e.muted,
            e.former,
            e.key,
            e.resting,
            bool(e.left),
            e.may_choose_name,
        )

    plan, field = state.plan, {entrant.number: entrant for entrant in state.field}
    ranked, marked = standings(state), _marked(state)
    rows = tuple(
        BoardRow(
            r.place,
            field[r.entrant].name,
            rounded(r.points),
            r.wins,
            r.games,
            rounded(r.rivals),
            rounded(r.certain),
            r.entrant in marked,
        )
        for r in ranked
    )
    winner = champion(state, ranked)
    tables = tuple(table_of(state, match, live.get(match.id, Live())) for match in _shown(state))
    deadlines = [table.deadline for table in tables if table.deadline is not None]
    return EventBoard(
        id=tournament_id,
        title=plan.title,
        rules=plan.rules,
        phase=state.phase,
        round=state.round,
        rounds=plan.rounds,
        final=0 if plan.night else plan.final,
        start_at=plan.start_at,
        paused=state.paused,
        entries_closed=state.entries_closed,
        deadline=max(deadlines) if deadlines else night_ends(state) or break_ends(state),
        announcement=state.announcement,
        champion=field[winner].name if winner else None,
        entrants=tuple(map(listed, field.values())),
        outside=tuple(listed(e) for e in state.entrants.values() if e.number not in field),
        tables=tables,
        standings=rows,
        cut=_cut(state, ranked),
        night=_night(state) if plan.night else None,
    )


def night_ends(state: Tournament) -> float | None:
    """N6: when a night's time is up, if it has a limit and is under way."""
    started, minutes = state.night.started, state.plan.minutes
    return None if started is None or state.night.closing or not minutes else started + 60 * minutes


def break_ends(state: Tournament) -> float | None:
    """When the next round starts by itself, if it does."""
    if state.phase != "break" or state.plan.break_seconds is None:
        return None
    ended = max(match.ended for match in state.matches)
    return ended + linger(state.plan.rules) + state.plan.break_seconds + state.longer_break


def rounded(points: float) -> int | float:
    return int(points) if points == int(points) else round(points, 2)


def _shown(state: Tournament) -> tuple[Match, ...]:
    """Of a night: the running tables, the latest results, and any that can still be undone."""
    if not state.plan.night:
        return state.matches
    done = sorted((match for match in state.matches if match.done), key=lambda match: match.ended)
    older = {match.id for match in done[:-_LATEST] if match.ending == "played"}
    return tuple(match for match in state.matches if match.id not in older)


def _marked(state: Tournament) -> set[int]:
    """P8: those whose standing holds a result that was not played out."""
    banked = {number for number, score in state.night.scores.items() if score.marked}
    marked = (match for match in state.matches if match.done and match.ending != "played")
    return banked.union(*(match.entrants for match in marked))


def _cut(state: Tournament, ranked: list[Standing]) -> BoardCut | None:
    if not (line := cut(state, ranked)):
        return None
    last_in, first_out = (state.entrants[each].name for each in (line.last_in, line.first_out))
    return BoardCut(line.place, last_in, first_out, line.by)


def _night(state: Tournament) -> BoardNight:
    winners = tuple(state.entrants[number].name for number in night_winners(state))
    awards = night.awards_of(state) if state.phase == "over" else []
    return BoardNight(state.night.closing, winners, tuple(BoardAward(*each) for each in awards))


def table_of(state: Tournament, match: Match, live: Live) -> BoardTable:
    names = {number: state.entrants[number].name for number in match.entrants}
    missed = tuple(
        name for n, name in names.items() if match.done and n not in (match.places or ())
    )
    places = None
    if match.places is not None:
        places = {name: match.places[n] for n, name in names.items() if n in match.places}
    table = BoardTable(
        match.id,
        match.round,
        match.number,
        tuple(names.values()),
        places,
        "done",
        missed=missed,
        hidden=match.left_out,
        final=match.final,
        ending=match.ending,
        game=game_of(match.rules).key,
        opened=match.opened,
    )
    if match.done:
        return table
    limit, called, sitting = match.limit, match.last_hand is not None, state.sitting(match)
    playing = "seating" if match.present is None else "last hand" if called else "playing"
    return structs.replace(
        table,
        state="stalled" if live.stalled else playing,
        awaited=tuple(name for number, name in names.items() if number in live.awaited),
        awaited_until=live.until,
        deadline=match.opened + limit if limit and not called else None,
        open=live.open,
        reserved={seat.name: seat.key for seat in sitting},
        released=tuple(names[seat.entrant] for seat in match.seats if seat not in sitting),
    )
