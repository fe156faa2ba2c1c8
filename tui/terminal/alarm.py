"""A timer that calls a screen back once."""

import asyncio
from collections.abc import Callable
from math import inf

from textual.message_pump import MessagePump


class Alarm:
    """Textual's `set_timer` never fires if a busy machine lets its delay pass as it starts."""

    def __init__(self, owner: MessagePump, wake: Callable[[], None]) -> None:
        self._owner, self._wake = owner, wake
        self._pending: asyncio.TimerHandle | None = None

    def set(self, seconds: float) -> None:
        """Replaces any earlier setting. `inf` turns it off."""
        if self._pending:
            self._pending.cancel()
        loop = asyncio.get_running_loop()
        self._pending = loop.call_later(seconds, self._ring) if seconds < inf else None

    def _ring(self) -> None:
        self._pending = None
        if self._owner.is_attached:
            self._owner.call_next(self._wake)
