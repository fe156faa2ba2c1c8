import re

import pytest

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.games import make_rules
from raider_tui.engine.moves import Bid, Call, Reroll, Total
from raider_tui.net.table import acts
from raider_tui.tui.typed import CarryOn, Quit, Show, read_command
from tests.tui.lines.processes import DOCS


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("five threes, bet 10", Bid(5, 3, 10)),
        ("Seven.", Total(7)),
        ("LIAR!", Call()),
        ("reroll 4 1", Reroll((1, 4))),
        ("say quit", acts.Say("quit")),
        ("Say:  [/]Bob, \x1b[2JZoë!", acts.Say("[/]Bob, [2JZoë!")),
        ("say " + "x" * 200, acts.Say("x" * 200)),
        (" Quit. ", Quit()),
        ("carry  on", CarryOn()),
        ("start", acts.Start()),
        ("pause", acts.Pause(True)),
        ("go on", acts.Pause(False)),
        ("last hand", acts.CallLastHand()),
        ("close", acts.Close()),
        ("remove Old Tam", acts.Remove("Old Tam")),
        ("add bot", acts.AddBot("normal")),
        ("Add Bot HARD", acts.AddBot("hard")),
        ("top-up", acts.TopUp()),
        ("sit", acts.Sit(True)),
        ("stand", acts.Sit(False)),
        ("resign", acts.Resign()),
        ("back", acts.Wake()),
        ("rules", Show("rules")),
        ("?", Show("help")),
    ],
)
def test_reading(text, command):
    assert read_command(text) == command


def test_rules_change_only_what_is_named():
    rules = make_rules("raider", "grist", {"clock": 0})
    asked = read_command("rules dice = 3, opener=Old Tam Wild-Ones=on", rules)
    changes = {"clock": 0, "dice": 3, "opener": "Old Tam", "wild_ones": True}
    assert asked == acts.Configure(make_rules("raider", "grist", changes))


def test_another_game_keeps_how_the_table_is_run():
    rules = make_rules("raider", "quick", {"clock": 0, "ante": 5})
    asked = read_command("game cup high-stakes purse=9", rules)
    assert asked == acts.Configure(make_rules("cup", "high-stakes", {"clock": 0, "purse": 9}))


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("", "is not a move"),
        ("strat", 'did you mean "start"?'),
        ("say", "1 to 200"),
        ("say " + "x" * 201, "1 to 200"),
        ("remove", "a name"),
        ("let back", "type let back and a name"),
        ("owner", "type owner and a name"),
        ("add bot best", "easy, normal, hard"),
        ("rules dice", "like dice=3"),
        ("rules dice=0", "from 1 to 6"),
        ("game", "game cup"),
        ("game chess", "raider, cup"),
    ],
)
def test_what_cannot_be_read_says_the_way_out(text, told):
    with pytest.raises(RaiderError, match=re.escape(told)):
        read_command(text)


def test_all_that_the_manual_offers_can_be_read():
    manual = (DOCS / "commands.md").read_text(encoding="utf-8")
    section = manual.split("## What you can type")[1].split("###")[0]
    rows = re.findall(r"(?m)^\| (`.*?) \|(.*?)\|", section)
    assert len(rows) > 20
    for usual, others in rows:
        kinds = {type(read_command(text)) for text in re.findall(r"`(.*?)`", usual + others)}
        assert len(kinds) == 1, usual


@pytest.mark.parametrize(
    ("game", "others"), [("raider", "or call or fold."), ("cup", "or call, take or reroll 1 4.")]
)
def test_an_unreadable_move_names_only_this_games_moves(game, others):
    with pytest.raises(RaiderError, match=re.escape(others)):
        read_command("dance", make_rules(game))
