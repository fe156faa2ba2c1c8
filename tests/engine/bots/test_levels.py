"""Every level finishes games under any house rules. The engine refuses any illegal move."""

from functools import partial
from random import Random

import pytest
from msgspec import structs

from raider_tui.engine import make_rules, new_game
from raider_tui.engine.bots import BOT_NAMES, LEVELS, choose
from raider_tui.engine.bots.arena import play
from raider_tui.engine.bots.coach import hint


def any_rules(game, rng):
    changes = {
        "dice": rng.randint(1, 6),
        "wild_ones": rng.random() < 0.5,
        "purse": rng.choice([3, 20, 2000]),
        "ante": rng.choice([0, 1, 2]),
        "rake": rng.choice([0, 5, 100]),
    }
    if game == "cup":
        return make_rules(game, changes=changes | {"feed": rng.random() < 0.5})
    low, high = rng.choice([(0, 0), (1, 10), (5, 1000)])
    changes |= {
        "min_bet": low,
        "max_bet": high,
        "echo": rng.random() < 0.5,
        "duel": rng.choice(["at-least", "exact"]),
        "folded_cups": rng.choice(["count", "out"]),
    }
    return make_rules(game, changes=changes)


def erratic(sight, rng):
    return rng.choice(sight.game.legal_moves(sight.seat))


def blind(player, sight, rng):
    return player(structs.replace(sight, cup=None, passed=None), rng)


PLAYERS = {level: partial(choose, level) for level in LEVELS}
PLAYERS["hint"] = lambda sight, rng: hint(sight, rng).move


@pytest.mark.parametrize("game", ["raider", "cup"])
@pytest.mark.parametrize("name", PLAYERS)
def test_moves_are_legal_under_any_rules_even_without_a_cup(name, game):
    rng = Random(1)
    for table in range(28):
        seats = BOT_NAMES[: 2 + table % 7]
        company = [PLAYERS[name], PLAYERS[name], partial(blind, PLAYERS[name]), erratic]
        players = {seat: rng.choice(company) for seat in seats}
        end = play(new_game(any_rules(game, rng), seats), players, rng, hands=12)
        assert end.over or end.hand == 12
