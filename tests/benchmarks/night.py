"""A night of 128 phones with real processes on a sealed LAN. Needs root.

python -m tests.benchmarks.night full [--phones 128] [--seconds 40]
python -m tests.benchmarks.night long [--phones 128] [--seconds 40] [--games 200 2000]

A move is timed from a phone's request to the new state on another phone at its table. Games have
one die a seat, so that tables open and close throughout.

`full` sets the room against a lone table of four. `long` measures the room after each count of
games. It gets from one to the next quickly: eight of the phones play duels with no thought, while
the others rest. Its tables are of two throughout, so when it measures they have two dice and twice
the time to think, which makes as many moves a second as in `full`.
Each `--resume` is of a copy of the files as they then stood.
"""

import argparse
import asyncio
import json
import re
import shutil
import statistics
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path

from tests.benchmarks.tournament import (
    ORGANISER,
    PHONES,
    ROOT,
    THINK,
    address,
    peak_megabytes,
    verdict,
)
from tests.games.phone_crowd import Phone, http_session, say
from tests.lan import Lan

RULES = ("--rule", "dice=1", "--rule", "pause=1", "--rule", "clock=0")
SPARE, HURRYING, RESUMES = 3, 8, 3


class Room:
    """The phones, on their own machine. Each line of input is `play` or `hurry`."""

    def __init__(self, think):
        self.think, self.phones, self.tasks, self.sent, self.delays = think, [], {}, {}, []

    async def run(self, url, count):
        async with AsyncExitStack() as stack:
            for number in range(count):
                http = await stack.enter_async_context(http_session(address(PHONES, number)))
                phone = Phone(http, url, f"Phone {number}")
                phone.on_move, phone.on_state = self.moved, self.heard
                await phone.enter()
                self.phones.append(phone)
                self.tasks[phone] = asyncio.create_task(phone.run())
            say(type="done")
            while line := await asyncio.to_thread(sys.stdin.readline):
                delays, self.delays = self.delays, []
                await self.set_pace(line.strip() == "hurry")
                say(type="done", delays=delays)

    async def set_pace(self, hurry):
        for phone in self.phones:
            phone.think, phone.nerve = (0, 1) if hurry else (self.think, 0.3)
        resting = self.phones[HURRYING:]
        if hurry:
            await asyncio.gather(*(self.rest(phone) for phone in resting))
        for phone in resting if not hurry else ():
            if phone not in self.tasks:
                self.tasks[phone] = asyncio.create_task(phone.run())
                await phone.type("back")

    async def rest(self, phone):
        await phone.type("rest")
        while phone.tournament["people"][phone.name] != "resting":
            await asyncio.sleep(0.5)
        self.tasks.pop(phone).cancel()

    def moved(self, phone):
        self.sent[phone.state["table"]] = (phone, phone.state["step"], time.monotonic())

    def heard(self, phone):
        state = phone.state
        mover, step, when = self.sent.get(state["table"], (phone, 0, 0))
        if mover is not phone and state["step"] > step:
            self.delays.append(time.monotonic() - when)
            del self.sent[state["table"]]


class RealNight:
    def __init__(self, lan, phones, seats=4):
        flags, think = ("--table-size", str(seats)), THINK * 4 / seats
        self.lan, self.organiser = lan, lan.start(ORGANISER, "night", *RULES, *flags)
        url = self.organiser.saw(bool, kind="web")["url"]
        addresses = {address(PHONES, person) for person in range(phones)}
        lan.machines[PHONES].ip(*(f"addr add {each}/24 dev wifi" for each in addresses))
        self.room = lan.python(
            PHONES,
            f"import asyncio, sys; sys.path.insert(0, {ROOT!r});"
            "from tests.benchmarks.night import Room;"
            f"asyncio.run(Room({think}).run({url!r}, {phones}))",
        )
        self.room.saw(bool, kind="done")
        self.order("play")
        self.organiser.type("start")
        self.games = 0

    def order(self, pace):
        since = time.monotonic()
        self.room.type(pace)
        return self.room.saw(bool, since, kind="done")["delays"]

    def latest(self):
        """The `night` line. Older ones are let go."""
        line = next(each for each in reversed(self.organiser.lines) if each["type"] == "night")
        self.organiser.lines[:-50] = []
        self.games = max([self.games, *(table["number"] for table in line["tables"])])
        return line

    def measure(self, seconds):
        self.order("play")
        time.sleep(seconds / 4)  # until the tables have opened
        self.order("play")
        self.latest()
        first, sizes = self.games, []
        for _ in range(10):
            time.sleep(seconds / 10)
            sizes.append(len(json.dumps(self.latest())))
        delays = self.order("play")
        status = Path(f"/proc/{self.organiser.popen.pid}/status").read_text()
        return {
            "a move, ms": 1000 * statistics.median(delays),
            "memory, MB": int(re.search(r"VmRSS:\s*(\d+)", status)[1]) / 1024,
            "the night line, bytes": statistics.mean(sizes),
        }, f"{len(delays)} moves, while {self.games - first} tables opened"

    def hurry_to(self, games):
        self.organiser.type("rules pause=0 dice=1")
        self.order("hurry")
        while self.games < games:
            time.sleep(0.5)
            self.latest()
        self.organiser.type("rules pause=1 dice=2")

    def copy_files(self, to):
        since = time.monotonic()
        self.organiser.type("pause")
        self.organiser.saw(lambda line: line["paused"], since, kind="night")
        time.sleep(4)  # for finished tables to close
        shutil.copytree(self.lan.environment(ORGANISER)["RAIDER_HOME"], to)
        self.organiser.type("resume")


def seconds_to_resume(lan, files):
    """Until phones are served again."""
    home = Path(lan.environment(SPARE)["RAIDER_HOME"])
    files.rename(home)
    times = []
    for _ in range(RESUMES):
        again = lan.start(SPARE, "night", "--resume")
        times.append(again.saw(bool, kind="web")["at"] - again.began)
        again.kill()
    home.rename(files)
    return statistics.median(times)


def full(args, folder):
    medians = []
    for phones in (4, args.phones):
        with Lan(2, folder / str(phones)) as lan:
            night = RealNight(lan, phones)
            figures, basis = night.measure(args.seconds)
            medians.append(figures["a move, ms"])
            megabytes = peak_megabytes(night.organiser)
            print(f"{phones} phones: a move's median {medians[-1]:.1f} ms of {basis}", flush=True)
    ratio = medians[1] / medians[0]
    print(f"{ratio:.2f} times that at a lone table; target 2: {verdict(ratio <= 2)}")
    print(f"peak memory {megabytes:.0f} MB; target 200: {verdict(megabytes < 200)}")


def long(args, folder):
    found = []
    with Lan(3, folder) as lan:
        night = RealNight(lan, args.phones, seats=2)
        for games in args.games:
            night.hurry_to(games)
            figures, basis = night.measure(args.seconds)
            night.copy_files(folder / f"after-{games}")
            found.append(figures)
            print(f"after {games} games: {basis}", flush=True)
        night.room.kill()
        night.organiser.kill()
        for games, figures in zip(args.games, found, strict=True):
            figures["--resume, s"] = seconds_to_resume(lan, folder / f"after-{games}")
    for what, early in found[0].items():
        late = found[-1][what]
        print(
            f"{what}: {early:.2f} after {args.games[0]}, {late:.2f} after {args.games[-1]}; "
            f"{late / early:.2f} times; target 1.3: {verdict(late <= 1.3 * early)}"
        )


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("case", choices=["full", "long"])
    parser.add_argument("--phones", type=int, default=128)
    parser.add_argument("--seconds", type=float, default=40)
    parser.add_argument("--games", type=int, nargs=2, default=[200, 2000])
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        (full if args.case == "full" else long)(args, Path(folder))


if __name__ == "__main__":
    main()
