"""Raider Dice at the screen, by key and by mouse."""

from random import Random

import pytest

from raider_tui.engine.moves import Bid, Total
from raider_tui.net.table import acts
from raider_tui.tui.present.model import Bidding
from raider_tui.tui.present.words import bid_of, claim
from raider_tui.tui.table.picker import Picker
from raider_tui.tui.widgets.dice import BLANK

from .rig import FOUR, Rig, seated


def to_move(**rules):
    """Ann must answer Di's 3 fours."""
    return Rig(opener="Di", cocked=0, **rules).moves("cast", "3x4")


async def test_all_that_a_move_needs_is_in_view():
    async with seated(to_move(wild_ones=True)) as ann:
        for words in (
            *(
                "your turn 1:00",
                "Di claims at least 3 fours",
                "pot 5 shells",
                "24 dice",
                "ones wild",
            ),
            *("Bid 3 fives · pay 1", "Raider! · pay 1", "Fold · lose a die", "raise: "),
        ):
            assert words in ann.text


async def test_only_your_own_dice_have_faces():
    rig = to_move()
    async with seated(rig) as ann:
        faces = {seat: [die.face for die in ann.dice[seat]] for seat in FOUR}
    assert faces == {"Ann": sorted(rig.cup("Ann"))} | dict.fromkeys(FOUR[1:], [BLANK] * 6)


async def test_a_hand_opens_a_little_under_the_expected_count():
    rig = Rig().moves("cast")
    async with seated(rig) as ann:
        await ann.press("enter")
    assert rig.game.bid.count == 3  # 24 dice hold 4 of each face


async def test_a_bid_and_a_bet_by_keys():
    rig = to_move()
    async with seated(rig) as ann:
        await ann.press("2")
        assert "Bid 4 twos" in ann.text
        await ann.press("up", "right", "plus", "plus", "plus", "minus")
        assert "Bid 5 threes · pay 3" in ann.text
        await ann.press("enter")
        assert "Waiting for Bo" in ann.text
    assert (rig.game.bid.words, rig.game.bet) == ("5 threes", 3)


@pytest.mark.parametrize("size", [(80, 24), (200, 50)])
async def test_a_bid_and_a_bet_by_mouse(size):
    rig = to_move(max_bet=50)
    async with seated(rig, size) as ann:
        for place in ("count(1)", "turn_to(6)", "stride(1)", "bet(1)", "bid"):
            await ann.click(place)
    assert (rig.game.bid.words, rig.game.bet) == ("4 sixes", 6)


@pytest.mark.parametrize("game", ["raider", "cup"])
def test_the_picker_offers_nothing_illegal(game):
    rng = Random(1)
    for standing in ("1x1", "3x4", "4x6"):
        rig = Rig(game, FOUR[:2]).moves("cast", standing, *(["take"] if game == "cup" else []))
        bids = [move for move in rig.game.legal_moves("Bo") if isinstance(move, Bid)]
        picker = Picker(Bidding(tuple(map(claim, bids)), 0, None, "", 2, 50))
        steps = (picker.step_count, picker.step_face, picker.step_bet, picker.stride_bet)
        for _ in range(300):
            rng.choice(steps)(rng.choice((-1, 1)))
            assert bid_of(picker.claim) in bids and 2 <= picker.bet <= 50
            if rng.random() < 0.2:
                rng.choice((picker.turn_to, picker.lowest_on))(rng.randint(1, 6))


async def test_a_duel_is_bid_in_totals():
    rig = Rig(seats=FOUR[:2], dice=1).moves("cast")
    async with seated(rig) as ann:
        assert "Duel! Bid the total of both dice" in ann.text
        await ann.press("up", "right", "enter")
    assert rig.game.bid == Total(7)


async def test_the_opener_may_echo():
    rig = Rig(seats=FOUR[:2], echo=True).moves("cast", "1x2", "2x3")
    async with seated(rig) as ann:
        await ann.press("3")
        assert "Echo 2 threes" in ann.text
        await ann.press("enter")
    assert (rig.game.bidder, rig.game.bid) == ("Ann", Bid(2, 3))


async def test_a_fold_asks_once_and_a_double_press_is_no_answer():
    rig = to_move()
    async with seated(rig) as ann:
        await ann.press("f")
        await ann.press("f", after=0.05)
        assert rig.game.dice["Ann"] == 6
        await ann.wait(3)
        assert "A fold always costs a die" in ann.text
        await ann.press("escape")
        assert "Bid 3 fives" in ann.text
        await ann.click("fold")
        await ann.click("fold")
    assert rig.game.dice["Ann"] == 5


@pytest.mark.parametrize("key", ["enter", "r", "f"])
async def test_a_key_pressed_as_the_table_changes_does_not_land(key):
    rig = Rig(opener="Di").moves("cast")
    async with seated(rig) as ann:
        await ann.wait(5)
        step = rig.moves("3x4").table.step
        await ann.press(key, after=0.1)
        assert "The table has just changed" in ann.text
        assert (rig.table.step, ann.screen.input.confirming) == (step, None)


async def test_a_key_held_down_never_lands():
    rig = Rig(opener="Di").moves("cast")
    async with seated(rig) as ann:
        rig.moves("3x4")
        await ann.press(*["enter"] * 8, after=0.07)
    assert rig.game.turn == "Ann"


async def test_chat_does_not_disturb_a_bid_being_picked():
    rig = to_move()
    async with seated(rig) as ann:
        await ann.press("up")
        await ann.wait(1)
        rig.act("Cy", acts.Say("hurry up"))
        await ann.press("enter", after=0)
    assert rig.game.bid == Bid(4, 5)


@pytest.mark.parametrize("key", ["r", "f"])
async def test_a_key_out_of_turn_says_why_it_does_nothing(key):
    rig = Rig(opener="Bo").moves("cast", "2x2")
    async with seated(rig) as ann:
        await ann.press(key)
        assert "Cy" in ann.note
    assert len(rig.game.history) == 1


async def test_typed_moves():
    rig = to_move()
    async with seated(rig) as ann:
        await ann.type("/", "two twos")
        assert "2 twos does not beat 3 fours" in ann.text
        ann.screen.query_one("Input").value = "five threes, bet 10"
        await ann.press("enter")
        assert not ann.screen.query("Input")
    assert (rig.game.bid.words, rig.game.bet) == ("5 threes", 10)


async def test_a_players_own_keys_work_and_are_named():
    rig = to_move()
    async with seated(rig, keys={"call": "c", "talk": ";"}) as ann:
        assert "c: Raider!" in ann.text
        await ann.press("r")
        assert not rig.game.caller
        await ann.type(";", "hello")
        await ann.press("c")
    assert rig.game.caller == "Ann"


async def test_the_rules_the_menu_and_the_way_out_by_key_and_mouse():
    async with seated(to_move(), (200, 50)) as ann:
        await ann.press("?", "m", "q")
        for place in ("rules", "menu", "leave"):
            await ann.click(place)
        assert ann.app.asked == ["rules", "menu", "leave"] * 2
