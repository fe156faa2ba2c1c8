"""The widget that shows a canvas. It repaints only the rows that have changed."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any, Self

from rich.segment import Segment
from rich.style import Style
from textual.filter import LineFilter
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from .canvas import Canvas, Colour, Run

_SEGMENTS_KEPT = 1024


class CanvasView(Widget):
    """It takes no border or padding."""

    ALLOW_SELECT = False

    def __init__(self) -> None:
        self._rows: dict[int, Strip] = {}  # as they were last painted
        super().__init__()
        self.canvas = Canvas(0, 0)
        self._mixed: dict[tuple[Colour, Colour], Style] = {}
        self._painted_with: tuple[Sequence[LineFilter], int] = ((), 0)  # and at this width
        self._segment = lru_cache(_SEGMENTS_KEPT)(self._new_segment)
        self._filtered = lru_cache(_SEGMENTS_KEPT)(self._filter)

    def show(self, canvas: Canvas) -> None:
        old, self.canvas = self.canvas, canvas
        if old.box != canvas.box:
            self.refresh()
        elif rows := [y for y in canvas.box.line_range if not canvas.same_row(old, y)]:
            self.refresh(*(Region(0, y, canvas.box.width, 1) for y in rows))

    def mix(self, ink: Colour, paper: Colour) -> Style:
        """What a pair of colour names looks like. It is asked once for each pair and theme."""
        raise NotImplementedError

    def runs(self, y: int) -> Iterable[Run]:
        return self.canvas.runs(y)

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._mixed, self._rows = {}, {}
        self._segment.cache_clear()

    def refresh(self, *regions: Region, **how: Any) -> Self:
        for y in {y for region in regions for y in region.line_range} if regions else [*self._rows]:
            self._rows.pop(y, None)
        return super().refresh(*regions, **how)

    def render_line(self, y: int) -> Strip:
        box = self.canvas.box
        if y >= box.height:
            return Strip([], 0)
        return Strip(map(self._segment, self.runs(y)), box.width)

    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual's own styles and filters every segment afresh, in three times as long."""
        filters, width = self.get_line_filters(), self.size.width
        if (filters, width) != self._painted_with:
            self._painted_with, self._rows = (filters, width), {}
            self._filtered.cache_clear()
        for y in {*crop.line_range} - self._rows.keys():
            row = self.render_line(y)
            if row.cell_length != width:  # the canvas is about to be drawn at a new size
                row = row.adjust_cell_length(width, self.rich_style)
            self._rows[y] = Strip(chain.from_iterable(map(self._filtered, row)), width)
        return [self._rows[y].crop(*crop.column_span) for y in crop.line_range]

    def _new_segment(self, run: Run) -> Segment:
        text, ink, paper = run
        if (ink, paper) not in self._mixed:
            self._mixed[ink, paper] = self.mix(ink, paper)
        return Segment(text, self._mixed[ink, paper])

    def _filter(self, segment: Segment) -> list[Segment]:
        segments = [segment]
        for each in self._painted_with[0]:
            segments = each.apply(segments, self.styles.background)
        return segments
