"""Running one of the full-screen apps."""

import gc
import os
import sys
from contextlib import suppress
from typing import TYPE_CHECKING

from ..signals import stop_signals
from ..wifi import PASSWORD_VARIABLE, Wifi
from .arguments import UsageError, as_usage

if TYPE_CHECKING:
    from ..terminal.base_app import BaseApp


def need_terminal(command: str) -> None:
    """Checks for a terminal. Call it before importing a screen, to have it start quickly."""
    keyboard = sys.stdin.isatty()
    screen = (sys.stdout if sys.platform == "win32" else sys.stderr).isatty()  # Textual draws there
    if not (keyboard and screen) or os.environ.get("TERM") == "dumb":
        raise UsageError(
            "The full screen needs a terminal that can draw it: "
            f"run raider-tui {command} in one, or with --plain or --json."
        )
    gc.disable()  # the imports leave no garbage; BaseApp turns it on again at the first paint


def _with_password(name: str) -> Wifi:
    from getpass import getpass

    password = os.environ.get(PASSWORD_VARIABLE)
    try:
        asked = f'The password of "{name}", or nothing if it has none: '
        wifi = Wifi(name, getpass(asked) if password is None else password)
    except EOFError:
        raise UsageError(f"--wifi needs a password: type it, or set {PASSWORD_VARIABLE}.") from None
    with as_usage():
        wifi.check()
    return wifi


def show(app: "BaseApp", wifi: str | None = None) -> int:
    """`wifi` is the name that --wifi gave."""
    if wifi:
        app.wifi = _with_password(wifi)
    with stop_signals(app.stop):
        app.run()
    for words in filter(None, [*dict.fromkeys(app.failures), app.last_words]):
        with suppress(OSError):  # the terminal may have been closed
            print(words, file=sys.stderr, flush=True)
    if app.error:
        raise app.error
    return 1 if app.return_code else 0
