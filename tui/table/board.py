"""The one widget that shows the table. It repaints only the rows of a canvas that changed."""

from itertools import groupby

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.color import Color
from textual.geometry import Offset, Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from .canvas import Canvas

_CLASSES = """
    text strong muted line lamp heading good bad talk copper silver gold
    page plaque rim felt glow blaze note leather
    die die-lit die-dim die-back button button-main button-risk button-off
"""


class Board(Widget):
    ALLOW_SELECT = False
    COMPONENT_CLASSES = {f"board--{name}" for name in _CLASSES.split()}

    class Pressed(Message):
        def __init__(self, action: str | None, at: Offset) -> None:
            super().__init__()
            self.action = action  # None for a click on nothing in particular
            self.at = at

    class Wheeled(Message):
        def __init__(self, x: int, y: int, up: bool) -> None:
            super().__init__()
            self.x, self.y, self.up = x, y, up

    class Resized(Message):
        pass

    def __init__(self) -> None:
        super().__init__()
        self.canvas = Canvas(0, 0)
        self._looks: dict[tuple[str, str], Style] = {}
        self._pointed = Region()

    def show(self, canvas: Canvas) -> None:
        old, self.canvas = self.canvas, canvas
        if (old.width, old.height) != (canvas.width, canvas.height):
            self.refresh()
            return
        changed = [y for y, row in enumerate(canvas.rows) if row != old.rows[y]]
        if changed:
            self.refresh(*(Region(0, y, canvas.width, 1) for y in changed))
        if self._pointed and all(area != self._pointed for area, _ in canvas.spots):
            self._point(Region())

    def render_line(self, y: int) -> Strip:
        if y >= self.canvas.height:
            return Strip.blank(self.size.width, self._look("text", "page"))
        characters, inks, grounds = self.canvas.rows[y]
        pointed = self._pointed
        if y == pointed.y + pointed.height // 2 and pointed:
            inks = [f"_{ink}" if x in pointed.column_range else ink for x, ink in enumerate(inks)]
        segments, x = [], 0
        for look, run in groupby(zip(inks, grounds, strict=True)):
            end = x + len(list(run))
            segments.append(Segment("".join(characters[x:end]), self._look(*look)))
            x = end
        return Strip(segments, self.canvas.width)

    def _look(self, ink: str, ground: str) -> Style:
        if (ink, ground) not in self._looks:
            self._looks[ink, ground] = self._mix(ink, ground)
        return self._looks[ink, ground]

    def _mix(self, ink: str, ground: str) -> Style:
        if ink.startswith("_"):  # under the pointer
            return self._look(ink[1:], ground) + Style(underline=not ink.startswith("_~"))
        behind = self._paper(ground)
        if ink.startswith("~"):
            return Style.from_color(self._paper(ink[1:]).rich_color, behind.rich_color)
        styles = self.get_component_styles(f"board--{ink}")
        colours = Style.from_color((behind + styles.color).rich_color, behind.rich_color)
        return colours + styles.text_style

    def _paper(self, ground: str) -> Color:
        styles = self.get_component_styles(f"board--{ground}")
        return (self.background_colors[1] + styles.background).tint(styles.background_tint)

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._looks = {}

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
