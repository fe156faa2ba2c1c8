"""The table outlives any one laptop, and a side without a quorum waits."""

import pytest

from raider_tui.engine import Bid, Call, IllegalMove
from raider_tui.net.protocol import messages as m
from raider_tui.net.table import acts
from raider_tui.net.table.create import fork
from tests.net.simulation.party import Party

LOSSES = {
    "quits": lambda party: party["Ann"].leave(),
    "is killed": lambda party: party["Ann"].stop(),
    "loses power": lambda party: party["Ann"].stop(power_cut=True),
    "is cut off": lambda party: party.cut_off("Ann"),
}


def lose_host(party, how="is killed"):
    LOSSES[how](party)
    party.until(lambda: party.table.host != "Ann", 3)
    party.settle(2)


@pytest.mark.parametrize("how", LOSSES)
def test_the_hand_goes_on_with_the_same_cups_and_the_old_host_returns_as_a_player(how):
    party = Party(spectators=1).start()
    party.play("Ann: 2x3")
    game, cups = party.game, {seat: party[seat].view.cup for seat in party.game.seats}
    lose_host(party, how)
    assert party.game == game
    party.until(lambda: party[""].view.table.host == party.table.host, 5)

    party.play("Bo: 3x3", "Cy: 4x3")
    party.world.heal()
    if not party["Ann"].node:
        party["Ann"].start()
    party.until(lambda: party["Ann"].view and party["Ann"].view.legal, 10)
    assert party.table.host != "Ann"
    party.play("Ann: call")
    assert party.game.outcome.shown == cups


def test_the_travelling_cup_survives_a_lost_host_and_a_killed_holder():
    party = Party("cup").start()
    dice = party["Ann"].view.cup
    party.play("Ann: 1x2", "Bo: take")
    lose_host(party)
    party["Bo"].stop(power_cut=True)
    party["Bo"].start()
    party.until(lambda: party["Bo"].view and party["Bo"].view.link == "ok")
    assert party["Bo"].view.cup == dice


def test_a_host_that_quits_leaves_the_bots_their_cups():
    party = Party(bots=1, pause=30).start()
    hand = party.table.hand
    lose_host(party, "quits")
    assert party.table.hand == hand
    assert party[party.table.host].node.replica.vault.cup(party.table, party.table.bots[0])


def test_a_call_confirmed_before_the_crash_costs_a_bot_nothing_for_its_lost_cup():
    party = Party(bots=1, pause=30, opener="Bo").start()
    bot = party.table.bots[0]
    party.play("Bo: 4x3")
    party["Cy"].play(Call())
    logs = [party[name].node.replica.log for name in ("Bo", "Cy")]
    party.until(lambda: any(log.head.table.game.caller for log in logs))
    party["Ann"].stop(power_cut=True)
    party.until(lambda: party.game.outcome)
    assert party.table.hand.excused == (bot,)
    assert party.game.dice[bot] == 6


@pytest.mark.parametrize("gone", ["Ann", "Bo"])
def test_a_table_of_two_waits_and_loses_nothing(gone):
    party = Party(people=2, clock=20, grace=5).start()
    party.play("Ann: 2x3")
    game, stays = party.game, "Bo" if gone == "Ann" else "Ann"
    party[gone].stop(power_cut=True)
    party.settle(300)
    view = party[stays].view
    assert (view.phase, view.missing, view.legal, view.table.game) == ("paused", (gone,), (), game)
    party[gone].start()
    party.until(
        lambda: party["Bo"].view and party["Bo"].view.link == "ok" and party["Bo"].view.legal
    )
    party.play("Bo: 3x3")
    assert party.game.bid == Bid(3, 3)


def test_an_even_split_pauses_both_sides_until_it_heals():
    party = Party(people=4, clock=20, grace=5).start()
    party.play("Ann: 2x3")
    game = party.game
    party.cut_off("Cy", "Di")
    party.settle(120)
    assert party["Bo"].view.missing == ("Cy", "Di")
    assert party["Cy"].view.missing == ("Ann", "Bo")
    assert {laptop.view.phase for laptop in party.world.laptops} == {"paused"}
    party.world.heal()
    party.until(lambda: all(laptop.view.link == "ok" for laptop in party.world.laptops), 10)
    assert party.game == game


def test_a_fork_starts_before_the_antes_and_holds_none_of_the_parents_dice():
    party = Party(people=4).start()
    party.play("Ann: 2x3 bet 9")
    forked = fork(party.table, "f" * 20, "Cy", ["Ann", "Bo"])
    assert (forked.parent, forked.forked, forked.owner) == (party.table.id, True, "Cy")
    assert (forked.game.pot, forked.account("Ann").purse, forked.hand.dice) == (0, 2000, ())
    assert [seat for seat in forked.game.seats if forked.in_game(seat)] == ["Cy", "Di"]


def test_a_final_goes_on_after_everyone_who_is_out_has_gone():
    party = Party(people=5).start()
    for name in ("Cy", "Di", "Ed"):
        party.ask(name, acts.Resign())
    party.play("Ann: 1x2", "Bo: call")
    party.next_turn()
    for name in ("Cy", "Di", "Ed"):
        party[name].stop(power_cut=True)
    party.play_out()
    assert party.game.winner in ("Ann", "Bo")


def test_a_returning_machine_does_not_unseat_a_healthy_host():
    party = Party().start()
    party.cut_off("Cy")
    party.settle(20)
    party.world.heal()
    party.until(lambda: party["Cy"].view.link == "ok", 10)
    assert party.referee.hosts == {1: "Ann"}


def test_a_machine_that_others_can_call_is_elected_before_one_behind_a_firewall():
    party = Party(people=4, firewalled=["Bo"]).start()
    lose_host(party)
    assert party.table.host == "Cy"


def test_a_host_alone_after_a_split_keeps_calling_the_others():
    party = Party().start()
    party.cut_off("Ann")
    party.settle(30)
    dials = []
    party.world.dial = lambda caller, *_: dials.append(caller.name)
    party.settle(10)
    assert dials.count("Ann") >= 4


def test_after_a_blackout_the_game_stays_paused_until_all_are_back():
    party = Party().start()
    party.play("Ann: 2x3")
    game, cup = party.game, party["Cy"].view.cup
    for laptop in party.world.laptops:
        laptop.stop(power_cut=True)
    party["Ann"].start()
    party["Bo"].start()
    party.settle(200)
    assert (party["Bo"].view.phase, party["Bo"].view.legal) == ("paused", ())
    party["Cy"].start()
    party.until(lambda: party["Bo"].view.legal, 10)
    assert (party.game, party["Cy"].view.cup) == (game, cup)


def test_after_a_blackout_those_present_may_go_on():
    party = Party().start()
    for laptop in party.world.laptops:
        laptop.stop(power_cut=True)
    party["Ann"].start()
    party["Bo"].start()
    party.settle(5)
    party.ask("Bo", acts.Pause(False))
    party.play("Ann: 2x3")
    assert party.game.bid == Bid(2, 3)


def test_clocks_restart_with_a_new_host():
    party = Party(clock=60).start()
    party.play("Ann: 2x3")
    party.settle(50)
    lose_host(party)
    assert party["Bo"].view.deadline - party.world.now > 55


def test_the_last_person_in_plays_on_against_a_bot_when_a_host_who_is_out_goes():
    party = Party(people=2, bots=1, dice=3).start()
    party.settle(5)
    party.ask("Ann", acts.Resign())
    party.until(lambda: party["Bo"].view.legal)
    party.play("Bo: fold")
    party.until(lambda: party.table.voters == ("Bo",), 30)
    party["Ann"].stop(power_cut=True)
    party.play_out()
    assert party.game.winner and not party.errors


def test_a_move_after_the_end_says_who_can_start_again():
    party = Party(people=2, dice=1).start()
    party.play("Ann: total 2", "Bo: call")
    with pytest.raises(IllegalMove, match="The game is over: Ann can start another"):
        party["Bo"].play(Call())


def test_a_machine_that_is_pushed_to_a_far_term_is_brought_back():
    party = Party().start()
    party.cut_off("Bo")
    party.settle(2)
    bo, now = party["Bo"].node, party.world.now
    bo.connected(10**9, party["Cy"].identity.key, False, now)
    for _ in range(50):
        bo.receive(10**9, m.AskVote(bo.replica.term + 9990, (1, 10**6), "real"), now)
    party.world.heal()
    party.until(lambda: party["Bo"].view.link == "ok" and party["Ann"].view.legal, 10)
    assert bo.replica.term > 400_000 and party.table.host == "Ann"


def test_a_bot_thinks_again_when_a_resignation_makes_its_bid_illegal():
    party = Party(people=4, bots=1, dice=1, folded_cups="out", pause=30).start()
    party.play("Ann: 2x6")
    for name in ("Bo", "Cy", "Di"):
        party[name].ask(acts.Resign())
    party.until(lambda: party.game.caller, 5)
    assert party.game.caller in party.table.bots


@pytest.mark.parametrize("times", [1, 2, 3])
def test_asking_for_the_log_again_in_mid_stream_blames_nobody(times):
    party = Party()
    party.start()
    party.next_turn()
    node = party["Bo"].node
    link = node.following.link
    party["Ann"].ask(acts.Say("on its way"))
    for _ in range(times):
        node.roles.stop_following(0)
        node.receive(link, m.Status(1, "hosting"), party.world.now)
    party["Bo"].poke()
    party.settle(1)
    party["Cy"].ask(acts.Say("and after"))
    party.settle()
    assert not party.errors and node.following.link == link
    assert party["Bo"].view.seq == party["Ann"].view.seq
