"""Every level finishes games under any house rules. The engine refuses any illegal move."""

from functools import partial
from random import Random

import pytest
from msgspec import structs

from raider_tui.engine import CupRules, DudoRules, RaiderRules, make_rules, new_game
from raider_tui.engine.bots import BOT_NAMES, LEVELS, choose
from raider_tui.engine.bots.arena import play
from raider_tui.engine.bots.coach import hint
from raider_tui.engine.games import GAMES


def any_rules(game, rng):
    if game == "dudo":
        changes = {"calza": rng.choice(["turn", "anyone", "off"]), "palifico": rng.random() < 0.8}
        return make_rules(game, changes=changes | {"dice": rng.randint(1, 6)})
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
PLAYERS["hint"] = lambda sight, rng: hint(sight).move


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("name", PLAYERS)
def test_moves_are_legal_under_any_rules_even_without_a_cup(name, game):
    rng = Random(1)
    for table in range(28):
        seats = BOT_NAMES[: 2 + table % 7]
        company = [PLAYERS[name], PLAYERS[name], partial(blind, PLAYERS[name]), erratic]
        players = {seat: rng.choice(company) for seat in seats}
        end = play(new_game(any_rules(game, rng), seats), players, rng, hands=12)
        assert end.over or end.hand == 12


HOUSE_RULES = [
    *(("raider", preset, {}) for preset in RaiderRules.presets),
    *(("cup", preset, {}) for preset in CupRules.presets),
    *(("dudo", preset, {}) for preset in DudoRules.presets),
    ("dudo", "quick", {"calza": "anyone"}),
    *(("raider", "quick", rule) for rule in ({"dice": 1}, {"folded_cups": "out"}, {"purse": 1})),
    ("raider", "quick", {"min_bet": 0, "max_bet": 0}),
    ("raider", "quick", {"wild_ones": True, "echo": True}),
    *(("cup", "standard", rule) for rule in ({"dice": 1}, {"dice": 6}, {"wild_ones": True})),
    ("cup", "high-stakes", {"purse": 2, "rake": 10, "window": 0}),
]


@pytest.mark.parametrize(("game", "preset", "changes"), HOUSE_RULES, ids=str)
@pytest.mark.parametrize("level", LEVELS)
def test_a_table_of_bots_plays_to_the_end_at_every_size(level, game, preset, changes):
    rng, rules = Random(1), make_rules(game, preset, changes)
    for size in range(2, 9):
        seats, rounds = BOT_NAMES[:size], 4 if game == "cup" else None
        end = play(new_game(rules, seats), dict.fromkeys(seats, PLAYERS[level]), rng, rounds)
        assert end.over or end.hand == rounds
        assert sum(end.purses.values()) + end.rake == size * rules.purse
