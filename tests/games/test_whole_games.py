"""From `host` to a winner, with nobody typing an address."""

from tests.games.company import assert_same_story, finish, money, sit_down


def test_three_find_each_other_and_finish_while_a_fourth_watches(make_lan):
    lan = make_lan(4)
    watcher = lan.start(4, "watch")
    players = sit_down(lan, 3, dice=3)
    watcher.wait(lambda state: len(state["seats"]) == 3)
    players["Ann"].type("start")

    end = finish(players.values(), [watcher])

    assert [name for name, dice in end["dice"].items() if dice] == [end["winner"]]
    assert money(end) == 3 * end["rules"]["purse"]
    assert all(s["you"] is None and s["cup"] is None and not s["legal"] for s in watcher.states)
    reveals = [state for state in watcher.states if state["shown"]]
    assert reveals and all(state["caller"] for state in reveals)
    for name, player in players.items():
        cups = {s["hand"]: s["cup"] for s in player.states if s["turn"] and s["cup"]}
        shown = {s["hand"]: s["shown"][name] for s in reveals if name in s["shown"]}
        assert shown and all(sorted(cups[hand]) == sorted(shown[hand]) for hand in shown)
    for process in (watcher, *players.values()):
        assert process.quit() == 0


def test_ten_rounds_of_pass_the_cup_with_a_call_out_of_turn_and_a_newcomer(make_lan):
    lan = make_lan(4)
    players = sit_down(lan, 3, "--game", "cup", window=0)
    ann = players["Ann"]
    ann.type("start")

    bidder = ann.wait(lambda state: state["turn"])["turn"]
    players[bidder].type(players[bidder].wait(lambda state: state["legal"])["legal"][0])
    taker = ann.wait(lambda state: state["bid"])["turn"]
    players["Di"] = lan.start(4, "join", "--name", "Di")
    assert players["Di"].wait()["members"]["Di"]["role"] == "queued"
    (third,) = {"Ann", "Bo", "Cy"} - {bidder, taker}
    assert players[third].wait(lambda state: state["bid"])["call_price"] > 0
    players[third].type("call")
    assert ann.saw(lambda state: state["outcome"])["caller"] == third

    for player in players.values():
        player.play_on()
    ann.wait(lambda state: state["hand"] >= 10)
    ann.type("last round")
    ends = [player.wait(lambda state: state["phase"] == "over") for player in players.values()]

    assert len({end["hand"] for end in ends}) == 1
    assert money(ends[0]) == 4 * ends[0]["rules"]["purse"]
    assert_same_story(players.values())
    second = ann.saw(lambda state: state["hand"] == 2 and state["turn"])
    assert "Di" in second["playing"]
    moves = {made["move"] for state in ann.states for made in state["moves"]}
    assert {"take", "call"} <= moves
    for name, player in players.items():
        bidding = [state for state in player.states if state["phase"] == "bidding"]
        assert any(state["cup"] for state in bidding)
        for state in bidding:
            handing_on = not state["turn"] and state["bid"] and state["bid"]["seat"] == name
            assert not state["cup"] or state["holder"] == name or handing_on
