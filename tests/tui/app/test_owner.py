"""What an owner may do, what others may ask of them, and a machine that is caught cheating."""

import pytest

from raider_tui.net.table import acts
from raider_tui.net.view import Cheat
from tests.tui.table.rig import Rig

from .tavern import seated_at
from .test_evening import STILL, offered


async def test_a_game_started_by_mistake_is_cancelled():
    rig = Rig().moves("cast")
    async with seated_at(rig, **STILL) as ann:
        await ann.press("m", "z")
        await ann.reaches("LobbyScreen")
        assert rig.table.account("Ann").games == 0
    assert "cancel" not in offered(Rig().moves("cast", "1x2"))


async def test_a_player_asks_an_absent_owner_to_start_and_to_go_on():
    rig = Rig(me="Bo", dice=1).play_out("Cy")
    async with seated_at(rig, **STILL) as bo:
        await bo.click("ask to start")
        await bo.until(lambda: rig.table.petition)
        rig.time_up()
        await bo.reaches("GameScreen")
        rig.moves("cast").act("Ann", acts.Pause())
        await bo.press("m", "p")
        await bo.until(lambda: rig.table.petition and rig.table.petition.wish == "go on")


@pytest.mark.parametrize(("key", "starts"), [("y", True), ("n", False), ("escape", False)])
async def test_the_owner_is_asked_and_answers(key, starts):
    rig = Rig(dice=1).play_out("Cy")
    async with seated_at(rig, **STILL) as ann:
        rig.act("Bo", acts.Ask("start"))
        await ann.sees("Bo asks to start", "in 45 seconds unless you refuse")
        await ann.press(key)
        await ann.until(lambda: not rig.table.petition)
        assert rig.table.running == starts


async def test_someone_is_let_back_and_the_table_is_handed_over():
    rig = Rig(dice=1).play_out("Cy").act("Ann", acts.Remove("Di"))
    async with seated_at(rig, **STILL) as ann:
        await ann.press("m", "i", "enter")
        await ann.until(lambda: not rig.table.names("removed"))
        await ann.press("m", "h", "down", "enter", "y")
        await ann.sees("Cy will start")
        assert "let_back" not in offered(rig)


def test_a_stand_in_is_offered_nothing_that_cannot_be_undone():
    rig = Rig(me="Bo").moves("cast", "1x2")
    rig.table = rig.table.but(host="Bo")
    rig.drop("Ann")
    assert rig.view.owns and "pause" in offered(rig)
    assert not {"close", "last_hand", "remove", "appoint"} & set(offered(rig))


async def test_a_cheat_is_named_and_can_be_left_behind():
    rig = Rig(me="Bo").moves("cast")
    async with seated_at(rig, **STILL) as bo:
        rig.link("stalled", missing=("Ann",), cheat=Cheat("Ann", "voted for two hosts at once"))
        await bo.sees("Ann's machine voted for two hosts at once", "Carry on without them")
        assert "Wi-Fi" not in bo.words


async def test_closing_ranks_by_finishing_places_and_not_by_money():
    rig = Rig(seats=("Ann", "Bo", "Cy"), dice=1, ante=0, min_bet=10)
    rig.moves("cast", "fold", "1x1", "call").play_out("Cy")
    async with seated_at(rig, **STILL) as ann:
        rig.act("Ann", acts.Close())
        await ann.sees("1 Cy", "2 Bo", "3 Ann")
        assert rig.table.account("Ann").purse > rig.table.account("Bo").purse
