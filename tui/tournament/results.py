"""Results as text, CSV and one printable page."""

import csv
import io
import re
import time
from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

from raider_tui.engine.games import game_of
from raider_tui.engine.points import points
from raider_tui.engine.text import counted, listed
from raider_tui.engine.tournament.state import Correction, Match, Tournament
from raider_tui.net.errors import StorageError
from raider_tui.net.event.standings import GameRanking
from raider_tui.net.event.tournament import store
from raider_tui.net.event.tournament.board import EventBoard
from raider_tui.net.event.tournament.board_builder import board_of, rounded
from raider_tui.net.event.tournament.store import StoredEvent
from raider_tui.net.history.summary import game_id

from ..present.columns import lined_up
from ..present.standings import certain_text, cut_text
from ..present.tournament import (
    MARKS,
    format_text,
    marks_text,
    no_champion_text,
    order_of,
    stage,
    tournament_line,
)

Cell = str | int | float
_FORMULA = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
# Names that a spreadsheet would turn into a number, a date or a truth value: 007, 1/2, 1e5.
_VALUE = re.compile(r"[^\w;]*\d(?:[\de]|[^\w;])*|true|false", re.I)
_STYLE = """
@page { margin: 12mm; }
body { font: 10pt/1.3 system-ui, sans-serif; max-width: 190mm; margin: 1em auto; color: #000; }
h1 { margin: 0; } h2 { margin: 1em 0 .2em; font-size: 12pt; break-after: avoid; }
p { margin: .2em 0; }
table { border-collapse: collapse; width: 100%; } tr { break-inside: avoid; }
th, td { text-align: left; padding: 0 .6em 0 0; border-bottom: 1px solid #ccc; }
.number { text-align: right; font-variant-numeric: tabular-nums; }
"""


class Sheet(NamedTuple):
    heading: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]


class Results(NamedTuple):
    title: str
    facts: Sequence[str]
    sheets: Sequence[Sheet]  # for reading
    spreadsheet: Sheet  # with a row for each person
    lines: Sequence[dict[str, object]]  # for --json


def of_tournament(stored: StoredEvent) -> Results:
    state, founding = stored.tournament, stored.founding
    board = stored_board(stored)
    played = dict.fromkeys(game_of(each.rules).title for each in state.matches or [board])
    entrants = counted(len(board.entrants), "entrant")
    facts = [
        outcome_of(board),
        f"{day_of(stored)}. {listed(played)}, {entrants}, {format_text(board)}.",
        *filter(None, [marks_text(board.tables), cut_text(board), certain_text(board)]),
    ]
    standings, games = _standings(state, board), [_game(state, each) for each in state.matches]
    corrections = [_correction(state, each) for each in state.corrections]
    sheets = [
        standings,
        Sheet("Games", ("round", "table", "places", "note", "game", "fingerprint"), games),
        Sheet("Corrections", ("round", "table", "change", "before", "after"), corrections),
    ]
    line = {**tournament_line(board), "id": founding.id}
    for table, match in zip(line["tables"], state.matches, strict=True):
        table.update(game=game_id(match.id, 1), fingerprint=match.fingerprint or None)
    line["corrections"] = [dict(zip(sheets[2].columns, row, strict=True)) for row in corrections]
    line["struck"] = struck = [each.name for each in state.entrants.values() if each.struck]
    facts += filter(None, [struck_fact(struck)])
    wide = _with_fingerprints(standings, state)
    return Results(board.title, facts, [sheet for sheet in sheets if sheet.rows], wide, [line])


def day_of(stored: StoredEvent) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(stored.founding.time))


def struck_fact(names: list[str]) -> str:
    return f"Struck out, or merged into another entry: {listed(names)}." if names else ""


def of_all() -> Results:
    """Every tournament and night on this machine, the last to be run first."""
    columns: tuple[str, ...] = ("id", "date", "title", "entrants", "state")
    lines = [{"type": "stored_tournament", **_summary(path)} for path in store.paths()]
    nights = any(line["kind"] == "night" for line in lines)
    columns += ("kind",) if nights else ()
    sheet = Sheet(
        "Tournaments and nights" if nights else "Tournaments",
        columns,
        [[line[each] for each in columns] for line in lines],
    )
    resume = "tournament or night" if nights else "tournament"
    hint = f"raider-tui results ID prints one, and raider-tui {resume} --resume ID goes on with it."
    facts = [hint if lines else "None has been run here."]
    return Results("This machine's tournaments", facts, [sheet] if lines else [], sheet, lines)


def _summary(path: Path) -> dict[str, Any]:
    try:
        stored = store.read(path)
    except StorageError as error:
        blank = {"date": "", "title": "", "entrants": 0, "phase": None, "champion": None}
        return {"id": path.stem, **blank, "state": str(error), "kind": ""}
    board = stored_board(stored)
    return {
        "id": path.stem,
        "date": time.strftime("%Y-%m-%d %H:%M", time.localtime(stored.founding.time)),
        "title": board.title,
        "entrants": len(board.entrants),
        "phase": board.phase,
        "champion": board.champion,
        "state": outcome_of(board),
        "kind": board.kind,
    }


def stored_board(stored: StoredEvent) -> EventBoard:
    """A file cannot tell who is in touch, so nobody is shown as absent."""
    return board_of(stored.founding.id, stored.tournament, {}, lambda _: True)


def outcome_of(board: EventBoard) -> str:
    if board.phase != "over":
        return f"Unfinished: {stage(board).lower()}."
    return f"{stage(board)}." if board.champion or board.night else no_champion_text(board)


def of_event(boards: Sequence[GameRanking]) -> Results:
    """The standings that `watch` has kept, outside any tournament."""
    columns = ("place", "name", "points", "wins", "games", "winnings", "game")
    rows = [
        (row.place, row.name, row.points, row.wins, row.games, row.winnings, board.title)
        for board in boards
        for row in board.rows
    ]
    sheet = Sheet("Standings", columns, rows)
    line = {"type": "standings", "standings": [dict(zip(columns, r, strict=True)) for r in rows]}
    return Results("The event's standings", [], [sheet], sheet, [dict(line)])


def as_text(results: Results) -> str:
    lines = [results.title, *results.facts]
    for sheet in results.sheets:
        rows = [[str(cell) for cell in row] for row in (sheet.columns, *sheet.rows)]
        lines += ["", sheet.heading, *lined_up(rows)]
    return "\n".join(lines) + "\n"


def as_csv(results: Results) -> bytes:
    """With a byte order mark, without which Excel garbles accents."""
    text, sheet = io.StringIO(), results.spreadsheet
    rows = ([*map(_inert, row, sheet.columns)] for row in sheet.rows)
    csv.writer(text).writerows([sheet.columns, *rows])
    return text.getvalue().encode("utf-8-sig")


def as_html(results: Results) -> bytes:
    def row(tag: str, cells: Sequence[Cell], like: Sequence[Cell]) -> str:
        looks = ("" if isinstance(each, str) else ' class="number"' for each in like)
        pairs = zip(looks, cells, strict=True)
        return "<tr>" + "".join(f"<{tag}{look}>{escape(str(c))}</{tag}>" for look, c in pairs)

    title = escape(results.title)
    parts = ["<!doctype html>", '<html lang="en">', '<meta charset="utf-8">']
    parts += [f"<title>{title}</title>", f"<style>{_STYLE}</style>", f"<h1>{title}</h1>"]
    parts += (f"<p>{escape(fact)}</p>" for fact in results.facts)
    for sheet in results.sheets:
        heads = row("th", [column.capitalize() for column in sheet.columns], sheet.rows[0])
        parts += [f"<h2>{sheet.heading}</h2>", f"<table><thead>{heads}<tbody>"]
        parts += [*(row("td", cells, sheet.rows[0]) for cells in sheet.rows), "</table>"]
    return "\n".join([*parts, ""]).encode()


def _inert(cell: Cell, column: str) -> Cell:
    """A spreadsheet runs text that starts like a formula, unless an apostrophe comes first."""
    if not isinstance(cell, str):
        return cell
    if column in ("name", "id", "title") and _VALUE.fullmatch(cell):
        return f"'{cell}"
    # Where the list separator is a semicolon, what follows one starts a cell.
    parts = (
        f"'{each}" if each.lstrip(' "').startswith(_FORMULA) else each for each in cell.split(";")
    )
    return ";".join(parts)


def _standings(state: Tournament, board: EventBoard) -> Sheet:
    rounds = sorted({match.round for match in state.matches if not match.final})
    gained = {
        (match.round, state.entrants[number].name): rounded(each)
        for match in state.matches
        for number, each in points(match.places or {}).items()
    }
    final = board.tables[-1].places or {} if state.final else None
    columns = ["place", "name", "points", "wins", "games", *(f"round {n}" for n in rounds)]
    rows = []
    for row in board.standings:
        cells: list[Cell] = [row.place, row.name, row.points, row.wins, row.games]
        sure = f"+{row.certain:g}" if row.certain else 0
        cells += (gained.get((n, row.name), sure if n == state.round else 0) for n in rounds)
        cells += [] if final is None else [final.get(row.name, "")]
        rows.append([*cells, row.rivals])
    return Sheet("Standings", [*columns, *([] if final is None else ["final"]), "rivals"], rows)


def _with_fingerprints(standings: Sheet, state: Tournament) -> Sheet:
    """Adds each person's games, corrections and marks, since a CSV has only the one sheet."""
    numbers = {entrant.name: entrant.number for entrant in state.entrants.values()}
    rows = []
    for row in standings.rows:
        own = [match for match in state.matches if numbers[str(row[1])] in match.entrants]
        prints = (f"round {m.round}: {m.fingerprint}" for m in own if m.fingerprint)
        changes = (
            f"round {each.round}: {each.kind}"
            for each in state.corrections
            if state.match_at(each.round, each.number) in own
        )
        marks = (f"round {m.round}: {MARKS[m.ending]}" for m in own if MARKS[m.ending])
        rows.append([*row[:-1], ", ".join(prints), ", ".join(changes), ", ".join(marks), row[-1]])
    columns = [*standings.columns[:-1], "fingerprints", "corrections", "not played out", "rivals"]
    return Sheet(standings.heading, columns, rows)


def _game(state: Tournament, match: Match) -> list[Cell]:
    notes = [MARKS[match.ending] if match.done else "unfinished"]
    missed = [state.entrants[n].name for n in match.entrants if n not in (match.places or ())]
    if match.places and missed:
        notes.append(f"{listed(missed)} missed it")
    if any((each.round, each.number) == (match.round, match.number) for each in state.corrections):
        notes.append("see the corrections")
    return [
        "final" if match.final else str(match.round),
        match.number,
        order_of(state, match.places),
        ", ".join(filter(None, notes)),
        game_id(match.id, 1) if match.fingerprint else "",
        match.fingerprint,
    ]


def _correction(state: Tournament, each: Correction) -> list[Cell]:
    return [
        each.round,
        each.number,
        each.kind,
        order_of(state, each.before),
        order_of(state, each.after),
    ]
