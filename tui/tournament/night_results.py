"""A night's results: its standings, its awards and every game."""

from raider_tui.engine.games import game_of
from raider_tui.engine.text import counted, listed
from raider_tui.engine.tournament.state import Match, Tournament
from raider_tui.net.event.tournament import store
from raider_tui.net.event.tournament.board import EventBoard
from raider_tui.net.event.tournament.board_builder import Live, table_of
from raider_tui.net.event.tournament.store import StoredEvent
from raider_tui.net.history.summary import game_id

from ..present.night import night_line, table_entry
from ..present.tournament import MARKS, marks_text, order_of
from .results import Cell, Results, Sheet, day_of, outcome_of, stored_board, struck_fact


def of_night(stored: StoredEvent) -> Results:
    state, board, games = stored.tournament, stored_board(stored), store.every_game(stored)
    assert board.night
    tables = [table_of(state, match, Live()) for match in games]
    played = listed(dict.fromkeys(game_of(match.rules).title for match in games))
    sizes = [counted(len(board.entrants), "person", "people"), counted(len(games), "game")]
    struck = [each.name for each in state.entrants.values() if each.struck]
    facts = [
        outcome_of(board),
        f"{day_of(stored)}. {', '.join(sizes)}{played and f' of {played}'}.",
        marks_text(tables),
        struck_fact(struck),
    ]
    awards = [(each.title, listed(each.names), each.figure) for each in board.night.awards]
    rows: list[list[Cell]] = [[r.place, r.name, r.points, r.wins, r.games] for r in board.standings]
    standings = Sheet("Standings", ("place", "name", "points", "wins", "games"), rows)
    columns = ("table", "game", "places", "note", "id", "fingerprint")
    sheets = [
        standings,
        Sheet("Awards", ("award", "to", "for"), awards),
        Sheet("Games", columns, [_game(state, match) for match in games]),
    ]
    line = {**night_line(board), "id": stored.founding.id, "struck": struck}
    line["tables"] = [
        {
            **table_entry(table),
            "ending": match.ending if match.done else None,
            "id": game_id(match.id, 1),
            "fingerprint": match.fingerprint or None,
        }
        for table, match in zip(tables, games, strict=True)
    ]
    shown = [sheet for sheet in sheets if sheet.rows]
    return Results(board.title, [*filter(None, facts)], shown, _wide(standings, board), [line])


def _game(state: Tournament, match: Match) -> list[Cell]:
    return [
        match.number,
        game_of(match.rules).title,
        order_of(state, match.places),
        MARKS[match.ending] if match.done else "unfinished",
        game_id(match.id, 1) if match.fingerprint else "",
        match.fingerprint,
    ]


def _wide(standings: Sheet, board: EventBoard) -> Sheet:
    """Adds each person's awards and mark, since a CSV has only the one sheet."""
    awards = board.night.awards if board.night else ()
    rows = [
        [*cells, ", ".join(a.title for a in awards if row.name in a.names), "yes" * row.marked]
        for cells, row in zip(standings.rows, board.standings, strict=True)
    ]
    return Sheet(standings.heading, [*standings.columns, "awards", "not played out"], rows)
