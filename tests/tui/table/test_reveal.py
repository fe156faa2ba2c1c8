"""The reveal, the winner and the rematch."""

from itertools import groupby

from raider_tui.engine.moves import Call
from raider_tui.net.table import acts
from raider_tui.tui.table.animation import BEAT, Animation

from .rig import EIGHT, FOUR, Rig, seated


def before_the_call(**rules):
    return Rig(opener="Di", cocked=0, **rules).moves("cast", "20x4")


async def test_cups_lift_one_by_one_and_nothing_tells_the_verdict_early():
    rig = before_the_call()
    async with seated(rig) as ann:
        await ann.press("r")
        seen = []
        while (frame := ann.screen.table.scene.frame).suspense:
            seen.append((frame.step.lifted, frame.step.counted))
            assert not any(word in ann.text for word in ("LIE", "lose", "lost", "23 dice", "false"))
            await ann.wait(BEAT / 2)
        assert "A LIE" in ann.text and "Di loses a die" in ann.text
        assert frame.flying
    assert [lifted for lifted, _ in groupby(cups for cups, _ in seen)] == [
        FOUR[:up] for up in range(5)
    ]
    assert [n for n, _ in groupby(n for _, n in seen)] == [*range(rig.game.outcome.found + 1)]


def test_the_longest_reveal_leaves_time_to_read_its_verdict():
    rig, stage = Rig(seats=EIGHT, wild_ones=True).moves("cast", "2x2"), Animation()
    rig.subscribe(lambda update: stage.see(update.change, 0))
    rig.moves("call")
    assert stage.frame(0).step and not stage.busy(rig.game.rules.pause - 1)


async def test_any_key_or_click_skips_and_does_nothing_else():
    rig = before_the_call()
    async with seated(rig) as ann:
        await ann.press("r", "space")
        assert "A LIE" in ann.text and not ann.screen.table.covered
        rig.moves("cast", "20x4")
        await ann.click("call")
        await ann.click("Any key skips")
        assert "A LIE" in ann.text


async def test_a_doubled_key_does_not_skip_what_it_has_just_begun():
    async with seated(before_the_call()) as ann:
        await ann.press("r")
        await ann.press("r", after=0.1)
        assert "Any key skips" in ann.text


async def test_talk_is_not_held_up_by_a_reveal():
    async with seated(before_the_call()) as ann:
        await ann.press("r")
        await ann.type("t", "got you")
        assert "You say: got you" in ann.text


async def test_a_cast_shakes_but_does_not_delay_a_move():
    rig = Rig()
    async with seated(rig) as ann:
        rig.moves("cast")
        await ann.wait(0.35)
        assert ann.screen.table.scene.frame.shaking
        await ann.press("enter", after=0)
    assert rig.game.bidder == "Ann"


async def test_cocked_dice_are_cast_again_in_view():
    rig = Rig(cocked=50)
    async with seated(rig) as ann:
        rig.moves("cast")
        await ann.wait(0.8)
        assert "Cocked dice!" in ann.text and "cocked! again" in ann.text


async def test_reduced_motion_goes_straight_to_the_verdict():
    async with seated(before_the_call(), reduced_motion=True) as ann:
        await ann.press("r")
        assert "A LIE" in ann.text


async def test_a_cup_that_is_not_shown():
    rig = Rig(seats=FOUR[:3], opener="Cy").moves("cast")
    held = sum(rig.cup(seat).count(4) for seat in ("Ann", "Cy"))
    rig.moves(f"{held + 1}x4").drop("Bo")
    async with seated(rig) as ann:
        await ann.press("r")
        assert "Waiting for Bo to reconnect" in ann.text
        rig.time_up()
        await ann.wait(5)
        assert "the hand was void" in ann.text


async def test_the_winner_and_a_rematch():
    rig = Rig(dice=1)
    async with seated(rig) as ann:
        rig.play_out("Bo")
        await ann.wait(0.5)
        assert "wins!" not in ann.text  # the last reveal comes first
        await ann.press("enter")
        await ann.press("enter", after=0.1)
        assert "Bo wins!" in ann.text and "the pot of 15 shells" in ann.text
        assert rig.table.number == 1
        await ann.click("top_up")
        assert rig.table.account("Ann").purse == 2000
        await ann.press("enter")
        assert rig.table.number == 2 and "wins!" not in ann.text


async def test_a_rematch_cuts_short_a_reveal_that_is_still_being_watched():
    rig = Rig(dice=1, me="Bo")
    async with seated(rig) as bo:
        rig.arrive("Eve").play_out("Bo").act("Di", acts.Sit(False)).act("Ann", acts.Start())
        await bo.wait(0.1)
        assert not bo.screen.table.scene.frame.step and "Eve" in bo.seats


async def test_only_the_owner_is_offered_the_rematch():
    rig = Rig(dice=1, me="Bo").play_out("Bo")
    async with seated(rig) as bo:
        assert "You win!" in bo.text and "Ann can start a rematch" in bo.text
        await bo.press("enter")
    assert rig.table.number == 1


async def test_a_tie_at_closing_time():
    rig = Rig(seats=FOUR[:3]).moves("cast", "18x6").act("Ann", acts.CallLastHand())
    async with seated(rig) as ann:
        assert "last hand" in ann.text
        rig.moves("call")
        await ann.wait(20)
        assert "A tie: Bo and Cy" in ann.text


async def test_a_player_who_is_out_may_watch_or_go():
    rig = Rig(dice=1).moves("cast", "4x6", "call", "cast")
    async with seated(rig) as ann:
        assert "You are out, and watching" in ann.text and Call() not in rig.view.legal
        await ann.click("Find another table")
        assert ann.app.asked == ["leave"]


async def test_a_tie_of_long_names_is_not_cut_short():
    rig = Rig(seats=("Ann", "B" * 16, "C" * 16, "D" * 16)).moves("cast", "24x6")
    async with seated(rig.act("Ann", acts.CallLastHand()).moves("call")) as ann:
        assert "★  A 3-way tie!  ★" in ann.text and "last hand ·" in ann.text


async def test_the_wait_for_the_next_hand_is_counted_down():
    rig = Rig(seats=("Ann", "Bo")).moves("cast", "12x6", "call")
    async with seated(rig) as ann:
        await ann.wait(1.5)
        assert "You open the next hand in 3 s." in ann.text


async def test_a_newcomer_is_offered_no_review():
    rig = Rig(dice=1, me="Eve").arrive("Eve").play_out("Ann")
    async with seated(rig) as eve:
        assert "Ann wins!" in eve.text and "Leave" in eve.text and "Costliest" not in eve.text


async def test_someone_alone_with_bots_is_not_sent_to_another_table():
    rig = Rig(dice=1).moves("cast", "4x6", "call", "cast")
    for seat in FOUR[1:]:
        rig.table = rig.table.with_member(seat, level="easy")
    async with seated(rig.act("Ann", acts.Say("oh"))) as ann:
        assert "q: Leave" in ann.text and "another table" not in ann.text
