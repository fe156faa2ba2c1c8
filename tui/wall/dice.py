"""Dice on the wall, from one numeral each to a single die as high as the bid."""

from collections.abc import Collection, Sequence
from functools import cache

from ..widgets.canvas import Box, Canvas, Colour
from ..widgets.dice import BLANK, PIPS, SIZES, TINY, Size, die_art, draw_die, largest
from ..widgets.lettering import Face, block_art, pixels_to_cells

_NUMERAL = Face(False, 1, 1)


def draw_dice(
    canvas: Canvas, box: Box, faces: Sequence[int], lit: Collection[int] = (), room: int = 0
) -> None:
    """A centred row, sized for `room` dice. Those at `lit` glow, and stand over a mark."""
    room = max(room, len(faces), 1)
    size = largest(room, box.width, box.height - 1)
    numerals = box.height >= 3 and room * 4 + 1 <= box.width and not canvas.ascii
    if size != TINY:
        pitch, height = (
            size.width + max(size.gap, size.across(room) + room <= box.width),
            size.height,
        )
    elif numerals:
        pitch, height = 4 + (room * 5 < box.width), 3
    else:
        pitch, height = min(box.width // room, 3) or 1, 1
    width = size.width if size != TINY else min(pitch, 3)
    row = box.centre((len(faces) - 1) * pitch + width, height + (box.height > height))
    for at, face in enumerate(faces[: box.width // pitch + 1]):
        x, colour = row.x + at * pitch, _colour(face, at in lit)
        if size != TINY or (pitch == 3 and not canvas.ascii):
            _die(canvas, x, row.y, face, size, colour)
        elif numerals:
            art = ("▄▄▄", "███") if face == BLANK else block_art(str(face or "?"), _NUMERAL, False)
            canvas.stamp(x, row.y, art, colour)
        else:
            mark = "▪" if face == BLANK else str(face or "?")
            canvas.write(x + (width - 1) // 2, row.y, mark, colour)
        if at in lit and box.height > height:
            canvas.write(x + width // 2, row.y + height, "▲", "die-lit")
        elif at in lit and pitch > 1:  # so that it is not told by colour alone
            canvas.write(x + pitch - 1, row.y, "*", "die-lit")


def great_die_width(height: int, ascii: bool) -> int:
    return _fitting(height).width if ascii or height < 7 else 2 * height


def draw_great_die(canvas: Canvas, x: int, box: Box, face: int, colour: Colour = "die") -> None:
    """One die as high as `box`."""
    if canvas.ascii or box.height < 7:
        size = _fitting(box.height)
        _die(canvas, x, box.centre(0, size.height).y, face, size, colour)
        return
    canvas.fill(Box(x, box.y, 2 * box.height, box.height).inset(2, 1), "pip")
    canvas.stamp(x, box.y, _great_die(face, 2 * box.height), colour)


def _colour(face: int, lit: bool) -> Colour:
    return "die-lit" if lit else "die" if face > 0 else "text-muted"


def _fitting(height: int) -> Size:
    return next((size for size in SIZES if size.height <= height), TINY)


def _die(canvas: Canvas, x: int, y: int, face: int, size: Size, colour: Colour) -> None:
    draw_die(canvas, x, y, die_art(face, size, canvas.ascii), colour, "pip", colour)


@cache
def _great_die(face: int, side: int) -> tuple[str, ...]:
    """Drawn in ink, with holes for pips, so that it reads without colour."""
    spread, radius, corner = round(side * 0.27), max(side * 0.105, 1.2), side * 0.14
    places = map(int, PIPS.get(face, ""))
    pips = [((place % 3 - 1) * spread, (place // 3 - 1) * spread) for place in places]
    straight = side / 2 - corner

    def solid(x: float, y: float) -> bool:
        if max(abs(x) - straight, 0) ** 2 + max(abs(y) - straight, 0) ** 2 > corner**2:
            return False
        return all((x - across) ** 2 + (y - down) ** 2 > radius**2 for across, down in pips)

    steps = [at + 0.5 - side / 2 for at in range(side)]
    return pixels_to_cells(["".join(".#"[solid(x, y)] for x in steps) for y in steps])
