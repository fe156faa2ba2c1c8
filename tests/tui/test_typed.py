import re

import pytest

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.games import make_rules
from raider_tui.engine.moves import Bid, Call, Reroll, Total
from raider_tui.net.table import acts
from tests.tui.table.rig import Rig
from tests.tui.typed import meaning

SEATS = ("Ann", "Old Tam", "O’Hara")


def between_games(rules=None):
    rig = Rig(seats=SEATS).act("Ann", acts.Cancel())
    return rig.act("Ann", acts.Configure(rules)).view if rules else rig.view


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
        (" Quit. ", "quit"),
        ("start", acts.Start()),
        ("close", acts.Close()),
        ("remove Old Tam", acts.Remove("Old Tam")),
        ("add bot", acts.AddBot("normal")),
        ("Add Bot HARD", acts.AddBot("hard")),
        ("remove o'hara", acts.Remove("O’Hara")),
        ("name  Annie", acts.Rename("Annie")),
        ("stand", acts.Sit(False)),
        ("back", acts.Wake()),
        ("rules", "rules"),
        ("?", "help"),
    ],
)
def test_reading(text, command):
    assert meaning(text, between_games()) == command


def test_words_that_need_a_game():
    rig = Rig().moves("cast", "1x2")
    typed = {"Pause": acts.Pause(), "last-round": acts.CallLastHand(), "resign": acts.Resign()}
    assert {text: meaning(text, rig.view) for text in typed} == typed
    assert meaning("resume", rig.act("Ann", acts.Pause()).view) == acts.Pause(False)


def test_rules_change_only_what_is_named():
    rules = make_rules("raider", "grist", {"clock": 0})
    asked = meaning("rules dice = 3, opener=Old Tam Wild-Ones=on", between_games(rules))
    changes = {"clock": 0, "dice": 3, "opener": "Old Tam", "wild_ones": True}
    assert asked == acts.Configure(make_rules("raider", "grist", changes))


def test_another_game_keeps_how_the_table_is_run():
    rules = make_rules("raider", "quick", {"clock": 0, "ante": 5})
    asked = meaning("game cup high-stakes purse=9", between_games(rules))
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
        meaning(text, between_games())


@pytest.mark.parametrize(
    ("game", "others"), [("raider", "or call or fold."), ("cup", "or call, take or reroll 1 4.")]
)
def test_an_unreadable_move_names_only_this_games_moves(game, others):
    with pytest.raises(RaiderError, match=re.escape(others)):
        meaning("dance", between_games(make_rules(game)))
