"""The end of a game or of an evening: the winner under confetti, and the awards."""

import random
from collections.abc import Sequence

from raider_tui.engine.text import listed

from ..present.night import AnyAward, winners_deed
from ..widgets.canvas import Box, Canvas, Colour, wrap
from ..widgets.lettering import announce, largest, shout, spelling

_CONFETTI: tuple[Colour, ...] = ("primary", "accent", "success", "die", "error")
_CARD = 39  # columns, in which any award's figure fits


def draw_winner(canvas: Canvas, box: Box, beat: int, names: str, deed: str) -> None:
    scatter = random.Random(names)
    for _ in range(box.width * box.height // 25):
        x, y, speed = (
            scatter.randrange(box.width),
            scatter.randrange(box.height),
            scatter.randint(1, 2),
        )
        y = (y + beat * speed) % box.height
        canvas.write(box.x + x, box.y + y, scatter.choice("▀▄▌▐"), scatter.choice(_CONFETTI))
    plaque = box.inset(box.width // 16, box.height // 8)
    canvas.fill(plaque, "felt")
    canvas.frame(plaque, "primary", heavy=True)
    inside = plaque.inset(3, 1 + box.height // 20)
    name, rest = inside.split_top(inside.height * 2 // 3)
    if not shout(canvas, name, (names, "primary")):
        announce(canvas, name, (names, "primary"), ("", "primary"))
    shout(canvas, rest, (deed, "foreground"))


def draw_ending(
    canvas: Canvas, box: Box, beat: int, winners: Sequence[str], awards: Sequence[AnyAward]
) -> None:
    across = max(min(box.width // _CARD, len(awards), 3), 1)
    down = -(-len(awards) // across)
    high = next((rows for rows in (7, 6) if box.height >= (rows + 9) * down), 4)
    top, cards = box.split_top(max(box.height - down * high, 7))
    draw_winner(canvas, top, beat, listed(winners) or "Nobody", winners_deed(winners))
    width = min(box.width // across, 2 * _CARD)
    for row in range(min(down, cards.height // high)):
        in_row = awards[row * across :][:across]
        band = cards.row(row * high, high).centre(width * len(in_row), high)
        for at, award in enumerate(in_row):
            _card(canvas, Box(band.x + at * width, band.y, width, high).inset(width > 50), award)


def _card(canvas: Canvas, box: Box, award: AnyAward) -> None:
    canvas.fill(box, "surface")
    canvas.frame(box, "line")
    canvas.line(box.row(0), (f" {award.title.upper()} ", "accent"))
    inside = box.inset(1, 1)
    name, figure = inside.split_top(inside.height - 1)
    names, letters = listed(award.names), name.centre(name.width, min(name.height, 4))
    if spelling(names) and largest([names], letters.width, letters.height, canvas.ascii):
        shout(canvas, letters, (names, "foreground"))
    else:
        lines = wrap(names, name.width)[: name.height] if name.height > 1 else [names]
        for at, line in enumerate(lines):
            canvas.line(name.centre(name.width, len(lines)).row(at), (line, "foreground"))
    canvas.line(figure, (award.figure, "text-muted"))
