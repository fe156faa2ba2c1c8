"""A player takes nothing on trust: no checkpoint, no host without votes, no bare confirmation."""

import pytest
from msgspec import structs

from raider_tui.engine import Bid, Call
from raider_tui.net.codec import pack
from raider_tui.net.protocol import messages as m
from raider_tui.net.protocol.hosting import Hosting
from raider_tui.net.protocol.log import Confirmation, Signed, sign_act, start_from
from raider_tui.net.table import acts
from tests.net.simulation.cheater import as_called, claim_a_term, stamp
from tests.net.simulation.party import Party
from tests.net.simulation.world import TABLE


def serve(party, name, table):
    """A machine claims the next term, and serves a checkpoint two entries on."""
    liar, head = party[name], party.referee.latest
    party.world.observers.remove(party.referee.observe)
    claim_a_term(liar)
    replica, false = liar.node.replica, Signed("", pack(acts.Checkpoint(table.but(events=()), 0)))
    replica.start_at(
        start_from(stamp(liar.identity, replica.term, head.seq + 2, head.chain, false))
    )
    liar.node.roles.hosting = Hosting(replica, replica.log)


def shows_heard(party):
    shows = []

    def tap(_, message):
        if isinstance(message, m.Submit) and b"show" in message.signed.act:
            shows.append(message.signed.author)

    party.world.taps.append(tap)
    return shows


def with_game(table, **changes):
    return table.but(game=structs.replace(table.game, **changes))


@pytest.mark.parametrize("liar", ["Ann", "Cy", "Eve"])
@pytest.mark.parametrize("cut_off", [False, True])
def test_a_forged_checkpoint_opens_no_cup(liar, cut_off):
    party = Party().start()
    party.arrive("Eve")
    party.play("Ann: 1x2")
    shows, cup, bo = shows_heard(party), party["Bo"].view.cup, party["Bo"]
    if cut_off:  # so that Bo is looking for any host
        party.cut_off("Bo", liar)
        party.settle(4)
    serve(party, liar, as_called(party.table, "Bo").but(host=liar, voters=(liar,)))
    party.settle(10)
    assert shows == []
    assert (bo.view.cup, bo.view.table.game.phase) == (cup, "bidding")
    assert "Bo" not in party.errors


FORGERIES = {
    "dice and purses": lambda table: with_game(table, dice={"Ann": 6, "Bo": 1, "Cy": 1}),
    "a person made a bot": lambda table: table.with_member("Bo", level="easy"),
}


@pytest.mark.parametrize("forge", FORGERIES.values(), ids=FORGERIES)
def test_a_checkpoint_between_hands_changes_nothing_and_the_others_elect_a_host(forge):
    party = Party(pause=30).start()
    party.play("Ann: 18x6", "Bo: call")
    game = party.game
    serve(party, "Ann", forge(party.table))
    party.until(lambda: party["Bo"].view.table.host != "Ann" and party["Bo"].view.link == "ok", 15)
    table = party["Bo"].view.table
    assert (table.game, table.bots) == (game, [])
    assert not {"Bo", "Cy"} & party.errors.keys()


@pytest.mark.parametrize("receipts", [{}, {"Cy": bytes(64)}, {"Ann": bytes(64)}])
def test_a_call_that_no_other_voter_has_signed_for_opens_no_cup(receipts):
    party = Party(people=5, opener="Ed").start()
    party.play("Ed: 1x2")
    party.referee.honest = False
    ann, head, shows = party["Ann"], party.referee.latest, shows_heard(party)
    call = sign_act(ann.identity, TABLE, "Ann", 9000, acts.Play(party.table.step, Call()))
    entry = stamp(ann.identity, 1, head.seq + 1, head.chain, call)
    false = m.Append(1, head.seq, [entry], Confirmation(entry.index, receipts), entry.index, True)
    party.deliver("Bo", false)
    assert shows == []
    assert "The host, Ann, sent a confirmation without a majority" in party.errors["Bo"]


def test_a_machine_that_is_far_behind_is_served_every_entry_from_disk():
    party = Party(grace=3000).start()
    for laptop in party.world.laptops:
        laptop.node.replica.log._keep = 0
    behind = party["Cy"].view.seq
    party["Cy"].stop()
    for _ in range(300):
        party["Ann"].node.hosting.write("", acts.Reached("Bo"))
        party["Ann"].poke()
        party.world.run(0.02)
    assert party["Ann"].node.replica.log.records[0].seq > behind + 200
    party["Cy"].start()
    newcomer = party.arrive("Di")
    for laptop in (party["Cy"], newcomer):
        stored = [entry.index for entry in laptop.disk.history()]
        assert stored == list(range(1, party.referee.latest.seq + 1))
    party.play("Ann: 1x2", "Bo: 1x3", "Cy: 1x4")
    assert party.game.bid == Bid(1, 4)


def test_a_newcomer_takes_no_log_but_a_whole_one():
    party = Party().start()
    party.referee.honest = False
    log = party["Ann"].node.replica.log
    party["Ann"].node.hosting.feeds._common = lambda _: log.checkpoint - 1
    party.arrive("Di")
    assert "a log with a gap" in party.errors["Di"]


def test_a_machine_that_has_lost_its_log_forgets_its_secrets_before_it_takes_another():
    party = Party().start()
    party.referee.honest = False
    secrets = party.secrets("Bo")
    party["Bo"].stop()
    party["Bo"].disk.lines.clear()
    party["Bo"].start(party["Ann"].addresses)
    party.settle(1)
    assert party["Bo"].view.link == "ok"
    assert not {kept.secret for kept in party["Bo"].disk.seat.secrets} & set(secrets)


def test_a_jump_does_not_make_a_machine_forget_what_it_has_signed_for():
    party = Party().start()
    replica = party["Bo"].node.replica
    signed_for = replica.furthest
    replica.start_at(replica.log.records[0])
    replica.flush()
    assert replica.furthest == party["Bo"].disk.seat.replaced == signed_for
