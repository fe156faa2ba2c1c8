"""The column beside the table: the phones' QR code, the leaders, and the other tables."""

from collections.abc import Sequence

from raider_tui.engine.games import game_of
from raider_tui.net.event.standings import Board
from raider_tui.net.lan.listing import Listing

from ..widgets.canvas import Box, Canvas
from .scene import Venue


def qr_code(venue: Venue, room: Box, ascii: bool) -> list[str]:
    """The largest code that fits whole, with a line to spare under it, or none."""
    if not venue.url:
        return []
    from ..web.qr import qr_lines

    doubled = qr_lines(venue.url, ascii=True)  # a module is two columns by one row
    if not ascii:
        doubled = [line.replace("#", "█") for line in doubled]
    for lines in (doubled, *([] if ascii else [qr_lines(venue.url)])):
        if len(lines[0]) <= room.width and len(lines) + 1 <= room.height:
            return lines
    return []


def draw_qr(canvas: Canvas, box: Box, lines: Sequence[str], url: str) -> Box:
    """Returns the room that is left below."""
    x = box.centre(len(lines[0]), 0).x
    canvas.fill(Box(x, box.y, len(lines[0]), len(lines)), "white")
    canvas.stamp(x, box.y, lines, "black")
    rest = box.split_top(len(lines))[1]
    canvas.line(rest.row(0), ("Watch on your phone", "primary"))
    if spelt := rest.height > 1 and len(url) <= box.width:
        canvas.line(rest.row(1), (url, "text-muted"))
    return rest.split_top(2 + spelt)[1]


def draw_side(canvas: Canvas, box: Box, venue: Venue, qr: Sequence[str], on: str) -> None:
    if qr and venue.url:
        box = draw_qr(canvas, box, qr, venue.url)
    tables = len(venue.tables) if len(venue.tables) > 1 else 0
    for at, board in enumerate(venue.boards):
        spare = box.height - min(tables + 2, box.height // 3) * bool(tables)
        rows = min(len(board.rows), spare // (len(venue.boards) - at) - 2, 10)
        if rows > 0:
            _leaders(canvas, box, board, rows)
            box = box.split_top(rows + 2)[1]
    if tables and box.height >= 4:
        draw_tables(canvas, box, venue.tables, on)


def draw_tables(canvas: Canvas, box: Box, tables: Sequence[Listing], on: str = "") -> None:
    fitting = len(tables) if len(tables) < box.height else box.height - 2
    if fitting < 1:
        return
    _heading(canvas, box, "Tables")
    for at, table in enumerate(tables[:fitting], start=1):
        state = _state(table)
        if box.width >= 48:
            state = f"{game_of(table.rules).title} · {state}"
        used = canvas.line(box.row(at), (state, "text-muted"), align=1)
        name = box.row(at).split_left(box.width - used - 1)[0]
        mark = "▶ " if table.id == on else "  " * bool(on)
        canvas.line(name, (mark, "primary"), (table.name, "foreground"), align=0)
    if fitting < len(tables):
        canvas.line(box.row(-1), (f"and {len(tables) - fitting} more", "text-muted"), align=0)


def _state(table: Listing) -> str:
    if table.private:
        return "private"
    if table.stalled:
        return "paused"
    if table.phase == "playing":
        return "playing"
    return f"{table.free} free" if table.free else "full"


def _leaders(canvas: Canvas, box: Box, board: Board, rows: int) -> None:
    _heading(canvas, box, board.title)
    for at, row in enumerate(board.rows[:rows], start=1):
        used = canvas.line(box.row(at), (f"{row.wins} won", "text-muted"), align=1)
        name = box.row(at).split_left(box.width - used - 1)[0]
        canvas.line(name, (f"{row.place:>2} ", "text-muted"), (row.name, "foreground"), align=0)


def _heading(canvas: Canvas, box: Box, title: str) -> None:
    canvas.write(box.x, box.y, "─" * box.width, "line")
    canvas.line(box.row(0), (f"{title.upper()} ", "primary"), align=0)
