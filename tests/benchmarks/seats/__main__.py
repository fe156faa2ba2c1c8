"""How long a move takes to reach the other phones at its table, beside a floor from the same run.

crowd: 8 phone seats and 500 watchers, against 8 terminals. tables: 64 phone seats at 16 tables on
one `watch --web --seats`, against one table. Real processes, on loopback. Linux only.
"""

import argparse
import asyncio
import gc
import os
import sys
from contextlib import AsyncExitStack
from random import Random
from statistics import median

from raider_tui.tui.web.page import load_page
from tests.tui.web.venue import until

from .clients import Phone, app, helper, play

RULES = ("--rule", "clock=0", "--rule", "pause=0")
QUICK, PEOPLES = 0.2, 2  # seconds between moves at a table


def report(title, figure, target, unit=""):
    print(f"{title}: {figure:.2f}{unit} (target: at most {target}{unit})")
    return figure <= target


def describe(title, waits):
    waits = sorted(waits)
    usual, slow = median(waits), waits[len(waits) * 99 // 100]
    print(f"{title}: median {usual:.1f} ms, 99% within {slow:.1f} ms, of {len(waits)} waits")
    return usual, slow


async def play_all(tables, moves, pace):
    games = (play(players, moves, pace, Random(n)) for n, players in enumerate(tables))
    return [wait for waits in await asyncio.gather(*games) for wait in waits]


async def crowd(args):
    host = ("host", "--name", "Ann", "--port", 0, "--start-at", 8, *RULES)
    async with AsyncExitStack() as stack:
        players = [await stack.enter_async_context(app(*host))]
        address = (await players[0].said("invite"))["addresses"][0]
        for n in range(7):
            players.append(await stack.enter_async_context(app("join", address, "--name", f"T{n}")))
        floor, _ = describe("terminals", await play_all([players], 8 * args.moves, QUICK))
    async with app(*host, "--spectate", "--web", 0) as laptop:
        port = await laptop.port()
        async with helper("crowd", port, args.crowd) as watchers:
            await watchers.said("ready")
            players = [await Phone(port).sit(f"P{n}") for n in range(8)]
            _, slow = describe("phones", await play_all([players], 8 * args.moves, QUICK))
    size = report("the page", len(load_page().html) / 1000, 120, " KB")
    return report("99% of phones' waits, over the terminals' median", slow / floor, 3) and size


async def at_tables(count, moves, pace):
    async with helper("tables", count), app("watch", "--web", 0, "--seats") as laptop:
        port = await laptop.port()
        await (scout := Phone(port)).http.listen(scout)

        def listed():
            found = scout.catch_up().scene.get("entry", {}).get("tables", [])
            return len(found) == count and found

        tables = [
            [await Phone(port).sit(f"P{n}", table["id"]) for n in range(4)]
            for table in list(await until(listed, 90, 0.1))
        ]
        usual, _ = describe(f"{count} tables", await play_all(tables, moves, pace))
        return usual, laptop.peak_megabytes()


async def tables(args):
    floor, _ = await at_tables(1, args.moves, PEOPLES)
    usual, memory = await at_tables(args.tables, args.moves, PEOPLES)
    return all([report("over one table", usual / floor, 1.5), report("memory", memory, 200, " MB")])


def main():
    cases = {case.__name__: case for case in (crowd, tables)}
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.seats", description=__doc__)
    parser.add_argument("case", choices=cases)
    parser.add_argument("--moves", type=int, default=15, choices=range(1, 31), metavar="1..30")
    parser.add_argument("--tables", type=int, default=16, choices=range(1, 33), metavar="1..32")
    parser.add_argument("--crowd", type=int, default=500, choices=range(1, 901), metavar="1..900")
    args, before = parser.parse_args(), os.getloadavg()[0]
    gc.disable()  # a pause in this process would be charged to the server
    met = asyncio.run(cases[args.case](args))
    print(f"{os.cpu_count()} cores, load {before:.1f} before and {os.getloadavg()[0]:.1f} after")
    sys.exit(0 if met else "A target was missed.")


if __name__ == "__main__":
    main()
