"""What the wall adds at a night: the names called to a new table, and the leaders in one line."""

from raider_tui.engine.text import listed
from raider_tui.net.event.tournament.board import BoardTable, EventBoard

from ..widgets.canvas import Box, Canvas, Span, width_of
from ..widgets.lettering import abridged, largest, shout, spelling

_CALLED = 9  # seconds for which a new table's names are called
_EACH = 3  # seconds of those at a time, when several have opened


def table_to_call(board: EventBoard, now: float) -> BoardTable | None:
    """One that has just opened. `now` is by the night's clock."""
    new = [t for t in board.current if now < t.opened + _CALLED and not t.hidden]
    if not (board.night and new) or board.clock_stopped:
        return None
    return new[int(now / _EACH) % len(new)]


def draw_call(canvas: Canvas, table: BoardTable) -> None:
    """Over the foot of the picture."""
    high = 4 if canvas.box.height >= 30 else 1
    band = canvas.box.row(-high, high)
    canvas.fill(band, "primary")
    title, room = f"{table.title.upper()} IS OPEN", band.row(1, 3).inset(1)
    share = room.width // len(table.seats) - 6
    for names in (table.seats, [abridged(name, share, canvas.ascii) for name in table.seats]):
        text = "   ".join(names)
        if high > 1 and spelling(text) and largest([text], room.width, 3, canvas.ascii):
            canvas.line(band.row(0), (title, "background"))
            shout(canvas, room, (text, "background"))
            return
    canvas.line(band, (f"{title}: {listed(table.seats)}", "background"))


def draw_leaders_line(canvas: Canvas, box: Box, board: EventBoard) -> None:
    """For a wall that has no room for the standings beside its table."""
    spans: list[Span] = [("STANDINGS", "primary")]
    for row in board.standings:
        more = [(f"   {row.place} ", "text-muted"), (row.name, "foreground")]
        more.append((f" {row.points}", "primary"))
        if width_of(*spans, *more) > box.width:
            break
        spans += more
    canvas.line(box, *spans, align=0)
