"""Measures the bots' ratings, for engine/bots/strengths.py.

python -m tests.benchmarks.round_robin [--games 1000] [--seed 1]
"""

import argparse
from itertools import combinations
from random import Random
from statistics import fmean, stdev

from raider_tui.engine import Bot, make_rules, new_game
from raider_tui.engine.bots import BOT_NAMES, LEVELS
from raider_tui.engine.bots.arena import play
from raider_tui.engine.games import GAMES
from raider_tui.engine.rating import START, Rating, rate

LINE_UPS = [*combinations(LEVELS, 2), LEVELS]
RULES = {"raider": {"dice": 3}, "dudo": {"dice": 3}, "cup": {"rounds": 12}}
EVENING = 5  # games, after which the bots forget each other


def games_of(key, line_up, games, rng):
    """Each game's places by level, with the seats shuffled and the characters drawn."""
    rules = make_rules(key, changes=RULES[key])
    for number in range(games):
        if number % EVENING == 0:
            names = rng.sample(BOT_NAMES, len(line_up))
            bots = {n: Bot(level, rng.random()) for n, level in zip(names, line_up, strict=True)}

        def move(sight, _, bots=bots):
            return bots[sight.seat].move(sight.game, sight.seat, sight.cup)

        def observe(game, bots=bots):
            for bot in bots.values():
                bot.observe(game)

        rng.shuffle(names)
        end = play(new_game(rules, names), dict.fromkeys(names, move), rng, observe=observe)
        yield {bots[seat].level: place for seat, place in end.places.items()}


def fit(games, rng):
    """Each level's mean rating over a second pass through the games, with `normal` at the start."""
    ratings, seen = dict.fromkeys(LEVELS, Rating()), []
    for places in rng.sample(games, len(games)) + rng.sample(games, len(games)):
        after = rate([ratings[level] for level in places], list(places.values()))
        ratings.update(zip(places, after, strict=True))
        seen.append({level: ratings[level].mean - ratings["normal"].mean for level in LEVELS})
    return {level: START + fmean(each[level] for each in seen[len(games) :]) for level in LEVELS}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=1000, help="for each line-up")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    for key in GAMES:
        rng = Random(args.seed)
        games = [game for up in LINE_UPS for game in games_of(key, up, args.games, rng)]
        found = fit(games, rng)
        resampled = [fit(rng.choices(games, k=len(games)), rng) for _ in range(20)]
        errors = {level: 1.96 * stdev(each[level] for each in resampled) for level in LEVELS}
        cells = (f"{level} {found[level]:.0f} ± {errors[level]:.0f}" for level in LEVELS)
        print(f"{key}, {len(games)} games: {', '.join(cells)}", flush=True)


if __name__ == "__main__":
    main()
