"""python -m tests.net.simulation COUNT [FIRST_SEED]: run many seeded histories."""

import sys
import time
from collections import Counter

from .history import run_history


def main(count, first=0):
    began, totals, failed = time.process_time(), Counter(), 0
    for seed in range(first, first + count):
        try:
            totals += run_history(seed)
        except Exception as error:
            failed += 1
            print(f"seed {seed}: {error!r}", flush=True)
    print(f"{count} histories, {failed} failed, {time.process_time() - began:.0f} s of CPU")
    print(", ".join(f"{number} {what}" for what, number in sorted(totals.items())))
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
