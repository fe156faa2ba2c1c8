"""P3: who sits with whom in a round, and who bids first."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from random import Random

# What the search minimises. Small tables go strictly in turn. A repeat meeting is worse than a
# second first bid before everyone has had one, and better than a third.
_SMALL_TABLE, _MEETING, _FIRST_BID = 10**6, 20, 3
_SWAPS = 60_000  # tried at most. A count and not a time, so that a seed gives one draw anywhere
_PATIENCE = 12  # passes with no gain

Tables = tuple[tuple[int, ...], ...]


def table_sizes(entrants: int, size: int) -> list[int]:
    """Largest first. Nobody sits alone, so an odd number at tables of two makes a three."""
    tables = max(min(-(-entrants // size), entrants // 2), 1)
    each, more = divmod(entrants, tables)
    return [each + (table < more) for table in range(tables)]


def seat(entrants: Sequence[int], size: int, earlier: Iterable[Tables], seed: str) -> Tables:
    """A round's tables, largest first. The first seat of each bids first, as in `earlier`."""
    search = _Search(entrants, size, list(earlier), Random(seed))
    search.run()
    return tuple(tuple(entrants[at] for at in search.in_order(table)) for table in search.tables)


class _Search:
    """Swaps pairs of people while that lowers the cost. People are positions in `entrants`."""

    def __init__(
        self, entrants: Sequence[int], size: int, earlier: list[Tables], rng: Random
    ) -> None:
        self._rng = rng
        sizes = table_sizes(len(entrants), size)
        self._largest = sizes[0]
        self._met = _meeting_costs(entrants, earlier)
        small = (e for tables in earlier for t in tables if len(t) < len(tables[0]) for e in t)
        self._small = _turn_costs(entrants, Counter(small), _SMALL_TABLE)
        openers = (table[0] for tables in earlier for table in tables)
        self._opened = _turn_costs(entrants, Counter(openers), _FIRST_BID)
        people = rng.sample(range(len(entrants)), len(entrants))
        people.sort(key=self._small.__getitem__)  # so the small tables, filled first, are fair
        self.tables: list[list[int]] = []
        for seats in reversed(sizes):
            self.tables.insert(0, people[:seats])
            del people[:seats]
        in_small = sum(seats for seats in sizes if seats < self._largest)
        self._least = sum(sorted(self._small)[:in_small]) + sum(sorted(self._opened)[: len(sizes)])

    def run(self) -> None:
        best, swaps, idle = self._cost(), 0, 0
        while idle < _PATIENCE and best > self._least and len(self.tables) > 1:
            for table in self.tables:
                for at in range(len(table)):
                    if swaps < _SWAPS and self._could_gain(table, table[at]):
                        swaps += len(self._met)
                        self._swap_best(table, at)
            cost = self._cost()
            best, idle = cost, 0 if cost < best else idle + 1

    def in_order(self, table: list[int]) -> list[int]:
        return sorted(self._rng.sample(table, len(table)), key=self._opened.__getitem__)

    def _cost(self) -> int:
        return sum(
            sum(self._met[one][other] for one, other in combinations(table, 2))
            + sum(self._small[each] for each in table if len(table) < self._largest)
            + min(self._opened[each] for each in table)
            for table in self.tables
        )

    def _could_gain(self, table: list[int], person: int) -> bool:
        return bool(
            any(self._met[person][other] for other in table)
            or (len(table) < self._largest and self._small[person])
            or min(self._opened[each] for each in table)
            or self._rng.random() < 0.1  # moving a contented person can make room for another
        )

    def _swap_best(self, table: list[int], at: int) -> None:
        """Makes the best swap that costs nothing more, choosing among equals by lot."""
        person, stay = table[at], table[:at] + table[at + 1 :]
        now = self._cost_with(person, stay)
        options = []
        for other in self.tables:
            if other is table:
                continue
            for place, partner in enumerate(other):
                rest = other[:place] + other[place + 1 :]
                after = self._cost_with(partner, stay) + self._cost_with(person, rest)
                change = after - now - self._cost_with(partner, rest)
                if change <= 0:
                    options.append((change, self._rng.random(), other, place))
        if options:
            _, _, other, place = min(options)
            table[at], other[place] = other[place], person

    def _cost_with(self, person: int, others: list[int]) -> int:
        """The part of a table's cost that depends on this seat."""
        met, opened = self._met[person], self._opened
        cost, opener = 0, opened[person]
        for other in others:
            cost += met[other]
            if opened[other] < opener:
                opener = opened[other]
        return cost + opener + (self._small[person] if len(others) + 1 < self._largest else 0)


def _meeting_costs(entrants: Sequence[int], earlier: list[Tables]) -> list[list[int]]:
    position = {entrant: at for at, entrant in enumerate(entrants)}
    times = [[0] * len(entrants) for _ in entrants]
    for table in (table for tables in earlier for table in tables):
        for one, other in combinations((position[e] for e in table if e in position), 2):
            times[one][other] += 1
            times[other][one] += 1
    return [[_MEETING * count**2 for count in row] for row in times]


def _turn_costs(entrants: Sequence[int], turns: Counter[int], weight: int) -> list[int]:
    fewest = min(turns[entrant] for entrant in entrants)
    return [weight * (turns[entrant] - fewest) ** 3 for entrant in entrants]
