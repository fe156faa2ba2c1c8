"""How strong and how quick the bots are: python -m tests.benchmarks.bots [PART...]"""

import argparse
import json
import os
import re
import subprocess
import sys
import time
from functools import partial
from itertools import product
from random import Random
from statistics import median

from raider_tui.engine import make_rules, new_game
from raider_tui.engine.bots import BOT_NAMES, LEVELS, choose
from raider_tui.engine.bots.arena import play
from raider_tui.engine.bots.coach import costliest, hint
from raider_tui.engine.bots.endgames import ENDGAMES
from raider_tui.engine.games import GAMES

from .exploit import KNOWN, bounds, cup_bounds, endgame_bounds, perfect_share, rules_of
from .learners import Gradient, Reader, Table
from .matches import coins, learnt, wins
from .opponents import STYLES, leaper

BOTS = {level: partial(choose, level) for level in LEVELS}
BOTS["the hints"] = lambda sight, rng: hint(sight).move
RIVALS = STYLES | {"leaping": leaper}
SHARE, COINS = "{:.1%} ({:.1%} to {:.1%})", "{:+.3f} ({:+.3f} to {:+.3f}) a round"
DICE_GAMES = ("raider", "dudo")
SOLVED = (*((game, game, {}) for game in DICE_GAMES), ("wild ones", "raider", {"wild_ones": True}))
PRACTICE, MEASURED = 40_000, 8_000  # a learner's hands


def scaled(args, count):
    return max(2, round(count * args.scale))


def row(what, measured, target, met):
    print(f"{what:<52}{measured:<40}{target:<14}{'met' if met else 'MISSED'}", flush=True)


def win_row(what, result, target):
    """A target counts as met only when the whole interval clears it."""
    row(what, SHARE.format(*result), f"> {target:.1%}", result[1] > target)


def coin_row(what, result):
    row(what, COINS.format(*result), "> 0", result[1] > 0)


def gap_row(what, low, high, target):
    measured = f"{high - low:.5f} ({low:+.5f} to {high:+.5f})"
    row(f"exploitability, {what}", measured, f"< {target}", high - low < target)


def speed(args):
    """In processor time, so that other programs on the machine do not count."""
    taken, decisions = [], []

    def timed(level, sight, rng):
        start = time.thread_time()
        move = choose(level, sight, rng)
        taken.append(1000 * (time.thread_time() - start))
        decisions.extend([(sight, move)] if move else [])
        return move

    rng, review = Random(args.seed), 0
    for level in LEVELS:
        for game in GAMES:
            taken.clear()
            for table in range(14):
                seats = BOT_NAMES[: 2 + table % 7]
                rules = make_rules(
                    game, changes={} if game == "dudo" else {"wild_ones": table >= 7}
                )
                decisions.clear()
                play(new_game(rules, seats), dict.fromkeys(seats, partial(timed, level)), rng, 50)
                start = time.thread_time()
                costliest([made for made in decisions if made[0].seat == seats[0]])
                review = max(review, 1000 * (time.thread_time() - start))
            taken.sort()
            measured = f"median {taken[len(taken) // 2]:.2f}, slowest {taken[-1]:.1f} ms"
            row(f"{level}, {game}: {len(taken)} decisions", measured, "< 20 ms", taken[-1] < 20)
    row("the coach's review of a game", f"slowest {review:.0f} ms", "< 1000 ms", review < 1000)


def cold(args):
    """The first decision of a new process, which imports the players and reads a trained file."""
    hands = {game: (game, {}, None) for game in GAMES}
    hands |= {each.name: (*rules_of(each), each.dice) for each in ENDGAMES}
    hands["dudo, 6v6"] = "dudo", {}, (6, 6)
    hands["dudo, 2v3"] = "dudo", {}, (2, 3)  # the largest tree
    hands["dudo, 4 seats"] = "dudo", {}, (5, 5, 5, 5)
    # An installed copy has its bytecode, so the first of the three runs may write it.
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    for name, hand in hands.items():
        command = [sys.executable, "-m", f"{__package__}.cold", json.dumps(hand)]
        taken = median(float(subprocess.check_output(command, env=env)) for _ in range(3))
        row(f"hard's first decision, {name}", f"{taken:.1f} ms", "< 20 ms", taken < 20)


def solver(args):
    # Imported late: collecting scipy's heap would be charged to whichever bot was deciding.
    from raider_tui.engine.bots.training.parts import ENDGAME_ITERATIONS
    from raider_tui.engine.bots.training.solver import solve

    for endgame, known in KNOWN.items():
        _, value = solve(endgame, ENDGAME_ITERATIONS)
        measured = f"{value:+.5f} (known: {known:+.5f})"
        row(
            f"the opener's value, {endgame.name}",
            measured,
            "within 0.001",
            abs(value - known) < 0.001,
        )


def endgames(args):
    """Exploitability is given as the gap, which is at least that of either seat."""
    for endgame in ENDGAMES:
        gap_row(endgame.name, *endgame_bounds(endgame), 0.002 if endgame.dice == (1, 1) else 0.02)
    for wild in (False, True):
        gap_row(f"cup, wild_ones = {wild}", *cup_bounds(5, wild), 0.02)


def perfect(args):
    """The most that any rival can win from safe play, at the one size where that is quick."""
    for name, game, rules in SOLVED:
        share = perfect_share(*bounds((2, 2), game=game, **rules))
        row(f"{name}, 2v2: hands won by a best response", f"{share:.1%}", "<= 53%", share <= 0.53)


def learners(args):
    practice = scaled(args, PRACTICE), scaled(args, MEASURED), args.seed
    sizes = (2, 2), (3, 3), (5, 5), (6, 6), (2, 4)
    for (name, game, rules), dice in product(SOLVED, sizes):
        for kind in (Table, Reader):
            what = "{}, {}v{}: hands won by {}".format(name, *dice, kind.__name__)
            if re.search(args.rows, what):
                result = learnt(kind(), "hard", game, dice, *practice, **rules)
                row(what, SHARE.format(*result), "<= 53%", result[2] <= 0.53)
    for kind in (Table, Gradient):
        if re.search(args.rows, what := f"cup: hard against {kind.__name__}"):
            share, low, high = learnt(kind(), "hard", "cup", None, *practice)
            gains = 1 - 2 * share, 1 - 2 * high, 1 - 2 * low  # each round is for one coin
            row(what, COINS.format(*gains), ">= 0", gains[1] >= 0)


def controls(args):
    """That the learners do learn: a row above means little unless they beat a fixed player."""
    practice = scaled(args, PRACTICE), scaled(args, MEASURED), args.seed
    for game, dice, kinds in (
        ("raider", (3, 3), (Table, Reader)),
        ("cup", None, (Table, Gradient)),
    ):
        for kind in kinds:
            result = learnt(kind(), STYLES["bluffing"], game, dice, *practice)
            win_row(f"{game}: {kind.__name__} against bluffing", result, 0.53)


def odds(args):
    for seats, target, games in ((2, 0.7, 500), (4, 0.45, 200), (8, 0.25, 100)):
        for game in DICE_GAMES:
            for style, rival in RIVALS.items():
                if re.search(args.rows, what := f"{game}, {seats} seats: hard against {style}"):
                    result = wins("hard", rival, seats, scaled(args, games), args.seed, game)
                    win_row(what, result, target)


def cup(args):
    for seats in (2, 4):
        for style, rival in STYLES.items():
            result = coins("hard", rival, seats, scaled(args, 500), args.seed)
            coin_row(f"cup, {seats} seats: hard against {style}", result)


def levels(args):
    for better, worse in (("hard", "normal"), ("normal", "easy"), ("the hints", "easy")):
        player = better if better in LEVELS else BOTS[better]
        match = player, BOTS[worse], 2, scaled(args, 300), args.seed
        for game in DICE_GAMES:
            win_row(f"{game}, 2 seats: {better} against {worse}", wins(*match, game), 0.5)
        coin_row(f"cup, 2 seats: {better} against {worse}", coins(*match))


def main():
    parts = {
        part.__name__: part
        for part in (speed, cold, solver, endgames, perfect, learners, controls, odds, cup, levels)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(parts)}")
    parser.add_argument("--scale", type=float, default=1, help="of the games or hands in a row")
    parser.add_argument("--rows", type=re.compile, default="", help="of learners and odds")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    if set(args.parts) - set(parts) or not 0 < args.scale <= 100:
        parser.error(f"the parts are {', '.join(parts)}, and --scale is above 0, up to 100.")
    for name, part in parts.items():
        if name in args.parts or not args.parts:
            part(args)


if __name__ == "__main__":
    main()
