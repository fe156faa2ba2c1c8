"""Keeps this machine and its screen awake while other people depend on it."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress

_DELAY = 2.0  # seconds before wakepy is loaded, so that it slows no first paint

# Otherwise a system that cannot be kept awake would print across the screen.
logging.getLogger("wakepy").addHandler(logging.NullHandler())


def stay_awake() -> Callable[[], None]:
    """Returns at once, with the way to stop. A closed lid still puts the machine to sleep."""
    released = threading.Event()
    threading.Thread(target=_hold, args=[released], name="awake", daemon=True).start()
    return released.set


def _hold(released: threading.Event) -> None:
    """In a thread, since asking the system can block."""
    if released.wait(_DELAY):
        return
    with suppress(Exception):  # a game goes on without it
        from wakepy import keep

        with keep.presenting(on_fail="pass"):
            released.wait()
