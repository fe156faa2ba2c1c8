"""The habits that stand out in a player, among those that `hard` measures, in words."""

from collections import defaultdict, deque
from collections.abc import Iterable
from math import sqrt
from typing import NamedTuple

from .habits import MEMORY, USUAL

_FEWEST = 8  # sightings
_CLEAR = 0.15  # the least departure from the usual share that is worth a word
_SURE = 2.5  # standard errors, so that luck seldom passes for a habit


class Tell(NamedTuple):
    words: str  # "call too soon, ...", after "You"
    times: int  # that it was done
    chances: int


class _Leaning(NamedTuple):
    habits: tuple[int, ...]  # places in `USUAL`, each measured as yes or no
    yes: bool  # the answer that is too common
    words: str


_LEANINGS = (
    _Leaning((3, 4, 5), True, "call too soon, on bids that may well be true"),
    _Leaning((0, 1), False, "let long odds pass without a call"),
    _Leaning((6,), False, "raise when cornered, rather than call"),
    _Leaning((7,), True, "call when you have an easy raise"),
    _Leaning((8,), True, "open on your best face, which gives your cup away"),
    _Leaning((10,), True, "open on a face that you are short of"),
    _Leaning((11,), True, "make the safest raise, which gives your cup away"),
    _Leaning((13,), True, "raise by more than you need to"),
    _Leaning((14,), True, "follow the face that was bid"),
    _Leaning((15,), True, "bluff when you change the face"),
    _Leaning((15,), False, "change only to a face that you hold"),
)


def tells(sightings: Iterable[tuple[int, float]]) -> list[Tell]:
    """The surest first. `sightings` come oldest first, and only each habit's latest are used."""
    latest: defaultdict[int, deque[float]] = defaultdict(lambda: deque(maxlen=MEMORY))
    for habit, value in sightings:
        latest[habit].append(value)
    found = []
    for habits, yes, words in _LEANINGS:
        chances = sum(len(latest[habit]) for habit in habits)
        times = sum(bool(value) == yes for habit in habits for value in latest[habit])
        shares = [(len(latest[h]), USUAL[h] if yes else 1 - USUAL[h]) for h in habits]
        excess = times - sum(seen * share for seen, share in shares)
        error = sqrt(sum(seen * share * (1 - share) for seen, share in shares))
        if chances >= _FEWEST and excess >= max(_CLEAR * chances, _SURE * error):
            found.append((excess / error, Tell(words, times, chances)))
    return [tell for _, tell in sorted(found, reverse=True)]
