"""T7 to T9, with the default clock and grace."""

import pytest

from raider_tui.engine import Fold, IllegalMove
from raider_tui.net.table import acts, reducer
from raider_tui.net.table.clock import waiting
from raider_tui.net.table.presence import absent, waits_for_room
from tests.net.simulation.party import Party

PHONES = ("Pip", "Quin", "Roz", "Sam")


def tv(game="raider", phones=PHONES, people=1, at="Ann", **rules):
    """Ann's laptop has no seat. The first phone opens."""
    party = Party(game, people, **{"clock": 60, "opener": phones[0]} | rules)
    party.ask("Ann", acts.Sit(False))
    for name in phones:
        party.add_phone(name, at)
    return party


def left(party):
    return party["Ann"].view.deadline - party.world.now


def silence(party, names, seconds):
    party.silent |= set(names)
    party.world.run(seconds)
    party.silent -= set(names)
    party.settle(2.1)


@pytest.mark.parametrize("at", ["Ann", "Bo"], ids=["served by the host", "served by another"])
@pytest.mark.parametrize("into_turn", [1, 35, 57, 59.5])
def test_a_phone_that_drops_in_its_turn_comes_back_with_its_time(at, into_turn):
    party = tv(people=3, at=at).start()
    party.world.run(left(party) - (60 - into_turn))
    party.silent.add("Pip")
    party.world.run(5.5)
    assert absent(party["Cy"].view.table) == ["Pip"] and party["Cy"].view.wait.absent == ("Pip",)
    party.world.run(30)
    party.silent.clear()
    party.until(lambda: not absent(party["Ann"].view.table))
    assert party.game.history == () and party["Pip"].view.legal
    assert 60 - into_turn - 0.1 <= left(party) <= 60 - into_turn + 2.1  # it was last heard earlier


@pytest.mark.parametrize(("clock", "into_turn", "waited"), [(60, 2, 58), (60, 40, 50), (0, 2, 50)])
def test_it_is_waited_for_grace_or_its_clock_and_is_then_away(clock, into_turn, waited):
    party = tv(clock=clock).start()
    party.world.run(into_turn)
    party.silent.add("Pip")
    began = party.world.now
    party.until(lambda: party.game.history)
    assert party.world.now - began == pytest.approx(waited, abs=2.1)
    pip = party.table.members["Pip"]
    assert pip.away and (pip.clocked, pip.had) == ((Fold(),), (6, 1999))
    party.silent.clear()
    party.settle(2.1)
    assert not party.table.members["Pip"].away and party.table.members["Pip"].clocked


@pytest.mark.parametrize("game", ["raider", "dudo"])
def test_an_absent_phone_is_dealt_its_cup_and_costs_nothing_until_its_turn(game):
    party = tv(game)
    party.silent.add("Sam")
    party.settle(6)
    began = party.world.now
    party.start().play("Pip: 1x2", "Quin: call")
    party.next_turn()
    assert party.world.now - began < 5 and party["Sam"].view.cup
    assert party.game.dice["Sam"] == party.table.rules.dice


def test_a_phone_that_answers_and_does_not_move_still_runs_out_of_time():
    party = tv().start()
    began = party.world.now
    party.until(lambda: party.game.history)
    assert 59 < party.world.now - began < 62.5 and not party.table.members["Pip"].away


def test_locking_a_phone_over_and_over_stalls_no_longer_than_a_laptop_can():
    party = tv().start()
    began = party.world.now
    while not party.game.history:
        silence(party, ["Pip"], 30)
        assert party.world.now - began < 2 * 60 + 3 * 45 + 35


@pytest.mark.parametrize("game", ["raider", "dudo", "cup"])
@pytest.mark.parametrize("silent", [PHONES, PHONES[:3], PHONES[1:]])
def test_no_clock_runs_while_most_of_the_room_is_out_of_touch(game, silent):
    party = tv(game).start()
    party.world.run(40)
    before, had = party.game, left(party)
    party.silent |= set(silent)
    party.world.run(540)
    view = party["Ann"].view
    assert view.wait.held and view.deadline is None and party.game == before
    party.silent.clear()
    party.settle(2.1)
    assert not absent(party.table) and party.game == before
    assert had - 7.5 <= left(party) <= had + 2.1


def test_the_hosts_own_person_does_not_show_that_the_network_works():
    party = Party(people=1, clock=60, opener="Pip")
    party.add_phone("Pip", "Ann")
    party.start()
    silence(party, ["Pip"], 400)
    assert party.game.history == ()


def test_a_game_alone_keeps_its_clock():
    party = Party(people=1, bots=1, clock=60).start()
    party.until(lambda: party.game.history, 61)


@pytest.mark.parametrize("quits", [False, True])
def test_phones_lose_nothing_while_the_laptop_that_serves_them_is_off(quits):
    party = tv(phones=("Pip",), people=5, at="Bo")
    party.ask("Bo", acts.Sit(False))
    party.start()
    party["Bo"].leave() if quits else party["Bo"].stop(power_cut=True)
    party.world.run(300)
    assert waits_for_room(party.table)
    party["Bo"].start()
    party.settle(5)
    assert party.game.history == () and party["Pip"].view.legal and left(party) > 50


@pytest.mark.parametrize("who", ["Ann", "Sam"], ids=["the owner", "someone else"])
def test_someone_who_is_there_can_go_on_without_the_rest(who):
    party = tv().start()
    party.silent |= set(PHONES[:3])
    party.world.run(20)
    party.ask(who, acts.GoOn())
    if who == "Sam":
        party.world.run(40)
        assert party.table.petition and party.game.history == ()
    party.until(lambda: not party.table.running, 200)
    assert party.game.winners == ("Sam",)


def test_a_request_to_go_on_lapses_when_the_room_is_back():
    party = tv().start()
    party.silent |= set(PHONES[:3])
    party.world.run(20)
    party.ask("Sam", acts.GoOn())
    silence(party, PHONES[:3], 10)
    assert not party.table.petition and party.game.history == ()
    with pytest.raises(IllegalMove, match="not waiting"):
        party.ask("Ann", acts.GoOn())


@pytest.mark.parametrize("seconds", [20, 300])
def test_time_for_which_the_host_was_stopped_counts_against_nobody(seconds):
    party = tv().start()
    party.world.run(45)
    had, ann = left(party), party["Ann"]
    node, ann.node = ann.node, None
    party.world.run(seconds)  # the phones' signs of life wait in its sockets
    ann.node, ann.wake = node, float("inf")
    ann.poke()
    party.settle()
    assert party.game.history == () and left(party) == pytest.approx(had, abs=1.5)


@pytest.mark.parametrize("running", [True, False])
def test_after_a_restart_nobody_is_in_touch_until_they_are_heard_from(running):
    party = tv(people=2, phones=PHONES[:2])
    if running:
        party.start()
    party.silent.add("Pip")
    party["Bo"].stop(), party["Ann"].stop()
    party.world.run(10)
    seen = []
    party.world.observers.append(lambda _, out: seen.extend(out.updates))
    party["Ann"].start()
    party.settle(3)
    assert sorted(absent(party.table)) == ["Bo", "Pip"]
    live = [u.view.table for u in seen if u.change and u.change.live]
    assert live and all("Pip" in absent(table) for table in live)


def test_the_owner_skips_only_an_absent_seat():
    party = tv().start()
    with pytest.raises(IllegalMove, match="Pip is in touch"):
        party.ask("Ann", acts.Skip("pip"))
    party.silent.add("Pip")
    party.world.run(6)
    with pytest.raises(IllegalMove, match="owner"):
        party.ask("Sam", acts.Skip("Pip"))
    party.ask("Ann", acts.Skip("pip"))
    assert party.game.turn == "Quin" and party.table.members["Pip"].away


@pytest.mark.parametrize("device", ["phone", "laptop"])
def test_someone_stood_up_is_not_banned_and_joins_the_line_on_returning(device):
    party = tv(people=3)
    name = "Pip" if device == "phone" else "Cy"
    party.start()
    party.silent.add("Pip") if device == "phone" else party.cut_off("Cy")
    party.world.run(6)
    party.ask("Ann", acts.StandUp(name))
    party.until(lambda: party.game.turn != name and party[party.game.turn].view.legal)
    party.play(f"{party.game.turn}: 1x2")
    party.play(f"{party.game.turn}: call")
    party.until(lambda: not party.table.in_game(name))
    party.silent.clear(), party.world.heal()
    party.settle(4)
    assert party.table.members[name].role == "queued"


@pytest.mark.parametrize("how", ["locked", "idle"])
def test_someone_away_when_a_game_ends_is_not_dealt_in_ahead_of_the_queue(how):
    party = tv(dice=3).start()
    if how == "locked":
        party.silent.add("Pip")
    while party.table.running:
        party.world.run(1)
        for name in PHONES[1:]:
            if legal := party[name].view.legal:
                party[name].play(legal[0] if party.table.in_game("Pip") else Fold())
    purse = party.table.account("Pip").purse
    party.start()
    assert "Pip" not in party.game.seats and party.table.members["Pip"].stood_up
    party.silent.clear()
    party.settle(2.1) if how == "locked" else party.ask("Pip", acts.Wake())
    assert party.table.members["Pip"].role == "queued"
    assert party.table.account("Pip").purse == purse


def test_five_minutes_out_of_touch_frees_the_seat_and_keeps_the_name():
    party = tv()
    party.silent.add("Pip")
    party.world.run(295)
    assert party.table.members["Pip"].role == "seated"
    party.world.run(15)
    assert party.table.members["Pip"].stood_up and party.table.free_seats == 5
    assert "taken" in str(party.add_guest("pip", "Ann")._person.error)
    silence(party, [], 0), party.silent.clear(), party.settle(2.1)
    assert party.table.members["Pip"].role == "seated"


def test_someone_who_went_home_leaves_a_game_that_has_no_end():
    party = tv("cup", phones=PHONES[:3], purse=500).start()
    party.silent.add("Pip")
    for _ in range(330):
        party.world.run(1)
        for name in PHONES[1:3]:
            if (view := party[name].view).legal and view.table.game.turn == name:
                party[name].play(view.table.game.timeout_move())
    assert party.table.running and not party.table.in_game("Pip")


@pytest.mark.parametrize("game", ["raider", "dudo", "cup"])
def test_someone_away_wins_nothing_when_the_others_resign(game):
    party = tv(game, phones=PHONES[:3], opener="Quin").start()
    party.silent.add("Pip")
    party.world.run(6)
    party.ask("Ann", acts.Skip("Pip"))
    party.ask("Quin", acts.Resign())
    party.ask("Roz", acts.Resign())
    party.until(lambda: not party.table.running)
    assert party.game.winners == ("Roz",) and party.table.account("Pip").wins == 0


def test_older_logs_hold_none_of_this():
    table = tv().start().table.but(version=2)
    with pytest.raises(IllegalMove, match="Version 2 has no OutOfTouch"):
        reducer.apply(table, "Pip", acts.OutOfTouch())
    for name in PHONES:
        table = table.with_member(name, link="dropped")
    assert waiting(table).seconds == 45


def test_a_phone_that_is_slow_to_come_back_after_a_restart_has_its_whole_clock():
    party = tv().start()
    party.silent.add("Pip")
    party.world.run(6)
    party["Ann"].stop()
    party["Ann"].start()
    silence(party, ["Pip"], 55)
    assert party.game.history == () and left(party) > 57
