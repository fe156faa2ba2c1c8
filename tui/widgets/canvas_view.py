"""The widget that shows a canvas. It repaints only the rows that have changed."""

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from .canvas import Canvas, Colour


class CanvasView(Widget):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.canvas = Canvas(0, 0)
        self._mixed: dict[tuple[Colour, Colour], Style] = {}

    def show(self, canvas: Canvas) -> None:
        old, self.canvas = self.canvas, canvas
        if old.box != canvas.box:
            self.refresh()
        elif rows := [y for y in canvas.box.line_range if not canvas.same_row(old, y)]:
            self.refresh(*(Region(0, y, canvas.box.width, 1) for y in rows))

    def mix(self, ink: Colour, paper: Colour) -> Style:
        """What a pair of colour names looks like. It is asked once for each pair and theme."""
        raise NotImplementedError

    def look(self, ink: Colour, paper: Colour) -> Style:
        if (ink, paper) not in self._mixed:
            self._mixed[ink, paper] = self.mix(ink, paper)
        return self._mixed[ink, paper]

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._mixed = {}

    def render_line(self, y: int) -> Strip:
        box = self.canvas.box
        if y >= box.height:
            return Strip.blank(self.size.width, self.rich_style)
        segments = [
            Segment(text, self.look(ink, paper)) for text, ink, paper in self.canvas.runs(y)
        ]
        return Strip(segments, box.width).adjust_cell_length(self.size.width, self.rich_style)
