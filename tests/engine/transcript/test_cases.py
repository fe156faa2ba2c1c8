"""Worked games whose results follow from the rules by hand."""

import json

import pytest

from raider_tui.engine import check

TRIO = ["Ann", "Bo", "Cy"]
GRIST_TRIO = ["Bastille", "Hudson", "Gideon"]
GRIST = {"purse": 500, "max_bet": 50, "ante": 0, "echo": True, "duel": "exact"}
GRIST_FIRST_HAND = """cast 331245 124566 333126
    Bastille: 5x3 bet 10; Hudson: 6x3; Gideon: 7x3; Bastille: 7x3; Hudson: call"""
GRIST_DUEL = "cast 4 6; Hudson: total 7 bet 50; Bastille: call"
FOLDED_FIVES = "cast 52 55 14; Ann: 3x5; Bo: fold; Cy: call"


def transcript(game, seats, moves, rules=None, **header):
    top = {"game": game, "seats": seats, **header, "moves": moves.replace("; ", "\n")}
    lines = [f"{key} = {json.dumps(value)}" for key, value in top.items()]
    lines += ["[rules]", *(f"{key} = {json.dumps(value)}" for key, value in (rules or {}).items())]
    return "\n".join(lines)


def result(*args, **kwargs):
    return check(transcript(*args, **kwargs)).as_json()


def ok(purses, *, pot=0, rake=0, turn=None, winner=None, **dice):
    return dict(ok=True, **dice, purses=purses, pot=pot, rake=rake, turn=turn, winner=winner)


def test_one_six_beats_two_threes_but_is_false_once_the_six_is_rerolled():
    moves = """cast 53326; Ann: 1x2; Bo: take; Bo: 2x3
        Cy: take; Cy: reroll 4 5 -> 14; Cy: 1x6; Ann: call"""
    assert result("cup", TRIO, moves) == ok({"Ann": 52, "Bo": 49, "Cy": 49}, turn="Bo")


@pytest.mark.parametrize(
    ("moves", "why"),
    [
        ("cast 53326; Ann: 1x2; Bo: take; Bo: 3x1", "does not beat"),
        ("cast 53326; Ann: 4x4; Bo: take; Bo: call", "too late to call"),
    ],
)
def test_the_holder_can_neither_lower_the_face_nor_call(moves, why):
    line = result("cup", TRIO, moves)
    assert why in line.pop("error")
    assert line == {"ok": False, "move": 4}


def test_a_newcomer_acts_last():
    moves = """cast 53326; Ann: 1x2; Bo: call; Di: join
        cast 11246; Bo: 1x1; Cy: take; Cy: 2x1; Ann: take; Ann: 1x2"""
    purses = {"Ann": 51, "Di": 49, "Bo": 48, "Cy": 48}
    assert result("cup", TRIO, moves) == ok(purses, pot=4, turn="Di")


def test_a_wrong_call_out_of_turn_doubles_a_fed_pot():
    moves = "cast 53326; Ann: 1x2; Bo: take; Bo: 2x3; Ann: call"
    purses = {"Ann": 45, "Bo": 56, "Cy": 49}
    assert result("cup", TRIO, moves, {"feed": True}) == ok(purses, turn="Bo")


@pytest.mark.parametrize("rules", [GRIST, {"preset": "grist", "purse": 500}])
def test_the_grist_tale_opens_with_two_lost_bluffs(rules):
    moves = f"""{GRIST_FIRST_HAND}
        cast 31245 324566 312456; Bastille: 2x3 bet 10; Hudson: 4x3; Gideon: 5x3
        Bastille: 6x3 bet 15; Hudson: 7x3; Gideon: call"""
    assert result("raider", GRIST_TRIO, moves, rules) == ok(
        {"Bastille": 455, "Hudson": 455, "Gideon": 465},
        dice={"Bastille": 5, "Hudson": 5, "Gideon": 6},
        pot=125,
        turn="Hudson",
    )


def test_the_grist_tale_is_illegal_without_echo():
    line = result("raider", GRIST_TRIO, GRIST_FIRST_HAND, {"purse": 500, "max_bet": 50})
    assert (line["ok"], line["move"]) == (False, 5)


def test_seven_loses_to_ten_in_an_exact_duel():
    assert result("raider", ["Hudson", "Bastille"], GRIST_DUEL, GRIST, dice=[1, 1]) == ok(
        {"Hudson": 450, "Bastille": 550}, dice={"Hudson": 0, "Bastille": 1}, winner="Bastille"
    )


def test_seven_wins_the_same_duel_by_default_less_the_rake():
    rules = {"purse": 500, "max_bet": 50, "rake": 5}
    assert result("raider", ["Hudson", "Bastille"], GRIST_DUEL, rules, dice=[1, 1]) == ok(
        {"Hudson": 546, "Bastille": 449}, dice={"Hudson": 1, "Bastille": 0}, rake=5, winner="Hudson"
    )


@pytest.mark.parametrize(
    ("rules", "dice", "turn"),
    [
        ({}, {"Ann": 2, "Bo": 1, "Cy": 1}, "Cy"),
        ({"folded_cups": "out", "wild_ones": True}, {"Ann": 1, "Bo": 1, "Cy": 2}, "Ann"),
    ],
)
def test_a_folded_pair_of_fives_decides_the_call(rules, dice, turn):
    assert result("raider", TRIO, FOLDED_FIVES, rules, dice=[2, 2, 2]) == ok(
        {"Ann": 1998, "Bo": 1999, "Cy": 1998}, dice=dice, pot=5, turn=turn
    )


def test_a_short_winner_takes_its_claim_and_the_runner_up_the_rest():
    moves = "cast 2 2 6; Bo: 1x2 bet 10; Ann: 2x2; Cy: call; cast 1 1; Bo: total 9; Ann: call"
    start = {"dice": [1, 1, 1], "purses": [100, 5, 100]}
    assert result("raider", ["Bo", "Ann", "Cy"], moves, {"ante": 0}, **start) == ok(
        {"Bo": 100, "Ann": 15, "Cy": 90}, dice={"Bo": 0, "Ann": 1, "Cy": 0}, winner="Ann"
    )
