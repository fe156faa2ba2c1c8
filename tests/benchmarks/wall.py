"""Game after game on one real `watch --web`, drawing in a terminal, with a phone reading along.

Two people and a bot play short games at full speed. Every 100 games the table closes and another
opens, for the other game. The next game waits until the screen has stored the last.
Memory is the resident heap: pages of code come and go, and could hide a leak.
Everything stays on loopback. Linux only.
"""

import argparse
import asyncio
import os
import random
import sys
import tempfile
import time

import aiohttp

from raider_tui.engine.errors import IllegalMove
from raider_tui.engine.games import make_rules
from raider_tui.engine.moves import Call, Fold
from raider_tui.net.event.standings import Standings
from raider_tui.net.session import connect
from raider_tui.net.table import acts
from tests.tui.wall.terminal import COLUMNS, ROWS, big_screen
from tests.tui.web.venue import LOOPBACK, events, free_port, until

GAMES_A_TABLE = 100
WARM_UP = 0.2  # of the games: until then the screen is loading modules and filling its caches
FLAT_MB = 2
PACE = 0.05  # seconds between moves, so that the screen draws each of them
RULES = {"raider": {"dice": 1}, "cup": {"window": 0, "purse": 500, "rounds": 3}}


async def insist(send, *what):
    """These players are faster than a table's limit on messages, so they wait when told to."""
    for _ in range(100):
        try:
            return send(*what)
        except IllegalMove as error:
            if "too much at once" not in str(error):
                raise
            await asyncio.sleep(0.1)
    raise TimeoutError


async def play_game(players, choice):
    host = players[0]
    number = host.view.table.number + 1
    await insist(host.ask, acts.Start())
    await until(lambda: host.view.table.number == number)

    def mover():
        table = host.view.table
        current = (each for each in players if each.view.table.step == table.step)
        return next((p for p in current if p.view.me == table.game.turn and p.view.legal), None)

    while await until(lambda: mover() or not host.view.table.running) and host.view.table.running:
        await asyncio.sleep(PACE)
        if player := mover():
            step = player.view.table.step
            moves = [move for move in player.view.legal if move != Fold()]
            calls = Call() in moves and choice.random() < 0.6
            await insist(player.play, Call() if calls else choice.choice(moves[:3]), step)
            await until(lambda step=step: host.view.table.step != step)


def has_read_past(view):
    return Standings().counted_up_to(view.table.id) > view.seq


def counted():
    return sum(
        row.games for board in Standings().boards() for row in board.rows if row.name == "Ann"
    )


async def follow(port, seen):
    async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout()) as phone:
        async for _, scene in events(await phone.get(f"http://{LOOPBACK}:{port}/scenes")):
            seen.update(scene)


async def measure(games, flags):
    port, choice, samples, seen = free_port(), random.Random(1), {}, {}
    began = time.monotonic()
    async with big_screen(f"{LOOPBACK}:{port}", *flags) as screen:
        phone = asyncio.create_task(follow(screen.port, seen))
        print(f"{'games':>6} {'memory':>9} {'open files':>11} {'drawn':>9} {'time':>7}")
        for first in range(0, games, GAMES_A_TABLE):
            game = list(RULES)[first // GAMES_A_TABLE % 2]
            rules = make_rules(game, changes={"pause": 0, "clock": 0, **RULES[game]})
            name = f"From game {first + 1}"
            options = {"table_name": name, "bots": 1, "level": "easy", "port": port}
            players = [await connect.host("Ann", rules, interface=LOOPBACK, **options)]
            try:
                address = players[0].addresses[0]
                players.append(await connect.join("Bo", address, interface=LOOPBACK))
                await until(lambda name=name: name in str(seen), 60)
                for done in range(first + 1, min(first + GAMES_A_TABLE, games) + 1):
                    before = players[0].view
                    await play_game(players, choice)
                    await until(lambda before=before: has_read_past(before), 60)
                    samples[done] = screen.megabytes("RssAnon")
                    if done % (games // 10) == 0:
                        print(
                            f"{done:>6} {samples[done]:>6.1f} MB {screen.open_files():>11}"
                            f" {screen.painted / 1e6:>6.0f} MB {time.monotonic() - began:>5.0f} s",
                            flush=True,
                        )
                await insist(players[0].ask, acts.Close())
                await until(lambda players=players: players[0].view.table.closed)
            finally:
                await asyncio.gather(*(player.leave() for player in players))
        phone.cancel()
    return samples


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.wall", description=__doc__)
    parser.add_argument("--games", type=int, default=1000, choices=range(10, 5001), metavar="N")
    parser.add_argument("--behind", action="store_true", help="pass --behind to the screen")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["RAIDER_HOME"] = home
        samples = asyncio.run(measure(args.games, ["--behind"] * args.behind))
        games = counted()
    warm = round(args.games * WARM_UP)
    growth = samples[args.games] - samples[warm]
    print(f"{os.cpu_count()} cores, a screen of {COLUMNS}x{ROWS}, {games} games counted")
    print(f"from game {warm} to {args.games}: {growth:+.1f} MB (flat is under {FLAT_MB})")
    sys.exit(0 if growth < FLAT_MB else "The target was missed.")


if __name__ == "__main__":
    main()
