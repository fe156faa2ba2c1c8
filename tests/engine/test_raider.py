"""Raider Dice, rule by rule, numbered as in docs/rules.md."""

import pytest

from raider_tui.engine import BadSetting, Cast, Done, Fold, IllegalMove, Raider, make_rules
from raider_tui.engine.events import (
    BoughtIn,
    Forfeit,
    Joined,
    LastHand,
    NeedRoll,
    NeedShow,
    Recast,
    Resigned,
)
from tests.engine.playing import SEATS, cast, legal, play, raider, shown


def dice(game):
    return list(game.dice.values())


def purses(game):
    return list(game.purses.values())


def test_r1_each_seat_starts_with_dice_and_a_purse_and_the_first_opens():
    game = raider(dice=4, purse=70)
    assert (dice(game), purses(game), game.turn, game.pot) == ([4] * 3, [70] * 3, "Ann", 0)


@pytest.mark.parametrize(
    "seats", [["Ann"], [*SEATS, "Ivy"], ["Ann", "ANN"], ["Ann", ""], ["Ann", "B\x1bo"]]
)
def test_r1_a_table_needs_two_to_eight_names(seats):
    with pytest.raises(BadSetting):
        Raider.start(seats)


def test_r1_the_rules_must_be_this_games():
    with pytest.raises(BadSetting, match="not rules for Raider Dice"):
        Raider.start(SEATS, make_rules("cup"))


def test_r2_only_seats_with_dice_ante_and_cast():
    game = play(raider(cups=[1, 2, 1], ante=5), "Ann fold", "Bo 1x1", "Cy call")
    game = play(game, shown(Ann="2", Bo="22", Cy="2"), Cast())
    assert purses(game) == [1995, 1989, 1989]
    assert game.need.places == {"Bo": (1,), "Cy": (1,)}


def test_r3_the_roll_is_told_how_often_cups_land_cocked():
    need = raider(cups=[2, 1], cocked=7).apply(Cast()).need
    assert need == NeedRoll({"Ann": (1, 2), "Bo": (1,)}, ("Ann", "Bo"), cocked=7)


def test_r4_counts_run_from_one_to_the_dice_on_the_table():
    bids = [f"{count}x{face}" for count in (1, 2, 3) for face in range(1, 7)]
    assert legal(cast(raider(cups=[2, 1])), "Ann") == [*bids, "fold"]


def test_r5_a_raise_is_a_higher_count_or_a_higher_face():
    moves = legal(play(raider(), "Ann 3x5"), "Bo")
    assert moves[:3] == ["3x6", "4x1", "4x2"]
    assert "4x5" in moves and not {"3x4", "3x5", "2x6"} & set(moves)


def test_r6_only_the_seat_in_turn_acts_and_calls_need_a_bid():
    assert "call" not in legal(cast(raider()), "Ann")
    game = play(raider(), "Ann 1x1")
    assert legal(game, "Bo")[-2:] == ["call", "fold"]
    assert legal(game, "Ann") == legal(game, "Cy") == []


def test_r7_bids_and_calls_pay_the_bet_and_a_fold_is_free():
    game = play(raider(4, ante=0, min_bet=2), "Ann 1x1", "Bo 1x2 bet 7", "Cy fold", "Di call")
    assert (purses(game), game.pot) == ([1998, 1993, 2000, 1993], 16)


def test_r7_the_bet_rises_to_the_limit_or_the_purse_and_starts_afresh():
    game = play(raider(ante=0, purses=[99, 99, 6]), "Ann 1x1 bet 4")
    assert (game.legal_bets("Bo"), game.legal_bets("Cy")) == (range(4, 11), range(4, 7))
    assert cast(play(game, "Bo fold", "Cy fold")).bet == 1


def test_r7_a_table_may_have_no_bets():
    game = play(raider(min_bet=0, max_bet=0), "Ann 1x1", "Bo call")
    assert game.pot == 3


def test_r8_a_fold_costs_a_die_and_the_rest_of_the_hand():
    game = play(raider(), "Ann 1x1", "Bo fold", "Cy 1x2", "Ann 1x3")
    assert (dice(game), game.turn, game.dice_in_play) == ([6, 5, 6], "Cy", 18)


def test_r8_a_folded_cup_can_stop_counting_and_leave_a_bid_that_cannot_be_true():
    game = play(raider(dice=1, folded_cups="out"), "Ann 3x1", "Bo fold")
    assert legal(game, "Cy") == ["call", "fold"]
    assert play(game, "Cy call").need == NeedShow(("Ann", "Cy"))


def test_r8_the_last_seat_in_the_hand_shows_nothing():
    outcome = play(raider(), "Ann 1x1", "Bo fold", "Cy fold").outcome
    assert (outcome.how, outcome.winner, outcome.shown) == ("folds", "Ann", {})


@pytest.mark.parametrize(("bid", "left"), [("2x5", [2, 1]), ("3x5", [2, 1]), ("4x5", [1, 2])])
def test_r9_the_caller_loses_a_die_unless_the_count_falls_short(bid, left):
    game = play(raider(2, dice=2), f"Ann {bid}", "Bo call", shown(Ann="55", Bo="51"))
    assert (dice(game), game.outcome.found) == (left, 3)


def test_r10_whoever_lost_the_hands_last_die_opens():
    game = play(raider(dice=2), "Ann fold", "Bo 1x1", "Cy call", shown(Ann="11", Bo="11", Cy="11"))
    assert game.turn == "Cy"


def test_r10_the_seat_right_of_a_loser_who_is_out_opens():
    game = play(raider(cups=[2, 1, 2]), "Ann 1x1", "Bo call", shown(Ann="11", Bo="1", Cy="11"))
    assert game.turn == "Cy"


@pytest.mark.parametrize(
    ("wild", "bid", "found"), [(True, "3x5", 3), (True, "3x1", 2), (False, "3x5", 1)]
)
def test_r11_wild_ones_match_every_face_but_count_once_as_ones(wild, bid, found):
    game = play(raider(2, dice=2, wild_ones=wild), f"Ann {bid}")
    assert legal(game, "Bo") == legal(play(raider(2, dice=2), f"Ann {bid}"), "Bo")
    assert play(game, "Bo call", shown(Ann="15", Bo="16")).outcome.found == found


def test_r12_only_two_seats_with_a_die_each_duel():
    totals = [f"total {total}" for total in range(2, 13)]
    assert legal(cast(raider(cups=[1, 1])), "Ann") == [*totals, "fold"]
    assert not cast(raider(cups=[1, 2])).duel
    assert not play(raider(cups=[1, 1, 1]), "Ann fold").duel


@pytest.mark.parametrize(
    ("duel", "total", "winner"),
    [
        *[("at-least", 4, "Ann"), ("at-least", 5, "Ann"), ("at-least", 6, "Bo")],
        *[("exact", 4, "Bo"), ("exact", 5, "Ann"), ("exact", 6, "Bo")],
    ],
)
def test_r12_a_one_is_one_pip_in_either_kind_of_duel(duel, total, winner):
    game = raider(cups=[1, 1], duel=duel, wild_ones=True)
    assert play(game, f"Ann {total}", "Bo call", shown(Ann="1", Bo="4")).winner == winner


def test_r13_the_pot_grows_until_the_last_seat_takes_it_less_the_rake():
    game = play(raider(cups=[2, 1], ante=10, rake=7), "Ann fold")
    assert game.pot == 20
    game = play(game, "Ann fold")
    assert (game.winners, purses(game), game.rake, game.pot) == (("Bo",), [1980, 2018], 2, 0)


def test_r14_a_claim_closes_at_the_first_short_payment_only():
    game = play(raider(ante=0, purses=[50, 4, 50]), "Ann 1x1 bet 4", "Bo 1x2")
    assert game.claims == {}  # paid in full
    game = play(game, "Cy 1x3", "Ann 1x4", "Bo 1x5", "Cy 1x6", "Ann 2x1", "Bo 2x2")
    assert (game.claims, game.pot) == ({"Bo": 16}, 24)


def test_r14_antes_go_in_together():
    assert cast(raider(ante=5, purses=[2, 50, 50])).claims == {"Ann": 12}


def test_r14_each_place_takes_its_claim_less_what_has_left_the_pot():
    game = raider(4, dice=1, ante=5, min_bet=10, rake=10, purses=[1, 8, 99, 99])
    game = play(game, "Ann 1x1", "Bo 1x2", "Cy 1x3", "Di fold", "Ann 1x4", "Bo 1x5", "Cy fold")
    assert (game.claims, game.pot) == ({"Ann": 16, "Bo": 19}, 29)
    game = play(game, "Ann 1x6", "Bo fold")  # Ann 16, Bo 3 and Cy 10, each less a tenth
    assert (purses(game), game.rake) == ([15, 3, 93, 94], 2)


def test_r15_only_the_first_bidder_echoes():
    game = play(raider(4, echo=True), "Ann fold", "Bo 1x1", "Cy 2x2")
    assert "2x2" not in legal(game, "Di")
    game = play(game, "Di 3x3", "Bo 3x3")
    assert (game.bidder, legal(game, "Cy")[0]) == ("Bo", "3x4")


def test_r15_no_echo_in_the_duel_or_by_default():
    assert "total 5" not in legal(play(raider(cups=[1, 1], echo=True), "Ann 4", "Bo 5"), "Ann")
    assert "2x2" not in legal(play(raider(2), "Ann 1x1", "Bo 2x2"), "Ann")


def test_t1_a_seat_that_runs_out_of_time_folds():
    assert play(raider(), "Ann 1x1").timeout_move() == Fold()


@pytest.mark.parametrize("events", [[Cast(("Ann",))], [Cast(), Forfeit("Ann")]])
def test_t2_a_seat_missing_at_the_cast_antes_and_folds_without_a_cup(events):
    game = play(raider(), *events, Done())
    assert (dice(game), game.pot, game.dice_in_play, game.turn) == ([5, 6, 6], 3, 12, "Bo")


def test_t2_somebody_must_be_there():
    with pytest.raises(IllegalMove, match="Too few seats"):
        raider(2).apply(Cast(("Ann", "Bo")))


@pytest.mark.parametrize(("bid", "left"), [("2x5", [2, 1, 2]), ("5x5", [1, 2, 2])])
def test_t3_a_call_stands_if_the_open_cups_settle_it(bid, left):
    game = play(raider(dice=2), f"Ann {bid}", "Bo call", shown(Ann="55", Bo="12"))
    assert (dice(game), game.outcome.how, game.outcome.missing) == (left, "call", ("Cy",))


def test_t3_a_nearly_certain_bid_is_not_a_settled_one():
    game = play(raider(8, wild_ones=True), "Ann 1x5", "Bo call")
    assert not game.settled_by(())
    assert game.apply(shown(Ann="222222")).outcome.how == "void"


def test_t3_otherwise_the_hand_is_void_and_hiding_costs_a_die_even_after_a_fold():
    game = play(raider(dice=2), "Ann 3x5", "Bo fold", "Cy call", shown(Ann="55", Cy="12"))
    assert (dice(game), game.outcome.how, game.pot, game.turn) == ([2, 0, 2], "void", 5, "Cy")


def test_t3_nobody_loses_a_die_if_that_would_leave_nobody():
    game = play(raider(cups=[1, 1]), "Ann 7", "Bo call", shown())
    assert (dice(game), game.turn) == ([1, 1], "Ann")


def test_t3_an_excused_cup_costs_nothing():
    game = play(raider(dice=2), "Ann 3x5", "Bo call", shown(["Cy"], Ann="55"))
    assert (dice(game), game.outcome.losers) == ([2, 1, 2], ("Bo",))


def test_t4_nobody_joins_or_tops_up_during_a_game():
    for event in (Joined("Di", 5), BoughtIn("Ann")):
        with pytest.raises(IllegalMove, match="Raider Dice"):
            raider(purses=[1, 1, 1]).apply(event)


def test_t5_a_seat_that_resigns_leaves_its_bid_shows_its_cup_and_is_out():
    game = play(raider(dice=2), "Ann 2x5", Resigned("Ann"), "Bo call")
    assert game.need == NeedShow(("Ann", "Bo", "Cy"))
    game = game.apply(shown(Ann="55", Bo="12", Cy="12"))
    assert (dice(game), game.purses["Ann"], game.turn) == ([0, 1, 2], 1998, "Bo")
    with pytest.raises(IllegalMove, match="already out"):
        game.apply(Resigned("Ann"))


def test_t5_resigning_between_hands_passes_the_opening_or_ends_the_game():
    game = raider().apply(Resigned("Ann"))
    assert game.turn == "Bo"
    assert game.apply(Resigned("Bo")).winners == ("Cy",)


def test_t6_most_dice_wins_after_the_last_hand_and_ties_share():
    game = play(raider(ante=3), "Ann 1x1", LastHand(), "Bo fold")
    assert not game.over
    game = play(game, "Cy call", shown(Ann="111111", Bo="111111", Cy="111111"))
    assert (game.winners, purses(game)) == (("Ann",), [2007, 1997, 1996])
    game = play(raider(cups=[3, 3, 2], ante=3), "Ann fold", "Bo fold", LastHand())
    assert (game.winners, purses(game)) == (("Ann", "Bo", "Cy"), [2000] * 3)


def test_a_recast_undoes_the_hand_but_not_a_resignation_or_the_last_hand():
    start = raider(4)
    assert play(start, "Ann 1x1 bet 9", "Bo fold", Recast()) == start
    game = play(start, "Ann 1x1", Resigned("Bo"), LastHand(), Recast())
    assert (dice(game), game.pot, game.last_hand) == ([6, 0, 6, 6], 0, True)
    game = play(game, "Ann 1x1", Resigned("Cy"), Recast())
    assert (dice(game), game.over) == ([6, 0, 0, 6], False)


@pytest.mark.parametrize(
    ("cups", "moves", "message"),
    [
        (
            [2, 2],
            ["Ann 3x5", "Bo 3x4"],
            "3 fours does not beat 3 fives: raise the count or the face.",
        ),
        ([2, 2], ["Ann 4x6", "Bo 4x5"], "4 fives does not beat 4 sixes: call or fold."),
        ([2, 2], ["Ann call"], "There is no bid to call yet: bid 1x1 to 4x6 or fold."),
        ([2, 2], ["Ann 5x1"], "The count runs from 1 to 4: bid 1x1 to 4x6 or fold."),
        ([2, 2], ["Ann 1x7"], "A die has faces 1 to 6: bid 1x1 to 4x6 or fold."),
        ([2, 2], ["Ann 7"], "a count and a face until the duel: bid 1x1 to 4x6 or fold."),
        ([2, 2], ["Ann take"], "has no such move: bid 1x1 to 4x6 or fold."),
        ([2, 2], ["Bo 1x1"], "It is Ann's turn, not Bo's: wait for Ann to move."),
        ([2, 2], ["Zed 1x1"], "Zed has no seat in this game: wait for the next."),
        ([2, 2], ["Ann 1x1 bet 11"], "A bet of 11 is not allowed: you may bet 1 to 10."),
        ([2, 2], ["Ann 1x1 bet 10", "Bo 1x2 bet 9"], "you may bet only 10."),
        ([2, 2], ["Ann 1x1", "Bo call", "Ann 1x2"], "the cups are being shown."),
        ([2, 2], ["Ann 1x1", "Bo call", shown(Ann="1")], "Ann's cup needs 2 faces from 1 to 6."),
        ([1, 1], ["Ann 1x1"], "in totals of the two dice: bid total 2 to total 12 or fold."),
        ([1, 1], ["Ann 13"], "Two dice total 2 to 12: bid total 2 to total 12 or fold."),
        ([1, 1], ["Ann 11", "Bo 11"], "a total of 11: bid total 12, call or fold."),
        ([1, 1], ["Ann fold", "Bo fold"], "The game is over: start another."),
    ],
)
def test_a_refusal_says_what_would_be_legal(cups, moves, message):
    with pytest.raises(IllegalMove) as refusal:
        play(raider(cups=cups), *moves)
    assert str(refusal.value).endswith(message)


@pytest.mark.parametrize(("seats", "each", "minutes"), [(4, 3, 8), (4, 6, 23), (8, 6, 77)])
def test_the_length_of_a_game_is_estimated(seats, each, minutes):
    assert raider(seats, dice=each).minutes() == pytest.approx(minutes, rel=0.1)


def test_r12_a_seat_that_goes_out_at_the_cast_leaves_a_duel():
    game = raider(dice=1).apply(Cast(("Cy",))).apply(Done())
    assert legal(game, "Ann")[:2] == ["total 2", "total 3"]
