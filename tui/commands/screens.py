"""Running one of the full-screen apps."""

import os
import sys
from typing import TYPE_CHECKING, Any

from raider_tui.engine.errors import RaiderError

from ..signals import stop_signals
from .arguments import UsageError

if TYPE_CHECKING:
    from textual.app import App


def need_terminal(command: str) -> None:
    keyboard = sys.stdin.isatty()
    screen = sys.stderr.isatty()  # where Textual draws
    if not (keyboard and screen) or os.environ.get("TERM") == "dumb":
        raise UsageError(
            "The full screen needs a terminal that can draw it: "
            f"run raider-tui {command} in one, or with --plain or --json."
        )


def show(app: "App[Any]") -> int:
    with stop_signals(app.exit):
        app.run()
    if isinstance(error := getattr(app, "error", None), RaiderError):
        raise error
    return 1 if app.return_code else 0
