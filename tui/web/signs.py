"""Decides from what a seat's pages and programs do whether its person is in touch.

It has no socket and no clock of its own, so that a simulation can drive it.
"""

import math

from raider_tui.net.limits import PHONE_SILENCE
from raider_tui.net.protocol.rate_limit import RateLimit
from raider_tui.net.pulse import Pulse

from . import limits


class SignsOfLife:
    """Feeds one seat's `pulse`, which starts out of touch."""

    def __init__(self) -> None:
        self.pulse = Pulse()
        self._tabs: dict[str, float] = {}  # those on show, with when each last said so
        self._reading = False  # whether a program has the seat's stream open
        self._credit = -math.inf  # until when a program with no stream counts as there
        self._goodbyes: RateLimit | None = None
        self._stranded_at: float | None = None

    def arrive(self, now: float) -> None:
        """The seat has been taken, or has moved to another browser."""
        self._tabs, self._reading, self._credit = {}, False, -math.inf
        self.pulse.hear(now)

    def page_shown(self, tab: str, now: float) -> None:
        self._tabs.pop(tab, None)
        self._tabs[tab] = now
        if len(self._tabs) > limits.STREAMS_PER_SEAT:
            del self._tabs[next(iter(self._tabs))]
        self.pulse.hear(now)

    def page_hidden(self, tab: str, now: float) -> None:
        if self._tabs.pop(tab, None) is not None:
            self._say_goodbye(now)

    def program_line(self, now: float, grace: float) -> None:
        """While a stream is open it decides, or a dead one would be hidden for `grace`."""
        if not self._reading:
            self._credit = now + grace
        self.pulse.hear(now)

    def strand(self, stranded: bool, now: float) -> None:
        """Says whether the laptop has lost the address that the page calls."""
        self._stranded_at = (self._stranded_at or now) if stranded else None
        self.pulse.strand(stranded and now < (self._stranded_at or now) + limits.STRANDED)

    def tick(self, now: float, taken: float | None = None) -> None:
        """`taken` is when a program's stream last took data, or None if none is open."""
        was_reading, self._reading = self._reading, taken is not None
        if taken is not None and not was_reading:
            self._credit = -math.inf
        if now < self._credit:
            self.pulse.hear(now)
        elif taken is not None:
            if taken > max(self.pulse.heard, now - PHONE_SILENCE):
                self.pulse.hear(taken)
        elif was_reading:
            self._say_goodbye(now)

    def _say_goodbye(self, now: float) -> None:
        """Each one is written in the table's log, so a flood of them is left to the silence."""
        shown = any(now - heard < PHONE_SILENCE for heard in self._tabs.values())
        if shown or self._reading or now < self._credit:
            return
        self._goodbyes = self._goodbyes or RateLimit(*limits.GOODBYES, now)
        if self._goodbyes.spend(now):
            self.pulse.lose(now)
