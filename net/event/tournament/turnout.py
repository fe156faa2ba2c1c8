"""Which entrants are in touch with the organiser, and whether they are enough to go on (T8)."""

from collections.abc import Collection

from ...pulse import Pulse
from ...table.presence import enough_in_touch


class Turnout:
    """Everyone is given by key. After a restart nobody is in touch until they are heard."""

    def __init__(self) -> None:
        self.pulses: dict[bytes, Pulse | None] = {}  # None for someone who is always in touch
        self.local: set[bytes] = set()  # on the organiser's own laptop, and so needing no network
        self.present: set[bytes] = set()  # as of the latest `look`
        self.away: set[bytes] = set()  # absent and given up on, until they are back

    def look(self, now: float) -> None:
        self.present = {k for k, pulse in self.pulses.items() if not pulse or pulse.in_touch(now)}
        self.away -= self.present

    def give_up_on(self, keys: Collection[bytes]) -> None:
        self.away |= set(keys) - self.present

    def too_few(self, keys: Collection[bytes]) -> bool:
        """Whether so many of these are absent that the fault may be the room's."""
        counted = set(keys) - self.away
        here = counted & self.present
        if any((pulse := self.pulses.get(key)) and pulse.stranded for key in counted - here):
            return True
        network_works = bool(here - self.local) or counted - here <= self.local
        return not enough_in_touch(len(here), len(counted), network_works)
