"""The things that lie on the table: dice, the cup and coins.

A colour names a class in table.tcss: as an ink its `color`, and as a paper its `background`.
"""

from collections.abc import Sequence
from itertools import count
from math import ceil
from typing import NamedTuple

from textual.geometry import Region

from ..widgets import dice as die_shapes
from ..widgets.canvas import Canvas, Span
from ..widgets.dice import BLANK, TINY, Size, die_art

_CUPS = {
    False: ("▟▀▀▀▀▀▙", "▐█×××█▌", " ▜███▛ "),
    True: (" _____ ", "\\ xxx /", " \\___/ "),
}
CUP_WIDTH = 7
OUTLINED = "die-outlined"  # a dim die, on a terminal that cannot shade


class Sprite(NamedTuple):
    """A die as it is drawn."""

    face: int
    look: str = "die"
    mark: str = ""  # under the die, so that colour is not all that sets it apart
    nudge: int = 0


def ink_of(paper: str) -> str:
    """The ink that has a paper's colour, for half blocks at its edge."""
    return f"~{paper}"


def centred(canvas: Canvas, area: Region, y: int, *spans: Span) -> None:
    canvas.line(Region(area.x, y, area.width, 1), *spans)


def draw_die(canvas: Canvas, x: int, y: int, die: Sprite, size: Size) -> None:
    x, outlined = x + die.nudge, die.look == OUTLINED
    look = "die-dim" if outlined else die.look
    if size == TINY and die.mark:
        canvas.write(x, y, f"[{die.mark if die.face == BLANK else die.face}]", look, look)
        return
    art = die_art(die.face, size, canvas.ascii, outlined)
    die_shapes.draw_die(canvas, x, y, art, "muted" if outlined else ink_of(look), look, look)
    box = Region(x, y, size.width, size.height)
    if look == "die-back" and size != TINY:  # the stitching of the cup that hides it
        centred(canvas, box, y + size.height // 2, ("×××" if size.width % 2 else "××××", "leather"))
    if die.mark:
        centred(canvas, box, box.bottom, (f" {die.mark} ", "notice"))


def draw_dice(
    canvas: Canvas, area: Region, y: int, dice: Sequence[Sprite], size: Size
) -> list[Region]:
    """A row in the middle of an area. Returns where each die lies."""
    x = area.x + (area.width - size.across(len(dice))) // 2
    places = [
        Region(x + at * (size.width + size.gap), y, size.width, size.height)
        for at in range(len(dice))
    ]
    for die, place in zip(dice, places, strict=True):
        draw_die(canvas, place.x, y, die, size)
    return places


def draw_cup(canvas: Canvas, x: int, y: int) -> None:
    for down, line in enumerate(_CUPS[canvas.ascii]):
        for across, character in enumerate(line):
            if character == "×":  # stitching
                canvas.write(x + across, y + down, character, "leather", "leather")
            elif line[: across + 1].strip() and line[across:].strip():
                canvas.write(x + across, y + down, character, ink_of("leather"))


def draw_cup_and_dice(
    canvas: Canvas, area: Region, y: int, dice: Sequence[Sprite], size: Size
) -> list[Region]:
    """The one cup beside its dice, where there is room for it."""
    slot = size.across(len(dice) + 1) - size.across(len(dice))
    if dice and size.across(len(dice) + 1) <= area.width:
        x = area.x + (area.width - size.across(len(dice) + 1)) // 2
        if size == TINY:
            canvas.write(x, y, "\\_/" if canvas.ascii else "▜█▛", "notice")
        else:
            draw_cup(canvas, x + (size.width - CUP_WIDTH) // 2, y + (size.height - 3) // 2)
        area = area.shrink((0, 0, 0, slot))
    return draw_dice(canvas, area, y, dice, size)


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
        canvas.write(x + up, floor - up, " ".join("●" * row), ink)
        coins -= row


def draw_lid(canvas: Canvas, places: Sequence[Region], far: float, size: Size) -> None:
    """What a lifting cup still covers. A row of numerals is uncovered from the left."""
    if size == TINY:
        for place in places[ceil(far * len(places)) :]:
            draw_die(canvas, place.x, place.y, Sprite(BLANK, "die-back"), size)
    elif places:
        lid = Region.from_union(places)
        for y in lid.line_range[: ceil((1 - far) * lid.height)]:
            leather = ("#" if canvas.ascii else " ") * lid.width
            canvas.write(lid.x, y, leather, "die-back", "die-back")
