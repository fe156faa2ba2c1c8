"""The things that lie on the table: dice, the cup, and large numerals."""

from collections.abc import Sequence
from functools import cache
from itertools import count
from math import ceil
from typing import NamedTuple

from textual.geometry import Region

from ..widgets.dice import BLANK, SMALL, TINY, Size, die_art
from .canvas import Canvas, ink_of

# Six pixels by seven, as a number for each row.
_GLYPHS = (
    "1e 33 33 33 33 33 1e",
    "0c 1c 0c 0c 0c 0c 1e",
    "1e 33 03 06 0c 18 3f",
    "1e 33 03 0e 03 33 1e",
    "06 0e 1e 36 3f 06 06",
    "3f 30 3e 03 03 33 1e",
    "1e 30 30 3e 33 33 1e",
    "3f 03 06 0c 0c 0c 0c",
    "1e 33 33 1e 33 33 1e",
    "1e 33 33 1f 03 03 1e",
)
_SMALL_GLYPHS = (  # three by five
    *("7 5 5 5 7", "2 6 2 2 7", "7 1 7 4 7", "7 1 3 1 7", "5 5 7 1 1"),
    *("7 4 7 1 7", "7 4 7 5 7", "7 1 1 1 1", "7 5 7 5 7", "7 5 7 1 7"),
)
_CUPS = {
    False: ("▟▀▀▀▀▀▙", "▐█×××█▌", " ▜███▛ "),
    True: (" _____ ", "\\ xxx /", " \\___/ "),
}
CUP_WIDTH = 7


class Die(NamedTuple):
    face: int
    look: str = "die"
    mark: str = ""  # under the die, so that colour is not all that sets it apart
    nudge: int = 0


def draw_die(canvas: Canvas, x: int, y: int, die: Die, size: Size, ascii: bool) -> None:
    x += die.nudge
    if size == TINY and die.mark:
        sign = die.mark if die.face == BLANK else str(die.face)
        canvas.put(x, y, f"[{sign}]", die.look, die.look)
        return
    outlined = canvas.flat and die.look == "die-dim"
    for down, runs in enumerate(die_art(die.face, size, ascii, outlined)):
        at = x
        for text, part in runs:
            if part == "edge" and outlined:
                at = canvas.put(at, y + down, text, "muted")
            elif part == "edge":
                at = canvas.put(at, y + down, text, ink_of(die.look))
            else:
                at = canvas.put(at, y + down, text, die.look, die.look)
    if die.look == "die-back" and size != TINY:  # the stitching of the cup that hides it
        stitches = "×" * (3 if size.width % 2 else 4)
        canvas.centre(Region(x, 0, size.width, 1), y + size.height // 2, (stitches, "leather"))
    if die.mark:
        canvas.centre(Region(x, 0, size.width, 1), y + size.height, (f" {die.mark} ", "lamp"))


def draw_dice(
    canvas: Canvas, area: Region, y: int, dice: Sequence[Die], size: Size, ascii: bool
) -> list[Region]:
    """A row in the middle of an area. Returns where each die lies."""
    x = area.x + (area.width - size.across(len(dice))) // 2
    places = [
        Region(x + at * (size.width + size.gap), y, size.width, size.height)
        for at in range(len(dice))
    ]
    for die, place in zip(dice, places, strict=True):
        draw_die(canvas, place.x, y, die, size, ascii)
    return places


def draw_cup(canvas: Canvas, x: int, y: int, ascii: bool) -> None:
    for down, line in enumerate(_CUPS[ascii]):
        for across, character in enumerate(line):
            if character == "×":  # stitching
                canvas.put(x + across, y + down, character, "leather", "leather")
            elif line[: across + 1].strip() and line[across:].strip():
                canvas.put(x + across, y + down, character, ink_of("leather"))


def draw_cup_and_dice(
    canvas: Canvas, area: Region, y: int, dice: Sequence[Die], size: Size, ascii: bool
) -> list[Region]:
    """The one cup of Pass the Cup beside its dice, where there is room for it."""
    slot = size.across(len(dice) + 1) - size.across(len(dice))
    if dice and size.across(len(dice) + 1) <= area.width:
        x = area.x + (area.width - size.across(len(dice) + 1)) // 2
        if size == TINY:
            canvas.put(x, y, "\\_/" if ascii else "▜█▛", "lamp")
        else:
            draw_cup(canvas, x + (size.width - CUP_WIDTH) // 2, y + (size.height - 3) // 2, ascii)
        area = area.shrink((0, 0, 0, slot))
    return draw_dice(canvas, area, y, dice, size, ascii)


def draw_coins(canvas: Canvas, area: Region, coins: int, ink: str) -> None:
    """A purse on the table: a heap where there is height for one, or else a row."""
    high = min(area.height, 3)
    if high < 3:
        coins, high = ceil(coins / 3), 1
    base = next(n for n in count() if sum(range(n, max(n - high, 0), -1)) >= coins)
    base = min(base, area.width // 2)
    x, floor = area.x + (area.width + 1) // 2 - base, area.y + (area.height + high) // 2 - 1
    for up in range(high):
        row = max(min(base - up, coins), 0)
        canvas.put(x + up, floor - up, " ".join("●" * row), ink)
        coins -= row


def draw_lid(canvas: Canvas, places: Sequence[Region], far: float, size: Size, ascii: bool) -> None:
    """What a lifting cup still covers. A row of numerals is uncovered from the left."""
    if size == TINY:
        for place in places[ceil(far * len(places)) :]:
            draw_die(canvas, place.x, place.y, Die(BLANK, "die-back"), size, ascii)
    elif places:
        lid = Region.from_union(places)
        for y in lid.line_range[: ceil((1 - far) * lid.height)]:
            canvas.put(lid.x, y, ("#" if ascii else " ") * lid.width, "die-back", "die-back")


@cache
def numeral(number: int, size: Size, ascii: bool) -> tuple[str, ...]:
    """A number about as tall as a die, in as many rows."""
    glyphs, wide = (_SMALL_GLYPHS, 3) if size == SMALL else (_GLYPHS, 6)
    digits = (glyphs[int(digit)].split() for digit in str(number))
    bits = ["0".join(f"{int(n, 16):0{wide}b}" for n in row) for row in zip(*digits, strict=True)]
    if size.height >= 7:
        full = "##" if ascii else "██"
        rows = ["".join(full if bit == "1" else "  " for bit in row) for row in bits]
    elif ascii or size == TINY:
        rows = [str(number)]
    else:
        blank = "0" * len(bits[0])
        bits = [*bits, blank] if size == SMALL else [blank, *bits, blank, blank]
        rows = [
            "".join(" ▄▀█"[int(a + b, 2)] for a, b in zip(bits[at], bits[at + 1], strict=True))
            for at in range(0, len(bits), 2)
        ]
    above = (size.height - len(rows)) // 2
    blank = " " * len(rows[0])
    return (*[blank] * above, *rows, *[blank] * (size.height - len(rows) - above))
