"""Decides whom a browser is when it asks for a seat. It has no socket and no clock."""

from raider_tui.engine.errors import IllegalMove
from raider_tui.engine.text import same_name

from .guest_file import GuestFile


def is_same_person(known: GuestFile | None, seated_as: str | None, name: str, place: str) -> bool:
    """Whether it goes on with the key that its token names, rather than a new one.

    `seated_as` is the name under which that key has a place now. Such a browser is refused.
    """
    if known and seated_as:
        raise IllegalMove(f"This browser has a seat already, as {seated_as}: leave it first.")
    return bool(known and known.place == place and any(same_name(n, name) for n in known.names))
