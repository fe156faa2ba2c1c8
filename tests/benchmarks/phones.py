"""A crowd of phones on one real `watch --web`, with its big screen drawing in a terminal.

A wait runs from a player's move to the moment that a phone has it, so it includes the table's own
round trip. The players and the phones share this process, and everything stays on loopback.
Linux only.
"""

import argparse
import asyncio
import gc
import os
import random
import re
import sys
import tempfile
import time
from bisect import bisect_left
from math import inf
from statistics import median

from raider_tui.engine.moves import Call
from raider_tui.net.lan.files import make_room
from raider_tui.net.table import acts
from tests.tui.wall.terminal import COLUMNS, ROWS, big_screen
from tests.tui.web.venue import LOOPBACK, party, until

TARGET_MS, TARGET_MB = 100, 150
PACE = 0.4  # seconds between moves: some twenty times as fast as people play
EVENT = re.compile(rb'data: \{"type":"(?:scene|state)","seq":(\d+).*\n\n')


class Phone(asyncio.BufferedProtocol):
    """Only notes when bytes come. They are read afterwards, so as not to delay the next phone."""

    buffer = memoryview(bytearray(1 << 16))

    def __init__(self):
        self.heard = []

    def get_buffer(self, _):
        return self.buffer

    def buffer_updated(self, size):
        self.heard.append((time.monotonic(), bytes(self.buffer[:size])))

    def waits(self, moves):
        seqs, times, rest = [], [], b""
        for when, data in self.heard:
            rest, end = rest + data, 0
            for found in EVENT.finditer(rest):
                seqs.append(int(found[1]))
                times.append(when)
                end = found.end()
            rest = rest[end:]
        times.append(inf)  # a move that never came
        return [times[bisect_left(seqs, seq)] - made for seq, made in moves]


def request(path):
    return f"GET {path} HTTP/1.1\r\nHost: wall\r\nAccept-Encoding: gzip\r\n\r\n".encode()


async def load_page(port):
    reader, writer = await asyncio.open_connection(LOOPBACK, port)
    writer.write(request("/"))
    assert (await reader.read()).startswith(b"HTTP/1.1 200")
    writer.close()


async def arrive(port, path):
    await load_page(port)
    link, phone = await asyncio.get_running_loop().create_connection(Phone, LOOPBACK, port)
    link.write(request(path))
    return link, phone


async def play(table, count):
    """Each move's place in the log, and when it was made."""
    choice, seqs, made = random.Random(1), [], []
    table.host.subscribe(
        lambda u: u.change and isinstance(u.change.act, acts.Play) and seqs.append(u.change.seq)
    )
    await table.start()
    while len(made) < count:
        await table.mover()
        await asyncio.sleep(PACE * choice.uniform(0.5, 1.5))
        player = await table.mover()
        view = player.view
        call = Call() in view.legal and table.game.chance(table.game.bid) < 0.35
        made.append(time.monotonic())
        player.play(Call() if call else choice.choice(view.legal[:6]), view.table.step)
        await until(lambda: len(seqs) == len(made))
    return list(zip(seqs, made, strict=True))


async def measure(phones, count, path):
    names = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
    async with (
        party(names=names, pause=3, clock=60) as table,
        big_screen(table.host.addresses[0]) as screen,
    ):
        crowd, began = [], time.monotonic()
        while len(crowd) < phones:
            group = range(min(50, phones - len(crowd)))
            crowd += await asyncio.gather(*(arrive(screen.port, path) for _ in group))
        await until(lambda: all(phone.heard for _, phone in crowd))
        print(f"{phones} phones loaded the page and connected in {time.monotonic() - began:.1f} s")
        screen.painted = 0
        gc.disable()  # a pause in this process would be charged to the server
        moves = await play(table, count)
        await asyncio.sleep(2)  # for the last move to arrive
        peak = screen.megabytes("VmHWM")
        print(f"the big screen drew {screen.painted / 1e6:.1f} MB at {COLUMNS}x{ROWS} meanwhile")
        for link, _ in crowd:
            link.close()
    sent = sum(len(data) for _, data in crowd[0][1].heard)
    print(f"each phone was sent {sent / len(moves):.0f} bytes a move")
    by_phone = [phone.waits(moves) for _, phone in crowd]
    first, last = (1000 * median(map(pick, zip(*by_phone, strict=True))) for pick in (min, max))
    print(f"a typical move reaches the first phone in {first:.0f} ms and the last in {last:.0f} ms")
    waits = sorted(1000 * wait for waits in by_phone for wait in waits)
    return waits, peak


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.phones", description=__doc__)
    parser.add_argument("--phones", type=int, default=1000)
    parser.add_argument("--moves", type=int, default=150, choices=range(1, 201), metavar="1..200")
    parser.add_argument("--states", action="store_true", help="read state lines, not the page's")
    args = parser.parse_args()
    make_room(args.phones, spare=512)
    before = os.getloadavg()[0]
    with tempfile.TemporaryDirectory() as home:
        os.environ["RAIDER_HOME"] = home
        path = "/events" if args.states else "/scenes"
        waits, memory = asyncio.run(measure(args.phones, args.moves, path))
    usual, slow = waits[len(waits) // 2], waits[len(waits) * 99 // 100]
    in_time = bisect_left(waits, TARGET_MS) / len(waits)
    print(f"{os.cpu_count()} cores, load {before:.1f} before and {os.getloadavg()[0]:.1f} after")
    print(f"{len(waits):,} deliveries of {args.moves} moves, {waits.count(inf)} missed")
    print(f"wait: median {usual:.0f} ms, 99th percentile {slow:.0f} ms, worst {waits[-1]:.0f} ms")
    print(f"within {TARGET_MS} ms: {in_time:.2%} (target 99%)")
    print(f"peak memory: {memory:.0f} MB (target under {TARGET_MB})")
    sys.exit(0 if in_time >= 0.99 and memory < TARGET_MB else "A target was missed.")


if __name__ == "__main__":
    main()
