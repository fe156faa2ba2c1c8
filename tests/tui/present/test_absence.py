"""T7 to T9, in the words that every screen shares."""

from math import inf

import pytest
from msgspec import structs

from raider_tui.net.event.moderated_source import ModeratedSource
from raider_tui.net.event.moderation import Moderation
from raider_tui.net.pulse import Pulse
from raider_tui.net.table import acts
from raider_tui.net.view import Cheat
from raider_tui.tui.actions.buttons import is_offered, offered
from raider_tui.tui.lines.state_line import state_line
from raider_tui.tui.present.absence import missed_text
from raider_tui.tui.present.narration import narrate
from raider_tui.tui.present.status import status
from tests.net.simulation.party import Party
from tests.tui.table.rig import Rig
from tests.tui.typed import meaning


def with_phones(game="raider", me="Ann", **rules):
    """It is Bo's turn. All but Ann are on her laptop's phones."""
    return Rig(game, me=me, phones=("Bo", "Cy", "Di"), **rules).moves("cast", "1x2")


def told(rig, author, act):
    seen = len(rig.recent)
    rig.act(author, act)
    return [line.text for change in list(rig.recent)[seen:] for line in narrate(change, rig.me)]


def test_a_silent_phone_is_named_with_the_time_that_it_has_left():
    rig = with_phones()
    assert told(rig, "Cy", acts.OutOfTouch()) == ["Cy is out of touch."]
    assert status(rig.view) is None
    rig.act("Bo", acts.OutOfTouch())
    assert status(rig.view, 31.2) == "Waiting for Bo to reconnect: 32 s left."
    line = state_line(rig.view)
    assert (line["absent"], line["awaited"]) == (["Bo", "Cy"], ["Bo"])
    assert line["members"]["Bo"]["presence"] == "dropped" and not line["waiting_for_room"]
    assert state_line(rig.time_up().view)["members"]["Bo"]["presence"] == "away"


@pytest.mark.parametrize(("me", "label"), [("Ann", "Go on"), ("Cy", "Ask to go on")])
def test_while_the_table_waits_for_the_room_anyone_there_is_offered_a_way_on(me, label):
    rig = Rig(me=me, seats=("Ann", "Bo", "Cy", "Di", "Ed"), phones=("Bo", "Di", "Ed"))
    rig.moves("cast", "1x2").lock("Bo", "Di", "Ed")
    assert status(rig.view) == (
        "Waiting for the room, with the clock stopped. Bo, Di and Ed are out of touch."
    )
    assert [action.label for action in offered(rig.view).actions] == [f"{label} without them"]
    assert {meaning(text, rig.view) for text in ("go on", "Resume")} == {
        acts.GoOn() if me == "Ann" else acts.Ask("go on")
    }
    line = state_line(rig.view)
    assert line["waiting_for_room"] and line["seconds_left"] is None


def to_skip(view, words="skip"):
    return [name for name in view.table.members if is_offered(view, f"{words} {name}")]


def to_stand_up(view):
    return to_skip(view, "stand up")


def test_only_the_owner_is_offered_the_absent_to_skip_or_stand_up():
    rig = with_phones().lock("Bo")
    assert to_skip(rig.view) == to_stand_up(rig.view) == ["Bo"]
    assert to_skip(structs.replace(rig.view, me="Cy")) == []
    assert told(rig, "Ann", meaning("Skip bo", rig.view)) == [
        "You skip Bo.",
        "Bo is away, and will not be waited for.",
        "Bo folds, losing a die.",
    ]
    assert (to_skip(rig.view), to_stand_up(rig.view)) == ([], ["Bo"])
    assert told(rig, "Ann", meaning("stand up BO", rig.view)) == [
        "You stand Bo up.",
        "Bo gives up the seat while away.",
    ]


def test_someone_who_comes_back_is_told_what_the_clock_did_and_what_it_cost():
    rig = with_phones(me="Bo").lock("Bo").moves("wait", "fold", "fold", "cast")
    while rig.game.turn != "Bo":
        rig.moves(str(rig.table.legal_moves(rig.game.turn)[0]))
    rig.moves("wait")
    assert missed_text(rig.table, "Bo") == ""
    assert told(rig, "Bo", acts.InTouch()) == [
        "You are back.",
        "While you were away, the clock folded twice for you. That cost you 2 dice and 1 shell.",
    ]


@pytest.mark.parametrize(("bid", "cost"), [("1x2", "cost you 1 die"), ("20x6", "cost you nothing")])
def test_a_call_that_the_clock_made_is_told_by_how_it_turned_out(bid, cost):
    rig = Rig("dudo", me="Bo", phones=("Bo",)).moves("cast", bid).lock("Bo").moves("wait")
    news = told(rig, "Bo", acts.InTouch())[1]
    assert "the clock called once for you" in news and cost in news


def test_a_phone_that_went_home_is_not_back_at_the_next_game_and_sits_down_when_it_is():
    rig = with_phones(dice=1).lock("Bo").moves("wait", "fold", "fold")
    assert rig.game.over
    assert not any("Bo" in line for line in told(rig, "Ann", acts.Start()))
    assert told(rig, "Bo", acts.InTouch())[0] == "Bo is back."
    assert rig.table.members["Bo"].role == "queued"


def test_someone_who_was_stood_up_is_told_so_and_offered_a_seat():
    rig = Rig(seats=("Ann", "Bo"), dice=2).moves("cast", "wait", "cast", "wait")
    assert status(rig.view) == "You were away, so your seat was freed. Take a seat to play again."
    assert [a.label for a in offered(rig.view).actions if a.look == "main"] == ["Take a seat"]
    assert told(rig, "Ann", acts.Sit())[0] == "You are back."


def test_someone_whom_the_owner_stood_up_is_told_when_they_come_back():
    rig = with_phones(me="Di").lock("Di").act("Ann", acts.StandUp("Di")).moves("call")
    assert told(rig, "Di", acts.InTouch()) == [
        "You are back.",
        "Your seat was freed meanwhile, so you have joined the line.",
        "You join the line, on a phone through Ann's laptop.",
    ]


def test_a_moved_seat_is_told():
    assert told(with_phones(), "Bo", acts.SeatMoved()) == [
        "Bo's seat has moved to another browser."
    ]


def test_a_hidden_name_is_skipped_and_told_under_what_is_shown():
    rig = with_phones().lock("Bo")
    source = ModeratedSource(rig, Moderation().renamed("Bo", "Player 1"))
    source.ask(acts.Skip("player 1"))
    assert rig.table.members["Bo"].away
    assert narrate(source.recent[-1])[0].text == "Ann skips Player 1."


def test_a_restored_machine_is_not_called_a_cheat():
    view = structs.replace(Rig().view, cheat=Cheat("Bo", "told two stories", restored=True))
    assert "restoring a backup" in status(view) and "two stories" not in status(view)


@pytest.mark.parametrize("how", ["power cut", "quit", "outage"])
def test_a_phone_is_not_back_just_because_its_laptop_is(how):
    party, pulse, said = Party(people=3), Pulse(), []
    pulse.expires = inf
    party.guests.append(party["Cy"].add_guest("Pip", pulse))
    party.settle(1)
    party.start()

    def listen(laptop, output):
        changes = [u.change for u in output.updates if u.change and laptop.name == "Bo"]
        said.extend(line.text for change in changes for line in narrate(change))

    party.world.observers.append(listen)
    if how == "outage":
        party.cut_off("Cy")
    else:
        party["Cy"].leave() if how == "quit" else party["Cy"].stop(power_cut=True)
    party.world.run(10)
    pulse.lose(party.world.now)
    party.world.heal() if how == "outage" else party["Cy"].start()
    party.settle(10)
    assert "Cy is back." in said and "Pip is back." not in said
    pulse.hear(party.world.now)
    party.settle(1)
    assert said.count("Pip is back.") == 1
