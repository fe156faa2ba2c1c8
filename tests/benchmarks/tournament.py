"""One organiser's laptop under a full room, with real processes on a sealed LAN. Needs root.

python -m tests.benchmarks.tournament [--phones 56] [--laptops 8] [--guessers 500] [--seconds 30]
    [--full 128]

A move is timed from a phone's request to the new state on another phone at its table. The floor
is a lone table of four phones at the same kind of organiser, in the same run. Every phone says
that it is alive, as the page does, and the last evening is of `--full` phones and nothing else.
"""

import argparse
import asyncio
import re
import secrets
import statistics
import sys
import tempfile
import time
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from random import Random

import aiohttp
from yarl import URL

from tests.games.phone_crowd import Phone, http_session, say
from tests.lan import Lan
from tests.tui.web.sealing import PageChannel

THINK = 2  # seconds, on average, before a phone moves or a guesser guesses
PER_ADDRESS = 4  # phones or guessers; the server limits each address
RULES = ("--rule", "pause=1", "--rule", "clock=0")
ROOT = str(Path(__file__).parents[2])
ORGANISER, PHONES, CROWD = 1, 2, 3
_BID = re.compile(rb"[0-9a-f]{20}:\d+:\d+")


def address(machine, person):
    first = 20 if machine == PHONES else 60
    return Lan.ip(first + person // PER_ADDRESS)


async def phones(url, count):
    """Runs on the phones' machine. It reports when its input has a line."""
    sent, delays, seated, dealt = {}, [], {}, {}

    def moved(phone):
        sent[phone.state["table"]] = (phone, phone.state["step"], time.monotonic())

    def heard(phone):
        state, now = phone.state, time.monotonic()
        if state["you"]:
            seated.setdefault(phone.name, now)
        if state["cup"]:
            dealt.setdefault(phone.name, now)
        mover, step, when = sent.get(state["table"], (phone, 0, 0))
        if mover is not phone and state["step"] > step:
            delays.append(now - when)
            del sent[state["table"]]

    async with AsyncExitStack() as stack:
        for number in range(count):
            http = await stack.enter_async_context(http_session(address(PHONES, number)))
            phone = Phone(http, url, f"Phone {number}", THINK)
            phone.nerve, phone.on_move, phone.on_state = 0.15, moved, heard
            await phone.enter()
            stack.callback(asyncio.create_task(phone.run()).cancel)
        say(type="ready")
        while await asyncio.to_thread(sys.stdin.readline):
            say(type="report", delays=delays, seated=[*seated.values()], dealt=[*dealt.values()])


async def crowd(url, count):
    """Runs on the crowd's machine. Each guesser reads the page's stream, and guesses every bid."""
    answers, seals = [], {}

    async def post(http, body):
        channel, token = seals[http]
        request = channel.seal("guess", token, body)
        async with http.post(URL(url) / "sealed", params=request.query, data=request.body) as got:
            return request.answer(await got.read())[0]

    async def guess(http, rng, bid):
        await asyncio.sleep(rng.uniform(0, THINK))
        body = {"bid": bid.decode(), "truth": rng.random() < 0.5}
        with suppress(aiohttp.ClientError):
            answers.append(await post(http, body))

    async def guesser(http, number, stream):
        rng = Random(number)
        async with asyncio.TaskGroup() as guesses:
            async for data in stream.content.iter_any():
                if bid := _BID.search(data):
                    guesses.create_task(guess(http, rng, bid[0]))

    async with AsyncExitStack() as stack:
        for number in range(count):
            http = await stack.enter_async_context(http_session(address(CROWD, number)))
            channel, _ = seals[http] = PageChannel(), secrets.token_urlsafe()
            async with http.post(URL(url) / "sealed/key", data=channel.offer) as key:
                channel.accept(await key.json())
            assert await post(http, {"name": f"Fan {number}"}) == 200
            stream = await http.get(URL(url) / "scenes")
            stack.callback(asyncio.create_task(guesser(http, number, stream)).cancel)
        say(type="ready")
        while await asyncio.to_thread(sys.stdin.readline):
            say(type="report", guesses=len(answers), taken=answers.count(200))


def start_role(lan, machine, role, url, count):
    addresses = {address(machine, person) for person in range(count)}
    lan.machines[machine].ip(*(f"addr add {each}/24 dev wifi" for each in addresses))
    script = (
        f"import asyncio, sys; sys.path.insert(0, {ROOT!r});"
        f"from tests.benchmarks.tournament import {role}; asyncio.run({role}({url!r}, {count}))"
    )
    process = lan.python(machine, script)
    process.saw(bool, kind="ready")
    return process


def report(process):
    process.type("report")
    return process.saw(bool, kind="report")


def peak_megabytes(process):
    status = Path(f"/proc/{process.popen.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024


def evening(phone_count, laptop_count, guessers, seconds):
    with tempfile.TemporaryDirectory() as folder, Lan(3 + laptop_count, Path(folder)) as lan:
        organiser = lan.start(ORGANISER, "tournament", "--web", *RULES)
        url = organiser.saw(bool, kind="web")["url"]
        laptops, joins = [], []
        for number in range(laptop_count):  # one at a time, so that each is timed alone
            laptop = lan.start(4 + number, "join", "--name", f"Laptop {number}", playing=True)
            laptop.nerve = 0.15
            joins.append(laptop.saw(bool, kind="tournament")["at"] - laptop.began)
            laptops.append(laptop)
        players = start_role(lan, PHONES, "phones", url, phone_count)
        fans = start_role(lan, CROWD, "crowd", url, guessers) if guessers else None
        began = time.monotonic()
        organiser.type("start")
        seated = [laptop.saw(lambda state: state["you"])["at"] for laptop in laptops]
        time.sleep(seconds)
        played = report(players)
        assert len(played["seated"]) == phone_count, "someone never reached their table"
        boards = [line for line in organiser.lines if line["type"] == "tournament"]
        return {
            "absent": {name for board in boards if board["tables"] for name in board["absent"]},
            "delays": played["delays"],
            "start": max(seated + played["seated"]) - began,
            "dealt": max(played["dealt"]) - began,
            "joins": joins,
            "crowd": report(fans) if fans else None,
            "megabytes": peak_megabytes(organiser),
        }


def verdict(met):
    return "met" if met else "MISSED"


def main():
    parser = argparse.ArgumentParser()
    flags = {"--phones": 56, "--laptops": 8, "--guessers": 500, "--seconds": 30, "--full": 128}
    for flag, usual in flags.items():
        parser.add_argument(flag, type=int, default=usual)
    args = parser.parse_args()
    lone = evening(4, 0, 0, args.seconds)
    full = evening(args.phones, args.laptops, args.guessers, args.seconds)
    floor, median = (statistics.median(run["delays"]) * 1000 for run in (lone, full))
    print(f"a move at a lone table: median {floor:.1f} ms of {len(lone['delays'])}")
    print(
        f"with {args.phones} phones, {args.laptops} laptops and {args.guessers} guessers: "
        f"median {median:.1f} ms of {len(full['delays'])}, worst {max(full['delays']) * 1000:.0f}; "
        f"{median / floor:.2f} times; target 2: {verdict(median <= 2 * floor)}"
    )
    if fans := full["crowd"]:
        print(f"guesses: {fans['guesses']}, of which {fans['taken']} were in time")
    megabytes = full["megabytes"]
    print(
        f"the organiser's peak memory: {megabytes:.0f} MB; target 300: {verdict(megabytes < 300)}"
    )
    if full["joins"]:
        join = statistics.median(full["joins"])
        print(
            f"from start to everyone at their table: {full['start']:.2f} s; "
            f"one join: median {join:.2f} s; target within that: {verdict(full['start'] <= join)}"
        )
        print(f"from start to every phone's first dice: {full['dealt']:.2f} s")
    if args.full:
        phones_only = evening(args.full, 0, 0, args.seconds)
        median = statistics.median(phones_only["delays"]) * 1000
        print(
            f"with {args.full} phones saying that they are alive: median {median:.1f} ms of "
            f"{len(phones_only['delays'])}, {len(phones_only['absent'])} ever taken for absent; "
            f"{median / floor:.2f} times; target 2: {verdict(median <= 2 * floor)}"
        )


if __name__ == "__main__":
    main()
