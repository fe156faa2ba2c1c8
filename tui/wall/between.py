"""Between games: the winner, then the standings and how to join."""

import random
import textwrap

from raider_tui.engine.games import AnyGame
from raider_tui.engine.text import listed

from .boards import draw_standings
from .canvas import Box, Canvas, Colour, width_of
from .dice import draw_dice
from .lettering import announce, recite, shout, spell_out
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
        draw_standings(canvas, top, venue.boards)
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
        if width_of(words) > rest.width:
            words = f"{len(seated)} are seated"
    else:
        words = "Waiting for a game" if venue.tables else "Waiting for a table"
    recite(canvas, rest.centre(rest.width, min(rest.height, 4)), (words, "foreground"))
