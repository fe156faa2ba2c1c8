"""What the wall adds at a night: the names called to a new table, and the leaders in one line."""

from raider_tui.net.event.tournament.board import Board

from ..widgets.canvas import Box, Canvas, Span, width_of
from ..widgets.lettering import headline

_CALLED = 9  # seconds for which a new table's names are called
_EACH = 3  # seconds of those at a time, when several have opened


def call_text(board: Board, now: float) -> str:
    """`Table 7! Ann, Ed, Flo, Bo`, while a table is new. `now` is by the night's clock."""
    new = [t for t in board.current if now < t.opened + _CALLED and not t.hidden]
    if not (board.night and new) or board.clock_stopped:
        return ""
    table = new[int(now / _EACH) % len(new)]
    return f"{table.title}! {', '.join(table.seats)}"


def draw_call(canvas: Canvas, text: str) -> None:
    """Over the foot of the picture."""
    high = 4 if canvas.box.height >= 30 else 1
    band = canvas.box.row(-high, high)
    canvas.fill(band, "primary")
    headline(canvas, band.row(high > 1, max(high - 1, 1)).inset(1), (text, "background"))


def draw_leaders_line(canvas: Canvas, box: Box, board: Board) -> None:
    """For a wall that has no room for the standings beside its table."""
    spans: list[Span] = [("STANDINGS", "primary")]
    for row in board.standings:
        more = [(f"   {row.place} ", "text-muted"), (row.name, "foreground")]
        more.append((f" {row.points}", "primary"))
        if width_of(*spans, *more) > box.width:
            break
        spans += more
    canvas.line(box, *spans, align=0)
