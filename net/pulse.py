"""Whether a person on a phone is in touch, from their signs of life."""

import math

from . import limits
from .tasks import Publisher


class Pulse(Publisher[()]):
    """One for each person, read by their table and by an organiser. It starts out of touch.

    Subscribers hear of each return, `lose` and `strand`, but not of silence.
    """

    def __init__(self) -> None:
        super().__init__()
        self.heard = -math.inf  # the latest sign of life
        self.expires = -math.inf  # when the silence since then counts as absence
        self.stranded = False  # T8: the address at which their page knew the laptop has gone

    def in_touch(self, now: float) -> bool:
        return now < self.expires

    def hear(self, now: float) -> None:
        back = not self.in_touch(now)
        self.heard, self.expires = now, now + limits.PHONE_SILENCE
        if back:
            self.publish()

    def strand(self, stranded: bool) -> None:
        if stranded != self.stranded:
            self.stranded = stranded
            self.publish()

    def lose(self, now: float) -> None:
        """They have said that they are going, as a page does when it is hidden."""
        if self.in_touch(now):
            self.heard = self.expires = now
            self.publish()
