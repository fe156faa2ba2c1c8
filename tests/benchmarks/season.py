"""How quick a long season is, and how well its ratings order people. Needs root.

python -m tests.benchmarks.season [--only speed|order] [--games 5000] [--seasons 10]
"""

import argparse
import os
import subprocess
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import fmean, median

from scipy.stats import spearmanr

from raider_tui.engine import make_rules, new_game
from raider_tui.engine.bots import choose
from raider_tui.engine.bots.arena import play
from raider_tui.engine.moves import Bid, Call
from raider_tui.engine.tournament.events import Started
from raider_tui.net.season.results import GameResult
from raider_tui.net.season.season import Season
from raider_tui.net.storage.table_store import TableStore
from tests.lan import COMMAND, Lan
from tests.net.history.evening import NOON
from tests.net.history.keeping import keep
from tests.net.season.club import WEEK, Club, Contest

from .speed.__main__ import Bench, verdict

CROWD, ROUNDS = [f"Person {n}" for n in range(1, 41)], 10  # 100 games a night, at tables of four
PEOPLE, NIGHTS, GAMES_EACH = 12, 10, 12
BLUNDERS = [0.06 * n for n in range(PEOPLE)]  # each person's share of moves made at random


def store_night(week):
    """A night's file, and a table with a log and a seat for each game. The games are short."""
    rng, contest = Random(week), Contest(CROWD, week, NOON + week * WEEK, night=True)
    contest.do(Started())
    for number in range(ROUNDS):
        order = rng.sample(range(1, len(CROWD) + 1), len(CROWD))
        tables, ids = [tuple(order[at : at + 4]) for at in range(0, len(order), 4)], []
        for table in tables:
            names = [CROWD[entrant - 1] for entrant in table]
            club = Club(names, week, number).ends(*names, store=False)
            seat = TableStore(club.table.id, club.people[names[0]])
            seat.save_seat(seat.seat)
            seat.close()
            keep(club, name=names[0])
            ids.append(club.table.id)
        contest.round(*tables, ids=ids)


def timed(lan, n, command):
    began = time.perf_counter()
    words = lan.machines[n].command(*COMMAND, command)
    subprocess.run(words, env=lan.environment(n), check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


def medians(*measures, runs=7):
    """Taken in turn, so that other load falls on all alike."""
    return map(median, zip(*([each() for each in measures] for _ in range(runs)), strict=True))


def ratio(what, ours, floor, target):
    figures = f"{ours:.2f} s against {floor:.2f} s, {ours / floor:.2f} times"
    print(f"{what}: {figures}; target {target}: {verdict(ours / floor <= target)}", flush=True)


def speed(games):
    with tempfile.TemporaryDirectory() as folder, Lan(3, Path(folder)) as lan:
        for n, count in ((1, games), (2, games // 10)):
            os.environ["RAIDER_HOME"] = lan.environment(n)["RAIDER_HOME"]
            for week in range(count // 100):
                store_night(week)
            print(f"season over {count} games, with no cache: {timed(lan, n, 'season'):.1f} s")
        long, short, history = medians(
            lambda: timed(lan, 1, "season"),
            lambda: timed(lan, 2, "season"),
            lambda: timed(lan, 1, "history"),
        )
        ratio(f"season over {games} games, and over {games // 10}", long, short, 12)
        ratio(f"season over {games} games, and history", long, history, 2)

        def paint(n):
            with Bench(lan, (80, 24)).app(n, "--name", "Ann") as terminal:
                return terminal.painted("Learn", terminal.began)

        paint(1), paint(3)  # these make the keys
        full, empty = medians(lambda: paint(1), lambda: paint(3), runs=31)
        ratio("home's first paint with those games, and with none", full, empty, 1.05)


def person(blunders):
    """Plays as `normal` does, but sometimes calls or makes a low bid at random."""

    def move(sight, rng):
        legal = sight.game.legal_moves(sight.seat)
        bids = [each for each in legal if isinstance(each, Bid)][:6]
        if bids and rng.random() < blunders:
            return rng.choice(bids + [Call()] * 2 * (Call() in legal))
        return choose("normal", sight, rng)

    return move


def correlation(seed):
    """Real games of three dice, at tables of four that are drawn afresh for each game."""
    rng, rules, season = Random(seed), make_rules(preset="quick"), Season(1, "Simulated")
    players = {f"p{n}": person(blunders) for n, blunders in enumerate(BLUNDERS)}
    for number in range(NIGHTS * GAMES_EACH):
        order = rng.sample(list(players), PEOPLE)
        for at in range(0, PEOPLE, 4):
            end = play(new_game(rules, order[at : at + 4]), players, rng)
            began = NOON + number // GAMES_EACH * WEEK
            season.add(GameResult(str(at), number, began, end.key, "Night", end.places))
    return -spearmanr(BLUNDERS, [season.people[name].rating.mean for name in players]).statistic


def order(seasons):
    found = sorted(map(correlation, range(seasons)))
    print(
        f"rank correlation over {seasons} seasons: mean {fmean(found):.3f}, lowest {found[0]:.3f}, "
        f"{sum(each >= 0.9 for each in found)} at 0.9 or over; "
        f"target 0.9: {verdict(fmean(found) >= 0.9)}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", choices=("speed", "order"))
    parser.add_argument("--games", type=int, default=5000)
    parser.add_argument("--seasons", type=int, default=10)
    args = parser.parse_args()
    if args.only != "order":
        speed(args.games)
    if args.only != "speed":
        order(args.seasons)


if __name__ == "__main__":
    main()
