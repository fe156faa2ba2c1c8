from collections import Counter
from itertools import combinations

import pytest

from raider_tui.engine.tournament.seating import seat, table_sizes

EVERY_COUNT = range(4, 129)


def rounds_of(count, size, rounds, seed="seed"):
    earlier = []
    for number in range(rounds):
        earlier.append(seat(range(count), size, earlier, f"{seed} {number}"))
    return earlier


def meetings(rounds):
    tables = (table for tables in rounds for table in tables)
    return Counter(pair for table in tables for pair in combinations(sorted(table), 2))


def spread(counts, people):
    each = [counts[person] for person in range(people)]
    return max(each) - min(each)


@pytest.mark.parametrize("size", range(2, 9))
def test_p3_tables_are_even_and_as_few_as_hold_everyone(size):
    for count in EVERY_COUNT:
        sizes = table_sizes(count, size)
        assert sum(sizes) == count
        assert min(sizes) >= 2 and max(sizes) - min(sizes) <= 1
        if size == 2 and count % 2:
            assert sizes == [3] + [2] * (count // 2 - 1)
        else:
            assert max(sizes) <= size and (len(sizes) - 1) * size < count


def test_p3_every_count_is_seated_once_apart_and_fairly():
    for count in EVERY_COUNT:
        rounds = rounds_of(count, 4, 3)
        for tables in rounds:
            assert sorted(each for table in tables for each in table) == list(range(count))
            assert [len(table) for table in tables] == table_sizes(count, 4)
        small = Counter(e for r in rounds for t in r if len(t) < len(r[0]) for e in t)
        opened = Counter(table[0] for tables in rounds for table in tables)
        assert spread(small, count) <= 1, count
        assert spread(opened, count) <= (1 if count >= 20 else 2), count
        assert count < 20 or max(meetings(rounds).values()) == 1, count


@pytest.mark.parametrize(("count", "rounds"), [(24, 3), (64, 5)])
def test_p3_nobody_meets_twice_whatever_the_seed(count, rounds):
    for seed in range(20):
        assert max(meetings(rounds_of(count, 4, rounds, seed)).values()) == 1


def test_p3_when_meeting_again_cannot_be_helped_it_is_as_rare_as_can_be():
    # Two tables of four: each new table holds two and two, which is four old pairs in all.
    assert sum(times - 1 for times in meetings(rounds_of(8, 4, 2)).values()) == 4
    assert set(meetings(rounds_of(4, 2, 3)).values()) == {1}


def test_p3_at_one_table_everyone_opens_in_turn():
    assert sorted(tables[0][0] for tables in rounds_of(5, 8, 5)) == list(range(5))


def test_p3_the_draw_follows_from_the_seed():
    assert rounds_of(30, 4, 3, "a") == rounds_of(30, 4, 3, "a") != rounds_of(30, 4, 3, "b")
