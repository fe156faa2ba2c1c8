"""Notices entries that come from one address, since they may be one person."""

from raider_tui.engine.text import listed
from raider_tui.engine.tournament.state import Tournament

_NAMED = 6  # entries, at which it is told again. More than that is a router with a room behind it


class PrivateNotice(str):
    """For the organiser alone: a screen that the room watches does not show it."""


class Origins:
    """`known`: the latest entrant's number at a restart, up to which all have been told of."""

    def __init__(self, known: int) -> None:
        self._known = known
        self._addresses: dict[bytes, str] = {}  # by key

    def note(self, state: Tournament, key: bytes, address: str) -> str | None:
        """What to tell the organiser, if this entry is news."""
        if not address or self._addresses.get(key) == address:
            return None
        self._addresses[key] = address
        names, entrant = self._names(state).get(address, []), state.with_key(key)
        if not entrant or entrant.number <= self._known or len(names) not in (2, _NAMED):
            return None
        return PrivateNotice(
            f"{_sentence(names, address)}: if that is one person, merge the entries or strike one."
        )

    def sentences(self, state: Tournament) -> list[str]:
        """One for each address that more than one entry has."""
        return [f"{_sentence(names, at)}." for at, names in self._names(state).items() if names[1:]]

    def _names(self, state: Tournament) -> dict[str, list[str]]:
        names: dict[str, list[str]] = {}
        for entrant in state.entrants.values():
            if not entrant.struck and (address := self._addresses.get(entrant.key)):
                names.setdefault(address, []).append(entrant.name)
        return names


def _sentence(names: list[str], address: str) -> str:
    who = listed(names) if len(names) <= _NAMED else f"{len(names)} people"
    return f"{who} entered from one address, {address}"
