"""A seat that runs a changed program gains nothing, and the table plays on."""

import pytest
from msgspec import structs

from raider_tui.engine import Bid, IllegalMove, Take
from raider_tui.net import limits
from raider_tui.net.codec import pack
from raider_tui.net.protocol import duties, player
from raider_tui.net.protocol import messages as m
from raider_tui.net.protocol.log import Signed, sign_act
from raider_tui.net.sealing import seal
from raider_tui.net.table import acts, dealing, reducer
from tests.net.simulation.party import Party
from tests.net.simulation.world import TABLE


@pytest.fixture
def cheat(monkeypatch):
    """`cheat(seat, kind, change)`: the seat posts `change(table, duty)` for that kind of duty."""

    def install(seat, kind, change):
        def owed(table, name, vault):
            duty = duties.owed(table, name, vault)
            return change(table, duty) if name == seat and isinstance(duty, kind) else duty

        monkeypatch.setattr(player, "owed", owed)

    return install


def send(party, name, message):
    """Past the seat's own checks, straight to the host. Returns the reason if it is dropped."""
    laptop, reasons = party[name], []
    party.world.taps.append(lambda _, m_: isinstance(m_, m.Bye) and reasons.append(m_.reason))
    party.world.carry(laptop.ends[laptop.node.following.link], message)
    party.settle()
    return reasons[0] if reasons else None


def test_a_changed_secret_is_caught_and_costs_a_die(cheat):
    cheat("Bo", acts.Show, lambda _, d: acts.Show(d.hand, (bytes(16), *d.secrets[1:])))
    party = Party(spectators=1, dice=2).start()
    party.play("Ann: 2x3")
    open_threes = sum(party[seat].view.cup.count(3) for seat in ("Ann", "Cy"))
    assert open_threes < 2, "this seed needs Bo's cup to settle the call"
    party.play("Bo: call")
    outcome = party[""].view.table.game.outcome
    assert (outcome.how, outcome.missing, outcome.losers) == ("void", ("Bo",), ("Bo",))
    assert "Bo" not in outcome.shown


def test_a_cup_kept_back_is_treated_the_same_once_the_wait_is_over(cheat):
    cheat("Bo", acts.Show, lambda *_: None)
    party = Party(dice=2).start()
    party.play("Ann: 2x3", "Bo: call")
    party.until(lambda: party.game.outcome)
    assert (party.game.outcome.how, party.game.outcome.losers) == ("void", ("Bo",))


@pytest.mark.parametrize("opening", [lambda *_: None, lambda _, d: acts.OpenNonce(d.roll, b"x")])
def test_a_seat_that_does_not_open_its_nonce_folds_and_the_rest_commit_afresh(cheat, opening):
    cheat("Bo", acts.OpenNonce, opening)
    party = Party().start()
    assert party.game.dice["Bo"] == 5
    assert set(party.table.hand.cups) == {"Ann", "Cy"}
    first, second = (act for author, act in party.acts(acts.Commit) if author == "Cy")
    assert not set(first.commitments) & set(second.commitments)


FORGERIES = {
    "its own signature": lambda who, act: sign_act(who, TABLE, "Ann", 9000, act),
    "no signature": lambda _, act: Signed("Ann", pack(act), 9000),
    "another table's": lambda who, act: sign_act(who, "f" * 20, "Bo", 9000, act),
}


@pytest.mark.parametrize("forge", FORGERIES.values(), ids=FORGERIES)
def test_a_forged_move_is_refused(forge):
    party = Party().start()
    forged = forge(party["Bo"].identity, acts.Play(party.table.step, Bid(18, 6)))
    assert "did not sign" in send(party, "Bo", m.Submit(forged))
    assert party.game.bid is None
    party.play("Ann: 1x2")
    assert party.game.bid == Bid(1, 2)


@pytest.mark.parametrize("sender", ["Bo", ""])
def test_nobody_else_moves_for_a_bot_or_writes_as_the_host(sender):
    party = Party(bots=1, spectators=1, pause=30).start()
    for author, act in [
        (party.table.bots[0], acts.Say("boo")),
        ("", acts.Noticed("Cy", "dropped")),
    ]:
        party.until(lambda: party[sender].view.link == "ok")
        seq = party.referee.latest.seq
        assert "another's name" in send(party, sender, m.Submit(Signed(author, pack(act))))
        assert party.referee.latest.seq == seq


def test_a_move_that_is_sent_again_or_late_counts_once():
    party = Party(people=2).start()
    party.play("Ann: 1x2", "Bo: 1x3")
    signed = party.referee.latest.entry.signed
    party.play("Ann: 1x4")
    send(party, "Bo", m.Submit(signed))
    party["Bo"].node.player.add(acts.Play(party.table.step - 2, Bid(2, 2)))
    party["Bo"].poke()
    party.settle()
    assert [played.move for played in party.game.history] == [Bid(1, 2), Bid(1, 3), Bid(1, 4)]
    assert "moved on" in party.refusals[0][1]


def test_chat_does_not_make_a_move_stale():
    party = Party().start()
    step = party.table.step
    party.ask("Bo", acts.Say("go on then"))
    party["Ann"].play(Bid(1, 2), step)
    party.settle()
    assert party.game.bid == Bid(1, 2)


def test_a_spectator_can_neither_move_nor_talk():
    party = Party(spectators=1).start()
    with pytest.raises(IllegalMove, match="only watch"):
        party[""].ask(acts.Say("he has two fives"))
    for author in ("Ann", "Eve"):
        party.until(lambda: party[""].view.link == "ok")
        said = sign_act(party[""].identity, TABLE, author, 9000, acts.Say("he has two fives"))
        assert send(party, "", m.Submit(said))
    assert not party.acts(acts.Say)


def test_nobody_takes_a_dropped_seat_by_using_its_name():
    party = Party().start()
    party.referee.honest = False
    key = party["Bo"].identity.key
    party["Bo"].stop()
    party.arrive("bo")
    assert 'The name "bo" is taken' in party.errors["bo"]
    assert party.table.members["Bo"].key == key


def test_a_false_hand_over_is_proved_and_loses_the_round(cheat):
    def other_dice(table, duty):
        return acts.HandOn(duty.step, seal(table.hand.take_key, dealing.binding(table), bytes(80)))

    for false in (other_dice, lambda _, duty: acts.HandOn(duty.step, b"rubbish")):
        cheat("Bo", acts.HandOn, false)
        party = Party("cup", opener="Bo", spectators=1).start()
        party.referee.honest = False
        party.play("Bo: 1x2", "Cy: take")
        outcome = party[""].view.table.game.outcome
        assert (outcome.how, outcome.losers, outcome.winner) == ("forfeit", ("Bo",), "Cy")


@pytest.mark.parametrize("own_key", [True, False])
def test_a_false_accusation_loses_the_round(own_key):
    party = Party("cup", opener="Bo", spectators=1).start()
    party.referee.honest = False
    party.play("Bo: 1x2", "Cy: take")
    node = party["Cy"].node
    private = node.replica.vault.take_key(party.table, "Cy") if own_key else b"k" * 32
    node.player.add(acts.Accuse(party.table.step, private))
    party["Cy"].poke()
    party.settle()
    outcome = party[""].view.table.game.outcome
    assert (outcome.how, outcome.losers, outcome.winner) == ("forfeit", ("Cy",), "Bo")


def test_an_accusation_must_come_before_the_taker_moves():
    party = Party("cup").start()
    party.play("Ann: 1x2", "Bo: take", "Bo: reroll 2")
    with pytest.raises(IllegalMove):
        reducer.apply(party.table, "Bo", acts.Accuse(party.table.step, b"k" * 32))


@pytest.mark.parametrize("key", [b"", b"short", bytes(32), (1).to_bytes(32, "little")])
def test_a_take_needs_a_key_that_can_be_sealed_to(key):
    party = Party("cup").start()
    party.play("Ann: 1x2")
    with pytest.raises(IllegalMove, match="cannot be sealed"):
        reducer.apply(party.table, "Bo", acts.Play(party.table.step, Take(), key))


def test_a_cup_that_is_not_handed_on_loses_the_round(cheat):
    cheat("Ann", acts.HandOn, lambda *_: None)
    party = Party("cup").start()
    party.play("Ann: 1x2", "Bo: take")
    party.until(lambda: party.game.outcome)
    assert (party.game.outcome.losers, party.game.outcome.winner) == (("Ann",), "Bo")


def test_a_chatterbox_is_slowed_and_a_flood_is_dropped():
    party = Party().start()
    for _ in range(100):
        party["Bo"].node.player.add(acts.Say("oi"))
    party["Bo"].poke()
    party.settle(1)
    assert limits.TALK_BURST <= len(party.acts(acts.Say)) <= limits.TALK_BURST + limits.TALK_RATE

    party.world.lag = 1e-6
    end = party["Cy"].ends[party["Cy"].node.following.link]
    for _ in range(2 * limits.FRAME_BURST):
        party.world.carry(end, m.Ack(1, 0))
    assert "messages a second" in send(party, "Cy", m.Ack(1, 0))
    party.play("Ann: 1x2")
    assert party.game.bid == Bid(1, 2)


def test_an_answer_to_unsent_entries_confirms_nothing():
    party = Party(people=2).start()
    assert "never sent" in send(party, "Bo", m.Ack(1, 10_000))


def test_a_spectator_cannot_unseat_the_host():
    party = Party(spectators=1).start()
    for claim in (m.Status(50, "hosting"), m.AskVote(50, (49, 10_000), "real", bytes(64))):
        send(party, "", claim)
    party.settle(5)
    assert party.referee.hosts == {1: "Ann"}


def test_an_act_past_the_size_limit_is_refused():
    party = Party().start()
    signed = sign_act(party["Bo"].identity, TABLE, "Bo", 9000, acts.Say("hi"))
    huge = structs.replace(signed, act=bytes(limits.ACT + 1))
    assert f"more than {limits.ACT} bytes" in send(party, "Bo", m.Submit(huge))
