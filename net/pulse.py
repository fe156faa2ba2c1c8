"""Whether a person on a phone is in touch, from their signs of life."""

import math
from collections.abc import Callable

from . import limits


class Pulse:
    """One for each person, read by their table and by an organiser. It starts out of touch."""

    def __init__(self) -> None:
        self.heard = -math.inf  # the latest sign of life
        self.until = -math.inf  # when the silence since then counts as absence
        self._listeners: list[Callable[[], None]] = []

    def in_touch(self, now: float) -> bool:
        return now < self.until

    def hear(self, now: float) -> None:
        back = not self.in_touch(now)
        self.heard, self.until = now, now + limits.PHONE_SILENCE
        if back:
            self._tell()

    def lose(self, now: float) -> None:
        """They have said that they are going, as a page does when it is hidden."""
        if self.in_touch(now):
            self.heard = self.until = now
            self._tell()

    def subscribe(self, listener: Callable[[], None]) -> Callable[[], None]:
        """Hear of each return and each `lose`, but not of silence. Returns the way to stop."""
        self._listeners = [*self._listeners, listener]

        def stop() -> None:
            self._listeners = [each for each in self._listeners if each is not listener]

        return stop

    def _tell(self) -> None:
        for listener in self._listeners:
            listener()
