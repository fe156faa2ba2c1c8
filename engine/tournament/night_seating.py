"""N2 and N3: which tables open now, at a night."""

from collections.abc import Mapping, Sequence

from ..rules import MIN_SEATS
from .limits import SMALL_ROOM
from .seating import Tables, seat

WAIT_FOR_THREE, WAIT_FOR_TWO = 20, 45  # seconds


def tables_to_open(
    waited: Mapping[int, float],
    *,
    people: int,
    running: bool,
    size: int,
    recent: Sequence[tuple[int, ...]],
    seed: str,
) -> Tables:
    """`waited`: the seconds for which each free entrant has been free.

    `people` counts all who are in touch and not resting, and `recent` holds the latest tables.
    """
    if len(waited) < MIN_SEATS or (running and people <= SMALL_ROOM):
        return ()
    earlier = [(table,) for table in recent]
    if not running:
        return seat(sorted(waited), SMALL_ROOM if people <= SMALL_ROOM else size, earlier, seed)
    seats = len(waited) - len(waited) % size
    line = _in_line(waited, seats, recent)
    tables = seat(line[:seats], size, earlier, seed) if seats else ()
    rest = line[seats:]
    needed = WAIT_FOR_TWO if len(rest) == MIN_SEATS else WAIT_FOR_THREE
    if len(rest) >= MIN_SEATS and waited[rest[0]] >= needed:
        return tables + seat(rest, size, earlier, seed)
    return tables


def _in_line(
    waited: Mapping[int, float], seats: int, recent: Sequence[tuple[int, ...]]
) -> list[int]:
    """Longest wait first. Of those who tie for the last seats, strangers to the rest go first."""
    line = sorted(waited, key=lambda each: (-waited[each], each))
    if not 0 < seats < len(line):
        return line
    chosen = [each for each in line if waited[each] > waited[line[seats]]]
    tied = [each for each in line if waited[each] == waited[line[seats]]]
    later = line[len(chosen) + len(tied) :]
    while len(chosen) < seats:
        near = set(chosen[-seats:])
        met = {each: sum(len(near.intersection(t)) for t in recent if each in t) for each in tied}
        chosen.append(min(tied, key=met.__getitem__))
        tied.remove(chosen[-1])
    return [*chosen, *tied, *later]
