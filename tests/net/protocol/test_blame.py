"""A changed program gains nothing unnoticed, and an honest machine is not called a cheat."""

import copy

import pytest
from msgspec import structs

from raider_tui.engine import Call
from raider_tui.net.protocol import messages as m
from raider_tui.net.protocol.statements import Proof, Statement
from raider_tui.net.table import acts
from raider_tui.net.table.create import fork
from tests.net.simulation.cheater import split_in_two
from tests.net.simulation.party import Party
from tests.net.simulation.world import TABLE, Disk


def without_referee(party):
    party.world.observers.remove(party.referee.observe)
    return party


def tell_host(laptop, message):
    laptop.node.replica.send(laptop.node.following.link, message)
    laptop.poke()


def test_a_host_that_stays_host_keeps_its_clock():
    party = Party(people=4, clock=60, opener="Bo").start()
    began = party.world.now
    while not party.game.history:
        tell_host(party["Bo"], m.Status(party["Bo"].node.replica.term + 1, "seeking"))
        party.world.run(20, lambda: party.game.history)
        assert party.world.now - began < 65
    assert len(party.referee.hosts) > 2 and set(party.referee.hosts.values()) == {"Ann"}


def ignore(party, rivals, mark):
    hosting = party["Ann"].node.hosting
    note, submit = hosting.attendance._note_presence, hosting.submit
    hosting.attendance._note_presence = lambda t, who, q: who.name in rivals or note(t, who, q)
    hosting.submit = lambda signed, key: None if signed.author in rivals else submit(signed, key)
    for name in rivals if mark else ():
        hosting.write("", acts.Noticed(name, "dropped"))
    party["Ann"].poke()
    return hosting


def test_seats_that_hear_their_host_and_stay_marked_dropped_say_so_and_elect_another():
    party = Party(people=4, clock=60, opener="Bo").start()
    ignore(party, ["Bo", "Cy", "Di"], mark=True)
    party.settle(6)
    assert party.table.host != "Ann" and party["Bo"].view.legal
    assert set(party.game.dice.values()) == {6}
    assert "Ann's machine can be heard, but does not answer this one" in party.notices[0][1]


@pytest.mark.parametrize("mark", [True, False], ids=["marked dropped", "its move unanswered"])
def test_one_seat_that_is_ignored_is_told_before_it_loses_anything(mark):
    party = Party(people=4, clock=60, opener="Bo").start()
    ignore(party, ["Bo"], mark)
    party.play("Bo: 1x2")
    party.settle(12)
    assert [name for name, _ in party.notices] == ["Bo"] and party.game.history == ()
    assert (party["Bo"].view.link, party["Bo"].view.missing) == ("stalled", ("Ann",))


@pytest.mark.parametrize("mark", [True, False])
def test_a_host_cannot_take_the_votes_between_games(mark):
    party = without_referee(Party())
    hosting = ignore(party, ["Bo", "Cy"], mark)
    if not mark:
        with pytest.raises(Exception, match="no Voters entry"):
            hosting.write("", acts.Voters(("Ann", "Bo")))
        return
    party.settle(0.1)
    for voters in (("Ann", "Bo"), ("Ann",)):
        hosting.write("", acts.Voters(voters))
    party["Ann"].poke()
    party.settle(10)
    table = party["Bo"].view.table
    assert table.host != "Ann" and {"Bo", "Cy"} <= set(table.voters)


def test_a_seat_that_is_given_no_vote_says_so():
    party = Party(people=2)
    party["Ann"].node.hosting.attendance._change_voters = lambda quorum: None
    party.arrive("Cy")
    party.settle(10)
    assert [name for name, _ in party.notices] == ["Cy"]


@pytest.mark.parametrize("firewalled", [(), ("Bo", "Cy")])
def test_two_stories_are_named_or_the_screen_says_that_the_seats_cannot_check(firewalled):
    party = Party(opener="Cy", firewalled=firewalled).start()
    party.play("Cy: 1x2")
    party.settle(15)
    assert party["Bo"].view.unchecked == firewalled[1:] and party["Ann"].view.unchecked == ()
    twin = split_in_two(without_referee(party)["Ann"], [party["Bo"]])
    party.until(lambda: twin.view and twin.node.hosting.feeds.players)
    twin.play(Call())
    party["Ann"].ask(acts.Say("hm"))
    party.world.run(20)
    assert bool(party["Bo"].view.cheat) != bool(firewalled)


def test_a_laptop_is_named_for_what_its_guests_key_signs():
    party = Party()
    pip = party.add_guest("Pip", at="Cy").identity
    party.start()
    both = (Statement("stored", pip.key, (1, 1), bytes([n] * 32)) for n in (1, 2))
    tell_host(party["Cy"], m.Proved(Proof(*(each.signed(TABLE, pip) for each in both))))
    party.settle(1)
    view = party["Bo"].view
    assert view.cheat.name == "Cy" and not view.cheat.restored
    assert not fork(view.table, "f" * 20, "Bo", view.missing).in_game("Cy")


def test_a_restored_backup_is_not_called_cheating():
    party = Party(people=2)
    party.add_guest("Pip", at="Ann")
    party.start().play("Ann: 1x2")
    ann = without_referee(party)["Ann"]
    backup = copy.copy(ann.disk)
    backup.lines = list(ann.disk.lines)
    party.play("Bo: 1x3")
    ann.stop()
    party.world.run(5)
    ann.disk = backup
    ann.start()
    party.world.run(10)
    assert party["Bo"].view.cheat.restored and party["Bo"].view.cheat.name == "Ann"


@pytest.mark.parametrize("name", ["Ann", "Bo"], ids=["the host", "a player"])
def test_one_key_on_two_laptops_stops_one_of_them_with_the_reason(name):
    party = without_referee(Party(clock=60).start())
    first, twin, seq = party[name], party.world.add(name), party["Cy"].view.seq
    twin.identity, twin.disk = first.identity, Disk()
    twin.start(party["Cy"].addresses)
    party.world.run(10)
    assert party["Cy"].view.seq - seq < 8 and party["Cy"].view.link == "ok"
    assert "a copy of this one's data folder" in party.errors[name]
    assert (twin if name == "Ann" else first).node is None
    assert (first if name == "Ann" else twin).view.link == "ok"


@pytest.mark.parametrize("set_back", [60, 3600])
def test_a_clock_set_back_over_a_restart_blames_nobody(set_back):
    party = Party(clock=20, grace=10).start()
    party.play("Ann: 1x2")
    cy = party["Cy"]
    cy.stop(power_cut=True)
    party.world.run(100)
    cy.disk.seat = structs.replace(cy.disk.seat, current_at=cy.disk.seat.current_at + set_back)
    cy.start()
    party.until(lambda: cy.view and cy.view.link == "ok", 10)
    assert ["date or time may have been changed" in text for _, text in party.notices] == [True]
