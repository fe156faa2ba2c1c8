"""Prints the milliseconds that `hard` takes to open a hand, as the first thing a process does."""

import json
import sys
import time
from random import Random

from raider_tui.engine import Cast, Done, make_rules, new_game
from raider_tui.engine.bots import choose
from raider_tui.engine.game import Sight

if __name__ == "__main__":
    key, rules, dice = json.loads(sys.argv[1])
    game = new_game(make_rules(key, changes=rules), ["Ann", "Bo"])
    game = (game.with_dice(dice) if dice else game).apply(Cast()).apply(Done())
    sight = Sight(game, "Ann", (3,) * game.cup_size("Ann"))
    start = time.thread_time()
    choose("hard", sight, Random(1))
    print(1000 * (time.thread_time() - start))
