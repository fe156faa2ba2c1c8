"""The solver finds the known values, and what ships from it cannot be exploited."""

import pytest

from raider_tui.engine import Call, Total
from raider_tui.engine.bots.endgames import ENDGAMES, Endgame, endgame_of
from raider_tui.engine.bots.training.solver import solve
from tests.benchmarks.bots.exploit import KNOWN, best_response, endgame_bounds

from .positions import dudo, raider


@pytest.mark.parametrize("endgame", KNOWN, ids=lambda endgame: endgame.name)
def test_the_solver_finds_the_known_value(endgame):
    _, value = solve(endgame, 150)
    assert value == pytest.approx(KNOWN[endgame], abs=0.002)


@pytest.mark.parametrize("endgame", KNOWN, ids=lambda endgame: endgame.name)
def test_hard_gives_next_to_nothing_to_a_best_response(endgame):
    low, high = endgame_bounds(endgame)
    assert low - 1e-9 <= KNOWN[endgame] <= high + 1e-9
    assert high - low < (0.002 if endgame.dice == (1, 1) else 0.02)


@pytest.mark.parametrize(
    "endgame", [each for each in ENDGAMES if each not in KNOWN], ids=lambda endgame: endgame.name
)
def test_house_rules_and_dudo_open_no_hole_in_the_endgames(endgame):
    low, high = endgame_bounds(endgame)
    assert 0 <= high - low < 0.02


def test_the_best_response_punishes_a_player_who_always_calls():
    def caller(game, sight):
        return {Call() if game.bid else Total(7): 1.0}

    assert best_response((1, 1), "Opener", caller) == pytest.approx(1)
    # Holding n, it wins a call 6 - n times in 6, and a bid of 8 n - 1 times.
    assert best_response((1, 1), "Second", caller) == pytest.approx(2 * 24 / 36 - 1)


@pytest.mark.parametrize(
    ("game", "endgame"),
    [
        (raider([1, 1], wild_ones=True, echo=True), Endgame((1, 1))),
        (raider([1, 1], duel="exact"), Endgame((1, 1), exact=True)),
        (raider([1, 2], "1x3", duel="exact"), Endgame((1, 2))),
        (raider([2, 1], wild_ones=True, echo=True), Endgame((2, 1), wild=True, echo=True)),
        (dudo([2, 1], "1x2"), Endgame((2, 1), wild=True, dudo=True)),
        (raider([2, 2]), None),
        (raider([1, 1, 1]), None),
        (raider([1, 2, 3], "1x1", "1x2", "fold", folded_cups="out"), None),
    ],
)
def test_a_hand_is_matched_to_its_own_solution(game, endgame):
    assert endgame_of(game) == endgame
