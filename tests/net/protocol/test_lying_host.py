"""A machine checks its host as the host checks it: it stops, and says what was wrong."""

import pytest
from msgspec import structs

from raider_tui.engine import Bid
from raider_tui.net.codec import pack
from raider_tui.net.protocol.log import Confirmation, Signed, chain_of, sign_act
from raider_tui.net.protocol.messages import Append
from raider_tui.net.protocol.statements import Statement
from raider_tui.net.table import acts
from tests.net.simulation.cheater import stamp
from tests.net.simulation.party import Party
from tests.net.simulation.world import TABLE


def stamped(party, signed, term=1, index=None, previous=None):
    """An entry that the host has signed without checking it."""
    last = party.referee.latest
    index, previous = index or last.seq + 1, previous or last.chain
    return stamp(party["Ann"].identity, term, index, previous, signed)


def as_host(party, act, **place):
    return stamped(party, Signed("", pack(act)), **place)


def as_ann(party, act, **place):
    return stamped(party, sign_act(party["Ann"].identity, TABLE, "Ann", 9000, act), **place)


def richer(table):
    purses = {**table.game.purses, "Ann": 9999}
    return table.but(events=(), game=structs.replace(table.game, purses=purses))


def confirmed(party, entry, by="Bo"):
    """A confirmation with the receipt of one more voter, which is enough at a table of three."""
    who, chain = party[by].identity, chain_of(entry.previous, entry.signed)
    receipt = Statement("stored", who.key, (entry.term, entry.index), chain).signed(TABLE, who)
    return Confirmation(entry.index, {by: receipt.signature})


def tell(party, name, entry, after=None):
    """The error that a laptop stops with, on being sent an entry as confirmed."""
    party.referee.honest = False
    after = entry.index - 1 if after is None else after
    message = Append(1, after, [entry], confirmed(party, entry), entry.index, True)
    party.deliver(name, message)
    return party.errors.get(name)


LIES = {
    "an act that its seat did not sign": lambda party: stamped(
        party, sign_act(party["Ann"].identity, TABLE, "Cy", 9000, acts.Resign())
    ),
    "an entry against the rules": lambda party: as_ann(
        party, acts.Play(party.table.step, Bid(99, 6))
    ),
    "allow no Checkpoint": lambda party: as_host(party, acts.Checkpoint(richer(party.table), 0)),
    "allow no Voters": lambda party: as_host(party, acts.Voters(("Ann",))),
    "an entry that the host did not sign": lambda party: structs.replace(
        as_ann(party, acts.Say("ho")), signature=bytes(64)
    ),
    "does not continue the log": lambda party: as_ann(party, acts.Say("ho"), previous=b"x" * 32),
    "without a majority's votes": lambda party: as_host(
        party,
        acts.NewTerm("Ann", {"Ann": bytes(64)}, version=3),
    ),
    "entries out of order": lambda party: as_ann(party, acts.Say("ho"), index=9000),
    "unreadable data": lambda party: stamped(party, Signed("", b"\x91" * 2000)),
}


@pytest.mark.parametrize("name", ["Bo", ""])
@pytest.mark.parametrize("wrong", LIES)
def test_a_lie_is_named_and_never_shown(wrong, name):
    party = Party(spectators=1).start()
    node, seq = party[name].node, party[name].view.seq
    error = tell(party, name, LIES[wrong](party))
    assert error.startswith("The host, Ann, sent ")
    assert wrong in error
    assert (node.view.seq, node.view.link, node.view.error) == (seq, "ended", error)


def test_an_honest_entry_sent_the_same_way_is_taken():
    party = Party().start()
    party.cut_off("Bo")
    entry = as_ann(party, acts.Say("ho"))
    assert tell(party, "Bo", entry) is None
    assert party["Bo"].view.seq == entry.index


def test_a_host_cannot_take_back_a_call_once_cups_are_shown():
    party = Party(pause=30).start()
    party.play("Ann: 1x2")
    before_the_call = party.referee.latest
    party.play("Bo: call")
    place = {"index": before_the_call.seq + 1, "previous": before_the_call.chain}
    rewritten = as_ann(party, acts.Say("nobody called"), **place)

    party["Cy"].stop(power_cut=True)  # what it pinned is on its disk
    party.world.tamper = lambda _, message: (
        Append(1, before_the_call.seq, [rewritten], None, rewritten.index, True)
        if isinstance(message, Append) and party["Cy"].node and party["Cy"].node.following
        else message
    )
    party.referee.honest = False
    party["Cy"].start()
    party.until(lambda: party["Cy"].view and party["Cy"].view.cheat)
    assert party["Cy"].view.cheat.name == "Ann"
    assert party["Cy"].view.table.game.caller == "Bo"


@pytest.mark.parametrize(
    "spoil",
    [
        lambda table: table.but(name="\x1b[2J"),
        lambda table: table.but(owner="Nobody"),
        lambda table: table.but(voters=()),
        lambda table: table.but(lot=True),
        lambda table: table.but(id="f" * 20),
    ],
)
def test_a_latecomer_refuses_a_checkpoint_that_makes_no_sense(spoil):
    party = Party()
    party.referee.honest = False
    false = as_host(party, acts.Checkpoint(spoil(party.table), 0), index=1)
    party.world.tamper = lambda _, message: (
        structs.replace(message, entries=[false])
        if isinstance(message, Append) and message.after == 0
        else message
    )
    party.arrive("Di")
    assert party.errors["Di"].startswith("The host sent ")
    assert "\x1b" not in party.errors["Di"]
