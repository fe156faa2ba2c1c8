"""Dudo at the table: no money, calza in and out of turn, aces and palifico."""

from raider_tui.engine.moves import Bid
from tests.tui.test_every_screen import MONEY

from .rig import FOUR, Rig, seated


def held(rig, face):
    """The dice that count for a face, with the wild ones."""
    return sum(die in (face, 1) for seat in rig.game.cups for die in rig.cup(seat))


def ann_is_a_die_down(**rules):
    """She opens the second hand."""
    return Rig("dudo", **rules).moves("cast", "20x6", "call", "cast")


async def test_the_picker_does_not_open_on_aces_and_halves_the_count_for_them():
    rig = Rig("dudo", opener="Di").moves("cast")
    async with seated(rig) as ann:
        rig.moves("7x2")
        await ann.press("left", "left")
        assert "Bid 4 ones" in ann.text
        await ann.press("down", "right")
        assert "Bid 8 twos" in ann.text
        await ann.press("1", "enter")
    assert rig.game.bid == Bid(4, 1)
    async with seated(Rig("dudo").moves("cast")) as ann:
        await ann.press("1")
        assert "No bid on ones" in ann.note


async def test_a_calza_that_is_spot_on_wins_a_die_back():
    rig = ann_is_a_die_down()
    rig.moves("1x2", "1x3", "1x4", f"{held(rig, 5)}x5")
    async with seated(rig) as ann:
        assert "c: Calza! · exact wins a die" in ann.text and "r: Dudo!" in ann.text
        await ann.press("c")
        assert "“Calza!”" in ann.text and "for exactly" in ann.text and "4 dice" in ann.text
        await ann.wait(3.5)
        assert "✓ SPOT ON" in ann.text and "You win a die back" in ann.text
        assert not MONEY.search(ann.text)
    assert rig.game.dice["Ann"] == 5


async def test_a_calza_out_of_turn_that_misses():
    rig = Rig("dudo", me="Di", calza="anyone").moves("cast", "20x5")
    async with seated(rig) as di:
        assert "You may say calza out of turn" in di.text and "Dudo!" not in di.text
        assert not di.app.bells
        await di.click("calza")
        await di.wait(3.5)
        assert "✗ MISSED" in di.text and "You lose a die" in di.text
        said = [line.text for line in di.screen.table.follower.talk.lines]
        assert "You say calza out of turn: exactly 20 fives." in said


async def test_a_calza_out_of_turn_is_refused_where_only_the_turn_may():
    async with seated(Rig("dudo", me="Di").moves("cast", "2x5")) as di:
        await di.press("c")
        assert "Only the seat in turn" in di.note and "Calza!" not in di.text


async def test_a_palifico_hand_says_so_and_offers_one_face():
    rig = Rig("dudo", me="Bo", dice=2).moves("cast", "8x6", "call", "cast")
    async with seated(rig) as bo:
        assert "Palifico!" in bo.text and "ones wild" not in bo.text
        rig.moves("1x3")
        await bo.press("right", "5")
        assert "threes only" in bo.text and "Bid 2 threes" in bo.text and "Calza" not in bo.text
        await bo.press("r")
        await bo.wait(3.5)
        lit = [die.face for dice in bo.dice.values() for die in dice if die.look == "die-lit"]
        assert lit == [3] * rig.game.outcome.found


async def test_the_clock_says_what_it_will_do():
    async with seated(Rig("dudo", me="Bo").moves("cast", "2x5")) as bo:
        await bo.wait(55)
        assert "5 s left, and then you call" in bo.text


async def test_calza_gives_way_to_a_key_chosen_before_it_existed():
    rig = Rig("dudo", FOUR, "Bo").moves("cast", "2x5")
    async with seated(rig, keys={"call": "c"}) as bo:
        assert "f8: Calza!" in bo.text and "c: Dudo!" in bo.text
        await bo.press("f8")
    assert rig.game.calza_said
