"""The base of the players' app, the big screen and the replay."""

import gc
import sys
from collections.abc import Callable, Sequence
from math import inf
from time import monotonic
from typing import Any

from textual import events
from textual.actions import SkipAction
from textual.binding import Binding
from textual.content import Content
from textual.filter import LineFilter, Monochrome
from textual.geometry import Size
from textual.notifications import SeverityLevel
from textual.screen import Screen
from textual.widget import Widget

from raider_tui.engine.errors import RaiderError

from ..failures import show_failures
from ..keys import KEYS, keys_in_use
from ..settings import Settings, load_settings, save_settings
from ..wifi import Wifi
from .filters import AsciiOnly, FewColours
from .keyboard import is_modifier, plain_key, unprinted_text
from .side_question import NO_KEY, YES_KEY, SideQuestion
from .solid_blocks import SolidBlocks
from .textual_private import PatchedApp
from .themes import DARK, THEMES

SMALLEST = Size(80, 24)
_SOLID_BLOCKS = SolidBlocks()
_REFLEX = 0.5  # seconds
_SECOND_THOUGHT = 15  # seconds for which a warning about quitting stays up


def screen_stream() -> Any:
    """The stream that Textual draws on."""
    return sys.__stdout__ if sys.platform == "win32" else sys.__stderr__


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


class BaseApp(PatchedApp):
    TITLE = "raider-tui"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [
        Binding("ctrl+c", "quit", "quit", show=False, priority=True),
        Binding(YES_KEY, "answer_aside(True)", show=False, priority=True),
        Binding(NO_KEY, "answer_aside(False)", show=False, priority=True),
    ]
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (116, "-broad"), (146, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (30, "-roomy"), (42, "-tall")]
    CSS = """
    Toast { width: auto; max-width: 60; padding: 0 1; background: $panel; }
    ToastRack { margin-bottom: 2; }
    """

    def __init__(self, settings: Settings | None = None, name: str | None = None) -> None:
        """`name` stands in for the saved one until the player changes that."""
        super().__init__()
        self.error: RaiderError | None = None  # why the app ended, for the command line to print
        self.last_words = ""  # for the command line to print, whatever ended the app
        self.failures: list[str] = []  # printed too, since a toast may be missed
        self.settings_problem: str | None = None  # why the file is not in use
        try:
            self.settings = settings or load_settings()
        except RaiderError as error:
            self.settings, self.settings_problem = Settings(), str(error)
        for theme in THEMES:
            self.register_theme(theme)
        self.wifi = Wifi()  # that a second QR code joins
        self._aside: SideQuestion | None = None
        self._given_name = name
        self._ascii, self._colours = AsciiOnly(), FewColours(0, True)
        self._too_small: TooSmall | None = None
        self._held_until = 0.0
        self._warned_at = -inf
        self._apply_settings()

    @property
    def player(self) -> str:
        """The player's name, or nothing if they have not been asked yet."""
        return self._given_name or self.settings.name

    @property
    def ascii(self) -> bool:
        """Whether the player asks for ASCII, or the terminal can show nothing else."""
        encoding = None if self.is_headless else getattr(screen_stream(), "encoding", None)
        return self.settings.ascii or not (encoding or "utf-8").lower().startswith("utf")

    def change_settings(self, settings: Settings) -> None:
        """Use new settings at once, and keep them if the file can be written."""
        redraw = settings.ascii != self.settings.ascii
        if settings.name != self.settings.name:
            self._given_name = None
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

    def remember_name(self, name: str) -> None:
        self.change_settings(self.settings.but(name=name))
        if problem := self.settings_problem:
            self.notify(problem, title="Your name was not saved", severity="warning", timeout=10)

    def key_for(self, action: str) -> str:
        """The key that the player has for one of `keys.KEYS`, as a hint should show it."""
        return self._keys[action]

    def get_key_display(self, binding: Binding) -> str:
        if binding.key in ("enter", "space") and not binding.key_display:
            return binding.key
        return super().get_key_display(binding)

    def _apply_settings(self) -> None:
        self.theme = self.settings.theme
        self.animation_level = "none" if self.settings.reduced_motion else "full"
        keys = keys_in_use(self.settings.keys)
        # A letter is kept as the player wrote it only if its plain form has another job.
        plain = {action: plain_key(key) for action, key in keys.items()}
        taken = [*plain.values()]
        self._keys = {a: key if taken.count(key) == 1 else keys[a] for a, key in plain.items()}
        moved = {action: key for action, key in self._keys.items() if key != KEYS[action].default}
        self.set_keymap({action: key.replace(",", "comma") for action, key in moved.items()})
        depth = {"256": 256, "standard": 16, "windows": 16}.get(self.console.color_system or "", 0)
        self._colours = FewColours(0 if self.no_color else depth, self.current_theme.dark)

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = [each for each in super().get_line_filters() if not isinstance(each, Monochrome)]
        if not (self.no_color or self.is_headless or self.ascii or self._colours.colours == 16):
            filters.append(_SOLID_BLOCKS)
        if self.no_color or (self._colours.colours and not self.is_headless):
            filters.append(self._colours)
        return [*filters, self._ascii] if self.ascii else filters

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
        """Shows a toast. It is never markup, since most of them quote somebody's name."""
        super().notify(message, title=title, severity=severity, timeout=timeout, markup=False)

    def _show_failure(self, sentence: str) -> None:
        self.failures.append(sentence)
        self.notify(sentence, severity="error", timeout=30)

    def on_mount(self) -> None:
        show_failures(self._show_failure)
        self.screen_change_signal.subscribe(self, self.add_size_classes, immediate=True)
        self.screen_change_signal.subscribe(self, lambda _: self._check_size())
        self.screen_change_signal.subscribe(self, lambda _: self._move_aside())
        if self.settings_problem:
            title = "Using the default settings"
            self.notify(self.settings_problem, title=title, severity="warning", timeout=15)

    def on_ready(self) -> None:
        if not gc.isenabled():  # the command line turned it off, for a quicker start
            gc.freeze()
            gc.enable()

    def add_size_classes(self, screen: Screen[Any]) -> None:
        """Textual adds them only after a screen's first layout, which then flashes."""
        if not screen.is_running:
            breakpoints = (self.HORIZONTAL_BREAKPOINTS, self.VERTICAL_BREAKPOINTS)
            for cells, steps in zip(self.size, breakpoints, strict=True):
                fitting = [name for least, name in steps or () if least <= cells]
                screen.add_class(*fitting[-1:], update=False)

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

    def ask_aside(self, text: str, answer: Callable[[bool], object]) -> None:
        """Puts a question above whatever is on show, in place of any other. No text ends it."""
        if self._aside:
            self._aside.remove()
        self._aside = SideQuestion(text, answer) if text else None
        if self._aside and self.screen_stack and self.screen.is_attached:
            self.screen.mount(self._aside)

    def _move_aside(self) -> None:
        if self._aside and self.screen_stack and self._aside.parent is not self.screen:
            self.ask_aside(self._aside.text, self._aside.answer)

    def action_answer_aside(self, yes: bool) -> None:
        if not self._aside:
            raise SkipAction
        self._aside.answer(yes)

    def leaving_warning(self) -> str:
        """What quitting now would do to other people, if anything."""
        return ""

    async def action_quit(self) -> None:
        warning = self.leaving_warning()
        if not warning or monotonic() < self._warned_at + _SECOND_THOUGHT:
            return self.stop()
        self._warned_at, title = monotonic(), "Press that again to quit"
        self.notify(warning, title=title, severity="warning", timeout=_SECOND_THOUGHT)

    def stop(self) -> None:
        """Exits without asking."""
        self.last_words = self.leaving_warning()
        self.exit()

    async def close_down_to(self, screen: Screen[Any] | None) -> None:
        """Closes every screen above that one, or above the first."""
        while len(self.screen_stack) > 1 and self.screen is not screen:
            await self.pop_screen()

    def hold_keys(self) -> None:
        """Call this with a screen that comes unasked: keys meant for the old one are dropped."""
        self._held_until = monotonic() + _REFLEX

    @property
    def takes_keys(self) -> bool:
        """False while the screen is covered, or too new to have been seen."""
        return not self._too_small and monotonic() >= self._held_until

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Paste):  # an input would keep only the first line
            event.text = " ".join(event.text.splitlines())
        elif isinstance(event, events.Key):
            if is_modifier(event):
                return
            if text := unprinted_text(event):
                event = events.Paste(text)
            elif event.key not in self._keys.values():
                event.key = plain_key(event.key)  # its character is still what was typed
        pressed = isinstance(event, events.Key) and event.key != "ctrl+c"
        if self.takes_keys or not (pressed or isinstance(event, events.MouseDown | events.MouseUp)):
            await super().on_event(event)
        elif isinstance(event, events.Key) and event.is_printable and not self._too_small:
            self._held_until = monotonic() + 2 * _REFLEX  # the rest of a sentence is on its way
