"""The big screen as one widget, which repaints only the rows that have changed."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from math import inf

from rich.segment import Segment
from rich.style import Style
from textual.app import ComposeResult
from textual.color import Color
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from raider_tui.net.event.standings import Board
from raider_tui.net.source import Source
from raider_tui.net.view import Update

from ..terminal.alarm import Alarm
from ..terminal.base_app import BaseApp
from ..terminal.filters import AsciiOnly, FewColours
from ..widgets.canvas import Canvas, Colour
from .picture import picture
from .scene import Scene, Venue
from .show import Show

_GATHER = 0.04  # seconds, so that a burst of updates makes one picture
_QUIET = ("text-muted", "line")


class Wall(Widget):
    DEFAULT_CSS = "Wall { width: 100%; height: 1fr; }"
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.canvas = Canvas(0, 0)
        self.shaded = True  # whether the terminal can tell a panel from the page
        self._styles_by_colour: dict[tuple[Colour, Colour], Style] = {}

    def hang(self, canvas: Canvas) -> None:
        old, self.canvas = self.canvas, canvas
        if old.box != canvas.box:
            self.refresh()
        elif rows := [y for y in range(canvas.box.height) if not canvas.same_row(old, y)]:
            self.refresh(*(Region(0, y, canvas.box.width, 1) for y in rows))

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._styles_by_colour = {}

    def render_line(self, y: int) -> Strip:
        runs = self.canvas.runs(y) if y < self.canvas.box.height else ()
        segments = [
            # The rim of a panel that cannot be seen would be a bar across its letters.
            Segment(
                text if self.shaded or ink != "panel" else " " * len(text), self._style(ink, paper)
            )
            for text, ink, paper in runs
        ]
        return Strip(segments).adjust_cell_length(self.size.width, self.rich_style)

    def _style(self, ink: Colour, paper: Colour) -> Style:
        if (ink, paper) not in self._styles_by_colour:
            theme = self.app.theme_variables
            front, back = [Color.parse(theme.get(name, name)).rich_color for name in (ink, paper)]
            bold = ink not in (*_QUIET, "black", "pip")
            self._styles_by_colour[ink, paper] = Style(color=front, bgcolor=back, bold=bold)
        return self._styles_by_colour[ink, paper]


class WallScreen(Screen[None]):
    """One table, or with `cut_to` whichever is on show. It needs a `BaseApp`."""

    def __init__(self, source: Source | None, venue: Callable[[], Venue] = Venue) -> None:
        super().__init__()
        self.show, self.wall = Show(), Wall()
        self.show.watch(source)
        self.clock: Callable[[], float] = time.monotonic
        self.standings_only = False
        self.scene = Scene("between")
        self._venue = venue
        self._boards: Sequence[Board] = ()
        self._drawn: object = None
        self._unsubscribe: Callable[[], None] | None = None
        self._alarm = Alarm(self, self.redraw)
        self._due = inf

    def compose(self) -> ComposeResult:
        yield self.wall

    def on_mount(self) -> None:
        self.cut_to(self.show.source)

    def on_unmount(self) -> None:
        if self._unsubscribe:
            self._unsubscribe()

    def on_resize(self) -> None:
        self.call_after_refresh(self.redraw)

    def cut_to(self, source: Source | None) -> None:
        if self._unsubscribe:
            self._unsubscribe()
        self._unsubscribe = source.subscribe(self._hear) if source else None
        self.show.watch(source)
        self.redraw_soon()

    def redraw_soon(self) -> None:
        self._redraw_at(self.clock() + _GATHER)

    def redraw(self) -> None:
        app = self.app
        assert isinstance(app, BaseApp)
        self.show.motion = not app.settings.reduced_motion
        scene, until = self.show.scene(self.clock())
        self.scene = Scene("between", scene.table) if self.standings_only else scene
        filters = app.get_line_filters()
        ascii = any(isinstance(each, AsciiOnly) for each in filters)
        self.wall.shaded = not any(isinstance(f, FewColours) and f.colours < 256 for f in filters)
        venue = self._venue()
        if not (self.scene.suspense or self.scene.marks):  # the standings would name the winner
            self._boards = venue.boards
        wanted = (self.scene, replace(venue, boards=self._boards), *self.wall.size, ascii)
        if wanted != self._drawn:
            self._drawn = wanted
            self.wall.hang(picture(*wanted))
        self._due = inf
        self._redraw_at(until)

    def _hear(self, update: Update) -> None:
        self.show.hear(update, self.clock())
        self.redraw_soon()

    def _redraw_at(self, when: float) -> None:
        if when < self._due and self.is_attached:
            self._due = when
            self._alarm.set(max(when - self.clock(), 0) + 0.002)
