"""Which of this laptop's addresses the phones' link gives, and why phones may not get through."""

import time

from raider_tui.net.lan.addresses import (
    LOOPBACK,
    OwnAddress,
    described_addresses,
    why_unreachable,
)
from raider_tui.net.lan.help import why_no_phone

from . import limits


class LinkAddress:
    """With an `interface` there is nothing to choose."""

    def __init__(self, interface: str | None) -> None:
        self.ip = interface or LOOPBACK
        self.choices: list[OwnAddress] = []
        self.problem = ""  # why no phone can reach this laptop at all
        self._interface = interface
        self._chosen: str | None = None
        self._reached: set[str] = set()  # the addresses that another machine has called
        self._since = time.monotonic()  # when the link last changed

    @property
    def causes(self) -> list[str]:
        """Of no phone's having reached the link, once it has been on show for a while."""
        waited = time.monotonic() - self._since >= limits.UNVISITED
        if not waited or self.problem or self.ip in self._reached or self.ip.startswith("127."):
            return []
        return why_no_phone(len(self.choices) > 1)

    def note_call(self, here: str, caller: str) -> None:
        if here != caller:
            self._reached.add(here)

    def has(self, ip: str) -> bool:
        """Whether a page that was opened at this address can still call it."""
        own = (each.ip for each in self.choices if each.kind != "disconnected")
        return bool(self._interface) or ip.startswith("127.") or ip in own

    def choose(self, ip: str) -> None:
        self._chosen = ip
        self.refresh()

    def refresh(self) -> None:
        """The one chosen, or else the likeliest by which phones have come, or the likeliest."""
        if self._interface:
            return
        found = described_addresses()
        self.choices = [each for each in found if each.kind != "disconnected"]
        own = [each.ip for each in self.choices]
        wanted = [ip for ip in own if ip == self._chosen] or [i for i in own if i in self._reached]
        self.problem = "" if wanted else why_unreachable(found)
        if (ip := [*wanted, *own, LOOPBACK][0]) != self.ip:
            self.ip, self._since = ip, time.monotonic()
