"""Keeps one phone from filling a table or a laptop."""

from raider_tui.net.table.state import Table

from . import limits
from .guards import HttpRefusal
from .guest import Guest


def check_room(
    guests: list[Guest], table: Table | None, place: str, address: str, known: Guest | None
) -> None:
    """Raises a `HttpRefusal` if someone at `address` may not take another seat."""
    present = [g for g in guests if not g.file.left and g is not known and _counts(g)]
    from_there = [guest for guest in present if guest.file.address == address]
    if len(present) >= limits.SEATS:
        raise HttpRefusal(
            429, f"This laptop has all the {limits.SEATS} phones it can seat: use another."
        )
    too_many = "Too many seats here were taken from your network address: use another phone."
    if len(from_there) >= limits.SEATS_PER_ADDRESS:
        raise HttpRefusal(429, too_many)
    if not table:
        return

    def removed(guest: Guest) -> bool:
        member = table.with_key(guest.identity.key)
        return member is not None and member.role == "removed"

    seated = [guest for guest in from_there if guest.file.place == place and not removed(guest)]
    last = table.free_seats == 1 and len(seated) >= limits.SEATS_BEFORE_THE_LAST
    if last or len(seated) >= limits.SEATS_PER_ADDRESS_AT_A_TABLE:
        raise HttpRefusal(429, too_many)
    # An address that others are playing from is a router's, and says nothing about who this is.
    suspects = [guest for guest in guests if guest.file.address == address and not seated]
    if any(map(removed, [*suspects, *filter(None, [known])])):
        raise HttpRefusal(403, "The owner removed you from this table: ask them to let you back.")


def _counts(guest: Guest) -> bool:
    """One whose table has closed or vanished holds nothing, and nor does one who went home."""
    if guest.entry and guest.entry.entrant.may_return:
        return False
    return guest.has_place or (guest.place is None and not guest.problem)
