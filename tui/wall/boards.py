"""The standings at full size: a board for each game, with its leaders in block letters."""

from collections.abc import Sequence

from raider_tui.net.event.standings import Board, Row

from ..widgets.canvas import Box, Canvas, Colour, width_of
from ..widgets.lettering import Face, abridged, largest, shout

_TITLE = ((50, 9), (38, 6), (26, 4), (17, 3), (0, 1))  # the room's height, and the title's
_PLAIN_ROWS = 4  # that block letters must leave room for


def draw_standings(canvas: Canvas, box: Box, boards: Sequence[Board]) -> None:
    high = next(rows for least, rows in _TITLE if box.height >= least)
    if box.y == 1 and high + sum(len(board.rows) + 2 for board in boards) < box.height:
        box = box.split_top(1)[1]  # clear of the header
    title, box = box.split_top(high)
    shout(canvas, title.row(0, title.height - (title.height > 3)), ("Standings", "primary"))
    gap = 3 + box.width // 30
    side_by_side = box.width // len(boards) >= 56 or box.height < 4 * len(boards)
    needs = [min(len(board.rows), 8) + 3 for board in boards]
    ends = [(box.height + 1) * sum(needs[:at]) // sum(needs) for at in range(len(boards) + 1)]
    net = max(len(row.winnings) for board in boards for row in board.rows) + 2
    for at, board in enumerate(boards):
        if side_by_side:
            width = (box.width + gap) // len(boards)
            share = Box(box.x + at * width, box.y, width - gap, box.height)
        else:
            share = box.row(ends[at], ends[at + 1] - ends[at] - 1)
        share = share.centre(min(share.width, box.height + 70), share.height)
        _board(canvas, share, board, min(net, share.width // 2 - 2))


def _board(canvas: Canvas, box: Box, board: Board, net: int) -> None:
    heading, box = box.split_top(4 if box.height >= 36 else 1)
    shout(canvas, heading.inset(1).split_top(3)[0], (board.title.upper(), "accent"), align=0)
    canvas.line(heading.row(-1).inset(1), (f"won{'net':>{net}}", "text-muted"), align=1)
    faces = _faces(canvas, box, len(board.rows))
    if faces:
        most = "8" * len(str(board.rows[0].wins))
        columns = (faces[0].width("8") + 3, faces[0].width(most) + 2, net)
    longest = max(width_of(row.name) for row in board.rows)
    if not faces or sum(columns) + longest + 3 > box.width:  # large figures never cost a name
        faces, columns = [], (3, 5, net)
    for at, row in enumerate(board.rows):
        left, face = len(board.rows) - at, faces[at] if at < len(faces) else None
        if box.height == 1 and left > 1:
            canvas.line(box.inset(1), (f"and {left} more", "text-muted"), align=0)
        if box.height < 1 + (left > 1):
            return
        band, box = box.split_top(face.height + 1 if face else 1)
        if face:  # a plate that starts half a row above its letters, as it ends half below
            rim, band = band.split_top(1)
            if not canvas.ascii:
                canvas.write(rim.x, rim.y, "▄" * rim.width, "panel")
        if face or (at - len(faces)) % 2:
            canvas.fill(band, "panel" if face else "surface")
        _row(canvas, band.inset(1), row, columns, large=face is not None)


def _faces(canvas: Canvas, box: Box, rows: int) -> list[Face]:
    """For as many of the leaders as leave room for some of the rest in plain letters."""
    faces: list[Face] = []
    room = box.height
    while len(faces) < rows:
        high = 4 if not faces and box.height >= 24 else 3
        face = largest(["A"], box.width, 5 if canvas.ascii else high, canvas.ascii)
        if not face or room - face.height - 1 < min(rows - len(faces) - 1, _PLAIN_ROWS):
            break
        faces.append(face)
        room -= face.height + 1
    return faces


def _row(canvas: Canvas, box: Box, row: Row, columns: tuple[int, int, int], large: bool) -> None:
    ink: Colour = "primary" if row.place == 1 else "foreground"
    place, box = box.split_left(columns[0])
    name, box = box.split_left(box.width - columns[1] - columns[2])
    wins, net = box.split_left(columns[1])
    name = name.split_left(name.width - 1)[0]
    shout(canvas, place, (str(row.place), "text-muted"), align=0)
    short = abridged(row.name, name.width, canvas.ascii) if large else row.name
    if shout(canvas, name, (short, ink), align=0) and short != row.name:
        canvas.line(name.row(0)._replace(y=name.y - 1), (f"{row.name} ", "text-muted"), align=0)
    shout(canvas, wins, (str(row.wins), ink), align=1)
    canvas.line(net, (row.winnings, "foreground"), align=1)
