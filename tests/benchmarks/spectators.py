"""What a crowd costs the players, and how soon a latecomer is current. Needs root.

python -m tests.benchmarks.spectators [--rounds 4] [--moves 60] [--only crowd|late]

The players and the latecomer are real processes on a sealed LAN. The crowd is one process with a
real connection for each spectator. Those do not check signatures: that is work for 200 other
machines, and the host cannot tell.
"""

import argparse
import asyncio
import json
import random
import statistics
import sys
import time

from raider_tui.net import limits
from raider_tui.net.codec import unpack
from raider_tui.net.lan.dialer import enter, reach
from raider_tui.net.lan.handshake import Credentials
from raider_tui.net.lan.link import frame
from raider_tui.net.protocol import messages as m
from tests.benchmarks.network import SLOW, new_lan, row
from tests.games.company import everyone_here, rule_flags, sit_down
from tests.net.lan.room import new_identity

CROWD, DEAF = 200, 10
SHORT, LONG = 100, 10_000  # entries
THINKING = 0.2  # seconds at most, so that moves fall while the crowd is still being served


class Spectator:
    """It follows and acknowledges as `watch` does. A deaf one stops reading at once."""

    def __init__(self, deaf):
        self.deaf, self.seq, self.link = deaf, 0, None
        self.arrived = self._acked = 0

    async def arrive(self, address):
        reached = await reach([address], SLOW, lambda _: True)
        await enter(reached, Credentials(new_identity(), reached.listing.id, None, lambda _: False))
        self.link, self.arrived = reached.link, time.monotonic()
        self.link.limit = limits.FRAME
        self.link.listen(self._hear, lambda _: None)

    def _hear(self, body):
        match unpack(body, m.Message):
            case m.Status(term, "hosting"):
                self.link.send(frame(m.Follow(term, None, None, True)))
            case m.Append(term, after, entries):
                self.seq = after + len(entries)
                if time.monotonic() - self._acked >= 0.9:
                    self._acked = time.monotonic()
                    self.link.send(frame(m.Ack(term, self.seq)))
                if self.deaf:
                    self.link._transport.pause_reading()


async def crowd(address):
    """Says when it is all there; and for each line typed, the least that any reader has."""

    async def keep_the_deaf_coming():
        while True:  # the host drops them
            await asyncio.sleep(0.1)
            for each in everyone[:DEAF]:
                if time.monotonic() - each.arrived > limits.LINK_SILENCE:
                    each.link.abort()
                    await each.arrive(address)

    everyone = [Spectator(deaf=n < DEAF) for n in range(CROWD)]
    for each in reversed(everyone):
        await each.arrive(address)
    coming = asyncio.create_task(keep_the_deaf_coming())
    print(json.dumps({"type": "ready"}), flush=True)
    while wanted := await asyncio.to_thread(sys.stdin.readline):
        readers = everyone[DEAF:]
        while any(each.seq < int(wanted) and not each.link.closed for each in readers):
            await asyncio.sleep(0.01)
        current = sum(not each.link.closed for each in readers)
        print(json.dumps({"type": "current", "count": current}), flush=True)
    coming.cancel()


def time_moves(players, count, rng):
    """From typing a move to its confirmed state on every player's output."""
    ann, seconds = players["Ann"], []
    while len(seconds) < count:
        state = ann.wait(lambda state: state["turn"] or state["phase"] in ("lobby", "over"))
        step = state["step"]
        if not state["turn"]:
            ann.type("start")
            ann.wait(lambda state, step=step: state["step"] > step)
            continue
        mover = players[state["turn"]]
        legal = mover.wait(lambda s, step=step: s["step"] == step and s["legal"])["legal"]
        calls = "call" in legal and rng.random() < 0.2
        time.sleep(rng.uniform(0, THINKING))
        began = time.monotonic()
        mover.type("call" if calls else legal[0])
        seen = [p.saw(lambda s, step=step: s["step"] > step, began) for p in players.values()]
        seconds.append(max(state["at"] for state in seen) - began)
    return seconds


def crowd_cost(rounds, moves):
    rng, alone, watched = random.Random(1), [], []
    script = (
        "import asyncio, sys; from tests.benchmarks.spectators import crowd; "
        "asyncio.run(crowd(sys.argv[1]))"
    )
    with new_lan(5) as lan:
        players = sit_down(lan, 4)
        for _ in range(rounds):  # by turns, so that both meet the same noise
            alone += time_moves(players, moves, rng)
            spectators = lan.python(5, script, f"{lan.ip(1)}:{limits.DEFAULT_PORT}")
            spectators.saw(bool, kind="ready")
            watched += time_moves(players, moves, rng)
            spectators.type(str(players["Ann"].wait(everyone_here)["seq"]))
            assert spectators.saw(bool, kind="current")["count"] == CROWD - DEAF
            spectators.kill()
    figures = [(statistics.median(s), statistics.quantiles(s, n=20)[-1]) for s in (alone, watched)]
    cases = ("no spectators", f"{CROWD} spectators, {DEAF} not reading")
    for case, (median, p95) in zip(cases, figures, strict=True):
        label = f"a move, with {case}"
        print(f"{label:<46}median {median * 1e3:.1f} ms, 95% {p95 * 1e3:.1f} ms of {len(alone)}")
    median, p95 = (loaded / bare for bare, loaded in zip(*figures, strict=True))
    verdict = "met" if median <= 1.5 else "MISSED"
    print(f"  {median:.2f} times at the median, {p95:.2f} at 95%; target 1.5: {verdict}")


def latecomers(runs):
    """From the start of the process to a state line with the latest entry."""
    with new_lan(3) as lan:
        flags = ["--spectate", "--game", "cup", "--bots", "4", "--level", "easy", "--start-at", "4"]
        hosts = {}
        for n, entries in ((1, SHORT), (2, LONG)):
            rules = rule_flags(window=0, purse=10**6, pause=0.05 if entries == SHORT else 0)
            host = hosts[n] = lan.start(n, "host", "--name", "Ann", *flags, *rules)
            host.wait(lambda state, entries=entries: state["seq"] >= entries, SLOW)
            host.type("pause")
            host.wait(lambda state: state["phase"] == "paused")
        seconds = {n: [] for n in hosts}
        for _ in range(runs):  # by turns, so that both meet the same noise
            for n, host in hosts.items():
                watcher = lan.start(3, "watch", lan.ip(n))
                current = watcher.saw(lambda state, host=host: state["seq"] == host.state["seq"])
                seconds[n].append(current["at"] - watcher.began)
                watcher.quit()
        for n, host in hosts.items():
            row(f"watch at entry {host.state['seq']:,}", seconds[n])
        ratio = statistics.median(seconds[2]) / statistics.median(seconds[1])
        print(f"  {ratio:.2f} times; target 2: {'met' if ratio <= 2 else 'MISSED'}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=4)
    parser.add_argument("--moves", type=int, default=60)
    parser.add_argument("--only", choices=["crowd", "late"])
    args = parser.parse_args()
    if args.only != "late":
        crowd_cost(args.rounds, args.moves)
    if args.only != "crowd":
        latecomers(runs=10)


if __name__ == "__main__":
    main()
