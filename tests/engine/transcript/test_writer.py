import random
from pathlib import Path

import pytest

from raider_tui.engine import Cast, Done, IllegalMove, check, make_rules, new_game, parse_move
from raider_tui.engine.events import Forfeit, Joined, Played
from raider_tui.engine.text import NAME_LENGTH, clean
from raider_tui.engine.transcript import Step, write_transcript
from tests.engine.playing import AWKWARD_NAMES, cast, cup, raider, shown

SAMPLES = Path(__file__).parent / "samples"


def steps(*events):
    for event in events:
        if isinstance(event, str):
            seat, move = event.split(" ", 1)
            event = Played(seat, parse_move(move))
        yield event if isinstance(event, Step) else Step(event)


def moves_of(start, *events):
    return write_transcript(start, steps(*events)).split('"""')[1].strip().split("\n")


def test_a_plain_game_reads_as_a_person_would_write_it():
    events = steps(Cast(), Done(), "Ann 2x5 bet 3", "Bo call", shown(Ann="52", Bo="14"))
    assert write_transcript(raider(2, dice=2), events) == (
        'version = 1\ngame = "raider"\nseats = ["Ann", "Bo"]\n'
        'moves = """\n# hand 1\ncast 52 14\nAnn: 2x5 bet 3\nBo: call\n"""\n\n[rules]\ndice = 2\n'
    )


def test_a_show_fills_in_only_the_dice_that_were_still_in_the_cup():
    events = [Cast(), Done(), "Ann 1x2", "Bo take", Done(), "Bo reroll 1 4", Done(), "Bo 1x3"]
    events += ["Ann take", Done(), "Ann reroll 4", Done(), "Ann 1x4", "Bo call", shown(Ann="12345")]
    assert [line for line in moves_of(cup(2), *events) if "roll" in line or "cast" in line] == [
        "cast ?23?5",
        "Bo: reroll 1 4 -> 1?",
        "Ann: reroll 4 -> 4",
    ]


def test_a_known_cup_that_was_withheld_is_still_withheld():
    roll = Step(Done(), {"Bo": (6,)})
    lines = moves_of(raider(3, dice=1), Cast(), roll, "Ann 1x6", "Bo call", shown(Ann="1", Cy="2"))
    assert lines[1:] == ["cast 1 6 2", "Ann: 1x6", "Bo: call pending", "Bo: hide", "done"]


def assert_name_survives(name):
    rules = make_rules("cup", changes={"opener": name})
    move = parse_move
    round_one = [Cast(), Done(), Played(name, move("1x2")), Played("Bo", move("take"))]
    for seats, events in (
        ([name, "Bo"], [*round_one, Forfeit("Bo", name)]),
        (["Ann", "Bo"], [Joined(name, 7), Cast((name,))]),
    ):
        game = start = new_game(rules, seats)
        for event in events:
            game = game.apply(event)
        assert check(write_transcript(start, steps(*events))).game == game, name
    assert rules.opener == name


@pytest.mark.parametrize("name", [*AWKWARD_NAMES, "!", "-", "- .", "Bo.", "forfeit to Bo"])
def test_any_name_can_open_join_and_be_forfeited_to(name):
    assert_name_survives(name)


def test_so_can_names_made_of_the_notation_itself():
    rng = random.Random(0)
    parts = [*".!?-,:：#\"'\\=[]{}`“→ \u0301", "->", "'''", '"""', "```", " ", "1x2", "Ann:", "Bo:"]
    parts += ["pending", "done", "cast", "to", "join", "with 5", "say", "forfeit", "true"]
    names = {
        clean("".join(rng.choices(parts, k=rng.randint(1, 4))), NAME_LENGTH) for _ in range(600)
    }
    for name in sorted(names - {""}):
        assert_name_survives(name)


def test_only_a_legal_game_from_between_hands_is_written():
    with pytest.raises(ValueError, match="between hands"):
        write_transcript(cast(raider()), [])
    with pytest.raises(IllegalMove):
        write_transcript(raider(), steps("Ann 1x2"))


def test_a_version_1_raider_transcript_still_reads():
    # The pot is 59. Bo has most dice but a claim of 20; Ann and Cy tie, and share the other 39.
    assert check((SAMPLES / "raider-v1.toml").read_bytes()).as_json() == {
        "ok": True,
        "dice": {"Ann": 1, "Bo: Jr": 2, "Cy": 1, "Di": 0, "Ed": 0},
        "purses": {"Ann": 37 + 18, "Bo: Jr": 18, "Cy": 21 + 18, "Di": 10, "Ed": 28},
        "pot": 0,
        "rake": 5,
        "turn": None,
        "winner": "Bo: Jr",
    }


def test_a_version_1_cup_transcript_still_reads():
    assert check((SAMPLES / "cup-v1.toml").read_bytes()).as_json() == {
        "ok": True,
        "purses": {"Ann": 48, "Bo": 53, "Cy": 51, "Di": 19, "Ed": 56},
        "pot": 0,
        "rake": 0,
        "turn": None,
        "winner": "Cy",
    }
