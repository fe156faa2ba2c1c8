"""Nobody gains in the standings by cutting a game short, or by getting rid of a rival."""

from collections import deque

import pytest

from raider_tui.net.event.standings import Standings
from raider_tui.net.table import acts
from tests.net.simulation.party import Party
from tests.tui.table.rig import Rig
from tests.tui.wall.puppet import Puppet

from .counting import counting, games, rows


def against_a_bot():
    return Puppet(names=("Ann",), bots=1, dice=1).start().finish()


def last_hand_at_once():
    return Puppet().order(acts.Start()).order(acts.CallLastHand())


def last_hand_once_ahead():
    return Puppet().start().moves("1x2", "18x6", "call").order(acts.CallLastHand())


def closed_once_ahead():
    return Puppet("cup").start().moves("5x6", "call").order(acts.Close())


def rivals_removed():
    table = Puppet(dice=2).start().moves("6x6", "call")
    return table.order(acts.Remove("bo")).order(acts.Remove("Cy"))


def a_friend_resigns_at_once():
    table = Puppet(names=("Ann", "Bo")).start().moves("1x2")
    table.act("Bo", acts.Resign())
    return table


@pytest.mark.parametrize(
    "game",
    [
        against_a_bot,
        last_hand_at_once,
        last_hand_once_ahead,
        closed_once_ahead,
        rivals_removed,
        a_friend_resigns_at_once,
    ],
)
def test_a_game_that_two_people_did_not_play_out_is_not_counted(game):
    table = game()
    assert not table.table.running
    assert counting(table).boards() == []


def test_removing_a_rival_gains_the_owner_nothing_and_costs_the_others_nothing():
    table = Puppet(names=("Ann", "Bo", "Cy", "Di"), dice=2).start()
    table.moves("1x2", "1x3", "1x4", "8x6", "call").order(acts.Remove("Bo")).finish()
    assert games(counting(table)) == {"Cy": 1, "Di": 1}


def watched(party):
    """The standings that its spectator keeps."""
    standings = Standings()

    def watch(laptop, output):
        for update in output.updates:
            if update.change and not laptop.name:
                standings.count(update.change)

    party.world.observers.append(watch)
    return standings


def test_removing_the_laptop_that_serves_the_leader_gains_the_owner_nothing():
    party = Party(people=3, dice=2, spectators=1)
    standings = watched(party)
    party.ask("Cy", acts.Sit(False))
    party.add_guest("Pip", at="Cy")
    party.referee.honest = False
    party.start().play("Ann: fold", "Bo: fold")
    party.next_turn()
    party.ask("Ann", acts.Remove("Cy"))
    party.play("Bo: 1x2", "Pip: 1x3", "Ann: 1x4", "Bo: fold", "Pip: fold")
    party.settle(2)
    assert party.game.winners == ("Ann",) and standings.boards() == []


@pytest.mark.parametrize("let_back", [True, False])
def test_removing_a_rival_in_the_last_hand_does_not_take_their_win(let_back):
    table = Puppet(names=("Ann", "Bo"), dice=1).start().moves("total 2", "total 3")
    table.order(acts.Remove("Bo"))
    if let_back:
        table.order(acts.Readmit("Bo"))
    scores = rows(counting(table.moves("fold")))
    assert {name: (r.wins, r.games) for name, r in scores.items()} == {"Bo": (1, 1), "Ann": (0, 1)}


def test_a_rival_who_is_let_back_in_the_same_hand_has_lost_nothing_so_all_count():
    table = Puppet(dice=2).start().moves("1x2", "1x3", "1x4")
    table.order(acts.Remove("Bo")).order(acts.Readmit("Bo")).moves("1x5", "fold", "fold").cast()
    table.act("Bo", acts.Resign())
    assert games(counting(table.finish())) == {"Ann": 1, "Bo": 1, "Cy": 1}


def test_letting_a_rival_back_once_they_are_out_does_not_make_the_game_count_for_the_owner():
    table = Puppet(names=("Ann", "Bo", "Cy", "Di"), dice=2).start()
    table.moves("1x2", "1x3", "1x4", "8x6", "call").order(acts.Remove("Bo"))
    assert games(counting(table.order(acts.Readmit("Bo")).finish())) == {"Cy": 1, "Di": 1}


def leader_locked():
    """Ann owns the table and has lost a die. It is Bo's turn, and his phone is locked."""
    rig = Rig(seats=("Ann", "Bo", "Cy", "Di"), phones=("Bo",), dice=2)
    rig.recent = deque(rig.recent)
    return rig.moves("cast", "1x2", "1x3", "1x4", "1x5", "8x6", "call", "cast", "1x2").lock("Bo")


def played_out(rig):
    """Whoever has the turn folds, unless it is Ann."""
    while rig.table.running:
        seat = rig.game.turn
        if not rig.table.in_hand or rig.table.members[seat].presence != "here":
            rig.time_up()
        else:
            rig.moves(str(rig.table.legal_moves(seat)[0]) if seat == "Ann" else "fold")
    assert rig.game.winners == ("Ann",)
    return set(games(counting(rig)))


@pytest.mark.parametrize("act", [acts.Skip("bo"), acts.StandUp("Bo")], ids=repr)
def test_giving_up_on_a_rival_ahead_of_the_rules_gains_the_owner_nothing(act):
    assert played_out(leader_locked().act("Ann", act)) == {"Cy", "Di"}


def test_standing_up_someone_whom_the_rules_have_given_up_on_changes_no_count():
    rig = leader_locked().time_up().act("Ann", acts.StandUp("Bo"))
    assert played_out(rig) == {"Ann", "Bo", "Cy", "Di"}


def test_a_skip_that_cost_nothing_changes_no_count():
    rig = Rig(seats=("Ann", "Bo", "Cy"), phones=("Cy",), dice=1).moves("cast").lock("Cy")
    rig.act("Ann", acts.Skip("Cy")).act("Cy", acts.InTouch())
    assert played_out(rig) == {"Ann", "Bo", "Cy"}


@pytest.mark.parametrize("granted", ["unasked", "by the owner", "by the clock"])
def test_going_on_without_the_room_counts_for_nobody_who_chose_it(granted):
    seats = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
    rig = Rig(seats=seats, phones=("Hal",), dice=1).moves("cast", "1x2", "1x3", "1x4", "1x5")
    rig.recent = deque(rig.recent)
    rig.table = rig.table.with_member("Hal", at="Gus")
    rig.drop("Hal")
    if granted != "unasked":
        rig.act("Bo", acts.Ask("go on"))
    rig.time_up() if granted == "by the clock" else rig.act("Ann", acts.GoOn())
    choosers = {"unasked": {"Ann"}, "by the owner": {"Ann", "Bo"}, "by the clock": {"Bo"}}
    assert played_out(rig) == set(seats) - {"Hal"} - choosers[granted]


@pytest.mark.parametrize("how", ["cable", "quit"])
def test_the_win_counts_when_the_loser_of_the_last_two_leaves(how):
    party = Party(people=3, dice=1, opener="Cy", spectators=1)
    standings = watched(party)
    party.start().play("Cy: 3x6", "Ann: call")
    party.next_turn()
    party.settle(3)
    party["Bo"].stop(power_cut=True) if how == "cable" else party["Bo"].leave()
    party.settle(5)
    party.play("Ann: total 2")
    party.world.run(120)
    assert [(row.name, row.wins, row.points) for row in rows(standings).values()] == [
        ("Ann", 1, 100),
        ("Bo", 0, 50),
        ("Cy", 0, 0),
    ]
