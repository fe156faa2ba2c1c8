"""Exact odds, against counting every way that the dice can fall."""

from fractions import Fraction
from itertools import product

import pytest

from raider_tui.engine import Bid, Total, bid_odds, total_odds
from tests.engine.playing import cast, cup, play, raider


def falls(known, dice):
    return [(*known, *rest) for rest in product(range(1, 7), repeat=dice - len(known))]


@pytest.mark.parametrize("wild", [False, True])
@pytest.mark.parametrize(("dice", "known"), [(1, ()), (3, ()), (5, (1, 5)), (2, (5, 5))])
def test_bids(dice, known, wild):
    every = falls(known, dice)
    for count, face in product(range(1, dice + 2), range(1, 7)):
        good = {face, 1} if wild else {face}
        true = sum(sum(die in good for die in fall) >= count for fall in every)
        assert bid_odds(Bid(count, face), dice, known, wild) == Fraction(true, len(every))


@pytest.mark.parametrize("known", [(), (1,), (6,), (3, 4)])
def test_totals(known):
    totals = [sum(fall) for fall in falls(known, 2)]
    for bid in range(2, 13):
        reach = sum(total >= bid for total in totals)
        assert total_odds(Total(bid), known) == Fraction(reach, len(totals))
        assert total_odds(Total(bid), known, exact=True) == Fraction(totals.count(bid), len(totals))


def test_a_face_that_was_not_shown_is_not_a_miss():
    assert bid_odds(Bid(2, 5), 2, (5, 0)) == total_odds(Total(12), (0, 6)) == Fraction(1, 6)


def test_more_known_dice_than_count_is_a_mistake():
    with pytest.raises(ValueError, match="only 1 count"):
        bid_odds(Bid(1, 5), 1, (5, 5))


def test_a_game_applies_its_own_rules():
    folded = play(raider(dice=1, folded_cups="out", wild_ones=True), "Ann fold")
    assert folded.chance(Bid(2, 5), (1,)) == pytest.approx(1 / 3)
    assert cast(raider(2, dice=1, duel="exact")).chance(Total(7)) == pytest.approx(1 / 6)
    assert cast(cup(dice=2)).chance(Bid(1, 6)) == pytest.approx(11 / 36)
