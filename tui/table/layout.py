"""Where everything goes, for any window and any number of seats."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

from textual.geometry import Region

from ..widgets.dice import HUGE, LARGE, MEDIUM, SMALL, TINY, Size

HEADER = 2
Sides = tuple[int, int]  # how many of the other seats sit on each side, and across the table
_SIDES = {0: (0, 0), 1: (0, 1), 2: (0, 2), 3: (1, 1), 4: (1, 2), 5: (1, 3), 6: (2, 2), 7: (2, 3)}
_CENTRE = 40  # columns kept for the bid
_LOG = 24  # the narrowest log worth having


class Layout(NamedTuple):
    felt: Region
    centre: Region
    seats: tuple[Region, ...]  # in playing order, from the one at the bottom
    own_dice: Size
    seat_dice: Size
    log: Region
    guide: Region
    picker: Region
    buttons: Region
    keys: Region


@lru_cache(8)
def lay_out(width: int, height: int, seats: int, dice: int, playing: bool, guide: int) -> Layout:
    """`dice` is the most that a cup holds, and `guide` the rows that a lesson needs."""
    log_width = min(max(width // 4, 30), 44) if width >= 112 else 0
    across = width - log_width
    tall = 3 if playing and height >= 40 and across >= 96 else 1
    keys = Region(0, height - 1, width, 1)
    buttons = Region(0, keys.y - tall * playing, across, tall * playing)
    picker = Region(0, buttons.y - tall, across, tall)
    bottom = picker.y - (height >= 30)
    lesson = Region(0, HEADER, across, guide)
    top = lesson.bottom + (height >= 30)

    room = across - (0 if log_width else _LOG)
    own = next(
        size
        for size, rows in ((HUGE, 48), (LARGE, 31), (MEDIUM, 19), (SMALL, 0))
        if size == SMALL or (bottom - top >= rows and size.across(dice) + 2 <= room)
    )
    panel_width = min(max(own.across(dice) + 6, 48), room)
    panel_x = (across - panel_width) // 2 if log_width else 0
    panel = Region(panel_x, bottom - own.height - 2, panel_width, own.height + 2)
    if log_width:
        log = Region(across, HEADER, log_width, keys.y - HEADER)
    else:
        log = Region(panel.right, panel.y, width - panel.right, panel.height)

    ring = Region(0, top, across, panel.y - top).shrink((0, 2 * bool(log_width)) * 2)
    # Seats leave the sides for the far edge, if that is what it takes for their dice to have pips.
    usual = _SIDES[seats - 1]
    ways = product((MEDIUM, SMALL), (usual, (0, seats - 1)))
    size, sides = next((way for way in ways if _fits(ring, dice, *way)), (TINY, usual))
    others, centre = _round(ring, dice, size, sides)
    felt_top = top + _plaque(dice, size)[1] // 2 - (size == TINY)
    felt_bottom = panel.y + (panel.height // 2 + 1 if log_width else 1)
    inset = 6 if sides[0] and size != TINY else 1
    felt = Region(ring.x + inset, felt_top, ring.width - 2 * inset, felt_bottom - felt_top)
    return Layout(felt, centre, (panel, *others), own, size, log, lesson, picker, buttons, keys)


def _plaque(dice: int, size: Size) -> tuple[int, int]:
    if size == TINY:
        return 20, 4
    return max(size.across(dice) + 2, 28), size.height + 4


def _fits(ring: Region, dice: int, size: Size, sides: Sides) -> bool:
    (side, far), (width, height) = sides, _plaque(dice, size)
    return (
        far * width + (0 if side else 3 * far) <= ring.width
        and (not side or 2 * width + _CENTRE + 6 <= ring.width)
        and (side + 1) * height <= ring.height
        and ring.height - height >= (11 if size == SMALL else 14)
    )


def _round(ring: Region, dice: int, size: Size, sides: Sides) -> tuple[list[Region], Region]:
    """Play passes to the right: up the right-hand side, across the top, and down the left."""
    (side, far), (width, height) = sides, _plaque(dice, size)
    most = min((ring.width - _CENTRE) // 2 if side else 99, ring.width // max(far, 1), 28)
    far_width = max(width, min(ring.width // max(far, 1) - 2, 28))
    width = max(width, most)
    below = ring.height - height
    gap = max(below - side * height, 0) // (side + 1)
    rows = [ring.y + height + gap + at * (height + gap) for at in range(side)]
    space = min((ring.width - far * far_width) // (far + 1), 12)
    first = ring.x + (ring.width - far * far_width - (far - 1) * space) // 2
    columns = [first + at * (far_width + space) for at in range(far)]
    seats = [
        *(Region(ring.right - width, y, width, height) for y in reversed(rows)),
        *(Region(x, ring.y, far_width, height) for x in reversed(columns)),
        *(Region(ring.x, y, width, height) for y in rows),
    ]
    margin = width if side else 6
    return seats, Region(ring.x + margin, ring.y + height, ring.width - 2 * margin, below)
