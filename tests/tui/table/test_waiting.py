"""The clock, and everything else that a table waits for, says what is going on."""

from raider_tui.net.table import acts
from raider_tui.net.view import Change, Update

from .rig import Rig, seated


async def test_the_bell_rings_for_your_turn_and_again_with_the_warning():
    rig = Rig(opener="Di").moves("cast")
    async with seated(rig, bell=True) as ann:
        assert ann.app.bells == 0
        rig.moves("3x4")
        await ann.wait(49)
        assert ann.app.bells == 1 and "your turn 0:11" in ann.text and "s left" not in ann.text
        await ann.wait(1)
        await ann.wait(1)
        assert ann.app.bells == 2 and "9 s left, and then you fold, losing a die" in ann.text
        rig.act("Bo", acts.Say("tick tock"))
        await ann.wait()
        assert "9 s left" in ann.text


async def test_no_bell_unless_it_is_wanted():
    async with seated(Rig().moves("cast"), bell=False) as ann:
        await ann.wait(55)
        assert ann.app.bells == 0


async def test_an_away_seat_comes_back_with_a_key_that_does_nothing_else():
    rig = Rig(seats=("Ann", "Bo")).moves("cast", "wait", "cast", "wait", "cast")
    async with seated(rig) as ann:
        assert "You are away" in ann.text
        await ann.press("enter")
        assert not rig.table.members["Ann"].away and not rig.game.bid


async def test_a_pause():
    rig = Rig(me="Bo").moves("cast", "2x2").act("Ann", acts.Pause())
    async with seated(rig) as bo:
        assert "Paused by Ann" in bo.text and "Bid 2" not in bo.text
    rig = Rig().moves("cast").act("Ann", acts.Pause())
    async with seated(rig) as ann:
        await ann.press("enter")
        await ann.press("enter", after=0.1)
        assert not rig.table.paused and not rig.game.bid


async def test_a_dropped_seat():
    async with seated(Rig().moves("cast", "2x2").drop("Bo")) as ann:
        assert "Waiting for Bo to reconnect" in ann.text and "offline" in ann.text


async def test_a_lost_host_and_a_new_one():
    rig = Rig(me="Bo").moves("cast", "2x2")
    async with seated(rig) as bo:
        await bo.press("up")
        rig.link("seeking")
        await bo.wait(55)
        assert "The host is not answering" in bo.text and "s left" not in bo.text
        rig.link("stalled", missing=("Ann", "Cy"))
        await bo.wait()
        assert "Ann and Cy cannot be reached" in bo.text
        rig.link("ok", missing=())
        term = Change(0, "", acts.NewTerm("Cy", {}), rig.table, rig.table.but(host="Cy"), False)
        rig.publish(Update(rig.view, term))
        await bo.wait()
        assert "Cy is now the host, and the game goes on" in bo.text
        assert "Bid 3 threes" in bo.text  # the bid being picked has survived


async def test_a_latecomer_is_told_of_the_queue():
    rig = Rig(me="Eve").moves("cast").arrive("Eve")
    async with seated(rig) as eve:
        assert "You are in: you play from the next game" in eve.text


async def test_a_spectator_cannot_move_or_talk():
    rig = Rig(me=None).moves("cast", "2x2")
    async with seated(rig) as guest:
        seq = rig.view.seq
        await guest.press("enter", "r", "f", "x", "h", "t", "/", "space", "3")
        assert rig.view.seq == seq and not guest.screen.query("Input")
        assert "on 24 unseen dice" in guest.text


async def test_an_idle_table_sets_no_timer():
    async with seated(Rig(clock=0).moves("cast")) as ann:
        assert not ann.screen.table._alarm._pending


async def test_a_tick_of_the_clock_repaints_one_row(monkeypatch):
    async with seated(Rig().moves("cast"), (200, 50)) as ann:
        repainted = []
        monkeypatch.setattr(
            ann.screen.table.board, "refresh", lambda *areas: repainted.append(areas)
        )
        await ann.wait(1)
        assert [[area.height for area in areas] for areas in repainted] == [[1]]


async def test_whoever_is_removed_in_mid_hand_is_told():
    rig = Rig(me="Bo").moves("cast")
    async with seated(rig) as bo:
        rig.act("Ann", acts.Remove("Cy"))
        await bo.wait()
        assert not bo.note and " removed ╯" in bo.text
        rig.act("Ann", acts.Remove("Bo"))
        await bo.wait()
        assert bo.note == "Ann has removed you: you go when this hand ends."


async def test_a_seat_that_has_resigned_says_so():
    async with seated(Rig().moves("cast").act("Cy", acts.Resign())) as ann:
        assert "resigned" in ann.text


async def test_the_wait_for_a_silent_phone_counts_down():
    async with seated(Rig(phones=("Bo",)).moves("cast", "2x2").lock("Bo")) as ann:
        await ann.wait(20)
        assert "Waiting for Bo to reconnect: 40 s left." in ann.text and "offline" in ann.text


async def test_the_wait_for_a_laptop_between_hands_counts_down():
    async with seated(Rig().moves("cast", "2x2", "call").drop("Cy"), reduced_motion=True) as ann:
        await ann.wait(5)
        assert "Waiting for Cy to reconnect: 40 s left." in ann.text
        assert ann.screen.table._alarm._pending


async def test_going_on_without_the_room_asks_first():
    rig = Rig(phones=("Bo", "Cy", "Di")).moves("cast", "2x2").lock("Bo", "Cy", "Di")
    async with seated(rig) as ann:
        assert "Waiting for the room" in ann.text
        await ann.press("enter")
        assert "The clock then plays for" in ann.text and not rig.table.members["Bo"].away
        await ann.press("enter")
        assert rig.table.members["Bo"].away and "Waiting for the room" not in ann.text


async def test_a_laptop_that_comes_back_is_told_what_it_missed():
    rig = Rig(me="Bo").moves("cast", "2x2").drop("Bo").moves("wait")
    async with seated(rig) as bo:
        rig.act("", acts.Noticed("Bo", "here"))
        await bo.wait()
        assert bo.note == "While you were away, the clock folded once for you. That cost you 1 die."


async def test_machines_that_cannot_compare_logs_are_noted_without_a_warning():
    rig = Rig(me="Bo").moves("cast")
    async with seated(rig, (120, 40)) as bo:
        rig.link("ok", unchecked=("Cy",))
        await bo.wait()
        assert "host Ann · unchecked" in bo.text and "cannot reach" in bo.text and not bo.note
