"""How quick a long history is, and whether every export of many rough evenings checks out.

python -m tests.benchmarks.history [--games 300] [--evenings 1000] [--sessions 200]
"""

import argparse
import asyncio
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager

from raider_tui.engine.games import make_rules
from raider_tui.net.history.library import cache_tables
from raider_tui.net.storage.paths import data_folder
from tests.net.history.evening import NAMES, NOON, Evening
from tests.net.history.keeping import keep
from tests.net.history.test_export import prove
from tests.net.history.test_sessions import assert_kept, solo_game

GAMES_A_TABLE = 5
TARGET = 3  # times the second listing, for the first


@contextmanager
def empty_home():
    with tempfile.TemporaryDirectory() as home:
        os.environ["RAIDER_HOME"] = home
        yield


def timed(label, *words):
    began, spent = time.perf_counter(), os.times()
    command = [sys.executable, "-m", "raider_tui.tui", *words]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    cpu = sum(os.times()[2:4]) - sum(spent[2:4])
    seconds = time.perf_counter() - began
    print(f"{label:<42}{seconds:6.2f} s ({cpu:.2f} s of CPU)")
    return seconds


def first_and_second(case):
    first = timed(f"history, {case}", "history")
    second = statistics.median(timed("history, again", "history") for _ in range(3))
    verdict = "met" if first <= TARGET * second else "MISSED"
    print(
        f"{case}: the first takes {first / second:.1f} times the second; target {TARGET}: {verdict}"
    )


def leave(evening):
    """Store a table, and do what a session does as it ends. Returns how long that last took."""
    keep(evening)
    began = time.perf_counter()
    cache_tables({evening.table.id})
    return time.perf_counter() - began


def speed(games):
    entries, leaving = 0, []
    for seed in range(games // GAMES_A_TABLE):
        evening = Evening(seed, make_rules("raider"), NAMES[:4], time=NOON + 3600 * seed)
        for _ in range(GAMES_A_TABLE):
            evening.play_game(hands=99)
        leaving.append(leave(evening))
        entries += len(evening.records)
    print(f"{games} games of four seats and six dice, {entries:,} entries")
    print(f"leaving a table of {GAMES_A_TABLE} games: median {statistics.median(leaving):.2f} s")
    timed("--version, the floor", "--version")
    first_and_second("played here")
    (data_folder() / "history.cache").unlink()
    first_and_second("with no cache")
    keep(evening.play_game(hands=99))
    timed("history, after a crash at one more game", "history")
    timed("export last", "export", "last")
    timed("verify last, and its whole table", "verify", "last")


async def sessions(count):
    for seed in range(count):
        with empty_home():
            assert_kept(await solo_game(seed))
    print(f"{count} solo sessions: each exported to the same result, and verified")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--evenings", type=int, default=1000)
    parser.add_argument("--sessions", type=int, default=200)
    args = parser.parse_args()
    if args.games >= GAMES_A_TABLE:
        with empty_home():
            speed(args.games)
    with empty_home():
        seen = prove(range(args.evenings))
    print(
        f"{args.evenings} rough evenings: {seen['games']} games exported to the same result "
        f"({seen['late']} joined late, {seen['unfinished']} unfinished), "
        f"{seen['too little']} refused as too little seen"
    )
    asyncio.run(sessions(args.sessions))


if __name__ == "__main__":
    main()
