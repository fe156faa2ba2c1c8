"""Closes the gaps that some terminals, such as macOS's, leave between rows of block characters.

A character may fall short of its cell, but a background never does. So as much of each block as
can be is painted as background.
"""

import re
import sys
from collections.abc import Iterator
from functools import lru_cache

from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter

_BLOCKS = re.compile("(█+|▀+)")
_QR_INK = (0, 0, 0)


class SolidBlocks(LineFilter):
    """It needs 256 colours or more: with fewer, the shapes themselves carry the picture.

    Only one half of a cell can be background. To mend a gap above, `▀` becomes `▄` with its colours
    swapped. That spoils the text as text, so without `all_halves` it is done only for QR codes.
    """

    def __init__(self, all_halves: bool = sys.platform == "darwin") -> None:
        super().__init__()
        self._all_halves = all_halves

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        if not any("█" in each.text or "▀" in each.text for each in segments):
            return segments
        return [part for each in segments for part in self._repainted(each)]

    def _repainted(self, segment: Segment) -> Iterator[Segment]:
        style = segment.style
        if not (style and style.color and style.bgcolor):
            yield segment
            return
        halves = self._all_halves or style.color.triplet == _QR_INK
        for text in filter(None, _BLOCKS.split(segment.text)):
            if text[0] == "█":
                yield Segment(text, _on_own_colour(style, swap=False))
            elif text[0] == "▀" and halves:
                yield Segment("▄" * len(text), _on_own_colour(style, swap=True))
            else:
                yield Segment(text, style)


@lru_cache(1024)
def _on_own_colour(style: Style, swap: bool) -> Style:
    """Not bold, which some terminals would show as a brighter colour than the background's."""
    return style + Style(color=style.bgcolor if swap else None, bgcolor=style.color, bold=False)
