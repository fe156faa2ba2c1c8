"""The column beside the table: the phones' QR code, the leaders, and the other tables."""

from collections.abc import Sequence

from raider_tui.engine.games import game_of
from raider_tui.net.lan.listing import Listing

from ..present.night import names_of
from ..present.tournament import table_state
from ..web.qr import fitting_codes
from ..widgets.canvas import Box, Canvas
from .rankings import Ranking, draw_cut, rankings
from .scene import EventInfo, page_of


def qr_code(info: EventInfo, room: Box, ascii: bool) -> list[str]:
    """The largest codes that fit whole, with a line to spare under them, or none."""
    if not info.url:
        return []
    space = room.width, room.height - 1
    return fitting_codes(info.url, info.wifi, space, ascii, info.page, large=True)


def draw_qr(canvas: Canvas, box: Box, lines: Sequence[str], info: EventInfo) -> Box:
    """Returns the room that is left below."""
    x = box.centre(len(lines[0]), 0).x
    canvas.fill(Box(x, box.y, len(lines[0]), len(lines)), "white")
    canvas.stamp(x, box.y, lines, "black")
    rest = box.split_top(len(lines))[1]
    verb, url = "Play" if info.seats else "Watch", info.url or ""
    if info.tournament and info.seats:
        board = info.tournament
        open_ = "Play" if board.night else "Enter" if board.phase == "signup" else "Guess along"
        verb = "See the results" if board.phase == "over" else open_
    canvas.line(rest.row(0), (f"{verb} on your phone", "primary"))
    if spelt := rest.height > 1 and len(url) <= box.width:
        canvas.line(rest.row(1), (url, "text-muted"))
    return rest.split_top(2 + spelt)[1]


def draw_side(canvas: Canvas, box: Box, info: EventInfo, qr: Sequence[str], on: str) -> bool:
    """Returns whether any standings were drawn."""
    if qr:
        box = draw_qr(canvas, box, qr, info)
    boards, tables, drawn = rankings(info), len(_tables(info, box.width)), False
    if (event := info.tournament) and event.night:
        if (free := names_of(event, "free")) and box.height >= 8 and not event.night.closing:
            box, line = box.split_top(box.height - 1)
            canvas.line(line, ("Next: ", "primary"), (", ".join(free), "foreground"), align=0)
        if event.has_results and box.height < 24:  # its standings come before all else
            boards, tables = boards[:1] if box.height >= 5 else [], 0
    kept = min(tables + 2, max(box.height // 4, 5)) if tables > 1 else 0
    for at, board in enumerate(boards):
        share = (box.height - kept) // (len(boards) - at)
        later = sum(min(len(each.lines) + 2, share) for each in boards[at + 1 :])
        rows = min(len(board.lines), box.height - kept - later - 2, 16)
        if rows > 0:
            _leaders(canvas, box, board, rows, info.page)
            box, drawn = box.split_top(rows + 2)[1], True
    if tables > 1 and box.height >= 4:
        draw_tables(canvas, box, info, on)
    return drawn


def draw_tables(canvas: Canvas, box: Box, info: EventInfo, on: str = "") -> None:
    tables, label = page_of(_tables(info, box.width), box.height - 1, info.page)
    if box.height < 2 or not tables:
        return
    _heading(canvas, box, "Tables", label)
    for at, (id, name, state) in enumerate(tables, start=1):
        used = canvas.line(box.row(at), (state, "text-muted"), align=1)
        room = box.row(at).split_left(box.width - used - 1)[0]
        mark = "▶ " if id == on else "  " if on else ""
        canvas.line(room, (mark, "primary"), (name, "foreground"), align=0)


def _tables(info: EventInfo, width: int) -> list[tuple[str, str, str]]:
    """Each one's id, name and state."""
    if board := info.tournament:
        tables = (table for table in board.current if table.id not in info.moderation.left_out)
        return [(t.id, t.title, "waiting" if t.awaited else table_state(t)) for t in tables]
    return [
        (t.id, t.name, f"{game_of(t.rules).title} · {_state(t)}" if width >= 48 else _state(t))
        for t in info.tables
    ]


def _state(table: Listing) -> str:
    if table.private:
        return "private"
    if table.stalled:
        return "paused"
    if table.phase == "playing":
        return "playing"
    return f"{table.free} free" if table.free else "full"


def _leaders(canvas: Canvas, box: Box, board: Ranking, rows: int, page: int) -> None:
    lines, label = page_of(board.lines, rows, page)
    _heading(canvas, box, board.title, label)
    digits = max(len(str(len(board.lines))), 2)
    below = 0  # the rows under the cut move down, into the gap after the list
    for at, line in enumerate(lines, start=1):
        if board.cut and line.place == board.cut + 1:
            draw_cut(canvas, box.row(at))
            below = 1
        at += below
        unit = "point " if (line.figure, board.figure) == ("1", "points") else board.figure
        used = canvas.line(box.row(at), (f"{line.figure} {unit}", "text-muted"), align=1)
        room, place = box.row(at).split_left(box.width - used - 1)[0], f"{line.place:>{digits}} "
        canvas.line(room, (place, "text-muted"), (line.name, "foreground"), align=0)


def _heading(canvas: Canvas, box: Box, title: str, page: str) -> None:
    canvas.write(box.x, box.y, "─" * box.width, "line")
    canvas.line(box.row(0), (f"{title.upper()} ", "primary"), align=0)
    canvas.line(box.row(0), (page and f" {page}", "text-muted"), align=1)
