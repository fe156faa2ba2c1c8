import pytest

from raider_tui.net.protocol.duties import owed
from raider_tui.net.table import acts
from raider_tui.tui.present.commentary import comment
from raider_tui.tui.present.games import presenter
from raider_tui.tui.present.narration import narrate
from raider_tui.tui.present.verdict import verdict
from tests.tui.wall.puppet import Puppet


def latest(table):
    return next(filter(None, map(comment, reversed(table.recent))))


def fives(table):
    return sum(table.cup(seat).count(5) for seat in table.game.seats)


def test_it_tells_what_is_new_in_each_bid():
    table = Puppet(dice=5).start()
    assert latest(table) == "15 dice under the cups. Ann opens."
    assert latest(table.moves("1x2")) == "Ann opens with 1 two."
    assert latest(table.moves("3x2")) == "Bo leaps to 3 twos!"
    assert latest(table.moves("3x4 bet 5")) == "Cy bids 3 fours and bets 5!"
    assert latest(table.moves("7x4")) == "Ann goes out on a limb: 7 fours!"
    assert latest(table.moves("fold")) == "Bo folds, and pays a die."


@pytest.mark.parametrize(
    ("over", "line"),
    [
        (-1, "True, with 1 to spare! Bo is down to 4 dice."),
        (0, "On the nose! Bo is down to 4 dice."),
        (1, "One short! Ann is down to 4 dice."),
        (2, "Caught out! Ann is down to 4 dice."),
    ],
)
def test_a_verdict_says_how_close_it_was(over, line):
    table = Puppet(dice=5, seed=3).start()
    assert latest(table.moves(f"{fives(table) + over}x5", "call")) == line


def test_it_follows_the_cup_round_the_table():
    table = Puppet("cup").start()
    assert latest(table) == "Ann deals round 1."
    assert latest(table.moves("1x2", "take", "reroll 1 4")) == "Bo rerolls 2 dice."
    table.moves("5x6", "Ann: call")
    said = list(filter(None, map(comment, table.recent)))
    assert said[-2] == "Ann jumps in, risking 3 copper!"
    assert said[-1].endswith("! Ann takes 3 copper.")


def test_a_walkover_is_not_told_as_a_feat():
    table = Puppet(names=("Ann", "Bo")).order(acts.Start())
    table.act("Bo", acts.Resign())
    assert latest(table) == "Ann wins before the first hand."


@pytest.mark.parametrize("game", ["raider", "dudo"])
def test_only_a_fold_is_told_as_one(game):
    def told(table):
        return latest(table), verdict(table.game, table.game.outcome, "Ann").summary.split(": ")[1]

    def casting():
        table = Puppet(game, ("Ann", "Bo"), dice=3).order(acts.Start())
        table.act("", acts.TimeUp())
        return table

    table = casting()
    table.act("Bo", acts.Resign())
    assert narrate(table.recent[-1])[0].text == "Bo resigns."
    assert told(table) == ("Bo drops out. The hand is Ann's.", "Bo dropped out during the cast.")
    assert presenter(table.game).result("Bo", table.game.outcome, None).what == "dropped out"

    table = casting().settle()
    table.act("Bo", acts.Resign())
    assert told(table) == ("Bo resigns. The hand is Ann's.", "Bo resigned.")

    table = casting()
    table.act("Ann", owed(table.table, "Ann", table.vault("Ann")))
    table.act("", acts.TimeUp())
    missed = "Bo misses the cast. The hand is Ann's.", "Bo lost a die by missing the cast."
    assert told(table) == missed


def test_chat_is_never_commentary():
    table = Puppet().start()
    table.act("Bo", acts.Say("Ann has no fives"))
    assert comment(table.recent[-1]) is None


@pytest.mark.parametrize("game", ["raider", "cup"])
def test_every_move_gets_one_line_that_fits_the_smallest_screen(game):
    table = Puppet(game, ("W" * 16, "M" * 16, "N" * 16), dice=3)
    changes = []
    table.subscribe(lambda update: changes.append(update.change))
    table.start()
    while table.table.running and table.game.hand < 12:
        table.step()
    moves = [comment(change) for change in changes if isinstance(change.act, acts.Play)]
    assert len(moves) > 20
    assert all(line and line[-1] in ".!" and len(line) <= 78 for line in moves)
