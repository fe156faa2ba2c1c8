"""Dudo, rule by rule, numbered as in docs/rules.md."""

from itertools import product

import pytest

from raider_tui.engine import BadSetting, Bid, Call, Calza, Cast, Done, Dudo, DudoRules, IllegalMove
from raider_tui.engine.events import LastHand, NeedShow, Recast, Resigned
from tests.engine.playing import SEATS, cast, legal, play, shown


def dudo(*dice, **rules):
    """Before the first cast, with each seat's number of dice. Ann opens."""
    return Dudo.start(SEATS[: len(dice)], DudoRules.make(changes=rules)).with_dice(dice)


def palifico(**rules):
    """Ann has just dropped to one die."""
    return play(dudo(2, 2, 2, **rules), "Ann 6x6", "Bo call", shown(Ann="23", Bo="23", Cy="23"))


def test_d1_there_is_no_money_no_fold_and_no_duel():
    game = play(dudo(1, 1), "Ann 1x6")
    assert legal(game, "Bo") == ["2x2", "2x3", "2x4", "2x5", "2x6", "1x1", "2x1", "call"]
    for move in ("fold", "total 7", "2x2 bet 1", "take"):
        with pytest.raises(IllegalMove):
            game.play("Bo", move)
    game = play(game, "Bo call", shown(Ann="1", Bo="2"))
    assert (game.winners, game.pot, game.purses) == (("Ann",), 0, {"Ann": 0, "Bo": 0})


@pytest.mark.parametrize("rule", [{"ante": 1}, {"purse": 5}, {"rake": 1}, {"wild_ones": False}])
def test_d1_money_and_wilds_are_not_house_rules(rule):
    with pytest.raises(BadSetting, match="no house rule"):
        DudoRules.make(changes=rule)
    with pytest.raises(BadSetting, match="no house rule"):
        DudoRules(**rule)


def test_d1_nobody_brings_a_purse():
    with pytest.raises(BadSetting, match="not played for money"):
        Dudo.start(["Ann", "Bo"], purses=[5, 5])


@pytest.mark.parametrize(("bid", "found"), [("2x4", 3), ("1x1", 2), ("2x6", 2)])
def test_d2_aces_are_wild_but_a_bid_on_aces_counts_only_them(bid, found):
    game = play(dudo(2, 2), "Ann 1x2", f"Bo {bid}", "Ann call", shown(Ann="14", Bo="13"))
    assert game.outcome.found == found == sum(map(game.counts, (1, 4, 1, 3)))


def test_d2_a_hand_is_not_opened_on_aces():
    with pytest.raises(IllegalMove, match="cannot be opened on aces"):
        play(dudo(5, 5), "Ann 2x1")


def beats(new, old):
    if new.face == 1:
        return new.count > old.count if old.face == 1 else 2 * new.count >= old.count
    return (
        new.count > 2 * old.count
        if old.face == 1
        else (new.count, new.face) > (old.count, old.face)
    )


def test_d3_every_raise_over_every_bid_in_rising_order():
    bids = [Bid(count, face) for count, face in product(range(1, 10), range(1, 7))]
    for old in bids[:1] + bids[2:]:
        game = play(dudo(5, 4), "Ann 1x2", f"Bo {old}")
        raises = game.legal_moves("Ann")[:-1]
        assert set(raises) == {new for new in bids if beats(new, old)}
        assert all(map(beats, raises[1:], raises))


@pytest.mark.parametrize(
    ("moves", "way"),
    [(["Ann 7x4", "Bo 3x1"], "4 ones"), (["Ann 7x4", "Bo 4x1", "Ann 8x6"], "9 sixes")],
)
def test_d3_a_refusal_names_the_lowest_bid_on_that_face(moves, way):
    with pytest.raises(IllegalMove, match=f"bid at least {way}"):
        play(dudo(5, 5), *moves)


def test_d4_only_the_seat_in_turn_calls_and_the_loser_opens():
    game = play(dudo(3, 3, 3), "Ann 2x4")
    with pytest.raises(IllegalMove, match="Bo's turn"):
        game.play("Cy", "dudo")
    game = play(game, "Bo dudo", shown(Ann="145", Bo="222", Cy="333"))
    assert (game.dice, game.turn) == ({"Ann": 3, "Bo": 2, "Cy": 3}, "Bo")


@pytest.mark.parametrize(
    ("bid", "most", "left", "regained"),
    [("3x4", 5, 4, True), ("3x4", 3, 3, False), ("2x4", 5, 2, False), ("4x4", 5, 2, False)],
)
def test_d5_calza_wins_a_die_back_only_when_exact(bid, most, left, regained):
    cups = shown(Ann="145", Bo="224", Cy="333")
    game = play(dudo(3, 3, 3, dice=most), f"Ann {bid}", "Bo spot on", cups)
    assert (game.dice, game.turn) == ({"Ann": 3, "Bo": left, "Cy": 3}, "Bo")
    outcome = game.outcome
    assert (outcome.how, outcome.true, outcome.regained) == ("calza", bid == "3x4", regained)


def test_d5_a_seat_that_calza_puts_out_passes_the_lead_to_its_right():
    game = play(dudo(2, 1, 2), "Ann 1x4", "Bo calza", shown(Ann="22", Bo="2", Cy="33"))
    assert (game.out, game.turn) == (("Bo",), "Cy")


def test_d5_anyone_but_the_bidder_may_say_it_and_the_first_counts():
    game = play(dudo(2, 2, 2, calza="anyone"), "Ann 1x4")
    assert (legal(game, "Ann"), legal(game, "Cy")) == ([], ["calza"])
    with pytest.raises(IllegalMove):
        play(game, "Cy calza", "Bo calza")
    game = play(game, "Cy calza", shown(Ann="42", Bo="22", Cy="33"))
    assert (game.dice["Cy"], game.turn) == (3, "Cy")


@pytest.mark.parametrize(
    ("game", "seat", "why"),
    [
        (cast(dudo(2, 2, 2)), "Ann", "no bid"),
        (play(dudo(2, 2, 2), "Ann 1x4"), "Cy", "seat in turn"),
        (play(dudo(2, 2, 2, calza="anyone"), "Ann 1x4"), "Ann", "own bid"),
        (play(dudo(2, 2, 2, calza="off"), "Ann 1x4"), "Bo", "without calza"),
        (play(dudo(2, 2), "Ann 1x4"), "Bo", "two seats left"),
        (play(palifico(), "Ann 1x4"), "Bo", "palifico hand"),
    ],
)
def test_d5_when_there_is_no_calza(game, seat, why):
    with pytest.raises(IllegalMove, match=why):
        game.play(seat, Calza())


def test_d6_palifico_opens_on_any_face_and_keeps_it_with_no_wilds():
    assert (palifico().next_palifico, palifico().wild) == ("Ann", True)
    assert legal(play(palifico(), "Ann 3x1"), "Bo") == ["4x1", "5x1", "call"]
    game = play(palifico(), "Ann 2x4", "Bo call", shown(Ann="4", Bo="11", Cy="11"))
    assert (game.outcome.found, game.out, game.palifico) == (1, ("Ann",), True)
    assert not cast(game).palifico


def test_d6_another_seat_with_one_die_keeps_the_face_and_it_lapses_with_two_seats():
    game = play(palifico(), "Ann 1x4", "Bo call", shown(Ann="4", Bo="11", Cy="11"))
    assert game.next_palifico == "Bo"
    assert legal(play(game, "Bo 1x4", "Cy 3x4"), "Ann") == ["4x4", "call"]
    game = play(game, "Bo 1x4", "Cy call", shown(Ann="4", Bo="1", Cy="11"))
    game = play(game, Resigned("Bo"))
    assert game.next_palifico is None


def test_d6_a_second_drop_to_one_die_brings_no_palifico():
    game = play(dudo(2, 4, 4), "Ann 9x6", "Bo call", shown(Ann="23", Bo="2233", Cy="2233"))
    game = play(game, "Ann 1x2", "Bo call", shown(Ann="2", Bo="2233", Cy="2233"))
    game = play(game, "Bo 1x2", "Cy 1x5", "Ann calza", shown(Ann="5", Bo="223", Cy="2233"))
    game = play(game, "Ann 8x6", "Bo call", shown(Ann="23", Bo="223", Cy="2233"))
    assert (game.dice["Ann"], cast(game).palifico) == (1, False)


def test_d6_there_is_none_with_two_seats_or_when_it_is_turned_off():
    pair = play(dudo(2, 2), "Ann 4x6", "Bo call", shown(Ann="23", Bo="23"))
    assert not cast(pair).palifico and not cast(palifico(palifico=False)).palifico


def test_d6_a_palifico_hand_that_is_undone_is_cast_again_as_one():
    assert cast(play(palifico(), "Ann 1x4", Recast())).palifico


def test_d6_a_seat_that_drops_by_absence_opens_its_palifico_whoever_loses_the_hand():
    game = play(cast(dudo(3, 3, 2), "Cy"), "Ann 6x6", "Bo call", shown(Ann="223", Bo="223"))
    assert (game.turn, game.next_palifico) == ("Cy", "Cy")


def test_d7_the_clock_calls_or_makes_the_lowest_bid():
    assert cast(dudo(2, 2)).timeout_move() == Bid(1, 2)
    assert cast(palifico()).timeout_move() == Bid(1, 1)
    assert play(dudo(2, 2), "Ann 1x4").timeout_move() == Call()


def test_d7_an_absent_seat_loses_a_die_and_sits_out():
    game = play(dudo(3, 3, 3), Cast(("Ann",)), Done())
    assert (game.dice["Ann"], game.dice_in_play, game.turn) == (2, 6, "Bo")


def test_d7_a_seat_that_resigns_moves_no_more_shows_its_cup_and_is_then_out():
    game = play(dudo(2, 3, 3, calza="anyone"), "Ann 3x4", Resigned("Bo"))
    assert (game.turn, legal(game, "Bo"), game.dice_in_play) == ("Cy", [], 8)
    game = play(game, "Cy call")
    assert game.need == NeedShow(("Ann", "Bo", "Cy"))
    game = play(game, shown(Ann="22", Bo="444", Cy="333"))
    assert game.dice == {"Ann": 2, "Bo": 0, "Cy": 2}


@pytest.mark.parametrize(
    ("move", "cups", "how", "loser"),
    [
        ("call", {"Ann": "44", "Bo": "22"}, "call", "Bo"),
        ("call", {"Ann": "42", "Bo": "22"}, "void", "Cy"),
        ("calza", {"Ann": "44", "Bo": "12"}, "calza", "Bo"),
        ("calza", {"Ann": "44", "Bo": "22"}, "void", "Cy"),
        ("calza", {"Ann": "22", "Bo": "22"}, "void", "Cy"),
    ],
)
def test_d7_a_hidden_cup_voids_the_hand_only_if_it_could_tip_it(move, cups, how, loser):
    outcome = play(dudo(2, 2, 2), "Ann 2x4", f"Bo {move}", shown(**cups)).outcome
    assert (outcome.how, outcome.losers, outcome.missing) == (how, (loser,), ("Cy",))


def test_the_last_hand_ranks_the_seats_by_their_dice():
    game = play(dudo(2, 3, 3, 1), LastHand())
    assert (game.winners, game.places) == (("Bo", "Cy"), {"Bo": 1, "Cy": 1, "Ann": 3, "Di": 4})
