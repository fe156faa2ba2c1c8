"""Shows a fault of the program's own, and writes a crash file that holds no cup, key or token."""

import asyncio
import sys
import time
import traceback
import zlib
from collections.abc import Callable
from typing import Any

from raider_tui.net.errors import StorageError
from raider_tui.net.storage.paths import data_folder, write_whole
from raider_tui.net.tasks import FAULT

_AGAIN = 60  # seconds before the same fault is shown again


def show_failures(show: Callable[[str], object]) -> None:
    """From now on, `show` is told of what fails in this loop's tasks, timers and subscribers."""
    not_before: dict[str, float] = {}

    def handle(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        error = context.get("exception")
        # asyncio also comes here with a connection that broke, which is no fault.
        if not error or (isinstance(error, OSError) and context["message"] != FAULT):
            loop.default_exception_handler(context)
        elif loop.time() >= not_before.get(trace := _trace(error), 0):
            not_before[trace] = loop.time() + _AGAIN
            show(record_failure(error))

    asyncio.get_running_loop().set_exception_handler(handle)


def record_failure(error: BaseException) -> str:
    """Writes the crash file, one a day for each fault. Returns what to tell the user."""
    from importlib.metadata import version  # slow to import

    trace, told = _trace(error), f"{FAULT} ({type(error).__name__})."
    name = f"{time.strftime('%Y-%m-%d')}-{zlib.crc32(trace.encode()):08x}.txt"
    heading = f"raider-tui {version('raider-tui')}, Python {sys.version}, {sys.platform}"
    path = data_folder() / "crashes" / name
    try:
        write_whole(path, f"{heading}\n{time.ctime()}\n\n{trace}".encode())
    except StorageError as problem:
        return f"{told} {problem}"
    return f"{told} If you report it, send {path}, which holds no cup or key."


def _trace(error: BaseException) -> str:
    """Only types and places in the code: an exception's message could quote a cup."""
    chain, lines = [error], []
    while (cause := chain[-1].__cause__ or chain[-1].__context__) and cause not in chain:
        chain.append(cause)
    for each in reversed(chain):
        for frame, number in traceback.walk_tb(each.__traceback__):
            lines.append(f"  {frame.f_globals.get('__name__')}:{number} {frame.f_code.co_qualname}")
        lines.append(type(each).__name__)
    return "\n".join(lines) + "\n"
