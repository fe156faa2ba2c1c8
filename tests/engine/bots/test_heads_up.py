"""`hard` with two seats: safe play first, and departures only as far as shown hands allow."""

from random import Random

import pytest

from raider_tui.engine import Call, Shown
from raider_tui.engine.bots import cup_heads_up, dice_hard, memory
from raider_tui.engine.bots.heads_up import HANDS, HeadsUp, heads_up_of, rung, safe_policy
from raider_tui.engine.bots.memory import Memory
from raider_tui.engine.bots.training.cup_heads_up import solve
from raider_tui.engine.bots.training.heads_up import TreeSolver
from raider_tui.engine.game import Sight
from tests.benchmarks.bots.exploit import bounds, cup_bounds, perfect_share
from tests.benchmarks.bots.learners import Table
from tests.benchmarks.bots.matches import learnt

from .positions import cup, dudo, raider, to_move


def test_the_tree_solver_finds_a_known_value():
    assert TreeSolver(HeadsUp((1, 2))).solve(0.6).value == pytest.approx(-22 / 81, abs=0.01)


def test_every_solution_gives_only_legal_moves():
    rng = Random(1)
    for hand in HANDS:
        game = dudo(hand.dice) if hand.dudo else raider(hand.dice, wild_ones=hand.wild)
        assert heads_up_of(game) == hand
        cups = {seat: tuple(rng.choices(range(1, 7), k=n)) for seat, n in game.cups.items()}
        while game.phase == "bidding" and (policy := safe_policy(hand, game, cups[game.turn])):
            assert set(policy) <= set(game.legal_moves(game.turn))
            game = game.play(game.turn, rng.choice(list(policy)))
        assert len(game.history) >= 2


def test_a_perfect_rival_wins_under_52_percent_of_dudo_at_two_dice_each():
    assert 0.5 <= perfect_share(*bounds((2, 2), game="dudo")) < 0.52


def test_safe_play_with_wild_ones_holds_a_perfect_rival_to_the_target():
    assert 0.5 <= perfect_share(*bounds((2, 2), wild_ones=True)) < 0.53


def test_every_opening_on_one_die_is_solved_in_the_small_hands_of_dudo():
    for hand in HANDS:
        if hand.dudo and sum(hand.dice) <= 5:
            assert all(bytes([rung(1, face)]) in hand.solution().moves for face in range(2, 7))


def test_an_idle_opening_is_answered_as_if_it_had_not_been_made():
    sights = [to_move(game, (2, 2, 5, 6)) for game in (dudo([6, 4], "1x2"), dudo([4, 6]))]
    answer, opening = (dice_hard.policy(sight.game, sight, Memory()) for sight in sights)
    assert answer == opening


def test_the_cup_solver_finds_the_value_that_ships():
    rules = cup_heads_up.CupHeadsUp(2, wild=False)
    assert dict(solve(rules, 100))[0].value == pytest.approx(rules.turn(0).value, abs=0.01)


@pytest.mark.parametrize("wild", [False, True])
def test_pass_the_cup_gives_next_to_nothing_to_a_best_response(wild):
    low, high = cup_bounds(2, wild)
    assert 0 <= high - low < 0.02


def test_safe_play_at_pass_the_cup_calls_what_it_knows_to_be_false():
    sight = Sight(game := cup(2, "1x2", "take", "reroll 1", "2x6"), "Ann", None, (2, 2, 3, 4, 5))
    solved = cup_heads_up.cup_heads_up_of(game)
    assert cup_heads_up.safe_policy(solved, game, sight) == {Call(): 1}


def opened(bid, held):
    """A hand that Ann opened with these dice, and Bo called."""
    return raider([3, 3], bid, "call").apply(Shown({"Ann": held, "Bo": (1, 2, 3)}))


def calls_after(hands):
    remembered = Memory()
    for hand in hands:
        remembered.observe(hand)
    game = raider([3, 3], "2x4")
    return dice_hard.policy(game, to_move(game, (1, 2, 6)), remembered).get(Call(), 0)


def test_it_starts_from_safe_play_and_then_calls_a_liar_more_than_an_honest_rival():
    lie, truth = opened("2x5", (1, 2, 3)), opened("2x5", (5, 5, 3))
    assert calls_after([lie] * 3) == calls_after([truth] * 3) == calls_after([])
    assert calls_after([lie] * 30) > calls_after([truth] * 30) + 0.3


def test_a_rival_who_beats_every_departure_gains_no_more_than_the_credit_allowed():
    remembered, lost, departures = Memory(), opened("2x5", (5, 5, 3)), 0
    for _ in range(2000):
        departures += remembered.departs(lost, "Bo", "Ann", par=0)
        remembered.observe(lost)
    assert 10 < departures <= memory.EARLY_HANDS * memory.EARLY_CREDIT + 2000 * memory.LATER_CREDIT


def test_at_pass_the_cup_such_a_rival_gains_nothing_after_the_first_rounds():
    remembered, departures = Memory(), 0
    lost = cup(2, "1x2", "call").apply(Shown({"Ann": (2, 2, 3, 4, 5)}))
    for _ in range(2000):
        departures += remembered.departs(lost, "Bo", "Ann", par=0)
        remembered.observe(lost)
    assert 0 < departures <= memory.EARLY_HANDS * memory.EARLY_CREDIT


def test_the_endgames_stay_solved_whatever_it_has_seen():
    remembered = Memory()
    for make in (raider, dudo):
        for _ in range(30):
            ended = make([3, 3], "2x5", "call").apply(Shown({"Ann": (2, 2, 3), "Bo": (2, 3, 4)}))
            remembered.observe(ended)
        sight = to_move(game := make([1, 2], "1x4"), (2, 6))
        assert dice_hard.policy(game, sight, remembered) == dice_hard.policy(game, sight, Memory())


def test_a_learner_that_beats_normal_does_not_beat_hard():
    assert learnt(Table(), "normal", "raider", (2, 2), 2500, 800, 1)[1] > 0.53
    assert learnt(Table(), "hard", "raider", (2, 2), 2500, 800, 1)[0] < 0.53
