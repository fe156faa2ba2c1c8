"""How the bots play: strength in order of level, bluffs, bets, calls out of turn and pace."""

from functools import partial
from random import Random
from statistics import fmean

import pytest

from raider_tui.engine import Call, Reroll
from raider_tui.engine.bots import BOT_NAMES, LEVELS, choose, thinking_time
from raider_tui.engine.game import Sight
from raider_tui.engine.rules import MAX_SEATS
from raider_tui.engine.text import is_name
from tests.benchmarks.bots.matches import coins, wins

from .positions import cup, raider, to_move


def tries(level, sight, times=100):
    rng = Random(1)
    return [choose(level, sight, rng) for _ in range(times)]


@pytest.mark.parametrize(("better", "worse"), [("hard", "normal"), ("normal", "easy")])
def test_each_level_beats_the_one_below(better, worse):
    players = better, partial(choose, worse)
    assert wins(*players, seats=2, games=150, seed=1)[1] > 0.5
    assert wins(*players, seats=2, games=150, seed=1, game="dudo")[1] > 0.5
    assert coins(*players, seats=2, games=300, seed=1)[1] > 0


@pytest.mark.parametrize("level", LEVELS)
def test_the_same_seed_gives_the_same_moves(level):
    sight = to_move(raider([5, 5], "1x2"), (1, 3, 3, 4, 6))
    assert tries(level, sight) == tries(level, sight)


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_sometimes_bids_a_face_that_it_does_not_hold(level):
    rng, bluffs = Random(1), []
    for _ in range(300):
        dice = tuple(rng.choices(range(1, 7), k=4))
        bluffs.append(choose(level, to_move(raider([4, 4]), dice), rng).face not in dice)
    assert 0.02 < fmean(bluffs) < 0.6


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_bot_calls_what_cannot_be_true_and_not_what_it_holds(level):
    assert set(tries(level, to_move(raider([3, 3], "4x6"), (1, 2, 3)))) == {Call()}
    assert Call() not in tries(level, to_move(raider([4, 4], "2x5"), (5, 5, 5, 1)))


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_bot_bets_more_when_it_leads(level):
    ahead = tries(level, to_move(raider([6, 2]), (1, 2, 3, 4, 5, 5)))
    behind = tries(level, to_move(raider([2, 6]), (5, 5)))
    assert min(bid.bet for bid in ahead) > 3
    assert {bid.bet for bid in behind} == {None}


def test_hard_bets_the_same_whatever_its_cup():
    cups = [(6, 6, 6, 6, 6), (1, 2, 3, 4, 5)]
    bids = [bid for dice in cups for bid in tries("hard", to_move(raider([5, 4]), dice))]
    assert len({bid.bet for bid in bids}) == 1


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_bot_calls_out_of_turn_when_it_remembers_that_the_bid_is_false(level):
    game = cup(3, "1x2", "take", "3x6")
    assert set(tries(level, Sight(game, "Ann", None, (2, 1, 3, 4, 6)))) == {Call()}
    assert set(tries(level, Sight(game, "Ann", None, (2, 1, 6, 6, 6)))) == {None}


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_bot_keeps_its_sixes_when_it_rerolls(level):
    moves = tries(level, to_move(cup(2, "2x6", "take"), (6, 1, 6, 2, 3)))
    rerolls = [move for move in moves if isinstance(move, Reroll)]
    assert len(rerolls) > 50
    assert not any({1, 3} & set(reroll.places) for reroll in rerolls)


def thinking(sight):
    return [thinking_time(sight, Random(seed)) for seed in range(50)]


def test_thinking_takes_a_human_moment_and_is_no_tell():
    game = raider([3, 3], "2x4")
    seconds = thinking(to_move(game, (4, 4, 4)))
    assert 0.7 <= min(seconds) < 1.2 < max(seconds) <= 2.5
    assert seconds == thinking(to_move(game, (1, 2, 3)))


def test_thinking_ends_before_the_clock_and_the_window():
    assert max(thinking(to_move(raider([3, 3], clock=2), (1, 2, 3)))) < 2
    assert max(thinking(Sight(cup(3, "5x5", window=1), "Cy", None))) < 1


def test_there_are_names_for_a_full_table():
    assert len({name.casefold() for name in BOT_NAMES}) == len(BOT_NAMES) >= 2 * MAX_SEATS
    assert all(map(is_name, BOT_NAMES))
