"""What people's scripts rely on, word for word. Add to it, and never change what is here."""

import shlex

import pytest

from raider_tui.engine.games import make_rules
from raider_tui.net.view import View
from raider_tui.tui.commands.parser import parse
from raider_tui.tui.lines.state_line import state_line
from tests.net.history.evening import Evening
from tests.tui.table.rig import Rig
from tests.tui.typed import meaning

GAME = "--game cup --preset high-stakes --rule ante=2 --rule dice=4 --bots 2 --level hard"
GAME_READ = {
    "game": "cup",
    "preset": "high-stakes",
    "rule": ["ante=2", "dice=4"],
    "bots": 2,
    "level": "hard",
}


@pytest.mark.parametrize(
    ("words", "read"),
    [
        ("", {"command": None}),
        (f"host --table 'The Snug' {GAME}", {"table": "The Snug", **GAME_READ}),
        ("host --start-at 4 --port 5000", {"start_at": 4, "port": 5000}),
        ("host --private --spectate", {"private": True, "spectate": True}),
        ("join", {"target": None, "code": None, "spectate": False}),
        ("join Snug --code 1234 --spectate", {"target": "Snug", "code": "1234", "spectate": True}),
        ("join 192.0.2.7:5000", {"target": "192.0.2.7:5000"}),
        ("watch 192.0.2.7 --code 1234 --behind", {"target": "192.0.2.7", "behind": True}),
        ("watch Snug --web 8000", {"target": "Snug", "web": 8000}),
        (f"solo {GAME}", GAME_READ),
        ("tables --json", {"json": True}),
        ("check a.toml b.toml --json", {"files": ["a.toml", "b.toml"], "json": True}),
        *[(command, {"command": command}) for command in ("history", "resume", "doctor")],
        *[(f"{c} abc-1", {"game": "abc-1"}) for c in ("replay", "verify", "export", "resume")],
        *[
            (f"{command} --name Bo --{mode}", {"name": "Bo", mode: True})
            for command in ("host", "join", "watch", "solo")
            for mode in ("plain", "json")
        ],
        *[
            (f"{command} --interface 192.0.2.7", {"interface": "192.0.2.7"})
            for command in ("host", "join", "watch")
        ],
    ],
)
def test_the_command_line(words, read):
    args = vars(parse(shlex.split(words)))
    assert {key: args[key] for key in read} == read


@pytest.mark.parametrize(
    ("canonical", "others"),
    [
        ("5x3", ["five threes", "5 3", "5 3s", "5 3's", "bid 5 threes", "5×3"]),
        ("1x6", ["One Six."]),
        ("5x3 bet 10", ["five threes, bet 10"]),
        ("total 7", ["7", "seven"]),
        ("call", ["raider", "liar", "challenge"]),
        *[(move, []) for move in ("fold", "take", "reroll 1 4")],
    ],
)
def test_typed_moves(canonical, others):
    assert {str(meaning(text, Rig().view)) for text in (canonical, *others)} == {canonical}


def test_typed_words():
    view = Rig(dice=1).play_out("Bo").view
    assert (meaning("say Hi", view).text, meaning("quit", view)) == ("Hi", "quit")
    assert meaning("start", view) == meaning("rematch", view)


def dealt(game, **changes):
    evening = Evening(1, make_rules(game, changes={"opener": "Ann", **changes}))
    evening.start()
    evening.settle()
    return evening


def line_for(evening, seat):
    table = evening.table
    cup = evening.vault.cup(table, seat) if seat in table.hand.cups else None
    return state_line(View(41, table, seat, cup, legal=table.legal_moves(seat) if seat else ()))


def test_the_state_line():
    evening = dealt("raider", dice=2, purse=500)
    evening.move("Ann", "3x5")
    cups = {seat: list(evening.vault.cup(evening.table, seat)) for seat in ("Ann", "Bo")}
    promised = {
        "type": "state",
        "seq": 41,
        "table": evening.table.id,
        "game": "raider",
        "phase": "bidding",
        "hand": 1,
        "host": "Ann",
        "you": "Bo",
        "turn": "Bo",
        "bid": {"seat": "Ann", "count": 3, "face": 5},
        "cup": cups["Bo"],
        "dice": {"Ann": 2, "Bo": 2},
        "purses": {"Ann": 498, "Bo": 499},
        "pot": 3,
        "rake": 0,
        "legal": ["3x6", "4x1", "4x2", "4x3", "4x4", "4x5", "4x6", "call", "fold"],
        "shown": None,
        "winner": None,
    }
    assert promised.items() <= line_for(evening, "Bo").items()
    watched = promised | {"you": None, "cup": None, "legal": []}
    assert watched.items() <= line_for(evening, None).items()
    evening.move("Bo", "call")
    while evening.do_duty():
        pass
    reveal = line_for(evening, None)
    assert (reveal["phase"], reveal["shown"]) == ("reveal", cups)


def test_a_duels_bid_and_the_winner():
    evening = dealt("raider", dice=1)
    evening.move("Ann", "total 7")
    assert line_for(evening, "Bo")["bid"] == {"seat": "Ann", "total": 7}
    assert line_for(evening, "Bo")["legal"][0] == "total 8"
    evening.move("Bo", "fold")
    end = line_for(evening, "Bo")
    assert (end["phase"], end["winner"], end["legal"]) == ("over", "Ann", [])


def test_reroll_stands_for_any_choice_of_dice():
    evening = dealt("cup")
    evening.move("Ann", "4x6")
    assert set(line_for(evening, "Bo")["legal"]) == {"call", "take"}
    evening.move("Bo", "take")
    evening.settle()
    assert line_for(evening, "Bo")["legal"] == ["5x6", "reroll"]
