"""Between games: the winner, then the standings and how to join."""

import random
from textwrap import wrap

from raider_tui.engine.games import AnyGame
from raider_tui.engine.text import listed

from ..present.commentary import vacancy
from ..widgets.canvas import Box, Canvas, Colour
from ..widgets.lettering import announce, recite, shout, spell_out
from .boards import draw_standings
from .dice import draw_dice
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
    air = 2 if command > 4 else int(command > 1 and box.height >= 30)
    if air == 1:  # it takes the margin's row, and none from the standings
        box = box._replace(height=box.height + 1)
    top, join = box.split_top(box.height - command - 2 - air)
    for line in reversed(wrap(venue.problem or "", top.width)[:4]):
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
    command = box.row(2, box.height - 3) if box.height > 6 else box.inset(0, 1)
    spell_out(canvas, command, (venue.join[0], "primary"))
    for other in venue.join[1:2]:
        canvas.line(box.row(-1), ("or  ", "text-muted"), (other, "foreground"))


def _welcome(canvas: Canvas, box: Box, scene: Scene, venue: Venue) -> None:
    title, rest = box.inset(0, box.height // 12).split_top(box.height * 2 // 5)
    shout(canvas, title, ("Liar's Dice", "primary"))
    dice, rest = rest.split_top(max(rest.height * 3 // 5, 4))
    draw_dice(canvas, dice, (5, 1, 5, 3, 5))
    table = scene.table
    if not table or table.closed:
        words = "Waiting for a game" if venue.tables else "Waiting for a table"
        recite(canvas, rest.centre(rest.width, min(rest.height, 4)), (words, "foreground"))
        return
    news, names = rest.centre(rest.width, min(rest.height, 6)).split_top(min(rest.height - 2, 4))
    recite(canvas, news, ("On hold" if scene.halted else vacancy(table), "foreground"))
    seated = table.names("seated")
    words = scene.line if scene.halted else f"Seated: {listed(seated)}" * bool(seated)
    lines = wrap(words, names.width, max_lines=2, placeholder="…")
    for at, line in enumerate(lines):
        canvas.line(names.row(at), (line, "text-muted"))
