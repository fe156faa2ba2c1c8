"""Prints the milliseconds that `hard` takes to open a hand, as the first thing a process does."""

import json
import sys
import time

from raider_tui.engine import Bot, Cast, Done, make_rules, new_game

if __name__ == "__main__":
    key, rules, dice = json.loads(sys.argv[1])
    seats = ["Ann", "Bo", "Cy", "Di"][: len(dice) if dice else 2]
    game = new_game(make_rules(key, changes=rules), seats)
    game = (game.with_dice(dice) if dice else game).apply(Cast()).apply(Done())
    start = time.thread_time()
    Bot("hard", 1).move(game, "Ann", (3,) * game.cup_size("Ann"))
    print(1000 * (time.thread_time() - start))
