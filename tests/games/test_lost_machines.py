"""Lids close, batteries die and cables are pulled."""

from tests.games.company import (
    chat,
    everyone_here,
    finish,
    hand,
    hosted_without,
    machine_of,
    sit_down,
    to_mid_hand,
)

NO_MULTICAST = "ip daddr 224.0.0.0/4 drop"


def test_a_killed_host_is_replaced_in_the_same_hand_and_comes_back_as_a_player(make_lan):
    lan = make_lan(4)
    watcher = lan.start(4, "watch")
    players = sit_down(lan, 3, dice=2)
    before = to_mid_hand(players)
    old = watcher.wait(lambda state: len(state["moves"]) == 2)["host"]

    players.pop(old).kill()

    for name, player in players.items():
        assert hand(player.wait(hosted_without(old))) == before[name]
    assert hand(watcher.wait(hosted_without(old))) == {**before[old], "cup": None}
    players[old] = lan.start(machine_of(old), "join", "--name", old)
    back = players[old].wait(everyone_here)
    assert (back["you"], hand(back)) == (old, before[old])
    assert back["host"] != old
    finish(players.values(), [watcher])


def test_people_who_came_by_address_outlast_a_quitting_host_and_a_killed_one(make_lan):
    lan = make_lan(4)
    for machine in lan.machines.values():
        machine.filter(NO_MULTICAST)
    players = sit_down(lan, 3, target=[lan.ip(1)], dice=2)
    watcher = lan.start(4, "watch", lan.ip(1))
    watcher.wait()
    before = to_mid_hand(players)

    for go in ("quit", "kill"):
        old = watcher.wait(everyone_here)["host"]
        getattr(players.pop(old), go)()
        for name, player in players.items():
            assert hand(player.wait(hosted_without(old))) == before[name]
        watcher.wait(hosted_without(old))
        players[old] = lan.start(machine_of(old), "join", "--name", old)  # it remembers where
        assert hand(players[old].wait(everyone_here)) == before[old]
        for _ in range(2):  # by then it votes again
            chat(players[old], [watcher, *players.values()])

    finish(players.values(), [watcher])


def test_a_pulled_cable_and_then_a_new_address_need_no_action(make_lan):
    lan = make_lan(3)
    players = sit_down(lan, 3, dice=2)
    before = to_mid_hand(players)
    old = players["Ann"].state["host"]

    lan.pull(machine_of(old))

    for name in players.keys() - {old}:
        assert hand(players[name].wait(hosted_without(old))) == before[name]
    assert players[old].wait(lambda state: state["link"] == "stalled")["phase"] == "paused"
    lan.readdress(machine_of(old), 77)
    lan.plug(machine_of(old))
    assert hand(players[old].wait(hosted_without(old))) == before[old]
    finish(players.values())


def test_a_killed_player_gets_the_seat_back_from_a_new_address_and_nobody_else_does(make_lan):
    lan = make_lan(4)
    players = sit_down(lan, 3, dice=2)
    before = to_mid_hand(players)

    players["Cy"].kill()
    players["Ann"].wait(lambda state: state["members"]["Cy"]["presence"] == "dropped")

    impostor = lan.start(4, "join", "--name", "cy")
    assert 'The name "cy" is taken' in impostor.failure()
    assert not impostor.states
    lan.readdress(3, 33)
    players["Cy"] = lan.start(3, "join", "--name", "Cy")
    assert hand(players["Cy"].wait(everyone_here)) == before["Cy"]
    finish(players.values())


def test_a_table_of_two_waits_and_loses_nothing(make_lan):
    lan = make_lan(2)
    players = sit_down(lan, 2, dice=2, grace=1)
    before = to_mid_hand(players)

    for gone, left in (("Bo", "Ann"), ("Ann", "Bo")):
        players[gone].kill()
        waiting = players[left].wait(lambda state: state["link"] == "stalled")
        assert (waiting["phase"], waiting["legal"]) == ("paused", [])
        players[left].saw(lambda line, gone=gone: gone in line["message"], kind="notice")
        players[gone] = lan.start(machine_of(gone), "join", "--name", gone)
        for name, player in players.items():
            assert hand(player.wait(lambda s: everyone_here(s) and s["turn"])) == before[name]

    finish(players.values())


def test_a_table_follows_its_people_to_another_network(make_lan):
    lan = make_lan(3)
    players = sit_down(lan, 2, dice=2)
    watcher = lan.start(3, "watch", "Ann's table")
    watcher.wait()
    to_mid_hand(players)

    for n in lan.machines:
        lan.readdress(n, 100 + n)

    finish(players.values(), [watcher])


def test_a_final_goes_on_after_all_who_are_out_have_closed_their_laptops(make_lan):
    lan = make_lan(5)
    players = sit_down(lan, 5, dice=2)
    players["Ann"].type("start")
    losers, finalists = ["Ann", "Bo", "Cy"], [players["Di"], players["Ed"]]
    step = -1
    while True:
        state = players["Ann"].wait(lambda s, step=step: s["turn"] and s["step"] > step)
        turn, step = state["turn"], state["step"]
        if state["dice_in_play"] == 2:
            break
        last = not set(losers) & set(state["playing"]) and state["dice"][turn] == 2
        legal = players[turn].wait(lambda s, step=step: s["step"] == step and s["legal"])["legal"]
        players[turn].type("fold" if (turn in losers or last) and "fold" in legal else legal[0])
    for name in losers:  # each is a round of confirmations, in which a voter can be let go
        chat(players[name], players.values())

    for name in losers:
        lan.pull(machine_of(name))

    assert finish(finalists)["winner"] in ("Di", "Ed")
