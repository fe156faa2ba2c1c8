"""T1 to T6: clocks, dropped seats, and an evening of people coming and going."""

import pytest

from raider_tui.engine import Bid, Call, Fold, IllegalMove, Take, make_rules
from raider_tui.net.table import acts
from raider_tui.net.table.standings import HOUSE, standings, transfers
from tests.net.simulation.party import Party


def last_move(party):
    return party.game.history[-1].seat, party.game.history[-1].move


def seconds_until(party, ready):
    began = party.world.now
    party.until(ready, 600)
    return round(party.world.now - began)


def test_t1_a_raider_seat_folds_when_its_clock_runs_out():
    party = Party(clock=30).start()
    assert seconds_until(party, lambda: party.game.history) == 30
    assert last_move(party) == ("Ann", Fold())


def test_t1_a_holder_bids_the_least_and_the_next_seat_calls():
    party = Party("cup", clock=10).start()
    party.until(lambda: party.game.outcome)
    assert [(p.seat, p.move) for p in party.game.history] == [("Ann", Bid(1, 1)), ("Bo", Call())]


def test_t1_two_time_outs_make_a_seat_away_until_it_presses_a_key():
    party = Party(people=2, clock=30).start()
    party.until(lambda: party.game.dice["Ann"] == 4)
    assert party.table.members["Ann"].away
    assert seconds_until(party, lambda: party.game.dice["Ann"] == 3) <= 3
    party.ask("Ann", acts.Wake())
    assert seconds_until(party, lambda: party.game.dice["Ann"] == 2) >= 30


def test_t2_a_dropped_seat_is_waited_for_once_and_gets_no_cup_while_gone():
    party = Party(grace=20).start()
    party["Bo"].stop()
    party.settle(1)
    party.play("Ann: 1x2")
    assert seconds_until(party, lambda: len(party.game.history) == 2) == 20
    assert last_move(party) == ("Bo", Fold())
    party.settle()
    party.play("Cy: fold")
    assert seconds_until(party, lambda: party.game.hand == 2 and party.table.hand.cups) <= 2
    assert set(party.table.hand.cups) == {"Ann", "Cy"}

    party["Bo"].start()
    party.settle(2)
    assert not party.table.members["Bo"].away
    assert party.table.in_game("Bo")


def test_a_pause_stops_the_clock_and_only_the_owner_calls_it():
    party = Party(clock=10).start()
    with pytest.raises(IllegalMove, match="ask Ann"):
        party.ask("Bo", acts.Pause())
    party.ask("Ann", acts.Pause())
    party.settle(100)
    assert (party.game.history, party["Ann"].view.phase) == ((), "paused")
    with pytest.raises(IllegalMove, match="paused"):
        party.play("Ann: 1x2")
    party.ask("Ann", acts.Pause(False))
    assert seconds_until(party, lambda: party.game.history) == 10


def test_t4_a_newcomer_queues_and_purses_carry_over():
    party = Party(people=2, dice=1).start()
    party.arrive("Di")
    assert party.table.members["Di"].role == "queued"
    assert party["Di"].view.cup is None
    party.play_out()
    purses = party.game.purses
    assert len(set(purses.values())) == 2
    party.start()
    assert party.game.before.purses == {**purses, "Di": 2000}


def test_t4_a_top_up_is_counted_in_the_standings():
    party = Party(people=2, dice=1).start()
    with pytest.raises(IllegalMove):
        party.ask("Bo", acts.TopUp())
    party.play_out()
    before = {row.name: row.net for row in standings(party.table)["shells"]}
    loser = min(before, key=before.get)
    party.ask(loser, acts.TopUp())
    assert party.table.account(loser).purse == 2000
    assert {row.name: row.net for row in standings(party.table)["shells"]} == before


def test_t5_a_seat_that_resigns_folds_shows_and_keeps_its_purse():
    party = Party().start()
    cup = party["Cy"].view.cup
    party.ask("Cy", acts.Resign())
    party.play("Ann: 1x2", "Bo: call")
    assert party.game.outcome.shown["Cy"] == cup
    assert not party.table.in_game("Cy")
    party["Cy"].leave()
    party.play_out()
    assert party.table.account("Cy").purse == 1999


def test_t6_after_the_last_hand_the_most_dice_win():
    party = Party().start()
    party.ask("Ann", acts.CallLastHand())
    party.play("Ann: fold", "Bo: 1x2", "Cy: fold")
    assert party.game.winners == ("Bo",)


def test_closing_refunds_the_hand_and_says_who_pays_whom():
    party = Party(dice=1, rake=50, ante=10).start()
    party.play_out()
    party.start()
    nodes = [laptop.node for laptop in party.world.laptops]
    party.ask("Ann", acts.Close())
    assert all(node.ended and node.view.table.closed and not node.error for node in nodes)
    nets = {row.name: row.net for row in standings(party.table)["shells"]}
    nets[HOUSE] = party.table.rakes["shells"]
    for payer, payee, amount in transfers(party.table)["shells"]:
        nets[payer] += amount
        nets[payee] -= amount
    assert set(nets.values()) == {0}


def test_the_game_changes_between_games_only_and_each_money_has_its_own_purses():
    party = Party(people=2, dice=1).start()
    cup = acts.Configure(make_rules("cup", changes={"coin": "gold", "opener": "Ann"}))
    with pytest.raises(IllegalMove, match="fixed during a game"):
        party.ask("Ann", cup)
    party.play_out()
    party.ask("Ann", cup)
    party.start()
    assert party.game.purses == {"Ann": 49, "Bo": 49}
    assert set(standings(party.table)) == {"shells", "gold"}


def test_someone_removed_goes_when_the_hand_ends_and_cannot_return():
    party = Party().start()
    party.referee.honest = False
    party.ask("Ann", acts.Remove("cy"))
    assert party.table.in_game("Cy")
    party.play("Ann: 1x2", "Bo: call")
    party.settle(3)
    assert not party.table.in_game("Cy")
    assert "removed you" in party.errors.pop("Cy")
    party["Cy"].start()
    party.settle(3)
    assert "removed you" in party.errors["Cy"]


def test_ownership_passes_to_the_longest_seated():
    party = Party()
    party["Ann"].leave()
    party.settle(2)
    assert party.table.owner == "Bo"
    assert party["Bo"].view.owns


def test_an_owner_runs_the_table_without_playing():
    party = Party(dice=1)
    party.ask("Ann", acts.Sit(False))
    party.start()
    assert set(party.game.seats) == {"Bo", "Cy"}
    assert party["Ann"].view.cup is None
    party.play_out()
    assert party.game.winner in ("Bo", "Cy")


def test_c10_a_newcomer_sits_at_the_coming_dealers_left():
    party = Party("cup").start()
    party.arrive("Di")
    party.play("Ann: 1x2", "Bo: call")
    party.next_turn()
    at = party.game.seats.index("Bo")
    assert party.game.turn == "Bo"
    assert party.game.seats[at - 1] == "Di"


def test_c12_the_cup_cannot_be_taken_until_the_window_closes():
    party = Party("cup", window=3).start()
    party.play("Ann: 1x2")
    assert party["Bo"].view.legal == party["Cy"].view.legal == (Call(),)
    with pytest.raises(IllegalMove, match="window"):
        party.play("Bo: take")
    assert seconds_until(party, lambda: Take() in party["Bo"].view.legal) == 3


def test_c4_of_two_calls_at_once_one_counts_and_the_other_pays_nothing():
    party = Party("cup", people=4, window=3, pause=30).start()
    party.play("Ann: 1x" + str(party["Ann"].view.cup[0]))  # true, so a call out of turn is dear
    party["Cy"].play(Call())
    party["Di"].play(Call())
    party.settle()
    first = party.game.caller
    second = "Di" if first == "Cy" else "Cy"
    assert party.refusals == [
        (second, f"{first} called first: your call is void, and you pay nothing.")
    ]
    assert (party.game.purses[first], party.game.purses[second]) == (45, 49)
