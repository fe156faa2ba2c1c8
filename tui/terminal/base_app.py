"""What the players' app, the big screen and the replay have in common."""

import sys
from collections.abc import Sequence
from time import monotonic
from typing import TYPE_CHECKING, Any, NamedTuple

from rich.segment import Segments
from textual import events
from textual.app import App
from textual.binding import Binding
from textual.content import Content
from textual.filter import LineFilter, Monochrome
from textual.geometry import Size
from textual.notifications import SeverityLevel
from textual.widget import Widget

from raider_tui.engine.errors import RaiderError

from ..keys import keys_in_use
from ..settings import Settings, load_settings, save_settings
from .filters import AsciiOnly, FewColours
from .themes import DARK, THEMES

if TYPE_CHECKING:
    from textual.screen import Screen
    from textual.widget import AwaitMount

    from raider_tui.net.lan.listing import Listing

SMALLEST = Size(80, 24)
_REFLEX = 0.5  # seconds


class Joining(NamedTuple):
    """What `join` was asked for. The app asks for whatever else turns out to be needed."""

    target: "str | Listing | None" = None
    code: str | None = None
    spectate: bool = False


class TooSmall(Widget):
    DEFAULT_CSS = """
    TooSmall {
        layer: _loading; dock: top; width: 100%; height: 100%;
        background: $background; color: $primary; content-align: center middle; text-align: center;
    }
    """

    def render(self) -> Content:
        width, height = self.app.size
        return Content(
            f"This window is {width}×{height}, and the table needs "
            f"{SMALLEST.width}×{SMALLEST.height}.\nEnlarge it, or make the text smaller."
        )


class BaseApp(App[None]):
    TITLE = "raider-tui"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [Binding("ctrl+c", "quit", "quit", show=False, priority=True)]
    CSS = """
    Toast { width: auto; max-width: 60; padding: 0 1; background: $panel; }
    ToastRack { margin-bottom: 2; }
    """

    def __init__(self, settings: Settings | None = None, **options: Any) -> None:
        super().__init__(**options)
        self.settings_problem: str | None = None  # why the file is not in use
        try:
            self.settings = settings or load_settings()
        except RaiderError as error:
            self.settings, self.settings_problem = Settings(), str(error)
        for theme in THEMES:
            self.register_theme(theme)
        self._own_filters: list[LineFilter] = []
        self._too_small: TooSmall | None = None
        self._held_until = 0.0
        self._apply_settings()

    def change_settings(self, settings: Settings) -> None:
        """Use new settings at once, and keep them if the file can be written."""
        redraw = settings.ascii != self.settings.ascii
        self.settings = settings
        self._apply_settings()
        if redraw:
            for screen in self.screen_stack:
                for widget in screen.walk_children(Widget, with_self=True):
                    widget.refresh()
        try:
            save_settings(settings)
            self.settings_problem = None
        except RaiderError as error:
            self.settings_problem = str(error)

    def key_for(self, action: str) -> str:
        """The key that the player has for one of `keys.KEYS`, as a hint should show it."""
        return keys_in_use(self.settings.keys)[action]

    def _apply_settings(self) -> None:
        self.theme = self.settings.theme
        self.animation_level = "none" if self.settings.reduced_motion else "full"
        self.set_keymap({k: "comma" if v == "," else v for k, v in self.settings.keys.items()})
        self._own_filters = []
        depth = {"256": 256, "standard": 16, "windows": 16}.get(self.console.color_system or "")
        if self.no_color or depth:
            colours = 0 if self.no_color else depth or 0
            self._own_filters.append(FewColours(colours, self.current_theme.dark))
        encoding = getattr(sys.__stdout__, "encoding", None) or "utf-8"
        if self.settings.ascii or not encoding.lower().startswith("utf"):
            self._own_filters.append(AsciiOnly())

    def get_line_filters(self) -> Sequence[LineFilter]:
        usual = [each for each in super().get_line_filters() if not isinstance(each, Monochrome)]
        if self.is_headless:  # no terminal, so no limit on colours but the player's own
            own = [f for f in self._own_filters if not isinstance(f, FewColours) or not f.colours]
            return [*usual, *own]
        return [*usual, *self._own_filters]

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return {name: DARK.variables[name] for name in ("felt", "die", "pip", "die-lit", "line")}

    def notify(
        self,
        message: str,
        *,
        title: str = "",
        severity: SeverityLevel = "information",
        timeout: float | None = None,
        markup: bool = False,
    ) -> None:
        """A toast. It is never markup, since most of them quote somebody's name."""
        super().notify(message, title=title, severity=severity, timeout=timeout, markup=False)

    def on_mount(self) -> None:
        self.screen_change_signal.subscribe(self, lambda _: self._check_size())
        if self.settings_problem:
            title = "Using the default settings"
            self.notify(self.settings_problem, title=title, severity="warning", timeout=15)

    def _get_screen(self, screen: "Screen[Any] | str") -> "tuple[Screen[Any], AwaitMount]":
        """Textual gives a screen its size classes after its first layout, which then flashes."""
        if not isinstance(screen, str) and not screen.is_running:
            breakpoints = (self.HORIZONTAL_BREAKPOINTS, self.VERTICAL_BREAKPOINTS)
            for cells, steps in zip(self.size, breakpoints, strict=True):
                screen.add_class(*screen._get_breakpoint_classes(cells, steps or []), update=False)
        return super()._get_screen(screen)

    def on_resize(self) -> None:
        self.call_later(self._check_size)

    def _check_size(self) -> None:
        small = self.size.width < SMALLEST.width or self.size.height < SMALLEST.height
        if not self.screen_stack:
            return
        if self._too_small and not (small and self._too_small.parent is self.screen):
            self._too_small.remove()
            self._too_small = None
        if small and not self._too_small and self.screen.is_attached:
            self._too_small = TooSmall()
            self.screen.mount(self._too_small)

    def hold_keys(self) -> None:
        """Call this with a screen that comes unasked: keys meant for the old one are dropped."""
        self._held_until = monotonic() + _REFLEX

    @property
    def takes_keys(self) -> bool:
        """Nobody should answer what they have not seen."""
        return not self._too_small and monotonic() >= self._held_until

    async def on_event(self, event: events.Event) -> None:
        pressed = isinstance(event, events.Key) and event.key != "ctrl+c"
        if self.takes_keys or not (pressed or isinstance(event, events.MouseDown | events.MouseUp)):
            await super().on_event(event)
        elif isinstance(event, events.Key) and event.is_printable and not self._too_small:
            self._held_until = monotonic() + 2 * _REFLEX  # the rest of a sentence is on its way

    def _handle_exception(self, error: Exception) -> None:
        # A failed worker wraps the error that holds the useful traceback.
        super()._handle_exception(_innermost(error))

    def _fatal_error(self) -> None:
        """Textual's crash report, less the local variables, which could hold a cup."""
        from rich.traceback import Traceback  # slow to import

        error = self._exception or RuntimeError("unknown")
        report = Traceback.from_exception(type(error), error, error.__traceback__, width=None)
        self._exit_renderables.append(Segments(self.console.render(report, self.console.options)))
        self._close_messages_no_wait()


def _innermost(error: Exception) -> Exception:
    cause = getattr(error, "error", None)
    return cause if isinstance(cause, Exception) else error
