"""Makes the public board from the organiser's state."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from msgspec import structs

from raider_tui.engine.tournament.ranking import champion, standings
from raider_tui.engine.tournament.state import Entrant, Match, Tournament

from .board import Board, BoardEntrant, BoardRow, BoardTable, linger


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
) -> Board:
    def listed(e: Entrant) -> BoardEntrant:
        return BoardEntrant(
            e.number, e.name, e.status, connected(e.key), e.phone, e.muted, e.former, e.key
        )

    plan, field = state.plan, {entrant.number: entrant for entrant in state.field}
    ranked = standings(state)
    rows = tuple(
        BoardRow(
            r.place, field[r.entrant].name, rounded(r.points), r.wins, r.games, rounded(r.rivals)
        )
        for r in ranked
    )
    winner = champion(state, ranked)
    tables = tuple(_table(state, match, live.get(match.id, Live())) for match in state.matches)
    deadlines = [table.deadline for table in tables if table.deadline is not None]
    return Board(
        id=tournament_id,
        title=plan.title,
        rules=plan.rules,
        phase=state.phase,
        round=state.round,
        rounds=plan.rounds,
        final=plan.final,
        start_at=plan.start_at,
        paused=state.paused,
        entries_closed=state.entries_closed,
        deadline=max(deadlines) if deadlines else break_ends(state),
        announcement=state.announcement,
        champion=field[winner].name if winner else None,
        entrants=tuple(map(listed, field.values())),
        outside=tuple(listed(e) for e in state.entrants.values() if e.number not in field),
        tables=tables,
        standings=rows,
    )


def break_ends(state: Tournament) -> float | None:
    """When the next round starts by itself, if it does."""
    if state.phase != "break" or state.plan.break_seconds is None:
        return None
    ended = max(match.ended for match in state.matches)
    return ended + linger(state.plan.rules) + state.plan.break_seconds


def rounded(points: float) -> int | float:
    return int(points) if points.is_integer() else round(points, 2)


def _table(state: Tournament, match: Match, live: Live) -> BoardTable:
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
        reopened=match.reopened,
    )
    if match.done:
        return table
    limit, called = state.plan.limit, match.last_hand is not None
    playing = "seating" if match.present is None else "last hand" if called else "playing"
    return structs.replace(
        table,
        state="stalled" if live.stalled else playing,
        awaited=tuple(name for number, name in names.items() if number in live.awaited),
        awaited_until=live.until,
        deadline=match.opened + limit if limit and not called else None,
        open=live.open,
        reserved={seat.name: seat.key for seat in match.seats},
    )
