"""A machine that tells two stories is named with proof, and no other ever is."""

import pytest
from msgspec import structs

from raider_tui.engine import Call, IllegalMove
from raider_tui.net.history.verify import verify_logs
from raider_tui.net.keys import Identity
from raider_tui.net.protocol import messages as m
from raider_tui.net.protocol.statements import Proof, Statement
from raider_tui.net.storage.journal import HEADER, Caught, framed
from raider_tui.net.table import acts
from raider_tui.net.table.create import fork
from tests.net.simulation.cheater import split_in_two
from tests.net.simulation.party import Party
from tests.net.simulation.world import TABLE

TWO_ENTRIES = "signed two different entries for one place in the log"


def stored(lines, path):
    path.write_bytes(HEADER + b"".join(map(framed, lines)))
    return path


@pytest.fixture
def peeked():
    """Ann tells Bo alone that she has called, and tells Cy that she is still thinking."""
    party = Party(opener="Cy", spectators=1).start()
    party.play("Cy: 1x2")
    party.world.observers.remove(party.referee.observe)
    twin = split_in_two(party["Ann"], [party["Bo"]])
    party.until(lambda: twin.view and twin.node.hosting.feeds.players)
    twin.play(Call())
    party["Ann"].ask(acts.Say("hm"))
    party.world.run(0.3)
    return party


def test_one_peek_stops_the_table_at_once_and_names_the_host(peeked):
    for name in ("Bo", "Cy"):
        view = peeked[name].view
        assert (view.cheat.name, view.cheat.offence) == ("Ann", TWO_ENTRIES)
        assert (view.link, view.missing, view.legal) == ("stalled", ("Ann",), ())
        with pytest.raises(IllegalMove, match="a machine cheated"):
            peeked[name].ask(acts.Say("well"))
    peeked.until(lambda: peeked[""].view.cheat, 10)


def test_the_proof_outlasts_a_restart_and_the_others_can_carry_on(peeked):
    cy = peeked["Cy"]
    cy.stop(power_cut=True)
    peeked.cut_off("Cy")
    cy.start()
    peeked.world.run(1)
    assert cy.view.cheat.name == "Ann"
    table = fork(cy.view.table, "f" * 20, "Cy", cy.view.missing)
    assert [seat for seat in table.game.seats if table.in_game(seat)] == ["Cy", "Bo"]


def test_verify_names_the_host_from_one_copy(peeked, tmp_path):
    (report,) = verify_logs([stored(peeked["Cy"].disk.lines, tmp_path / "log")])
    assert (report.ok, report.cheat) == (False, "Ann")
    assert report.fault.problem == f"Ann's machine {TWO_ENTRIES}"


def test_verify_names_nobody_from_a_proof_that_is_made_up(peeked, tmp_path):
    lines = [line for line in peeked["Cy"].disk.lines if not isinstance(line, Caught)]
    proof = peeked["Cy"].node.replica.proof
    framing = Proof(*(structs.replace(each, key=peeked["Bo"].identity.key) for each in proof))
    (report,) = verify_logs([stored([*lines, Caught(framing)], tmp_path / "log")])
    assert (report.ok, report.cheat) == (False, None)


def test_verify_names_the_host_from_two_copies_that_never_met(tmp_path):
    party = Party().start()
    party.world.observers.remove(party.referee.observe)
    twin = split_in_two(party["Ann"], [party["Bo"]])
    party.world.split([0, 1, 0, 1])
    party.until(lambda: twin.view and twin.node.hosting.feeds.players)
    twin.ask(acts.Say("this"))
    party["Ann"].ask(acts.Say("that"))
    party.world.run(0.3)
    logs = [stored(party[name].disk.lines, tmp_path / name) for name in ("Bo", "Cy")]
    assert all(verify_logs([log])[0].ok for log in logs)
    assert verify_logs(logs)[1].cheat == "Ann"


def test_a_voter_that_drops_what_it_signed_for_is_named_and_the_honest_host_is_not():
    party = Party().start()
    party.world.observers.remove(party.referee.observe)
    twin = split_in_two(party["Bo"], [party["Cy"]])
    party.world.split([0, 0, 1, 1])
    party["Ann"].ask(acts.Say("only Bo signs for this"))
    party.until(lambda: party["Cy"].view.table.host != "Ann", 10)
    party.world.heal()
    party.until(lambda: party["Ann"].view.cheat and party["Cy"].view.cheat, 10)
    assert twin.name == party["Ann"].view.cheat.name == party["Cy"].view.cheat.name == "Bo"
    assert party["Ann"].view.cheat.offence == "voted to drop an entry that it had stored"


def test_someone_with_no_vote_cannot_stop_the_table_by_cheating():
    party = Party(people=4)
    party.ask("Di", acts.Sit(False))  # who voted in the lobby
    eve = party.start()["Di"].identity
    both = (Statement("wrote", eve.key, (1, 1), bytes([n] * 32)).signed(TABLE, eve) for n in (1, 2))
    party.deliver("Bo", m.Proved(Proof(*both)))
    assert party["Bo"].view.cheat is None


WHO = Identity("Ann", bytes(32))


def said(kind, position, subject=1, election=0):
    statement = Statement(kind, WHO.key, position, bytes([subject] * 32), election=election)
    return statement.signed(TABLE, WHO)


@pytest.mark.parametrize(
    ("one", "other", "guilty"),
    [
        (said("wrote", (1, 5)), said("wrote", (1, 5), 2), True),
        (said("stored", (1, 5)), said("wrote", (1, 5), 2), True),
        (said("stored", (1, 5)), said("stored", (2, 5), 2), False),
        (said("stored", (1, 5)), said("stored", (1, 5)), False),
        (said("stored", (1, 5)), said("voted", (1, 4), election=2), True),
        (said("stored", (1, 5)), said("voted", (1, 5), election=2), False),
        (said("stored", (1, 5)), said("voted", (2, 4), election=3), False),
        (said("stored", (2, 5)), said("voted", (1, 4), election=2), False),
        (said("voted", (1, 4), 1, 2), said("voted", (1, 4), 2, 2), True),
        (said("voted", (1, 4), 1, 2), said("voted", (1, 4), 2, 3), False),
    ],
)
def test_what_is_a_proof(one, other, guilty):
    assert Proof(one, other).holds(TABLE) == Proof(other, one).holds(TABLE) == guilty
    assert not Proof(one, other).holds("f" * 20)
