"""A tournament's seating: repeat meetings, and the time that a draw takes.

python -m tests.benchmarks.seating [--seeds 100]
"""

import argparse
import time

from raider_tui.engine.tournament.seating import seat
from tests.engine.tournament.test_seating import meetings, rounds_of


def slowest_draw(count, size, rounds):
    earlier, slowest = [], 0
    for number in range(rounds):
        began = time.perf_counter()
        earlier.append(seat(range(count), size, earlier, str(number)))
        slowest = max(slowest, time.perf_counter() - began)
    return slowest


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--seeds", type=int, default=100)
    seeds = parser.parse_args().seeds
    for count, rounds in ((24, 3), (64, 5)):
        draws = (meetings(rounds_of(count, 4, rounds, seed)) for seed in range(seeds))
        again = sum(times - 1 for met in draws for times in met.values())
        print(
            f"{count} at tables of 4 for {rounds} rounds: {again} repeat meetings in {seeds} draws;"
            f" target 0: {'MISSED' if again else 'met'}"
        )
    for size, rounds in ((4, 5), (2, 20), (4, 20), (8, 20)):
        seconds = slowest_draw(128, size, rounds)
        print(
            f"128 at tables of {size}, slowest of {rounds} rounds: {seconds:.3f} s;"
            f" target 1 s: {'met' if seconds < 1 else 'MISSED'}"
        )


if __name__ == "__main__":
    main()
