"""Dice as text, in five sizes. It knows no colours: each run of text says which part it is.

Draw an `edge` run in the die's colour on whatever lies behind it, and a `face` run in the pips'
colour on the die's. With no colour at all, the edges still outline the die.
"""

from functools import cache
from typing import Literal, NamedTuple

from raider_tui.engine.moves import UNKNOWN

from ..present.model import BLANK as BLANK
from .canvas import Canvas, Colour


class Size(NamedTuple):
    width: int
    height: int
    gap: int  # between two dice in a row

    def across(self, dice: int) -> int:
        """The width of a row of dice."""
        return max(dice * (self.width + self.gap) - self.gap, 0)


class Run(NamedTuple):
    text: str
    part: Literal["edge", "face"]


Art = tuple[tuple[Run, ...], ...]  # rows, each `Size.width` cells wide

TINY = Size(3, 1, 0)  # a numeral, since pips this small cannot be read
SMALL = Size(7, 3, 1)
MEDIUM = Size(9, 5, 0)
LARGE = Size(14, 7, 2)
HUGE = Size(20, 10, 2)
SIZES = (HUGE, LARGE, MEDIUM, SMALL, TINY)

# Places on a 3 by 3 grid, in reading order.
PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}
# The columns and rows of that grid, the pip, and the pip in ASCII.
_GRIDS = {
    SMALL: ((1, 3, 5), (0, 1, 2), ("●",), ("o",)),
    MEDIUM: ((2, 4, 6), (1, 2, 3), ("●",), ("O",)),
    LARGE: ((2, 6, 10), (1, 3, 5), ("██",), ("##",)),
    HUGE: ((2, 8, 14), (1, 4, 7), ("▟██▙", "▜██▛"), ("/##\\", "\\##/")),
}


def largest(dice: int, width: int, height: int) -> Size:
    """The largest size at which a row of dice fits, or TINY if none does."""
    return next((s for s in SIZES if s.across(dice) <= width and s.height <= height), TINY)


@cache
def die_art(face: int, size: Size, ascii: bool = False, outlined: bool = False) -> Art:
    """`face` is 1 to 6, UNKNOWN or BLANK. `outlined` is for a die with no colour of its own."""
    if size == TINY:
        blank = "·" if outlined else "#" if ascii else " "
        mark = {BLANK: blank, UNKNOWN: "?"}.get(face, str(face))
        left, right = "  " if ascii or outlined else "▐▌"
        return ((Run(left, "edge"), Run(mark, "face"), Run(right, "edge")),)
    rows = _pips(face, size, ascii)
    if outlined and not ascii:
        return tuple((Run(_outlined(row, at, size), "face"),) for at, row in enumerate(rows))
    return tuple(_framed(row, at, size, ascii) for at, row in enumerate(rows))


def draw_die(
    canvas: Canvas, x: int, y: int, art: Art, edge: Colour, pips: Colour, body: Colour
) -> None:
    """`edge` is the ink that has the colour of `body`."""
    for down, runs in enumerate(art):
        at = x
        for text, part in runs:
            ink, paper = (edge, None) if part == "edge" else (pips, body)
            at = canvas.write(at, y + down, text, ink, paper)


def _pips(face: int, size: Size, ascii: bool) -> list[str]:
    columns, rows, round_pip, ascii_pip = _GRIDS[size]
    cells = [[" "] * size.width for _ in range(size.height)]
    for place in map(int, PIPS.get(face, "")):
        x, y = columns[place % 3], rows[place // 3]
        for down, line in enumerate(ascii_pip if ascii else round_pip):
            cells[y + down][x : x + len(line)] = line
    if face == UNKNOWN:
        cells[size.height // 2][size.width // 2] = "?"
    return ["".join(row) for row in cells]


def _outlined(row: str, at: int, size: Size) -> str:
    edge = {0: "╭─╮", size.height - 1: "╰─╯"}.get(at, "│ │")
    return edge[0] + row[1:-1].replace(" ", edge[1]) + edge[2]


def _framed(row: str, at: int, size: Size, ascii: bool) -> tuple[Run, ...]:
    inside = row[1:-1]
    if size == SMALL:
        return (Run(f"|{inside}|" if ascii else row, "face"),)
    rim = {0: 0, size.height - 1: 1}.get(at)
    if ascii and rim is None:
        return Run("|", "edge"), Run(inside, "face"), Run("|", "edge")
    if ascii:
        return (Run(f"+{'-' * len(inside)}+", "edge"),)
    if size == MEDIUM:
        if rim is None:
            return Run("▐", "edge"), Run(inside, "face"), Run("▌", "edge")
        left, middle, right = ("▗▄▖", "▝▀▘")[rim]
        return (Run(left + middle * len(inside) + right, "edge"),)
    if rim is None:
        return (Run(row, "face"),)
    left, right = ("▄▄", "▀▀")[rim]
    return Run(left, "edge"), Run(inside, "face"), Run(right, "edge")
