"""Three machines vote whenever three are there, and no more than that are needed."""

import pytest

from raider_tui.engine import Bid
from raider_tui.net.table import acts
from tests.net.simulation.party import Party


def final(people):
    """Bo and Cy are the last two, and Ann, who hosts, is out."""
    party = Party(people=people, dice=2, grace=10, opener="Bo").start()
    for name in ("Ann", "Di", "Ed")[: people - 2]:
        party.ask(name, acts.Resign())
    party.play("Bo: 1x2", "Cy: call")
    party.next_turn()
    party.settle(3)
    return party


@pytest.mark.parametrize("people", [3, 5])
@pytest.mark.parametrize("gone", ["Ann", "Bo"])
def test_a_final_survives_a_pulled_cable_and_the_win_counts(people, gone):
    party = final(people)
    assert set(party.table.voters) == {"Ann", "Bo", "Cy"}
    party[gone].stop(power_cut=True)
    party.settle(3)
    party.play_out()
    assert party.table.account(party.game.winner).wins == 1
    assert gone == "Ann" or party.game.winner == "Cy"


def test_a_final_survives_every_other_lid_closing_at_once():
    party = final(5)
    for name in ("Ann", "Di", "Ed"):
        party[name].stop(power_cut=True)
    party.settle(3)
    party.play_out()
    assert party.game.winner in ("Bo", "Cy")


def test_someone_who_only_watches_makes_up_the_number_and_another_takes_over():
    party = Party(people=4)
    for name in ("Cy", "Di"):
        party.ask(name, acts.Sit(False))
    party.start()
    (third,) = set(party.table.voters) - {"Ann", "Bo"}
    party[third].stop(power_cut=True)
    party.settle(5)
    assert set(party.table.voters) == {"Ann", "Bo", "Cy", "Di"} - {third}


def test_a_machine_has_one_vote_however_many_seats_it_holds():
    party = Party(bots=1)
    party.add_guest("Pip", at="Bo")
    party.add_guest("Quin", at="Bo")
    assert set(party.start().table.voters) == {"Ann", "Bo", "Cy"}


@pytest.mark.parametrize(("server", "other"), [("Ann", "Bo"), ("Bo", "Ann")])
def test_of_two_machines_the_one_with_guests_votes_alone(server, other):
    party = Party(people=2, opener="Pip")
    party.add_guest("Pip", at=server)
    party.settle(4)
    assert party.start().table.voters == (server,)
    party[other].stop(power_cut=True)
    party.settle(5)
    party.play("Pip: 1x2")
    assert party.game.bid == Bid(1, 2)
