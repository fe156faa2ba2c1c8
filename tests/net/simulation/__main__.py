"""Runs many seeded histories.

python -m tests.net.simulation COUNT [FIRST_SEED] [--kind KIND]

The kind `evenings` is `table` for even seeds and `tournament` for odd ones.
"""

import argparse
import sys
import time
from collections import Counter

from .cheating import run_cheating
from .evenings.at_a_table import TableEvening
from .evenings.in_a_night import NightEvening
from .evenings.in_a_tournament import TournamentEvening
from .history import run_history
from .outages import run_outages

KINDS = {
    "trouble": run_history,
    "cheating": run_cheating,
    "outages": run_outages,
    "table": TableEvening.play,
    "tournament": TournamentEvening.play,
    "night": NightEvening.play,
    "evenings": lambda seed: (TableEvening, TournamentEvening)[seed % 2].play(seed),
}


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("count", type=int)
    parser.add_argument("first", type=int, nargs="?", default=0)
    parser.add_argument("--kind", choices=KINDS, default="trouble")
    args = parser.parse_args()
    count, first = args.count, args.first
    began, totals, failed = time.process_time(), Counter(), 0
    for seed in range(first, first + count):
        try:
            totals += KINDS[args.kind](seed)
        except Exception as error:
            failed += 1
            print(f"seed {seed}: {error!r}", flush=True)
    print(f"{count} histories, {failed} failed, {time.process_time() - began:.0f} s of CPU")
    print(", ".join(f"{number} {what}" for what, number in sorted(totals.items())))
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main())
