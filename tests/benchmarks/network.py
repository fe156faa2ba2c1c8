"""Elections and lost packets, with real processes on sealed LANs of its own. Needs root.

python -m tests.benchmarks.network [--runs 10] [--games 30] [--hands 100]
                                   [--only joins|crowd|failover|loss|outages]
"""

import argparse
import statistics
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from random import Random

from raider_tui.engine.events import Cast, Forfeit, Played, Recast, Shown
from raider_tui.net.history.reading import Copies
from raider_tui.net.table import acts
from tests.games.company import (
    assert_same_story,
    everyone_here,
    hand,
    machine_of,
    money,
    sit_down,
    to_mid_hand,
)
from tests.lan import Lan

TABLES_AT_ONCE = 5  # with lost packets, which leave a table mostly waiting
LOSS = 'iifname "wifi" numgen random mod 100 < 10 drop'
SLOW = 240  # seconds; only a broken run waits this long


@contextmanager
def new_lan(machines):
    with tempfile.TemporaryDirectory() as folder, Lan(machines, Path(folder)) as lan:
        yield lan


def row(case, seconds, target=None):
    figures = f"median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s"
    verdict = (
        f"target {target} s: {'met' if max(seconds) <= target else 'MISSED'}" if target else ""
    )
    print(f"{case:<46}{figures} of {len(seconds):<4}{verdict}", flush=True)


def start_joins(lan):
    return [lan.start(n, "join", "--name", f"Guest {n}") for n in lan.machines]


def four_joins():
    with new_lan(4) as lan:
        players = start_joins(lan)
        full = [player.saw(lambda state: len(state["seats"]) == 4) for player in players]
        assert len({state["table"] for state in full}) == 1
        return max(state["at"] for state in full) - players[0].began


def twenty_joins():
    """The time until all have a seat or a place in line at one table."""
    with new_lan(20) as lan:
        players = start_joins(lan)
        while not settled([player.wait() for player in players]):
            assert time.monotonic() - players[0].began < SLOW, "the lobbies never settled"
            time.sleep(0.05)
        return time.monotonic() - players[0].began


def settled(states):
    together = len({state["table"] for state in states}) == 1
    return together and all(len(s["seats"]) + len(s["line"]) == len(states) for s in states)


def failover(how):
    """Until every other player shows an entry that the new host has confirmed."""
    with new_lan(4) as lan:
        players = sit_down(lan, 4)
        before = to_mid_hand(players)
        old = players["Ann"].state["host"]
        host = players.pop(old)
        began = time.monotonic()
        if how == "quits":
            host.type("quit")
        elif how == "is killed":
            host.popen.kill()
        else:
            lan.pull(machine_of(old))
        firsts = {name: p.saw(lambda s: s["host"] != old, began) for name, p in players.items()}
        assert all(hand(state) == before[name] for name, state in firsts.items())
        return max(state["at"] for state in firsts.values()) - began


def lossy_table(game, games):
    """Four seats, with the usual clock and grace. Returns each game's time, and the new hosts."""
    with new_lan(4) as lan:
        for machine in lan.machines.values():
            machine.filter(LOSS)
        rules = {"dice": 2} if game == "raider" else {"window": 0}
        players = sit_down(lan, 4, "--game", game, clock=60, grace=45, **rules)
        for player in players.values():
            player.play_on()
        times = [lossy_game(players, number) for number in range(1, games + 1)]
        assert_same_story(players.values())
        hosts = [state["host"] for state in players["Ann"].states]
        return times, sum(a != b for a, b in pairwise(hosts))


def lossy_game(players, number):
    began, ann = time.monotonic(), players["Ann"]
    ann.wait(everyone_here)
    ann.type("start")
    if ann.state["game"] == "cup":
        ann.wait(lambda state: state["number"] == number and state["hand"] >= 5, SLOW)
        ann.type("last round")

    def over(state):
        return state["number"] == number and state["phase"] == "over"

    ends = [player.saw(over, began, SLOW) for player in players.values()]
    assert len({(end["seq"], *end["winners"], *end["purses"].items()) for end in ends}) == 1
    assert money(ends[0]) == 4 * ends[0]["rules"]["purse"]
    return time.monotonic() - began


def loss(games):
    shares = [len(range(at, games, TABLES_AT_ONCE)) for at in range(min(games, TABLES_AT_ONCE))]
    kinds = [("raider", "cup")[at % 2] for at in range(len(shares))]
    with ThreadPoolExecutor(TABLES_AT_ONCE) as pool:
        tables = list(pool.map(lossy_table, kinds, shares))
    times = [seconds for each, _ in tables for seconds in each]
    row("10% of packets lost, a whole game", times)
    changes = sum(count for _, count in tables)
    print(f"  {len(times)} of {games} finished alike on every machine; {changes} changes of host")


def blinking_table(seed, hands):
    """Three people and two bots. Every 10 s a machine, mostly the host, is cut off for 1 to 3 s."""
    rng, counts = Random(seed), Counter()
    with new_lan(3) as lan:
        rules = {"pause": 1, "clock": 60, "grace": 45}
        players = sit_down(lan, 3, "--bots", "2", "--level", "normal", bots=2, **rules)
        ann, began = players["Ann"], time.monotonic()
        for player in players.values():
            player.play_on()
        while len({(s["number"], s["hand"]) for s in ann.states if s["hand"]}) <= hands:
            assert time.monotonic() - began < hands * 30, "the table stopped"
            if ann.state["phase"] in ("lobby", "over"):
                ann.type("start")
            victim = machine_of(rng.choice([ann.state["host"], rng.choice([*players])]))
            seconds = rng.uniform(1, 3)
            time.sleep(10 - seconds)
            lan.pull(victim)
            time.sleep(seconds)
            lan.plug(victim)
            counts["outages"] += 1
        logs = list(lan.folder.glob("machine-*/tables/*/log"))
        for change in Copies(ann.state["table"], logs).check():
            events = {type(event) for event in change.after.events}
            timed_out = isinstance(change.act, acts.TimeUp)
            counts["hands"] += Cast in events
            counts["changes of host"] += isinstance(change.act, acts.NewTerm)
            counts["hands cast again"] += Recast in events
            counts["forced moves"] += timed_out and bool(events & {Played, Forfeit, Shown})
    return counts


def outages(hands):
    with ThreadPoolExecutor(TABLES_AT_ONCE) as pool:
        each = [-(-hands // TABLES_AT_ONCE)] * TABLES_AT_ONCE
        total = Counter()
        for counts in pool.map(blinking_table, range(TABLES_AT_ONCE), each):
            total.update(counts)
    verdict = "MISSED" if total["hands cast again"] or total["forced moves"] else "met"
    print("short outages:", ", ".join(f"{n} {what}" for what, n in total.items()), f"({verdict})")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=10)
    parser.add_argument("--games", type=int, default=30)
    parser.add_argument("--hands", type=int, default=100)
    parser.add_argument("--only", choices=["joins", "crowd", "failover", "loss", "outages"])
    args = parser.parse_args()
    runs = range(args.runs)
    if args.only in (None, "joins"):
        row("four joins, to one lobby", [four_joins() for _ in runs], 5)
    if args.only in (None, "crowd"):
        row("twenty joins, to one table", [twenty_joins() for _ in runs[:3]])
    if args.only in (None, "failover"):
        for how, target in (("quits", 0.5), ("is killed", 0.5), ("has its cable pulled", 2)):
            row(f"host {how}, to a new host", [failover(how) for _ in runs], target)
    if args.only in (None, "loss"):
        loss(args.games)
    if args.only in (None, "outages"):
        outages(args.hands)


if __name__ == "__main__":
    main()
