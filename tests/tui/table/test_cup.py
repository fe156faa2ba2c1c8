"""Pass the Cup at the screen."""

import pytest

from raider_tui.engine.moves import Bid
from raider_tui.net.table import acts
from raider_tui.tui.widgets.dice import BLANK

from .rig import FOUR, Rig, seated, settle


def offered(me, **rules):
    """Ann has bid, Bo is next, and the window is open."""
    return Rig("cup", me=me, **rules).moves("cast", "1x2")


def faces(player):
    dice = player.dice
    return {seat: tuple(die.face for die in held) for seat, held in dice.items() if held}


@pytest.mark.parametrize("me", ["Cy", None])
async def test_others_see_which_dice_were_rerolled_but_no_face(me):
    rig = offered(me).moves("wait", "take", "reroll 1 4")
    async with seated(rig) as other:
        assert "Bo has the cup, and rerolled 2 dice" in other.text
        assert [n for n in range(1, 6) if f"↻ {n}" in other.text] == [1, 4]
        assert faces(other) == {"Bo": (BLANK,) * 5}


async def test_the_cup_travels_and_a_past_holder_forgets():
    rig = offered("Ann").moves("wait")
    async with seated(rig) as ann:
        assert faces(ann) == {"Ann": rig.cup("Ann")}
        rig.moves("take")
        path = []
        for _ in range(3):
            await ann.wait(0.15)
            assert not faces(ann)
            rows = enumerate(ann.text.splitlines())
            path += [row.index("×××") for _, row in rows if "×××" in row]
        assert len(set(path)) == 3 and path == sorted(path)  # Bo sits to the right
        await ann.wait(1)
        assert faces(ann) == {"Bo": (BLANK,) * 5}
        assert "your cup" not in ann.text  # nor do the odds remember


async def test_the_window_runs_down_and_then_the_cup_can_be_taken():
    rig = offered("Bo", feed=True)
    async with seated(rig) as bo:
        assert "Liar! · free" in bo.text and "Take the cup · pay 1" in bo.text
        assert f"{'█' * 20}  3s" in bo.text
        await bo.wait(1.5)
        assert f"{'█' * 10}{'░' * 10}  2s" in bo.text
        await bo.press("enter")
        assert rig.game.holder == "Ann" and "may still call" in bo.note
        rig.time_up()
        await bo.press("enter")
        await bo.wait(1)
        assert faces(bo) == {"Bo": rig.cup("Bo")}


@pytest.mark.parametrize("by", ["keys", "mouse"])
async def test_a_reroll(by):
    rig = offered("Bo").moves("wait", "take")
    async with seated(rig) as bo:
        if by == "keys":
            await bo.press("x", "1", "2", "4", "2", "6")
        else:
            for place in (1, 2, 4, 2):
                await bo.click(f"pick({place})")
        assert "Reroll 1 4" in bo.text
        await (bo.press("enter") if by == "keys" else bo.click("bid"))
        assert rig.game.rerolled == (1, 4)
        await bo.press("x")
        assert "once a turn" in bo.note
        await bo.press("3", "enter")
    assert rig.game.bid == Bid(1, 3)  # a higher face needs no higher count


async def test_picking_can_be_given_up():
    rig = offered("Bo").moves("wait", "take")
    async with seated(rig) as bo:
        await bo.press("x", "enter")
        assert "No dice are picked" in bo.note
        await bo.press("x")
        assert "Reroll 1 2 3 4 5" in bo.text
        await bo.press("escape", "enter")
    assert (rig.game.rerolled, rig.game.bid) == ((), Bid(2, 2))


@pytest.mark.parametrize("coin", ["copper", "silver", "gold"])
async def test_a_call_out_of_turn_shows_its_price(coin):
    rig = offered("Di", coin=coin)
    async with seated(rig) as di:
        assert f"costs 4 {coin} if you are wrong" in di.text
        await di.click("call")
    assert rig.game.caller == "Di"


async def test_a_purse_too_small_for_a_call_is_told_so():
    rig = offered("Di", purse=3)
    async with seated(rig) as di:
        assert "needs 4 copper in hand" in di.text
        await di.press("r")
    assert not rig.game.caller


@pytest.mark.parametrize("late", [0.05, 0.6])
@pytest.mark.parametrize("by", ["key", "mouse"])
async def test_whoever_loses_the_race_to_call_is_told_and_pays_nothing(by, late):
    rig = offered("Di")
    async with seated(rig) as di:
        await di.wait(1)
        button = di.place("call")
        rig.moves("Cy: call")
        await di.wait(late)
        await (di.pilot.press("r") if by == "key" else di.pilot.click(offset=button))
        await settle(di.pilot)
        await di.wait()
        assert "Cy called first: your call is void, and you pay nothing." in di.text
        assert di.screen.table.scene.frame.step  # and it was not taken for a skip
    assert rig.game.purses["Di"] == 49


async def test_a_call_beaten_by_the_take_costs_nothing():
    rig = offered("Di").moves("wait")
    async with seated(rig) as di:
        await di.wait(1)
        rig.moves("take")
        await di.press("r")
        assert "too late to call" in di.note
    assert rig.game.purses["Di"] == 49


async def test_the_top_bid_must_be_called():
    async with seated(Rig("cup", FOUR[:2], me="Bo").moves("cast", "5x6")) as bo:
        assert "you must call" in bo.text and "Take the cup" not in bo.text


async def test_the_lap_the_dealer_and_a_newcomer():
    rig = Rig("cup", FOUR[:2]).moves("cast", "1x1", "take", "1x2", "take")
    async with seated(rig) as ann:
        assert "round 1 · lap 2" in ann.text and "any of a higher face" in ann.text
        rig.arrive("Eve").moves("1x3", "call")
        await ann.wait(4)
        assert "Bo deals the next round" in ann.text
        rig.moves("cast")
        await ann.wait(1)
        assert ann.seats == ("Ann", "Eve", "Bo")


async def test_a_top_up_asked_for_in_a_round_waits_for_its_end():
    rig = Rig("cup", FOUR[:3], purse=1).moves("cast")
    async with seated(rig) as ann:
        await ann.type("slash", "top up")
        assert "when this round ends" in [*ann.app._notifications][-1].message
        rig.moves("5x6", "call")
        await ann.wait()
    assert isinstance(rig.recent[-1].act, acts.TopUp) and rig.table.account("Ann").purse == 1


async def test_the_holders_whole_name_is_given_where_it_fits():
    rig = Rig("cup", seats=("Wilhelmina-Marie", "Bo", "Cy"), me="Cy").moves("cast")
    async with seated(rig) as cy:
        assert "Wilhelmina-Marie has the cup" in cy.text
