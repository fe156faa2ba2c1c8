"""Closes the gaps that some terminals, such as macOS's, leave between rows of block characters.

A character may fall short of its cell, but a background never does. So as much of each block as
can be is painted as background.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter

_BLOCKS = re.compile("(█+|▀+)")


class SolidBlocks(LineFilter):
    """It needs 256 colours or more: with fewer, the shapes themselves carry the picture."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        if not any("█" in each.text or "▀" in each.text for each in segments):
            return segments
        return [part for each in segments for part in _repainted(each)]


def _repainted(segment: Segment) -> Iterator[Segment]:
    style = segment.style
    if not (style and style.color and style.bgcolor):
        yield segment
        return
    for text in filter(None, _BLOCKS.split(segment.text)):
        if text[0] == "█":
            yield Segment(text, _on_own_colour(style, swap=False))
        elif text[0] == "▀":  # only one half can be background: this mends a gap above
            yield Segment("▄" * len(text), _on_own_colour(style, swap=True))
        else:
            yield Segment(text, style)


@lru_cache(1024)
def _on_own_colour(style: Style, swap: bool) -> Style:
    """Not bold, which some terminals would show as a brighter colour than the background's."""
    return style + Style(color=style.bgcolor if swap else None, bgcolor=style.color, bold=False)
