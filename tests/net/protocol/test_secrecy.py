"""Nobody learns a cup early, judged by every byte that reaches each machine."""

import pytest

from raider_tui.engine import Take
from raider_tui.net.codec import pack
from raider_tui.net.protocol.vault import Vault
from raider_tui.net.sealing import unseal
from raider_tui.net.table import acts, dealing
from tests.net.simulation.party import Party

EVERYONE = ("Ann", "Bo", "Cy", "")


def holders_of(party, secrets):
    """Who has any of these secrets, from the network or on their disk."""
    held = {
        name: bytes(party.heard[name]) + pack(party[name].disk.seat) + pack(party[name].disk.lines)
        for name in EVERYONE
    }
    return {name for name, data in held.items() if any(secret in data for secret in secrets)}


@pytest.mark.parametrize("open_cups", [False, True])
def test_only_its_owner_has_a_cup_until_it_is_called(open_cups):
    party = Party(spectators=1, open_cups=open_cups).start()
    secrets = {seat: party.secrets(seat) for seat in party.game.seats}
    party.play("Ann: 2x3", "Bo: 3x3")
    for seat, cup in secrets.items():
        assert len(cup) == 6
        assert holders_of(party, cup) == {seat}
    assert party[""].view.cup is None

    cups = {seat: party[seat].view.cup for seat in secrets}
    party.play("Cy: call")
    assert party[""].view.table.game.outcome.shown == cups
    for cup in secrets.values():  # so the search above could have found them
        assert holders_of(party, cup) == set(EVERYONE)


@pytest.mark.parametrize("open_cups", [False, True])
def test_a_hand_won_by_folds_is_shown_only_with_open_cups(open_cups):
    party = Party(spectators=1, open_cups=open_cups).start()
    secrets = party.secrets("Ann")
    party.play("Ann: 2x3", "Bo: fold")
    assert holders_of(party, secrets) == {"Ann"}
    party.play("Cy: fold")
    assert holders_of(party, secrets) == (set(EVERYONE) if open_cups else {"Ann"})


def test_no_cup_is_shown_for_a_call_that_is_not_confirmed():
    party = Party(people=5, spectators=1).start()
    secrets = party.secrets("Bo")
    party.play("Ann: 2x3")
    party.cut_off("Ann", "Bo")
    party.play("Bo: call")
    assert party["Ann"].node.replica.log.head.table.game.caller == "Bo"
    party.settle(1)
    assert holders_of(party, secrets) == {"Bo"}


def test_the_host_opens_its_nonce_last_and_the_roll_uses_every_nonce():
    party = Party().start()
    opened = [author for author, _ in party.acts(acts.OpenNonce)]
    assert sorted(opened) == ["Ann", "Bo", "Cy"]
    assert opened[-1] == "Ann"


def test_no_repr_holds_a_secret_or_a_cup():
    party = Party().start()
    secrets, cup = party.secrets("Bo"), party["Bo"].view.cup
    party.play("Ann: 2x3", "Bo: call")
    node, view = party["Bo"].node, party["Bo"].view
    things = [node.replica, vars(node.player), party["Bo"].disk.seat, view, view.sight]
    text = repr([*things, *party.acts(acts.Show), *party["Bo"].disk.lines])
    assert str(cup) not in text
    assert not any(repr(secret)[2:-1] in text or secret.hex() in text for secret in secrets)


def test_the_travelling_cup_is_known_to_its_holders_alone():
    party = Party("cup", spectators=1, opener="Bo").start()
    secrets, dice = party.secrets("Bo"), party["Bo"].view.cup
    party.play("Bo: 1x2")
    assert holders_of(party, secrets) == {"Bo"}
    party.play("Cy: take")
    assert holders_of(party, secrets) == {"Bo", "Cy"}  # never the host, who relayed it
    assert [party[name].view.cup for name in EVERYONE] == [None, None, dice, None]


def test_the_next_seat_learns_nothing_until_its_take_is_confirmed():
    party = Party("cup", people=7, spectators=1, opener="Bo").start()
    secrets = party.secrets("Bo")
    party.play("Bo: 1x2")
    party.cut_off("Ann", "Bo", "Cy")  # giver and taker both hear the take, but it has no quorum
    party["Cy"].play(Take())
    party.settle(1)
    assert isinstance(party["Bo"].node.replica.log.head.act, acts.Play)
    assert party["Bo"].node.replica.log.head.act.move == Take()
    assert not party["Ann"].node.replica.log.head.table.hand.sealed
    assert holders_of(party, secrets) == {"Bo"}
    assert party["Cy"].view.cup is None


def test_a_past_holder_cannot_learn_rerolled_dice():
    party = Party("cup", spectators=1, opener="Bo").start()
    before = party.secrets("Bo")
    party.play("Bo: 1x2", "Cy: take", "Cy: reroll 1 4", "Cy: 1x3")
    fresh = [secret for secret in party.secrets("Cy") if secret not in before]
    assert len(fresh) == 2
    assert holders_of(party, fresh) == {"Cy"}

    party.play("Ann: take")
    assert holders_of(party, fresh) == {"Cy", "Ann"}
    table = party.table
    for kept in party["Bo"].disk.seat.secrets:
        assert unseal(kept.secret, dealing.binding(table), table.hand.sealed) is None


def test_a_sealed_cup_opens_for_its_own_take_only():
    party = Party("cup").start()
    party.play("Ann: 1x2", "Bo: take")
    table = party.table
    private = party["Bo"].node.replica.vault.take_key(table, "Bo")
    assert dealing.taken_secrets(table, "Bo", private)
    for other in (table.but(id="f" * 20), table.but(hand=table.hand.but(take=3))):
        assert unseal(private, dealing.binding(other), table.hand.sealed) is None


def test_a_host_that_quits_hands_on_the_bots_cups_and_not_its_own():
    party = Party(bots=1, spectators=1, pause=30).start()
    bot = party.table.bots[0]
    own, bots = party.secrets("Ann"), party["Ann"].node.replica.vault.secrets(party.table, bot)
    party["Ann"].leave()
    party.until(lambda: party.table.host != "Ann")
    assert holders_of(party, own) == {"Ann"}
    assert holders_of(party, bots) == {"Ann", party.table.host}


def test_a_secret_is_on_disk_before_its_commitment_leaves():
    party = Party()
    checked = []

    def look(laptop, message):
        for signed in [message.signed] if hasattr(message, "signed") else []:
            table = laptop.node.replica.log.confirmed.table
            if table.roll and b"commit" in signed.act:
                stored = Vault(None, laptop.disk.seat.secrets)  # it could draw nothing new
                made = stored.commitments(table, table.roll, laptop.name)
                checked.append(all(each in signed.act for each in made))
        return message

    party.world.tamper = look
    party.start()
    assert checked == [True, True]
