"""A table that gives each game so many minutes."""

import pytest

from raider_tui.engine import IllegalMove, make_rules
from raider_tui.net.table import acts, reducer
from raider_tui.net.table.length import fitted, minutes_left
from tests.net.simulation.party import Party


def timed(minutes, game="raider", **settings):
    party = Party(game, **settings)
    party.ask("Ann", acts.SetMinutes(minutes))
    return party


def seconds_to_the_last_hand(party, began):
    party.until(lambda: party.game.last_hand, 600)
    return party.world.now - began


@pytest.mark.parametrize(
    ("game", "at_20_minutes", "in_all"), [("raider", "6654433", 2774), ("dudo", "6665443", 2910)]
)
def test_the_choice_of_dice_never_changes_since_stored_logs_depend_on_it(
    game, at_20_minutes, in_all
):
    rules, sizes = make_rules(game), range(2, 9)
    assert "".join(str(fitted(rules, seats, 20).dice) for seats in sizes) == at_20_minutes
    every = range(1, 81)  # any longer has all six
    assert sum(fitted(rules, seats, each).dice for seats in sizes for each in every) == in_all


def test_the_dice_follow_the_seats_that_are_there_from_game_to_game():
    party = timed(2, people=2)
    assert party.table.rules.dice == 3
    party.start().arrive("Cy")
    party.arrive("Di")
    assert party.game.dice == {"Ann": 3, "Bo": 3}
    party.play_out()
    party.start()
    assert party.game.dice == dict.fromkeys(("Ann", "Bo", "Cy", "Di"), 1)
    with pytest.raises(IllegalMove, match="fixed while it runs"):
        party.ask("Ann", acts.SetMinutes(5))


@pytest.mark.parametrize(("game", "people"), [("raider", 3), ("cup", 3), ("dudo", 1)])
def test_the_last_hand_is_called_on_time_and_played_out(game, people):
    party = timed(2, game, people=people, bots=people == 1)
    began = party.world.now
    party.start()
    assert minutes_left(party.table) == 2
    assert seconds_to_the_last_hand(party, began) == pytest.approx(120, abs=1)
    party.play_out()
    assert party.game.hand == 1 and party.game.outcome
    assert minutes_left(party.start().table) == 2


def test_a_pause_is_not_counted():
    party = timed(1)
    began = party.world.now
    party.start().settle(20)
    party.ask("Ann", acts.Pause())
    party.settle(100)
    party.ask("Ann", acts.Pause(False))
    assert seconds_to_the_last_hand(party, began) == pytest.approx(160, abs=1.5)


def test_a_new_host_goes_on_from_the_minutes_that_have_passed():
    party = timed(3, grace=600)
    began = party.world.now
    party.start().settle(125)
    party["Ann"].stop()
    assert 180 <= seconds_to_the_last_hand(party, began) <= 190


def test_a_host_cannot_hurry_the_minutes():
    party = timed(1).start()
    party.referee.honest = False
    party["Ann"].node.hosting.write(reducer.HOST, acts.MinutePassed())
    party["Ann"].poke()
    party.settle(10)
    assert not party["Bo"].view.table.game.last_hand
    assert any("cut a wait short" in notice for _, notice in party.notices)
