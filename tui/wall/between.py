"""Between games: the winner, then the standings and how to join."""

import random
import textwrap
from collections.abc import Sequence

from raider_tui.engine.games import AnyGame
from raider_tui.engine.text import listed

from ..event.standings import Board
from .canvas import Box, Canvas, Colour
from .dice import draw_dice
from .lettering import abridged, announce, largest, recite, shout, spell_out
from .panels import draw_qr, draw_tables, qr_code
from .scene import Scene, Venue

_CONFETTI: tuple[Colour, ...] = ("primary", "accent", "success", "die", "error")


def draw_winner(canvas: Canvas, box: Box, scene: Scene, game: AnyGame) -> None:
    scatter = random.Random(game.hand)
    for _ in range(box.width * box.height // 25):
        x, y, speed = (
            scatter.randrange(box.width),
            scatter.randrange(box.height),
            scatter.randint(1, 2),
        )
        y = (y + scene.beat * speed) % box.height
        canvas.write(box.x + x, box.y + y, scatter.choice("▀▄▌▐"), scatter.choice(_CONFETTI))
    plaque = box.inset(box.width // 16, box.height // 8)
    canvas.fill(plaque, "felt")
    canvas.frame(plaque, "primary", heavy=True)
    inside = plaque.inset(3, 1 + box.height // 20)
    names, deed = listed(game.winners), "wins" if len(game.winners) == 1 else "share it"
    name, rest = inside.split_top(inside.height * 2 // 3)
    if not shout(canvas, name, (names, "primary")):
        announce(canvas, name, (names, "primary"), ("", "primary"))
    shout(canvas, rest, (deed, "foreground"))


def draw_between(canvas: Canvas, box: Box, scene: Scene, venue: Venue) -> None:
    box = box.inset(1 + box.width // 80, box.height >= 30)
    qr = qr_code(venue, box._replace(width=max(box.width * 2 // 5, 33)), canvas.ascii)
    side_width = max(len(qr[0]) if qr else 0, 34 * (box.width >= 120 and bool(venue.tables)))
    if side_width:
        box, side = box.split_left(box.width - side_width)
        box = box._replace(width=box.width - 2 - canvas.box.width // 60)
        if qr and venue.url:
            side = draw_qr(canvas, side, qr, venue.url)
        if venue.tables:
            draw_tables(canvas, side, venue.tables)
    command = next(rows for least, rows in ((50, 7), (20, 4), (0, 1)) if box.height >= least)
    if box.width < 62 or (canvas.ascii and (command < 7 or box.width < 124)):
        command = 1
    top, join = box.split_top(box.height - command - (4 if command > 4 else 2))
    for line in reversed(textwrap.wrap(venue.problem or "", top.width)[:4]):
        top, row = top.split_top(top.height - 1)
        canvas.line(row, (line, "error"))
    if venue.boards:
        _standings(canvas, top, venue.boards)
    else:
        _welcome(canvas, top, scene, venue)
    _how_to_join(canvas, join, venue)


def _how_to_join(canvas: Canvas, box: Box, venue: Venue) -> None:
    if not venue.join:
        return
    canvas.write(box.x, box.y, "─" * box.width, "line")
    canvas.line(box.row(0), (" To play, type this on your laptop ", "foreground"))
    command = box.inset(0, 2 if box.height > 6 else 1)
    spell_out(canvas, command, (venue.join[0], "primary"))
    for other in venue.join[1:2]:
        canvas.line(box.row(-1), ("or  ", "text-muted"), (other, "foreground"))


def _welcome(canvas: Canvas, box: Box, scene: Scene, venue: Venue) -> None:
    title, rest = box.inset(0, box.height // 12).split_top(box.height * 2 // 5)
    shout(canvas, title, ("Liar's Dice", "primary"))
    dice, rest = rest.split_top(max(rest.height * 3 // 5, 4))
    draw_dice(canvas, dice, (5, 1, 5, 3, 5))
    table = scene.table
    if table and not table.closed:
        seated = table.names("seated")
        words = f"Seated: {listed(seated)}" if seated else "Every seat is free"
    else:
        words = "Waiting for a game" if venue.tables else "Waiting for a table"
    recite(canvas, rest.centre(rest.width, min(rest.height, 4)), (words, "foreground"))


def _standings(canvas: Canvas, box: Box, boards: Sequence[Board]) -> None:
    title, box = box.split_top(
        next(rows for least, rows in ((44, 9), (28, 5), (14, 3), (0, 1)) if box.height >= least)
    )
    shout(canvas, title, ("Standings", "primary"))
    gap = 3 + box.width // 30
    side_by_side = box.width // len(boards) >= 56 or box.height < 4 * len(boards)
    needs = [min(len(board.rows), 8) + 3 for board in boards]
    ends = [(box.height + 1) * sum(needs[:at]) // sum(needs) for at in range(len(boards) + 1)]
    for at, board in enumerate(boards):
        if side_by_side:
            width = (box.width + gap) // len(boards)
            share = Box(box.x + at * width, box.y, width - gap, box.height)
        else:
            share = box.row(ends[at], ends[at + 1] - ends[at] - 1)
        _board(canvas, share.centre(min(share.width, box.height + 70), share.height), board)


def _board(canvas: Canvas, box: Box, board: Board) -> None:
    heading, box = box.split_top(1 + (box.height >= 16))
    net_width = min(max(len(row.winnings) for row in board.rows) + 2, box.width // 2 - 2)
    # The leaders in block letters, as many as leave room for the rest in plain ones.
    sizes = (
        (7, 4) if box.height >= 30 and box.width >= 110 else (4, 3) if box.height >= 16 else (3,)
    )
    faces = [largest(["A"], box.width, max(size, 5 * canvas.ascii), canvas.ascii) for size in sizes]
    first = faces[0] if box.height >= 9 and box.width >= 60 else None
    place_width, wins_width = (first.width("8") + 2, first.width("88") + 2) if first else (3, 5)
    canvas.line(heading.row(0), (board.title.upper(), "accent"), align=0)
    canvas.line(heading.row(0), (f"won{'net':>{net_width}}", "text-muted"), align=1)
    for at, row in enumerate(board.rows):
        face, left = first and faces[min(at, len(faces) - 1)], len(board.rows) - at
        if face and box.height - face.height - 1 < min(left - 1, 4):
            face = first = None
        if box.height == 1 and left > 1:
            canvas.line(box, (f"and {left} more", "text-muted"), align=0)
        if box.height < 1 + (left > 1):
            return
        band, box = box.split_top(face.height if face else 1)
        box = box.split_top(bool(face and face.down > 1))[1]
        ink: Colour = "primary" if row.place == 1 else "foreground"
        place, band = band.split_left(place_width)
        name, band = band.split_left(band.width - wins_width - net_width)
        wins, net = band.split_left(wins_width)
        shout(canvas, place, (str(row.place), "text-muted"), align=0)
        short = abridged(row.name, name.width - 2, canvas.ascii) if face else row.name
        if (
            shout(canvas, name.split_left(name.width - 2)[0], (short, ink), align=0)
            and short != row.name
        ):
            canvas.line(net.row(-1), (row.name, "text-muted"), align=1)
        shout(canvas, wins, (str(row.wins), ink), align=1)
        canvas.line(net, (row.winnings, "foreground"), align=1)
