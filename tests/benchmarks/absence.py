"""How long a silent page takes to be shown as absent, with no Linux-only socket option.

Real Chromium and a real host, in network namespaces of their own. It needs root.
"""

import argparse
import asyncio
import os
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

from tests.games.browsers import cut_off, frozen, phones_turn
from tests.lan import Lan

TARGET = 6  # seconds


async def measure(lan, trouble, times):
    """For each time: the wait at the terminal and on another page, and the seconds lost."""
    rows, choice = [], Random(1)
    async with phones_turn(lan) as turn:
        for _ in range(times):
            await asyncio.sleep(choice.uniform(0, 2))  # anywhere between two signs of life
            async with trouble(turn):
                began, had = time.monotonic(), await turn.seconds_left()
                terminal, page = await turn.shown_absent()
            rows.append((terminal - began, page - began, had - await turn.shown_back()))
    return rows


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.absence", description=__doc__)
    parser.add_argument("--times", type=int, default=10, choices=range(1, 16), metavar="1..15")
    times, worst = parser.parse_args().times, 0
    for trouble in (frozen, cut_off):
        with tempfile.TemporaryDirectory() as folder, Lan(3, Path(folder)) as lan:
            terminal, page, lost = zip(*asyncio.run(measure(lan, trouble, times)), strict=True)
        for where, waits in (("the terminal", terminal), ("another page", page)):
            spread = f"median {median(waits):.1f} s, worst {max(waits):.1f} s of {times}"
            print(f"{trouble.__name__}, on {where}: {spread} (target {TARGET} s)")
        print(f"{trouble.__name__}: its clock lost from {min(lost):.1f} to {max(lost):.1f} s")
        worst = max(worst, *page)
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
    sys.exit(0 if worst <= TARGET else "A target was missed.")


if __name__ == "__main__":
    main()
