"""Pass the Cup, rule by rule, numbered as in docs/rules.md."""

import pytest

from raider_tui.engine import Bid, Call, Cast, Done, IllegalMove, Reroll, Take
from raider_tui.engine.events import (
    BoughtIn,
    Forfeit,
    Joined,
    LastHand,
    NeedHandOver,
    NeedMove,
    NeedRoll,
    NeedShow,
    Recast,
    Resigned,
)
from tests.engine.playing import cast, cup, legal, play, shown

ANN_WINS = ("Ann 1x2", "Bo call", shown(Ann="22222"))


def purses(game):
    return list(game.purses.values())


def test_c1_those_who_can_ante_play_and_the_dealer_casts_and_bids():
    game = cup(ante=2, purses=[9, 1, 9]).apply(Cast())
    assert game.need == NeedRoll({"Ann": (1, 2, 3, 4, 5)}, ("Ann", "Cy"))
    assert purses(game) == [7, 1, 7]
    game = play(game, "Ann 1x1")
    assert (game.turn, legal(game, "Bo")) == ("Cy", [])


def test_c1_the_deal_moves_right_to_a_seat_that_can_ante():
    assert play(cup(), *ANN_WINS).turn == "Bo"
    assert play(cup(purses=[9, 1, 9]), *ANN_WINS).turn == "Cy"
    assert cup(purses=[0, 9, 9]).turn == "Bo"


@pytest.mark.parametrize(("wild", "bid", "found"), [(0, "3x2", 1), (1, "3x2", 3), (1, "3x1", 2)])
def test_c2_a_bid_counts_the_cups_dice(wild, bid, found):
    game = play(cup(wild_ones=wild), f"Ann {bid}", "Bo call", shown(Ann="11256"))
    assert (game.outcome.found, game.outcome.true) == (found, found >= 3)


def test_c3_a_raise_is_more_of_the_face_or_any_count_of_a_higher_one():
    game = play(cup(dice=3), "Ann 2x4", "Bo take", Done())
    assert legal(game, "Bo") == ["3x4", "1x5", "2x5", "3x5", "1x6", "2x6", "3x6", "reroll"]


def test_c4_any_other_seat_may_call_and_the_first_call_counts():
    game = play(cup(), "Ann 1x2")
    assert [legal(game, seat) for seat in game.seats] == [[], ["call", "take"], ["call"]]
    with pytest.raises(IllegalMove, match="was called"):
        play(game, "Cy call", "Bo call")


@pytest.mark.parametrize(
    ("caller", "faces", "after"),
    [
        ("Bo", "22222", [52, 49, 49]),
        ("Bo", "33333", [49, 52, 49]),
        ("Cy", "22222", [55, 49, 46]),
        ("Cy", "33333", [49, 49, 52]),
    ],
)
def test_c5_c6_the_pot_goes_to_who_is_right_doubled_by_a_wrong_outsider(caller, faces, after):
    assert purses(play(cup(), "Ann 1x2", f"{caller} call", shown(Ann=faces))) == after


@pytest.mark.parametrize(("purse", "moves"), [(4, ["call"]), (3, [])])
def test_c5_a_call_out_of_turn_needs_the_pot_in_hand(purse, moves):
    game = play(cup(purses=[9, 1, purse]), "Ann 1x2")
    assert (game.price("Bo", Call()), game.price("Cy", Call())) == (0, 3)
    assert legal(game, "Cy") == moves


def test_c6_the_house_rakes_the_doubled_pot():
    game = play(cup(rake=40), "Ann 1x2", "Cy call", shown(Ann="22222"))
    assert (game.rake, game.outcome.won, game.outcome.penalty) == (2, 4, 3)


def test_c7_taking_the_cup_ends_the_calls():
    game = play(cup(), "Ann 1x2", "Bo take")
    assert game.need == NeedHandOver("Ann", "Bo")
    game = game.apply(Done())
    assert not any("call" in legal(game, seat) for seat in game.seats)


def test_c7_the_top_bid_must_be_called():
    assert legal(play(cup(), "Ann 5x6"), "Bo") == ["call"]


def test_c8_the_holder_rerolls_once_a_turn_then_raises():
    assert "reroll" not in legal(cast(cup()), "Ann")
    game = play(cup(), "Ann 1x2", "Bo take", Done()).play("Bo", Reroll((4, 1)))
    assert game.need == NeedRoll({"Bo": (1, 4)}, ("Ann", "Bo", "Cy"), fresh=False)
    assert "reroll" not in legal(game.apply(Done()), "Bo")
    assert play(game, "Bo 2x2", "Cy take", "Cy reroll").rerolled == (1, 2, 3, 4, 5)


def test_c9_feeding_is_paid_on_taking_and_a_seat_that_cannot_must_call():
    game = play(cup(feed=True, purses=[9, 9, 1]), "Ann 1x2", "Bo take", "Bo 2x2")
    assert (purses(game), game.pot, legal(game, "Cy")) == ([8, 7, 0], 4, ["call"])
    assert play(cup(), "Ann 1x2", "Bo take").pot == 3


def test_c10_a_newcomer_sits_at_the_coming_dealers_left():
    game = play(cup(), *ANN_WINS, Joined("Di", 20))
    assert (game.seats, game.turn, game.purses["Di"]) == (("Ann", "Di", "Bo", "Cy"), "Bo", 20)


@pytest.mark.parametrize(
    ("game", "event", "said"),
    [
        (cup(8), Joined("Ivy", 5), "All 8 seats"),
        (cup(), Joined("ANN", 5), "another name"),
        (cup(), Joined("Di", -5), "a purse of 0"),
        (cast(cup()), Joined("Di", 5), "cannot happen now"),
        (cup(), BoughtIn("Ann"), "already holds"),
    ],
)
def test_c10_who_cannot_sit_down_or_top_up(game, event, said):
    with pytest.raises(IllegalMove, match=said):
        game.apply(event)


def test_c10_a_seat_leaves_with_its_purse_and_the_deal_passes():
    game = play(cup(), *ANN_WINS, Resigned("Bo"))
    assert (game.seats, game.turn, game.purses["Bo"]) == (("Ann", "Cy"), "Cy", 49)


def test_c10_the_game_ends_when_one_seat_can_ante():
    assert play(cup(purses=[1, 1, 1]), *ANN_WINS).winners == ("Ann",)


def test_c11_a_lap_ends_as_the_dealer_takes_the_cup():
    game = play(cup(), "Ann 1x1")
    laps = []
    for seat, bid in zip(
        ["Bo", "Cy", "Ann"] * 2, ["2x1", "3x1", "4x1", "5x1", "1x2", "2x2"], strict=True
    ):
        game = play(game, f"{seat} take", f"{seat} {bid}")
        laps.append(game.lap)
    assert laps == [1, 1, 2, 2, 2, 3]


def test_c12_only_taking_waits_and_only_with_three_in_the_round():
    game = play(cup(window=5), "Ann 1x1")
    assert game.need == NeedMove("Bo", 5)
    assert game.waits(Take()) and not game.waits(Call())
    assert play(cup(purses=[9, 9, 0]), "Ann 1x1").need == NeedMove("Bo", 0)


def test_t1_the_clock_calls_for_the_next_seat_and_bids_lowest_for_a_holder():
    game = play(cup(), "Ann 5x2")
    assert game.timeout_move() == Call()
    assert play(game, "Bo take", Done()).timeout_move() == Bid(1, 3)


def test_t2_an_absent_seat_sits_out_and_pays_nothing():
    game = cast(cup(), "Ann")
    assert (game.dealer, game.playing, purses(game)) == ("Bo", ("Bo", "Cy"), [50, 49, 49])
    assert not cup().can_cast(["Ann", "Bo"])


def test_t2_a_seat_that_fails_a_roll_sits_out_unless_it_holds_the_cup():
    assert play(cup(), Cast(), Forfeit("Bo"), "Ann 1x1").turn == "Cy"
    assert purses(play(cup(), Cast(), Forfeit("Ann"))) == [49, 52, 49]


def test_t3_a_hidden_cup_loses_to_the_caller():
    game = play(cup(), "Ann 1x2", "Cy call", shown())
    assert (purses(game), game.outcome.missing) == ([49, 49, 52], ("Ann",))


def test_t3_a_cup_lost_through_no_fault_is_recast():
    assert play(cup(), "Ann 1x2", "Cy call", shown(["Ann"])) == cup()


@pytest.mark.parametrize("handed", [[], [Done()]])
def test_t3_a_bad_hand_over_loses_to_the_taker_and_a_false_accusation_to_the_giver(handed):
    game = play(cup(), "Ann 1x2", "Bo take", *handed)
    assert purses(game.apply(Forfeit("Ann"))) == [49, 52, 49]
    assert purses(game.apply(Forfeit("Bo", to="Ann"))) == [52, 49, 49]


def test_t3_a_seat_outside_the_round_cannot_be_given_the_pot():
    with pytest.raises(IllegalMove, match="in the round"):
        play(cup(), Cast(("Cy",)), Forfeit("Ann", to="Cy"))


def test_t4_a_top_up_is_not_a_gain():
    game = play(cup(purses=[50, 5, 50]), *ANN_WINS, BoughtIn("Bo"), LastHand())
    assert (purses(game), game.winners) == ([52, 50, 49], ("Ann",))


def test_t5_a_bidder_who_resigns_stays_to_show_or_hand_on_the_cup():
    game = play(cup(), "Ann 1x2", Resigned("Ann"))
    assert play(game, "Bo call").need == NeedShow(("Ann",))
    game = play(game, "Bo take", "Bo 2x2", "Cy take", "Cy 3x2")
    assert game.turn == "Bo"
    assert play(game, "Bo call", shown(Cy="22222")).seats == ("Bo", "Cy")


def test_t5_a_holder_who_resigns_loses_the_round_and_a_bystander_sits_out():
    assert purses(play(cup(), "Ann 1x2", "Bo take", Done(), Resigned("Bo"))) == [49, 49, 52]
    game = play(cup(), "Ann 1x2", Resigned("Bo"))
    assert (game.turn, game.price("Cy", Call())) == ("Cy", 0)


def test_t5_seats_that_resigned_before_a_recast_all_leave():
    game = play(cup(), "Ann 1x2", "Bo call", Resigned("Ann"), Resigned("Bo"), Resigned("Cy"))
    assert game.apply(Recast()).winners == ()


def test_t6_the_last_round_is_played_out_and_the_biggest_gain_wins():
    game = play(cup(purses=[10, 90, 90]), Cast(), LastHand())
    assert not game.over
    assert play(game, *ANN_WINS).winners == ("Ann",)
    assert cup().apply(LastHand()).winners == ("Ann", "Bo", "Cy")


TAKEN = ["Ann 2x3", "Bo take"]


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        (["Ann call"], "There is no bid to call yet: bid 1x1 to 5x6."),
        (["Ann reroll 1"], "after taking the cup: bid 1x1 to 5x6."),
        (["Ann 6x1"], "The cup has 5 dice with faces 1 to 6: bid 1x1 to 5x6."),
        (["Ann 7"], "A bid needs a count and a face: bid 1x1 to 5x6."),
        (["Ann 1x1 bet 2"], "has no bets: bid 1x1 to 5x6."),
        (["Di 1x1"], "Di is sitting out this round: wait for the next."),
        (["Ann 1x1", "Ann call"], "Nobody calls their own bid: wait for Bo."),
        (["Ann 1x1", "Bo 1x2"], "Only the cup's holder does that: call or take."),
        (["Ann 1x1", "Bo fold"], "has no such move: call or take."),
        (["Ann 1x1", "Cy take"], "Only the next seat takes the cup, after a bid: wait for Bo."),
        (["Ann 1x1", "Cy call"], "A call out of turn needs 3 copper in hand: wait for Bo."),
        (["Ann 5x6", "Bo take"], "so the cup cannot be taken: call."),
        ([*TAKEN, "Bo call"], "too late to call: bid 3x3 to 5x6 or reroll."),
        ([*TAKEN, "Bo 5x2"], "bid more of the same face, or any count of a higher face."),
        ([*TAKEN, "Bo reroll 6"], "places 1 to 5: name each once, as in reroll 1."),
        ([*TAKEN, "Bo reroll 2 2"], "places 1 to 5: name each once, as in reroll 1."),
    ],
)
def test_a_refusal_says_what_would_be_legal(moves, message):
    with pytest.raises(IllegalMove) as refusal:
        play(cup(4, purses=[9, 9, 1, 0]), *moves)
    assert str(refusal.value).endswith(message)


def test_c13_the_game_ends_after_its_rounds_and_one_that_is_undone_does_not_count():
    game = play(cup(2, rounds=2), "Ann 1x2", "Bo call", shown(Ann="22345"))
    assert (game.over, game.minutes()) == (False, 0.75)
    game = play(game, "Bo 5x6", Recast(), "Bo 5x6")
    assert (game.over, game.hand) == (False, 2)
    game = play(game, "Ann call", shown(Bo="12345"))
    assert (game.over, game.winners, game.places) == (True, ("Ann",), {"Ann": 1, "Bo": 2})


def test_c13_with_no_rounds_set_the_game_has_no_set_end():
    assert cup(2).minutes() is None


def test_p1_those_who_leave_rank_below_those_who_stay():
    game = play(cup(), *ANN_WINS).apply(Resigned("Ann"))
    assert game.places == {"Bo": 1, "Cy": 1, "Ann": 3}
    assert game.places_by_score == {"Ann": 1, "Bo": 2, "Cy": 2}
    game = game.apply(Resigned("Bo"))
    assert (game.winners, game.places) == (("Cy",), {"Cy": 1, "Ann": 2, "Bo": 3})
