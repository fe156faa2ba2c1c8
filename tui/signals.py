"""Handles the signals that ask the program to stop, on every platform."""

import asyncio
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")


@contextmanager
def stop_signals(stop: Callable[[], object]) -> Iterator[None]:
    """The first signal calls `stop` on the running loop, and another interrupts the program."""
    told = False

    def handle(*_: object) -> None:
        nonlocal told
        try:
            loop = None if told else asyncio.get_running_loop()
        except RuntimeError:
            loop = None
        if not loop:
            raise KeyboardInterrupt
        told = True
        loop.call_soon_threadsafe(stop)

    numbers = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
        numbers.remove(signal.SIGHUP)  # under nohup
    before = {number: signal.signal(number, handle) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
