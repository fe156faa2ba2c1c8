"""How the app feels, beside the floors, in real terminals on a sealed LAN of its own. Needs root.

python -m tests.benchmarks.speed [--runs 11] [--size 80x24] [--only start|table|pair|evening]
"""

import argparse
import asyncio
import os
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from tests.games.company import NAMES, machine_of
from tests.lan import COMMAND, Lan

from .floors import BARE_APP, BARE_BROWSE
from .long_evening import move_costs
from .terminal import Terminal

UP, DOWN, ENTER = "\x1b[A", "\x1b[B", "\r"
PRESSES, LAPS = 100, 15
REST = 0.08  # seconds between presses, so that each finds the app idle
IDLE = 20  # seconds


def row(measure, floor, ours, target, unit="ms", scale=1000):
    ratio = ours / floor
    figures = f"{floor * scale:8.1f}{ours * scale:8.1f} {unit:<3}{ratio:6.2f} times"
    print(f"{measure:<34}{figures}   {target}: {verdict(ratio <= target)}", flush=True)


def verdict(met):
    return "met" if met else "MISSED"


class Bench:
    def __init__(self, lan, size):
        self.lan, self.size = lan, size

    def app(self, n, *arguments):
        return self._open(n, *COMMAND, *arguments)

    def bare(self):
        return self._open(1, sys.executable, "-c", BARE_APP)

    def _open(self, n, *words):
        return Terminal(self.lan.machines[n].command(*words), self.lan.environment(n), self.size)

    def starts(self, runs):
        """The first of each is left out: it compiles bytecode and makes keys."""

        def until(terminal, pattern):
            with terminal:
                return terminal.painted(pattern, terminal.began)

        bare, home, browse, join = [], [], [], []
        for _ in range(runs + 1):
            bare.append(until(self.bare(), "count 0"))
            home.append(until(self.app(1, "--name", "Ann"), "Learn"))
        row("start to first paint", median(bare[1:]), median(home[1:]), 1.5)

        bare.clear()  # the machine's speed drifts, so each run has a floor of its own
        for run in range(runs + 1):
            host = self.lan.start(1, "host", "--name", "Ann", "--table", "The Blacktop")
            host.wait()
            time.sleep(4)  # it has been announced, and its announcements have died down
            browse.append(self.lan.python(2, BARE_BROWSE).wait()["seconds"])
            bare.append(until(self.bare(), "count 0"))
            time.sleep(1.5)  # zeroconf answers the same question once a second
            join.append(until(self.app(3, "join", "--name", "Bo"), r"(?s)Blacktop.*\bBo\b"))
            assert "Bo" in host.wait(lambda state: len(state["seats"]) == 2)["seats"], run
            host.type("close")
            host.quit()
        row("join to seated", median(bare[1:]) + median(browse[1:]), median(join[1:]), 1.7)

    def table(self, first_table):
        """A machine makes its certificate at its first table, and keeps that library loaded."""
        with self.bare() as bare:
            bare.painted("count 0", bare.began)
            key = presses(bare, [UP] * PRESSES, r"count \d")
            memory = bare.megabytes()
        if not first_table:
            for n in self.lan.machines:
                host = self.lan.start(n, "host", "--name", "Ann")
                host.wait()
                host.type("close")
                host.quit()
        with ExitStack() as stack:
            screens, scripted = self._sit_down(stack)
            clerk = scripted["Di"]
            clerk.wait(lambda state: state["phase"] == "bidding" and state["turn"] == "Bo")
            time.sleep(3)  # the cast's animation
            own = presses(screens["Bo"], [UP, DOWN] * (PRESSES // 2), r"Bid \d")
            row("key press to own screen", key, own, 1.2)
            for name, role, most in (("Ann", "host", 1), ("Cy", "player", 2)):
                began = screens[name].cpu_seconds()
                time.sleep(IDLE)
                share = 100 * (screens[name].cpu_seconds() - began) / IDLE
                label = f"CPU while waiting, {role}"
                print(f"{label:<42}{share:8.2f} % of a core      {most}: {verdict(share < most)}")
            row("key to another machine, 8 seats", key, laps(screens, scripted, clerk), 7.6)
            most = max(screen.megabytes() for screen in screens.values())
            row("memory at the table", memory, most, 1.9, "MB", 1)

    def pair(self):
        """Two machines, each with a core. Half of the moves are the host's."""
        with self.bare() as bare:
            bare.painted("count 0", bare.began)
            key = presses(bare, [UP] * PRESSES, r"count \d")
        flags = ("--start-at", "2", "--rule", "opener=Bo", "--rule", "clock=120")
        with self.app(1, "host", "--name", "Ann", *flags) as ann:
            ann.painted("Ann's table", ann.began)
            with self.app(2, "join", self.lan.ip(1), "--name", "Bo") as bo:
                bo.painted(r"Bid \d", bo.began)
                time.sleep(3)  # the cast's animation
                for screen, core in zip((ann, bo), os.sched_getaffinity(0), strict=False):
                    screen.pin(core)
                seconds = []
                for name, mover, other in [("Bo", bo, ann), ("Ann", ann, bo)] * LAPS:
                    time.sleep(0.6)  # a key is ignored just after a change
                    seconds.append(other.painted(f"{name} claims", mover.press(ENTER)))
        row("key to another machine, 2 seats", key, median(seconds), 4)

    def _sit_down(self, stack):
        """Eight machines. Ann hosts; she, Bo and Cy have screens, and the others use --json."""
        flags = ("--start-at", "8", "--rule", "opener=Bo", "--rule", "clock=120")
        screens = {"Ann": stack.enter_context(self.app(1, "host", "--name", "Ann", *flags))}
        screens["Ann"].painted("Ann's table", screens["Ann"].began)
        scripted = {}
        for name in NAMES[1:]:
            words = (machine_of(name), "join", self.lan.ip(1), "--name", name)
            if name in ("Bo", "Cy"):
                screens[name] = stack.enter_context(self.app(*words))
            else:
                scripted[name] = self.lan.start(*words)
        return screens, scripted


def presses(terminal, keys, pattern):
    seconds = []
    for key in keys:
        time.sleep(REST)
        seconds.append(terminal.painted(pattern, terminal.press(key)))
    return median(seconds)


def laps(screens, scripted, clerk):
    """Between Bo and Cy, so that each move goes through the host and is confirmed by a quorum."""
    seconds = []
    for made in range(LAPS * len(NAMES)):
        turn = clerk.wait(lambda state, made=made: len(state["moves"]) == made)["turn"]
        time.sleep(0.6 if turn in screens else REST)  # a key is ignored just after a change
        if turn in scripted:
            state = scripted[turn].wait(lambda s, made=made: s["legal"] and len(s["moves"]) == made)
            scripted[turn].type(state["legal"][0])
        elif turn == "Ann":
            screens[turn].press(ENTER)
        else:
            other = screens["Cy" if turn == "Bo" else "Bo"]
            seconds.append(other.painted(f"{turn} claims", screens[turn].press(ENTER)))
    return median(seconds)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=11)
    parser.add_argument("--size", default="80x24")
    parser.add_argument("--only", choices=["start", "table", "pair", "evening"])
    parser.add_argument("--first-table", action="store_true", help="on machines with no keys yet")
    args = parser.parse_args()
    size = tuple(map(int, args.size.split("x")))
    print(f"{'medians at ' + args.size:<34}{'floor':>8}{'ours':>8}{'target':>25}")
    with tempfile.TemporaryDirectory() as folder:
        if args.only in (None, "start"):
            with Lan(3, Path(folder, "start")) as lan:
                Bench(lan, size).starts(args.runs)
        if args.only in (None, "table"):
            with Lan(8, Path(folder, "table")) as lan:
                Bench(lan, size).table(args.first_table)
        if args.only in (None, "pair"):
            with Lan(2, Path(folder, "pair")) as lan:
                Bench(lan, size).pair()
        if args.only in (None, "evening"):
            os.environ["RAIDER_HOME"] = str(Path(folder, "evening"))
            row("a move after 10,000 entries", *asyncio.run(move_costs(size)), 1.2)


if __name__ == "__main__":
    main()
