"""What an owner may do, what a stand-in may not, and what happens when the owner walks off."""

import pytest

from raider_tui.engine import IllegalMove, make_rules
from raider_tui.net.errors import TableError
from raider_tui.net.table import acts, reducer
from raider_tui.net.table.standings import standings
from raider_tui.net.table.validate import check_sound
from tests.net.simulation.party import Party


def join(table, name, **details):
    key = name.encode().ljust(32)
    return reducer.apply(table, name, acts.Join(key, **{"addresses": ()} | details))


@pytest.mark.parametrize("name", ["Ann", "Di"])
def test_someone_who_stands_and_is_long_cut_off_comes_back_as_they_were(name):
    party = Party("cup", people=4, grace=5, opener="Bo")
    party.ask(name, acts.Sit(False))
    party.start().outage(name, 20)
    party.settle(3)
    party.play("Bo: 1x2", "Cy: call")
    party.next_turn()
    assert (party.table.members[name].role, party.table.acting_owner) == ("watching", "Ann")
    assert name not in party.game.seats


def test_a_seat_whose_link_blinks_as_the_game_starts_is_dealt_in():
    party = Party(grace=20)
    party.cut_off("Cy")
    party.settle(4)
    party.ask("Ann", acts.Start())
    party.settle(10)
    party.world.heal()
    party.next_turn()
    assert party.game.dice == {"Ann": 6, "Bo": 6, "Cy": 6}


def paused():
    party = Party(grace=20).start()
    party.ask("Ann", acts.Pause())
    return party, acts.Pause(False), lambda: not party.table.paused


def finished():
    party = Party(grace=20, dice=1).start()
    party.play_out()
    return party, acts.Start(), lambda: party.table.running


def not_started():
    party = Party(grace=20)
    return party, acts.Ask("start"), lambda: party.table.running


@pytest.mark.parametrize("scene", [paused, finished, not_started])
def test_what_is_asked_is_done_unless_the_owner_refuses_in_time(scene):
    party, request, done = scene()
    party.ask("Bo", request)
    assert (party["Ann"].view.wait.kind, party.table.petition.name) == ("owner", "Bo")
    party.settle(18)
    party.ask("Ann", acts.Refuse())
    party.settle(25)
    assert not done()
    party.ask("Cy", request)
    party.settle(19)
    assert not done()
    party.until(done, 2)
    assert party.table.petition is None


def test_the_owners_time_to_refuse_stops_in_an_outage():
    party, request, done = paused()
    party.ask("Cy", request)
    party.settle(5)
    party.outage("Ann", 18)
    party.settle(5)
    assert not done()


def test_a_request_outlives_the_visit_of_whoever_made_it():
    table = join(paused()[0].table, "Di")
    table = reducer.apply(reducer.apply(table, "Di", acts.Ask("go on")), "Di", acts.Leave())
    check_sound(join(table, "Ed"))


def test_someone_in_the_queue_whose_link_blinks_is_in_the_next_game():
    party = Party(dice=1).start()
    party.arrive("Di")
    party.cut_off("Di")
    party.settle(3)
    party.play_out()
    party.ask("Ann", acts.Start())
    assert "Di" in party.game.seats


def test_a_request_lapses_when_it_can_no_longer_be_met():
    party = Party(people=2)
    party.ask("Bo", acts.Ask("start"))
    party.ask("Bo", acts.Sit(False))
    assert party.table.petition is None


@pytest.mark.parametrize(
    "act",
    [acts.Remove("Ann"), acts.Remove("Cy"), acts.Close(), acts.CallLastHand(), acts.Appoint("Bo")],
    ids=repr,
)
def test_someone_who_stands_in_for_a_moment_does_nothing_that_lasts(act):
    party = Party().start()
    party.cut_off("Ann")
    party.settle(4.5)
    assert party["Bo"].view.owns
    with pytest.raises(IllegalMove, match="Ann"):
        party["Bo"].ask(act)


def test_the_owner_is_not_removed_however_long_they_are_gone():
    party = Party(grace=5).start()
    party.cut_off("Ann")
    party.until(lambda: party.table.members["Ann"].presence == "gone")
    party.settle()
    with pytest.raises(IllegalMove, match="cannot be removed"):
        party["Bo"].ask(acts.Remove("Ann"))
    with pytest.raises(IllegalMove, match="Only Ann"):
        party["Bo"].ask(acts.Appoint("Bo"))
    party.ask("Bo", acts.CallLastHand())
    assert party.game.last_hand


def test_the_owner_can_give_the_table_away():
    party = Party()
    party.ask("Ann", acts.Appoint("cy"))
    assert party["Cy"].view.owns and not party["Ann"].view.owns


def test_someone_who_is_removed_is_silent_at_once_and_finishes_the_hand():
    party = Party().start()
    party.referee.honest = False
    party.ask("Ann", acts.Remove("Bo"))
    with pytest.raises(IllegalMove, match="removed you"):
        reducer.apply(party.table, "Bo", acts.Say("boo"))
    party.play("Ann: 1x2", "Bo: call")
    assert party.game.outcome.missing == ()


@pytest.mark.parametrize(
    "sign", [{"machine": b"laptop"}, {"addresses": ("10.0.0.9:4747",)}], ids=str
)
def test_their_machine_stays_out_until_the_owner_lets_it_back(sign):
    table = reducer.apply(join(Party().table, "Eve", **sign), "Ann", acts.Remove("Eve"))
    with pytest.raises(TableError, match="removed this machine"):
        join(table, "Not Eve", **sign)
    assert "Di" in join(table, "Di", machine=b"other", addresses=("10.0.0.8:4747",)).members
    table = reducer.apply(table, "Ann", acts.Readmit("eve"))
    assert join(table, "Eve", **sign).members["Eve"].role == "seated"


def test_the_owner_does_not_shut_their_own_machine_out():
    table = Party().table.with_member("Ann", machine=b"shared")
    table = reducer.apply(join(table, "Eve", machine=b"shared"), "Ann", acts.Remove("Eve"))
    assert "Di" in join(table, "Di", machine=b"shared").members


@pytest.mark.parametrize(
    ("act", "cast"),
    [
        (acts.Cancel(), False),
        (acts.Cancel(), True),
        (acts.CallLastHand(), False),
        (acts.Close(), True),
    ],
    ids=repr,
)
def test_a_game_with_no_move_is_called_off_with_no_winner(act, cast):
    party = Party(pause=30)
    party.start() if cast else party.ask("Ann", acts.Start())
    party.ask("Ann", act)
    assert party.game is None
    assert {(row.purse, row.games, row.wins) for row in standings(party.table)["shells"]} == {
        (2000, 0, 0)
    }


def test_a_game_cannot_be_cancelled_after_a_move():
    party = Party().start()
    party.play("Ann: 1x2")
    with pytest.raises(IllegalMove, match="no move yet"):
        party["Ann"].ask(acts.Cancel())


def test_going_out_first_ranks_last_however_little_it_cost():
    party = Party(dice=1, opener="Cy").start()
    party.play("Cy: fold")
    party.play("Ann: 3x6 bet 10", "Bo: call")
    rows = standings(party.table)["shells"]
    assert [row.name for row in rows] == ["Bo", "Ann", "Cy"] == [*party.game.places]
    assert rows[2].net > rows[1].net


def test_an_organised_table_has_only_its_reserved_seats_and_one_owner():
    table = Party(people=1).table.but(fixed_host=True, reserved={"Bo": b"Bo".ljust(32)})
    with pytest.raises(TableError, match="reserved"):
        join(table, "Eve")
    with pytest.raises(TableError, match="reserved"):
        reducer.apply(table, "Bo", acts.Join(bytes(32), ()))
    with pytest.raises(IllegalMove, match="No bots"):
        reducer.apply(table, "Ann", acts.AddBot())
    table = reducer.apply(join(table, "Bo"), "Ann", acts.Leave())
    assert table.owner == table.acting_owner == "Ann"
    for act in (acts.Configure(make_rules()), acts.Ask("start")):
        with pytest.raises(IllegalMove):
            reducer.apply(table, "Bo", act)


def test_the_same_places_in_another_order_tie():
    party = Party(people=4, dice=1, pause=0.1)
    for order in (("Ann", "Bo", "Cy"), ("Di", "Cy", "Bo")):
        party.start()
        for name in order:
            party.ask(name, acts.Resign())
    assert {party.table.account(name).points for name in party.game.seats} == {100}
