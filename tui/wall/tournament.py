"""A tournament between games: who has entered, and who sits where."""

from collections.abc import Mapping
from textwrap import wrap

from raider_tui.engine.text import counted, ordinal
from raider_tui.net.event.tournament.board import BoardTable, EventBoard

from ..present.tournament import (
    ROOM_WAIT,
    about_text,
    absent_text,
    clock_text,
    mark_of,
    marks_text,
    table_state,
)
from ..widgets.canvas import Box, Canvas, width_of
from ..widgets.lettering import Face, abridged, largest, recite, shout, spelling
from .scene import page_of

_LARGE_NAME = 30  # columns, in which block letters spell most names
_LETTERS, _GAP = Face(False, 1, 1), 7  # of the names that have entered, and the columns between


def draw_notes(canvas: Canvas, box: Box, board: EventBoard) -> Box:
    """Who is absent and what was not played out, at the foot. Returns the room above."""
    room = ROOM_WAIT if board.waiting_for_room else ""
    notes = [room, absent_text(board), marks_text(board.tables, 2)]
    lines = [line for note in notes for line in wrap(note, max(box.width, 1))][: box.height // 3]
    for at, line in enumerate(lines):
        canvas.line(box.row(at - len(lines)), (line, "accent"))
    return box.split_top(box.height - len(lines))[0]


def draw_entrants(canvas: Canvas, box: Box, board: EventBoard, page: int) -> None:
    """The latest first, so that someone who has just entered sees their name at once."""
    names = [entrant.name for entrant in reversed(board.entrants)]
    count, box = box.split_top(4 if box.height >= 18 else 1)
    wanted = f" of {board.start_at}" if board.start_at else ""
    recite(canvas, count, (f"{len(names)}{wanted} entered" if names else "Enter now", "foreground"))
    about, box = box.split_top(1 + (box.height >= 12))
    across = max(box.width // max(max(map(width_of, names), default=0) + 3, 12), 1)
    rest = names
    while rest and not canvas.ascii:
        fitting = _in_one_row(rest, box.width)
        if box.height - 4 < -(-(len(rest) - len(fitting)) // across):
            break
        row, box = box.split_top(4)
        _large_names(canvas, row.row(0, 3), fitting, names[0])
        rest = rest[len(fitting) :]
    shown, label = page_of(rest, across * box.height, page)
    for at, name in enumerate(shown):
        canvas.line(_cell(box, at, across, 1), (name, "foreground"))
    words = " · ".join(filter(None, [about_text(board), label and f"page {label}"]))
    canvas.line(about.row(0), (words, "text-muted"))


def _in_one_row(names: list[str], width: int) -> dict[str, int]:
    """The first names that fit side by side in block letters, each with the room that it needs."""
    row: dict[str, int] = {}
    for name in names:
        capitals = spelling(name)
        needs = _GAP + (_LETTERS.width(capitals) if capitals else width_of(name))
        if row and sum(row.values()) + needs > width:
            break
        row[name] = min(needs, width)
    return row


def _large_names(canvas: Canvas, box: Box, widths: dict[str, int], latest: str) -> None:
    box = box.centre(sum(widths.values()), box.height)
    for name, width in widths.items():
        cell, box = box.split_left(width)
        ink = "primary" if name == latest else "foreground"
        shout(canvas, cell, (abridged(name, width, canvas.ascii), ink))


def _cell(box: Box, at: int, across: int, height: int) -> Box:
    row, column = divmod(at, across)
    x = box.x + box.width * column // across
    return Box(x, box.y + row * height, box.width // across, height)


def draw_seating(
    canvas: Canvas, box: Box, board: EventBoard, page: int, waits: Mapping[str, int]
) -> None:
    """A card for each table, with its places once it has finished."""
    tables = [table for table in board.current if table.seats and not table.hidden]
    if not tables:
        return
    seats = max(len(table.seats) for table in tables)
    names = [name for table in tables for name in table.seats]
    width, pitch = (
        max(max(map(width_of, names)) + (12 if any(t.awaited for t in tables) else 9), 20),
        1,
    )
    width = max(width, *(len(mark_of(table)) + 6 for table in tables))
    if face := largest(["A"], box.width, 3, canvas.ascii):  # block letters, if all tables then fit
        letters = max(face.width(spelling(name) or "") for name in names)
        wide = max(min(letters, _LARGE_NAME + 2) + 8, width)
        if (box.width // wide) * ((box.height - 1) // (seats * 3 + 2)) >= len(tables):
            width, pitch = wide, 3
    height = min(seats * pitch + 2, box.height)
    across = max(min(box.width // width, len(tables)), 1)
    down = max((box.height - 1) // height, 1)
    if len(tables) <= across * down:  # then the rows are made as even as they can be
        down = -(-len(tables) // across)
        across = -(-len(tables) // down)
    shown, label = page_of(tables, across * down, page)
    for at, table in enumerate(shown):
        cell = _cell(box, at, across, min(box.height // down, height + 1)).row(0, height)
        card = cell.centre(min(cell.width - 1, width + 16), height)
        _card(canvas, card, table, pitch, waits.get(table.id))
    if label:
        canvas.line(box.row(-1), (f"page {label} of {counted(len(tables), 'table')}", "text-muted"))


def _card(canvas: Canvas, box: Box, table: BoardTable, pitch: int, wait: int | None) -> None:
    canvas.fill(box, "surface")
    canvas.frame(box, "line" if table.places else "primary")
    canvas.line(box.row(0).inset(2), (f" {table.title.upper()} ", "primary"), align=0)
    state = f"waiting {clock_text(wait)}" if table.awaited and wait else table_state(table)
    stands_out = table.awaited or mark_of(table)
    canvas.line(
        box.row(-1).inset(1), (f" {state} ", "accent" if stands_out else "text-muted"), align=1
    )
    places, inside = table.places or {}, box.inset(2, 1)
    for at, name in enumerate(sorted(table.seats, key=lambda name: places.get(name, 99))):
        row = inside.row(at * pitch, pitch)
        note = (
            ordinal(places[name]) if name in places else "absent" if name in table.awaited else ""
        )
        canvas.line(row, (note, "text-muted"), align=1)
        absent = name in (*table.awaited, *table.missed)
        ink = "primary" if places.get(name) == 1 else "text-muted" if absent else "foreground"
        room = row.split_left(row.width - len(note))[0]
        shown = abridged(name, room.width, canvas.ascii) if pitch > 1 else name
        shout(canvas, room, (shown, ink), align=0)
