"""What the wall shows at each instant."""

from itertools import groupby

import pytest

from raider_tui.net.table import acts
from raider_tui.net.view import Update, View
from raider_tui.tui.wall.picture import picture
from raider_tui.tui.wall.scene import EventInfo
from tests.tui.table.rig import Rig

from .audience import Audience
from .puppet import Puppet


def moments(scenes):
    return [moment for moment, _ in groupby(scene.moment for scene in scenes)]


def face_up(scene):
    return {s.name: [die.face for die in s.dice] for s in scene.model.seats if s.face_up}


def test_a_reveal_lifts_the_cups_one_by_one_with_the_bidders_last():
    table = Puppet().start()
    audience, cups = Audience(table), {seat: table.cup(seat) for seat in table.game.seats}
    table.moves("18x6", "call")
    scenes = audience.sit_through()
    assert moments(scenes) == ["call", "count", "verdict"]
    lifted = [names for names, _ in groupby(list(face_up(scene)) for scene in scenes)]
    assert lifted == [[], ["Bo"], ["Bo", "Cy"], ["Ann", "Bo", "Cy"]]
    assert face_up(scenes[-1]) == {seat: sorted(cup) for seat, cup in cups.items()}
    assert {"Ann is down" in scene.line for scene in scenes if scene.moment != "verdict"} == {False}
    assert "Ann is down to 5 dice" in scenes[-1].line


def test_the_one_cup_is_counted_die_by_die():
    table = Puppet("cup").start()
    audience, cup = Audience(table), table.cup("Ann")
    table.moves(f"2x{cup[0]}", "call")
    counting = [scene for scene in audience.sit_through() if scene.moment == "count"]
    assert all(face_up(scene) == {"Ann": list(cup)} for scene in counting)
    found = [count for count, _ in groupby(scene.model.tally.found for scene in counting)]
    assert found == list(range(cup.count(cup[0]) + 1))


@pytest.mark.parametrize(("rules", "options"), [({"pause": 0}, {}), ({}, {"motion": False})])
def test_with_no_pause_or_no_motion_the_verdict_comes_at_once(rules, options):
    table = Puppet(**rules).start()
    audience = Audience(table, **options)
    table.moves("2x3", "call")
    assert moments(audience.sit_through()) == ["verdict"]


def test_the_next_hands_first_bid_hurries_a_reveal():
    lengths = []
    for bids in ([], ["1x2"]):
        table = Puppet().start()
        audience = Audience(table)
        table.moves("2x3", "call").cast().moves(*bids)
        assert moments(audience.sit_through()) == ["call", "count", "verdict", "play"]
        lengths.append(audience.now)
    assert lengths[1] < lengths[0]


def test_a_game_ends_with_its_reveal_its_winner_and_the_standings():
    table = Puppet(names=("Ann", "Bo"), dice=1).start()
    audience = Audience(table)
    table.moves("total 12", "call")
    scenes = audience.sit_through()
    assert moments(scenes) == ["call", "count", "verdict", "over", "between"]
    assert scenes[-1].line == scenes[-2].line == "Bo wins after 1 hand."


def test_a_latecomer_sees_the_table_as_it_stands():
    scene = Audience(Puppet().start().moves("2x3", "call").cast().moves("1x4")).sees
    assert (scene.moment, face_up(scene)) == ("play", {})
    assert scene.line.endswith("opens with 1 four.")


def test_the_clock_counts_down_and_a_stalled_table_says_why():
    table = Puppet().start()
    audience = Audience(table)
    table.publish(Update(View(table.view.seq, table.table, deadline=3.0)))
    assert [scene.seconds for scene in audience.sit_through()] == [3, 2, 1, None]
    table.publish(Update(View(table.view.seq, table.table, link="stalled", missing=("Bo",))))
    assert audience.sees.paused
    assert "Bo cannot be reached" in audience.sees.line


def test_behind_plays_the_last_hand_while_the_next_stays_hidden():
    table = Puppet().start()
    audience, cups = Audience(table, behind=True), {s: table.cup(s) for s in table.game.seats}
    table.moves("1x2", "17x6")
    assert (audience.sees.cups, audience.sees.marks) == ({}, None)
    table.moves("call").cast().moves("1x4")
    *again, live = audience.sit_through()
    assert [str(scene.table.game.bid) for scene in again] == ["1x2", "17x6", "17x6", "17x6"]
    assert moments(again) == ["play", "call", "verdict"]
    assert all(scene.cups == cups and scene.marks[1].verdict == "bluff" for scene in again)
    assert (str(live.table.game.bid), live.cups, live.marks) == ("1x4", {}, None)


@pytest.mark.parametrize("last_move", ["call", "fold"])
def test_behind_names_the_winner_once_even_if_the_game_ends_during_a_replay(last_move):
    table = Puppet(names=("Ann", "Bo"), dice=2).start()
    audience = Audience(table, behind=True)
    table.moves("4x6", "call")
    assert audience.sees.marks
    table.cast().order(acts.CallLastHand()).moves("1x2", last_move)
    seen = moments(audience.sit_through())
    assert (seen.count("over"), seen[-2:]) == (1, ["over", "between"])


@pytest.mark.parametrize(("chat", "talk"), [(True, "Bo: [b]hm"), (False, "")])
def test_chat_passes_by_unless_it_is_off(chat, talk):
    table = Puppet().start()
    audience = Audience(table, chat=chat)
    table.act("Bo", acts.Say("[b]hm"))
    scenes = audience.sit_through()
    assert (scenes[0].talk, scenes[-1].talk) == (talk, "")
    assert "hm" not in scenes[0].line


def test_a_long_pause_gives_way_to_the_standings_until_play_goes_on():
    table = Puppet().start()
    audience = Audience(table)
    table.order(acts.Pause())
    scenes = audience.sit_through()
    assert moments(scenes) == ["play", "between"] and scenes[-1].line == "Paused by Ann."
    table.order(acts.Pause(False))
    assert audience.sees.moment == "play"


def test_behind_tells_of_the_cup_being_taken_and_rerolled():
    table = Puppet("cup").start()
    audience = Audience(table, behind=True)
    table.moves("1x2", "take", "reroll 1 2", "2x2", "call")
    _, taken, rerolled, *_ = [scene.line for scene in audience.sit_through()]
    assert "cup" in taken and rerolled == "Bo rerolls 2 dice."


def test_the_wait_for_an_absent_seat_is_counted_down_in_the_commentary():
    rig = Rig(me=None, phones=("Bo",)).moves("cast", "2x2").lock("Bo")
    audience = Audience(rig)
    audience.now = rig.now + 20
    lines = [scene.line for scene in audience.sit_through()]
    assert lines[:2] == [f"Waiting for Bo to reconnect: {n} s left." for n in (40, 39)]


def test_between_games_the_wall_names_those_who_are_out_of_touch():
    table = Puppet()
    table.act("", acts.Noticed("Cy", "dropped"))
    text = str(picture(Audience(table).sees, EventInfo(), 80, 24))
    assert "Cy (offline)" in text and "Cy is out of touch." in text
