"""Two and two, with no quorum on either side; and every machine dying at once."""

from tests.games.company import (
    everyone_here,
    finish,
    hand,
    machine_of,
    money,
    sit_down,
    to_mid_hand,
)


def split(lan, players):
    lan.split_off(3, 4)
    return [player.wait(lambda state: state["link"] == "stalled") for player in players.values()]


def test_an_even_split_pauses_and_heals_and_the_next_is_left_for_a_fork(make_lan):
    lan = make_lan(4)
    players = sit_down(lan, 4, dice=2)
    before = to_mid_hand(players)
    parent = before["Ann"]["table"]

    assert all(state["phase"] == "paused" and not state["legal"] for state in split(lan, players))
    players["Cy"].saw(lambda line: "Ann and Bo cannot" in line["message"], kind="notice")
    players["Ann"].saw(lambda line: "Cy and Di cannot" in line["message"], kind="notice")
    lan.plug(3)
    lan.plug(4)
    for name, player in players.items():
        assert hand(player.wait(lambda s: everyone_here(s) and s["turn"])) == before[name]

    split(lan, players)
    cy, di = players["Cy"], players["Di"]
    cy.type("carry on")
    di.saw(lambda line: "Cy has carried on" in line["message"], kind="notice")
    di.type("carry on")

    fork = cy.saw(lambda state: state["table"] != parent)
    assert fork["pot"] == 0 and fork["cup"] is None
    assert set(fork["purses"].values()) == {fork["rules"]["purse"]}
    di.wait(lambda state: state["table"] == fork["table"])
    end = finish([cy, di])
    assert end["winner"] in ("Cy", "Di") and money(end) == money(fork)
    assert (players["Ann"].state["table"], players["Ann"].state["phase"]) == (parent, "paused")


def test_after_all_die_resume_waits_for_everyone_or_for_a_word_to_go_on(make_lan):
    lan = make_lan(3)
    players = sit_down(lan, 3, dice=2, grace=3)
    before = to_mid_hand(players)

    def all_die():
        for player in players.values():
            player.popen.kill()
        for name in [*players]:
            players.pop(name).kill()

    def without_ann(state):
        return state["link"] == "ok" and state["members"]["Ann"]["presence"] == "dropped"

    def resume(name):
        players[name] = lan.start(machine_of(name), "resume", "--name", name)
        return players[name]

    all_die()
    lan.readdress(2, 22)
    assert resume("Bo").wait(lambda state: state["link"] == "stalled")["phase"] == "paused"
    assert resume("Cy").wait(without_ann)["phase"] == "paused"
    resume("Ann")
    for name, player in players.items():
        assert hand(player.wait(lambda s: everyone_here(s) and s["turn"])) == before[name]

    all_die()
    for player in [resume("Bo"), resume("Cy")]:
        assert player.wait(without_ann)["phase"] == "paused"
    players["Cy"].type("go on")
    end = finish(players.values())
    assert end["table"] == before["Bo"]["table"] and end["winner"] in ("Bo", "Cy")
