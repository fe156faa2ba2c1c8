import pytest
from msgspec import structs

from raider_tui.engine.events import Cast, Done, Forfeit, NeedHandOver, NeedRoll, Played, Shown
from raider_tui.engine.games import make_rules
from raider_tui.engine.moves import parse_move
from raider_tui.net.table import acts, game_flow, reducer
from raider_tui.net.table.state import Member, Table
from raider_tui.net.view import Change, View
from raider_tui.tui.present.line import place_text
from raider_tui.tui.present.narration import Line, narrate
from raider_tui.tui.present.offers import offer
from raider_tui.tui.present.status import status
from raider_tui.tui.present.table import present
from tests.tui.table.rig import EIGHT, Rig


class Evening:
    """A table, and what Ann is told of each thing that happens at it."""

    def __init__(self, game="raider", seats=("Ann", "[/]Bob", "骰子"), **changes):
        members = {name: Member(name, name.encode().ljust(32)) for name in seats}
        rules = make_rules(game, changes={"opener": "Ann", **changes})
        self.table = Table("0" * 20, "Snug", rules, members, "Ann", "Ann", ("Ann",), version=2)

    def act(self, author, act):
        return self._told(author, act, reducer.apply(self.table, author, act))

    def event(self, event):
        after = game_flow.happen(self.table.but(events=()), event)
        return self._told("", acts.Wake(), after)

    def deal(self):
        self.act("Ann", acts.Start())
        told = self.event(Cast())
        self.event(Done())
        return told

    def play(self, seat, move):
        told = self.event(Played(seat, parse_move(move)))
        if isinstance(self.table.need, NeedRoll | NeedHandOver):
            self.event(Done())
        return told

    def _told(self, author, act, after):
        change, self.table = Change(1, author, act, self.table, after), after
        return " ".join(line.text for line in narrate(change, "Ann"))


def test_a_hand_of_raider_dice():
    evening = Evening(dice=2, wild_ones=True)
    assert evening.deal() == "Hand 1: 6 dice, 3 shells in the pot. You open."
    assert evening.play("Ann", "3x5 bet 4") == "You bid 3 fives, raising the bet to 4."
    assert evening.play("[/]Bob", "fold") == "[/]Bob folds, losing a die."
    assert evening.play("骰子", "call") == "骰子 calls you a raider."
    assert evening.event(Shown({"Ann": (5, 1), "[/]Bob": (2, 2), "骰子": (5, 6)})) == (
        "You show 5 1. [/]Bob shows 2 2. 骰子 shows 5 6. There are 3 fives with the wild ones, "
        "so the bid of 3 fives holds. 骰子 loses a die, with 1 left."
    )


def test_the_duel_and_the_win():
    evening = Evening(seats=("Ann", "Bo"), dice=1)
    assert "the duel" in evening.deal()
    evening.play("Ann", "9")
    evening.play("Bo", "call")
    assert evening.event(Shown({"Ann": (2,), "Bo": (3,)})).endswith(
        "The dice shown total 5, so the bid of a total of 9 is false. You lose a die. "
        "You are out of the game. Bo wins the game, taking 4 shells."
    )


def test_a_cup_that_is_not_shown():
    evening = Evening(seats=("Ann", "Bo"), dice=2)
    evening.deal()
    evening.play("Ann", "1x6")
    evening.play("Bo", "call")
    assert evening.event(Shown({"Ann": (1, 2)})) == (
        "You show 1 2. Bo does not show a cup. The hand is void, and its stakes stay in the pot. "
        "Bo loses a die, with 1 left."
    )


def test_a_round_of_pass_the_cup():
    evening = Evening("cup", feed=True)
    assert evening.deal() == "Round 1: everyone pays 1, making 3 copper in the pot. You deal."
    evening.play("Ann", "1x2")
    assert evening.play("[/]Bob", "take") == "[/]Bob takes the cup, feeding the pot 1 copper."
    assert evening.play("[/]Bob", "reroll 1 4") == "[/]Bob rerolls the dice in places 1 and 4."
    evening.play("[/]Bob", "1x3")
    assert (
        evening.play("Ann", "call") == "You call [/]Bob a liar, out of turn and risking 4 copper."
    )
    assert evening.event(Shown({"[/]Bob": (3, 2, 2, 2, 2)})).endswith(
        "There is 1 three, so the bid of 1 three holds. "
        "You pay 4 copper for a wrong call out of turn. [/]Bob wins the pot of 8 copper."
    )
    evening.event(Cast())
    assert (
        evening.event(Forfeit("[/]Bob")) == "[/]Bob misses the roll. 骰子 wins the pot of 3 copper."
    )


def test_people_coming_and_going():
    evening = Evening(seats=("Ann", "Bo"))
    assert evening.act("Ann", acts.AddBot("hard")) == "Barnacle sits down, a bot on hard."
    assert evening.act("Ann", acts.Remove("Barnacle")) == "Barnacle is removed from the table."
    evening.deal()
    assert evening.act("Cy", acts.Join(b"c" * 32, ())) == "Cy joins the line."
    assert evening.act("", acts.Noticed("Bo", "dropped")) == "Bo has lost the connection."
    assert evening.act("", acts.Noticed("Bo", "here")) == "Bo is back."
    assert evening.act("Cy", acts.Leave()) == "Cy leaves the table."
    assert evening.act("", acts.TimeUp()).startswith("You run out of time. You fold")
    assert evening.act("Ann", acts.Leave()) == (
        "You step out, and the seat is kept. Bo is now the table's owner."
    )


def test_talk_is_marked_as_talk_and_a_checkpoint_is_no_news():
    table = Evening().table
    said = narrate(Change(1, "骰子", acts.Say("[b]hi"), table, table))
    assert said == [Line("talk", "骰子", "骰子 says: [b]hi")]
    assert narrate(Change(1, "", acts.Checkpoint(table, 0), None, table)) == []


@pytest.mark.parametrize(
    ("situation", "told"),
    [
        ({"link": "seeking"}, "electing a new one"),
        ({"link": "stalled", "missing": ("骰子",)}, "骰子 cannot be reached: wait, or carry on"),
        ({"link": "stalled", "fork": "骰子"}, "骰子 has carried on"),
        ({"link": "ended", "error": "The disk is full."}, "The disk is full."),
    ],
)
def test_status_says_why_nothing_is_happening(situation, told):
    evening = Evening()
    evening.deal()
    view = View(1, evening.table, "Ann")
    assert status(view) is None
    assert told in status(structs.replace(view, **situation))


def test_status_names_who_paused_and_who_is_waited_for():
    evening = Evening()
    evening.deal()
    evening.play("Ann", "1x2")
    evening.act("", acts.Noticed("[/]Bob", "dropped"))
    assert status(View(1, evening.table)) == "Waiting for [/]Bob to reconnect."
    evening.act("Ann", acts.Pause())
    assert status(View(1, evening.table)) == "Paused by Ann."


def test_the_queue_sits_down_after_the_ending_is_told():
    evening = Evening(seats=("Ann", "Bo"), dice=1)
    evening.deal()
    evening.act("Cy", acts.Join(b"c" * 32, ()))
    assert "taking 2 shells. Cy sits down." in evening.act("Ann", acts.Resign())


def test_nobody_is_told_to_wait_for_themselves():
    evening = Evening()
    evening.deal()
    table = evening.table.with_member("Ann", link="dropped")
    assert status(View(1, table, "骰子")) == "Waiting for Ann to reconnect."
    assert status(View(1, table, "Ann")) is None


def test_the_line_and_the_time_limit_are_told():
    rig = Rig("raider", EIGHT, me="Ivy", dice=1).arrive("Ivy")
    assert status(rig.view) == "You are 1st in line, and play in the next game."
    for seat in EIGHT[:0:-1]:
        rig.act(seat, acts.Resign())
    *_, ending, one, other = (line.text for line in narrate(rig.recent[-1], "Ivy"))
    assert ending.startswith("Ann wins the game")
    assert (one, other) == ("Hal makes way for someone who has waited.", "You sit down.")
    assert offer(rig.view).prompt.text == "You are in the next game."
    assert place_text(rig.table, "Hal").endswith("1st in line, and play in the game after this.")

    rig.act("Ann", acts.SetMinutes(1)).act("Ann", acts.Start()).moves("cast")
    assert present(rig.view).hand_text == "hand 1 · 1 min left"
    rig.act("", acts.MinutePassed())
    assert narrate(rig.recent[-1])[0].text == "Time is up: this is the last hand."
