"""Every seat keeps time, and an outage stops the clock."""

import pytest

from raider_tui.engine import Bid, Fold, IllegalMove
from raider_tui.net import limits
from raider_tui.net.table import acts, reducer
from tests.net.simulation.party import Party

HASTE = {
    "a time-out": [acts.TimeUp()],
    "a time-out of a seat said to have dropped": [acts.Noticed("Bo", "dropped"), acts.TimeUp()],
    "a vote taken": [acts.Noticed("Bo", "dropped"), acts.Voters(("Ann", "Cy"))],
}


def left(party, name):
    return party[name].view.deadline - party.world.now


def reconnect(party, name):
    node = party["Ann"].node
    link = node.hosting.feeds.of(party[name].identity.key)[0]
    node.replica.hang_up(link)
    node.disconnected(link, party.world.now)
    party["Ann"].poke()
    party.settle(0.5)


def force(party, hasty):
    for act in hasty:
        party["Ann"].node.hosting.write("", act)
    party["Ann"].poke()


@pytest.mark.parametrize("reconnects", [False, True])
@pytest.mark.parametrize("hasty", HASTE.values(), ids=HASTE)
def test_a_hasty_host_is_refused_and_replaced(hasty, reconnects):
    party = Party(clock=60).start()
    party.play("Ann: 1x2")
    for name in ("Bo", "Cy") if reconnects else ():
        reconnect(party, name)
    force(party, hasty)
    party.until(lambda: party.table.host != "Ann", 5)
    party.settle(2)
    assert (set(party.game.dice.values()), set(party.table.voters)) == ({6}, {"Ann", "Bo", "Cy"})
    party.play("Bo: 1x3")
    assert party.game.bid == Bid(1, 3)


def test_a_seat_that_restarts_is_not_timed_out_of_the_game():
    party = Party(people=2, clock=60).start()
    party.play("Ann: 1x2")
    party["Bo"].stop()
    hosting = party["Ann"].node.hosting
    while party["Ann"].node.replica.log.head.table.running:
        hosting.write("", acts.TimeUp())
    party["Bo"].start()
    party.settle(5)
    assert party["Bo"].view.table.game.dice["Bo"] >= 5


def test_a_seat_with_no_vote_refuses_an_early_time_out_too():
    party = Party(people=2, clock=60)
    party.add_guest("Pip", at="Ann")
    party.start().play("Ann: 1x2")
    assert party.table.voters == ("Ann",)
    force(party, [acts.TimeUp()])
    party.settle(30)
    assert party["Bo"].view.table.game.dice["Bo"] == 6


def test_a_seat_is_not_given_up_before_its_grace():
    party = Party(grace=30)
    force(party, [acts.Noticed("Bo", "dropped"), acts.Noticed("Bo", "gone")])
    party.settle(10)
    assert party.table.members["Bo"].role == "seated"


def test_a_time_out_that_is_a_little_early_waits_until_it_is_due():
    party = Party(clock=20).start()
    party.play("Ann: 1x2")
    party.settle(15)
    due = party["Bo"].view.deadline
    force(party, [acts.TimeUp()])
    party.until(lambda: party.game.dice["Bo"] == 5)
    assert party.world.now > due - limits.SLACK - 2 * limits.HEARTBEAT
    assert party.referee.hosts == {1: "Ann"}


def test_no_entry_takes_the_vote_of_a_player_who_is_here():
    table = Party().start().table
    with pytest.raises(IllegalMove, match="no Voters entry"):
        reducer.apply(table, "", acts.Voters(("Ann", "Cy")))


def test_a_laptop_that_slept_takes_the_time_outs_that_it_missed():
    party = Party(clock=20, grace=20).start()
    replica, slept = party["Cy"].node.replica, 100
    party.outage("Cy", slept)
    # Its own clock stood still meanwhile, and the calendar did not.
    replica.current_at += slept
    replica.guard.move_back(-slept)
    replica.calendar = lambda: party.world.now + slept
    party.settle(3)
    assert (party["Cy"].view.link, party.notices) == ("ok", [])


@pytest.mark.parametrize("outages", [[(1, 3), (41, 3)], [(1, 3), (6, 35)], [(57, 2)], [(55, 44)]])
def test_an_outage_on_your_turn_takes_no_time_from_your_clock(outages):
    party = Party(clock=60, grace=45).start()
    party.play("Ann: 1x2")
    for wait, seconds in outages:
        party.world.run(wait)
        before = left(party, "Bo")
        party.outage("Bo", seconds)
        party.world.run(0.5)
        party.until(lambda: party["Bo"].view.deadline, 3)
        assert before - 0.5 < left(party, "Bo") < before + 3
        assert left(party, "Cy") == pytest.approx(left(party, "Bo"), abs=0.5)
    party.world.run(left(party, "Bo") - 0.1)
    party.play("Bo: 1x3")
    assert (party.game.bid, party.game.dice["Bo"]) == (Bid(1, 3), 6)


def test_dropping_again_and_again_does_not_hold_the_table_for_ever():
    party = Party(clock=20, grace=10).start()
    party.play("Ann: 1x2")
    began = party.world.now
    while len(party.game.history) == 1 and party.world.now < began + 200:
        party.outage("Bo", 8)
        party.world.run(1.5)
    assert party.game.history[1].move == Fold()
    assert 60 < party.world.now - began < 2 * 20 + 3 * 10 + 10


def test_everyone_sees_the_same_clock_whenever_they_came():
    party = Party(clock=60, spectators=1).start()
    party.settle(8)
    party.arrive("Di")
    party["Cy"].stop()
    party["Cy"].start()
    party.settle(1)
    for name in ("Bo", "Cy", "Di", ""):
        assert left(party, name) == pytest.approx(left(party, "Ann"), abs=0.1)


def test_a_waiting_host_steps_once_a_heartbeat_however_many_answer():
    party = Party(people=8, clock=60)
    party.start()
    party.next_turn()
    party.settle(5)
    steps = []
    party.world.observers.append(lambda laptop, _: steps.append(laptop.name))
    party.world.run(10)
    assert 10 / limits.HEARTBEAT - 1 <= steps.count("Ann") <= 1.3 * 10 / limits.HEARTBEAT


def test_an_outage_never_leaves_more_than_a_whole_turn():
    party = Party(clock=60).start()
    party.play("Ann: 1x2")
    party.outage("Bo", 1)
    party.settle(0.3)
    assert 59 < left(party, "Ann") <= 60
