"""The widget that shows the table's canvas, in the stylesheet's colours, and takes the mouse."""

from dataclasses import dataclass

from rich.style import Style
from textual import events
from textual.color import Color
from textual.geometry import Offset, Region
from textual.message import Message
from textual.strip import Strip

from ..widgets.canvas import Canvas
from ..widgets.canvas_view import CanvasView

_CLASSES = """
    foreground plain strong muted line notice heading good bad talk copper silver gold
    background plaque rim felt glow blaze note leather
    die die-lit die-dim die-back button button-main button-risk button-off
"""


class Board(CanvasView):
    COMPONENT_CLASSES = {f"board--{name}" for name in _CLASSES.split()}

    @dataclass
    class Pressed(Message):
        action: str | None  # None for a click on nothing in particular
        at: Offset

    @dataclass
    class Wheeled(Message):
        x: int
        y: int
        up: bool

    class Resized(Message):
        pass

    _pointed = Region()  # the spot under the mouse

    def show(self, canvas: Canvas) -> None:
        super().show(canvas)
        if self._pointed and all(area != self._pointed for area, _ in canvas.spots):
            self._point(Region())

    def render_line(self, y: int) -> Strip:
        line, spot = super().render_line(y), self._pointed
        if not spot or y != spot.y + spot.height // 2:
            return line
        under = line.crop(spot.x, spot.right).apply_style(Style(underline=True))
        return Strip.join([line.crop(0, spot.x), under, line.crop(spot.right)])

    def mix(self, ink: str, paper: str) -> Style:
        behind = self._paper(paper)
        if ink.startswith("~"):  # see `art.ink_of`
            return Style.from_color(self._paper(ink[1:]).rich_color, behind.rich_color)
        styles = self.get_component_styles(f"board--{ink}")
        colours = Style.from_color((behind + styles.color).rich_color, behind.rich_color)
        return colours + styles.text_style

    def _paper(self, name: str) -> Color:
        styles = self.get_component_styles(f"board--{name}")
        return (self.background_colors[1] + styles.background).tint(styles.background_tint)

    def _point(self, area: Region) -> None:
        if area != self._pointed:
            self.refresh(self._pointed, area)
            self._pointed = area

    def on_resize(self) -> None:
        self.post_message(self.Resized())

    def on_mouse_move(self, event: events.MouseMove) -> None:
        spot = self.canvas.spot_at(event.x, event.y)
        self._point(spot[0] if spot and spot[0].height <= 3 else Region())

    def on_leave(self) -> None:
        self._point(Region())

    def on_mouse_down(self, event: events.MouseDown) -> None:
        # Not on release: by then another button may be under the pointer.
        if event.button == 1:
            spot = self.canvas.spot_at(event.x, event.y)
            self.post_message(self.Pressed(spot[1] if spot else None, event.offset))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.post_message(self.Wheeled(event.x, event.y, up=True))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.post_message(self.Wheeled(event.x, event.y, up=False))
