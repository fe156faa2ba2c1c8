"""Seats that live on another member's machine."""

import pytest

from raider_tui.engine.events import NeedShow
from raider_tui.net.errors import BadData, NameTaken
from raider_tui.net.keys import Identity
from raider_tui.net.protocol.log import admit, sign_act
from raider_tui.net.table import acts
from tests.net.simulation.party import Party
from tests.net.simulation.world import TABLE


@pytest.fixture(params=["Ann", "Bo"], ids=["on the host", "on a player"])
def at(request):
    return request.param


@pytest.fixture
def party(at):
    party = Party(opener="Pip", grace=20)
    party.add_guest("Pip", at)
    party.add_guest("Quin", at)
    return party.start()


def test_each_sees_only_their_own_cup(party, at):
    cups = {name: party[name].view.cup for name in party.game.seats}
    assert party.table.members["Pip"].at == at
    party.play("Pip: 1x2", "Quin: call")
    assert party.game.outcome.shown == cups
    assert len(set(cups.values())) == 5


def test_they_have_their_cups_back_when_the_machine_starts_again(party, at):
    cup = party["Pip"].view.cup
    party[at].stop(power_cut=True)
    party.settle(6)
    assert party.table.members["Pip"].presence == "dropped"
    party[at].start()
    party.settle(2)
    assert (party["Pip"].view.cup, party.table.members["Pip"].presence) == (cup, "here")
    party.play("Pip: 1x2", "Quin: call")
    assert party.game.outcome.missing == ()


def test_they_keep_their_seats_when_the_machine_quits_and_returns(party, at):
    party[at].leave()
    party.settle(3)
    assert party.table.members["Pip"].quit
    party[at].start()
    party.settle(3)
    assert party["Pip"].view.legal


def test_the_cup_of_a_guest_who_has_left_is_still_shown(party, at):
    party.ask("Quin", acts.Resign())
    party["Quin"].person.leave()
    party.play("Pip: 1x2", "Ann: call")
    assert not isinstance(party.table.need, NeedShow)
    assert "Quin" in party.game.outcome.shown
    assert [guest.name for guest in party[at].node.replica.guests.values()] == ["Pip"]


@pytest.mark.parametrize("name", ["pip", "Cy", "Cу"])
def test_a_name_that_is_taken_or_looks_taken_is_refused(party, at, name):
    assert isinstance(party.add_guest(name, at).person.error, NameTaken)
    assert len(party[at].node.replica.guests) == 2


def test_nobody_claims_to_be_on_a_machine_that_has_not_said_so():
    eve = Identity("Eve", bytes(32))
    join = acts.Join(eve.key, (), at="Bo", vouch=eve.sign(b"anything"))
    with pytest.raises(BadData, match="did not vouch"):
        admit(Party().table, sign_act(eve, TABLE, "Eve", 1, join))


def test_guests_go_with_a_machine_that_is_removed():
    party = Party()
    party.referee.honest = False
    party.add_guest("Pip", at="Bo")
    party.ask("Ann", acts.Remove("Bo"))
    assert party.table.names("removed") == ["Bo", "Pip"]
