"""The big screen: one canvas, drawn again only when what it shows has changed."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from math import inf

from msgspec import structs
from rich.style import Style
from textual.app import ComposeResult
from textual.color import Color
from textual.screen import Screen

from raider_tui.net.source import Source
from raider_tui.net.view import Update

from ..terminal.alarm import Alarm
from ..terminal.base_app import BaseApp
from ..terminal.filters import FewColours
from ..widgets.canvas import Colour, Run
from ..widgets.canvas_view import CanvasView
from .between import shows_champion
from .picture import picture
from .scene import EventInfo, WallScene
from .season import SeasonTurn
from .timeline import FRAME, Timeline

# Seconds.
PAGE = 6
SEATING = 2 * PAGE  # at the start of a tournament's round, before its games are shown
_GATHER = 0.04  # so that a burst of updates makes one picture
_NOT_BOLD = ("text-muted", "line", "black", "pip")


class Wall(CanvasView):
    DEFAULT_CSS = "Wall { width: 100%; height: 1fr; }"
    shaded = True  # whether the terminal can tell a panel from the page

    def mix(self, ink: Colour, paper: Colour) -> Style:
        theme = self.app.theme_variables
        front, back = [Color.parse(theme.get(name, name)).rich_color for name in (ink, paper)]
        return Style(color=front, bgcolor=back, bold=ink not in _NOT_BOLD)

    def runs(self, y: int) -> Iterator[Run]:
        for text, ink, paper in self.canvas.runs(y):
            # The rim of a panel that cannot be seen would be a bar across its letters.
            yield " " * len(text) if ink == "panel" and not self.shaded else text, ink, paper


class WallScreen(Screen[None]):
    """One table, or with `cut_to` whichever is on show. It needs a `BaseApp`."""

    def __init__(self, source: Source | None) -> None:
        super().__init__()
        self.timeline, self.wall = Timeline(), Wall()
        self.timeline.watch(source)
        self.clock: Callable[[], float] = time.monotonic
        self.standings_only = False
        self.scene = WallScene()
        self._info = EventInfo()
        self._drawn: tuple[WallScene, EventInfo, int, int, bool] | None = None
        self._drawn_at: float | None = None
        self._shown_for = {True: 0.0, False: 0.0}  # seconds of standings, and of games
        self._stage, self._stage_began = ("", 0), -inf  # a tournament's phase and round
        self._unsubscribe: Callable[[], None] | None = None
        self._alarm = Alarm(self, self.redraw)
        self._due = inf
        self._season = SeasonTurn(self, self.redraw_soon)

    def compose(self) -> ComposeResult:
        yield self.wall

    def on_mount(self) -> None:
        self.cut_to(self.timeline.source)

    def on_unmount(self) -> None:
        if self._unsubscribe:
            self._unsubscribe()

    def on_resize(self) -> None:
        self.call_after_refresh(self.redraw)

    def event_info(self) -> EventInfo:
        return EventInfo()

    def cut_to(self, source: Source | None) -> None:
        if self._unsubscribe:
            self._unsubscribe()
        self._unsubscribe = source.subscribe(self._hear) if source else None
        self.timeline.watch(source)
        self.redraw_soon()

    def redraw_soon(self) -> None:
        self._redraw_at(self.clock() + _GATHER)

    def redraw(self) -> None:
        app, now = self.app, self.clock()
        assert isinstance(app, BaseApp)
        self.timeline.motion = not app.settings.reduced_motion
        scene, until = self.timeline.scene(now)
        info = self._without_spoilers(scene, self.event_info())
        self._count_time(now, info)
        seating = self._stage[0] in ("round", "final") and now < self._stage_began + SEATING
        if self.standings_only or (seating and not scene.step):
            scene = WallScene(scene.view, between=True)
        between = scene.moment == "between"
        page, into = divmod(self._shown_for[between], PAGE)
        info = replace(info, page=int(page), wifi=app.wifi.code, standings_only=self.standings_only)
        info = replace(info, season=self._season.model(scene, info))
        until = min(until, now + PAGE - into, now + 0.5 if info.tournament else inf)
        if between and self.timeline.motion and shows_champion(info):
            scene, until = replace(scene, beat=int(now / FRAME)), min(until, now + FRAME)
        filters = app.get_line_filters()
        self.wall.shaded = not any(isinstance(f, FewColours) and f.colours < 256 for f in filters)
        self.scene, wanted = scene, (scene, info, *self.wall.size, app.ascii)
        if wanted != self._drawn:
            self._drawn = wanted
            self.wall.show(picture(*wanted))
        self._due = inf
        self._redraw_at(until)

    def _without_spoilers(self, scene: WallScene, info: EventInfo) -> EventInfo:
        """Scores stay as they were until the verdict, since they would give it away."""
        was = self._info
        if (scene.suspense or scene.marks) and info.moderation == was.moderation:
            crowd = structs.replace(info.crowd, best=was.crowd.best)
            moved_on = (
                was.tournament and info.tournament and was.tournament.phase != info.tournament.phase
            )
            info = replace(info, boards=was.boards, tournament=was.tournament, crowd=crowd)
            info = replace(info, timing=was.timing) if moved_on else info
        self._info = info
        return info

    def _count_time(self, now: float, info: EventInfo) -> None:
        """Pages turn only while they are in view, so that each comes round."""
        if self._drawn_at is not None:
            self._shown_for[self.scene.moment == "between"] += now - self._drawn_at
        self._drawn_at, board = now, info.tournament
        if (
            stage := (board.phase, board.round) if board else ("", bool(info.honours))
        ) != self._stage:
            self._stage, self._stage_began, self._shown_for[True] = stage, now, 0

    def _hear(self, update: Update) -> None:
        if update.change and not update.change.before and not update.change.live:
            self.timeline.drop_cues()  # they may hold a name that has just been changed
        self.timeline.hear(update, self.clock())
        self.redraw_soon()

    def _redraw_at(self, when: float) -> None:
        if when < self._due and self.is_attached:
            self._due = when
            self._alarm.set(max(when - self.clock(), 0) + 0.002)
