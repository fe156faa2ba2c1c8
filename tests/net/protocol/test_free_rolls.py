"""Nobody gets a new cup for nothing, and a host that blinks costs nobody a hand."""

import pytest

from raider_tui.engine import Bid, Call, IllegalMove, Reroll
from raider_tui.engine.events import Recast
from raider_tui.net import limits
from raider_tui.net.protocol import duties, player
from raider_tui.net.protocol import messages as m
from raider_tui.net.protocol.statements import hand_over
from raider_tui.net.table import acts, reducer
from tests.net.simulation.cheater import PLANTED, planted_secrets
from tests.net.simulation.party import Party
from tests.net.simulation.world import TABLE


def recasts(party):
    records = party.referee.confirmed.values()
    return sum(isinstance(event, Recast) for r in records for event in r.table.events)


def forget_the_bots(laptop):
    mine = [kept for kept in laptop.disk.seat.secrets if kept.slot[3] == laptop.name]
    laptop.disk.seat = type(laptop.disk.seat)(laptop.disk.seat.term, laptop.disk.seat.voted, mine)


@pytest.mark.parametrize(("bots", "host"), [(0, "Ann"), (0, "Bo"), (1, "Ann")])
def test_cups_are_lost_only_with_a_bot_in_the_hand_and_another_host(bots, host):
    table = Party(bots=bots).start().table
    with pytest.raises(IllegalMove, match="cannot have been lost"):
        reducer.apply(table, "", acts.NewTerm(host, {}, lost=True, version=limits.VERSION))


def test_a_host_cannot_claim_a_blackout_that_the_voters_did_not_have():
    party = Party(bots=1).start()
    party.referee.honest = False
    ann, hand = party["Ann"], party.table.hand
    ann.node.roles.stand(1, ann.identity.sign(hand_over(TABLE, 2, ann.identity.key)))
    step = ann.node.roles.election.step

    def claim(may_stand):
        won = step(may_stand)
        return won and acts.NewTerm("Ann", won.votes, False, True, limits.VERSION, won.restarted)

    ann.node.roles.election.step = claim
    ann.poke()
    party.settle(5)
    assert not any(act.resumed for _, act in party.acts(acts.NewTerm))
    assert party.table.hand.dice == hand.dice


@pytest.mark.parametrize("signer", [None, "Bo"])
def test_a_seat_cannot_seize_the_table(signer):
    party = Party(bots=1, opener="Bo", pause=30).start()
    party.play("Bo: 24x6 bet 10")
    game, bo = party.game, party["Bo"]
    warrant = bo.identity.sign(hand_over(TABLE, 2, bo.identity.key)) if signer else b""
    bo.node.roles.stand(1, warrant)
    bo.poke()
    party.settle(3)
    assert set(party.referee.hosts.values()) == {"Ann"}
    assert (party.game, bo.view.link) == (game, "ok")


@pytest.mark.parametrize("seconds", [1.5, 3, 40])
def test_a_host_whose_link_blinks_brings_the_bots_cups_back(seconds):
    party = Party(bots=1, pause=30).start()
    party.play("Ann: 24x6 bet 10")
    game, bot = party.game, party.table.bots[0]
    cup = party["Ann"].node.replica.vault.cup(party.table, bot)
    party.outage("Ann", seconds)
    party.settle(3)
    assert party.table.host != "Ann" and not party.table.keeper
    assert (recasts(party), party.game.history[0], party.game.hand) == (0, game.history[0], 1)
    assert party[party.table.host].node.replica.vault.cup(party.table, bot) == cup


@pytest.mark.parametrize("comes_back", [False, True])
def test_an_old_host_that_does_not_bring_them_sits_the_new_hand_out(comes_back):
    party = Party(bots=1, grace=20).start()
    party.play("Ann: 24x6 bet 10")
    party["Ann"].stop()
    party.settle(5)
    assert (party["Bo"].view.wait.kind, party["Bo"].view.legal) == ("bots", ())
    if comes_back:
        forget_the_bots(party["Ann"])
        party["Ann"].start()
    party.settle(12)
    assert recasts(party) == 0
    party.until(lambda: recasts(party) and party.table.hand.cups, 15)
    assert "Ann" not in party.table.hand.cups
    assert party.game.dice == {"Ann": 5, "Bo": 6, "Cy": 6, party.table.bots[0]: 6}
    assert party.game.purses["Ann"] == 1999  # only the new ante


def test_a_host_with_no_seat_is_waited_for_only_a_few_seconds():
    party = Party(people=4, bots=1, opener="Bo")
    party.ask("Ann", acts.Sit(False))
    party.start()["Ann"].stop()
    party.until(lambda: recasts(party), 8)
    party.next_turn()
    assert set(party.game.dice.values()) == {6}


def test_keeping_the_bots_cups_from_a_call_costs_the_old_host_a_die():
    party = Party(bots=1, grace=10, opener="Bo", pause=3).start()
    bot, vault = party.table.bots[0], party["Ann"].node.replica.vault
    threes = sum(party[name].view.cup.count(3) for name in ("Ann", "Bo", "Cy"))
    party["Bo"].play(Bid(threes + 1, 3))  # only the bot's cup can settle it
    party.settle()
    vault.secrets = lambda table, seat, real=vault.secrets: (
        None if seat == bot else real(table, seat)
    )
    party.play("Cy: call")
    party["Ann"].stop()
    forget_the_bots(party["Ann"])
    party.settle(3)
    party["Ann"].start()
    party.until(lambda: party.game.hand == 2)
    assert party.game.dice == {"Ann": 5, "Bo": 6, "Cy": 6, bot: 6}


@pytest.mark.parametrize("old_host_returns", [True, False])
def test_a_blackout_costs_nobody_anything(old_host_returns):
    party = Party(bots=1, grace=10, pause=30).start()
    party.play("Ann: 24x6 bet 10")
    for laptop in party.world.laptops:
        laptop.stop(power_cut=True)
    party["Bo"].start()
    party["Cy"].start()
    party.settle(60)
    if old_host_returns:
        party["Ann"].start()
        party.until(lambda: party["Ann"].view and not (party.table.keeper or party.table.paused))
        assert recasts(party) == 0
    else:
        party.ask("Bo", acts.Pause(False))
        party.until(lambda: recasts(party))
        assert (party.table.benched, set(party.game.purses.values())) == ((), {2000})
    assert set(party.game.dice.values()) == {6}


def test_a_hand_over_plants_no_secret():
    party = Party(bots=1).start()
    cup, secrets = party["Bo"].view.cup, planted_secrets(party.table, "Bo")
    party.deliver("Bo", m.HandOver(1, secrets, bytes(64)))
    party.settle(3)
    assert party["Bo"].view.cup == cup
    assert PLANTED not in {kept.secret for kept in party["Bo"].disk.seat.secrets}


def test_a_host_with_no_seat_has_no_nonce_to_hold_back():
    party = Party(people=3, opener="Bo")
    party.ask("Ann", acts.Sit(False))
    party.start()
    assert {author for author, _ in party.acts(acts.OpenNonce)} == {"Bo", "Cy"}


def test_a_host_cannot_reroll_with_no_nonce_but_its_own(monkeypatch):
    party = Party("cup", opener="Cy", grace=20).start()
    party.play("Cy: 1x2", "Ann: take")
    only_ann = lambda table, name, vault: name == "Ann" and duties.owed(table, name, vault)  # noqa: E731
    monkeypatch.setattr(player, "owed", only_ann)  # as if it did not hear the others
    party["Ann"].play(Reroll((1,)))
    party.settle(15)
    assert party.table.roll.seats == ("Cy", "Ann", "Bo")


def test_closing_the_table_settles_a_call_first(monkeypatch):
    def hide(table, name, vault):
        duty = duties.owed(table, name, vault)
        return None if name == "Ann" and isinstance(duty, acts.Show) else duty

    monkeypatch.setattr(player, "owed", hide)
    party = Party(people=2, dice=1).start()
    party.play("Ann: total 12")
    party["Bo"].play(Call())
    party.settle()
    party.ask("Ann", acts.Close())
    assert party.table.closing and not party.table.closed
    party.until(lambda: party.table.closed)
    assert party.game.winners == ("Bo",)


def test_a_seat_that_makes_the_host_stand_again_does_not_win_instead():
    party = Party(bots=1, pause=30).start()
    cy = party["Cy"]
    party.world.carry(cy.ends[cy.node.following.link], m.Status(2, "seeking"))
    party.until(lambda: party["Ann"].node.roles.election)
    cy.node.roles.stand(5, b"")
    cy.poke()
    party.settle(5)
    assert set(party.referee.hosts.values()) == {"Ann"}


def test_a_host_cannot_resign_a_bot_to_roll_again():
    table = Party(bots=1).start().table
    with pytest.raises(IllegalMove, match="allow a bot no Resign"):
        reducer.apply(table, table.bots[0], acts.Resign())


def test_a_blackout_that_no_rival_vouches_for_excuses_nobody():
    party = Party(bots=1).start()
    party.arrive("Zed")
    table = party.table.but(voters=("Ann", "Bo", "Zed"))
    claim = acts.NewTerm("Zed", {}, True, True, limits.VERSION, ("Ann", "Zed"))
    assert reducer.apply(table, "", claim).hand.blamed == ("Ann",)
