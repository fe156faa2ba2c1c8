"""The scores of the crowd's game, in which those who are not in the hand guess truth or bluff.

Each laptop scores its own guessers once the cups are lifted, so no guess travels before then.
A table's host, or an event's organiser, pools what the laptops send and passes it on.
"""

from collections.abc import Hashable, Iterable
from typing import Annotated, Protocol

from msgspec import Meta, Struct, structs

from raider_tui.engine.text import NAME_LENGTH, clean

from .table.state import Count, TableId

BEST = 10  # guessers on a list
TABLES = 40  # whose latest splits are kept
_SHARES = 256  # laptops in a pool
_MOST = 10**6  # guesses, so that no sum of them overflows


class Split(Struct, frozen=True):
    """How many people guessed each way on a bid that was called."""

    hand: Count  # `Table.hand.number`
    truth: Count
    bluff: Count


class Guesser(Struct, frozen=True):
    name: str
    right: Count
    guesses: Count


class _Names(Protocol):
    def shown(self, name: str) -> str: ...


class CrowdScores(Struct, frozen=True):
    splits: Annotated[dict[TableId, Split], Meta(max_length=TABLES)] = {}  # of each latest call
    best: Annotated[tuple[Guesser, ...], Meta(max_length=BEST)] = ()  # best first

    def shown_by(self, moderation: _Names) -> "CrowdScores":
        shown = moderation.shown
        best = (structs.replace(g, name=clean(shown(g.name), NAME_LENGTH)) for g in self.best)
        return CrowdScores(self.splits, tuple(best))

    def at(self, table: str) -> "CrowdScores":
        """Without the other tables' splits."""
        return CrowdScores({table: self.splits[table]} if table in self.splits else {}, self.best)


NO_SCORES = CrowdScores()


def best_of(guessers: Iterable[Guesser]) -> tuple[Guesser, ...]:
    """By right answers less wrong ones. A name has one row, its best."""
    rows: dict[str, Guesser] = {}
    for each in sorted(guessers, key=lambda g: (g.guesses - 2 * g.right, -g.right, g.name)):
        if each.name and each.guesses:
            rows.setdefault(each.name.casefold(), each)
    return tuple(rows.values())[:BEST]


def pooled(shares: Iterable[CrowdScores]) -> CrowdScores:
    """Of separate crowds. It is safe to print and to pass on, whatever they hold."""
    splits: dict[str, Split] = {}
    guessers: list[Guesser] = []
    for share in shares:
        for each in share.best:
            guesses = min(each.guesses, _MOST)
            guessers.append(
                Guesser(clean(each.name, NAME_LENGTH), min(each.right, guesses), guesses)
            )
        for table, split in share.splits.items():
            so_far = splits.get(table)
            if not so_far or so_far.hand < split.hand:
                so_far = Split(split.hand, 0, 0)
            if so_far.hand == split.hand:
                truth, bluff = so_far.truth + split.truth, so_far.bluff + split.bluff
                splits[table] = Split(split.hand, min(truth, _MOST), min(bluff, _MOST))
    # A name in two shares is one person, whose laptop has come back: the longer record is later.
    by_name = {g.name.casefold(): g for g in sorted(guessers, key=lambda g: g.guesses)}
    latest = sorted(splits)[-TABLES:]  # a table's id starts with the time
    return CrowdScores({table: splits[table] for table in latest}, best_of(by_name.values()))


class CrowdPool:
    """The latest share from each sender. One who has gone still counts."""

    def __init__(self) -> None:
        self.scores = NO_SCORES  # the same object for as long as it is equal
        self._shares: dict[Hashable, CrowdScores] = {}

    def put(self, sender: Hashable, share: CrowdScores) -> bool:
        """Returns whether `scores` has changed."""
        if self._shares.get(sender, NO_SCORES) == share:
            return False
        self._shares.pop(sender, None)
        self._shares[sender] = share
        if len(self._shares) > _SHARES:
            del self._shares[next(iter(self._shares))]
        before, scores = self.scores, pooled(self._shares.values())
        self.scores = before if scores == before else scores
        return self.scores is not before
