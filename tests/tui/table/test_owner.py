"""Asking an absent owner, and the other waits that are not for a move."""

from msgspec import structs

from raider_tui.net.table import acts
from raider_tui.net.view import Cheat
from raider_tui.tui.actions.buttons import offered
from raider_tui.tui.present.narration import narrate
from raider_tui.tui.present.status import status

from .rig import Rig, seated


def said(rig):
    return [line.text for line in narrate(rig.recent[-1], rig.me)]


async def test_a_rematch_is_asked_for_with_a_second_key_and_counted_down():
    rig = Rig(dice=1, me="Bo").play_out("Bo")
    async with seated(rig) as bo:
        await bo.press("enter")
        assert not rig.table.petition and "unless Ann refuses. Ask?" in bo.text
        await bo.press("enter")
        await bo.wait(5)
        assert "You ask for a game: play starts in 40 s unless Ann refuses." in bo.text
        assert "Ask for" not in bo.text
        rig.time_up()
    assert rig.table.number == 2 and said(rig)[0] == "Nobody has refused, so play starts."


async def test_the_owner_sees_what_is_asked_and_can_refuse_or_agree():
    rig = Rig().moves("cast").act("Ann", acts.Pause())
    async with seated(rig) as ann:
        rig.act("Bo", acts.Ask("go on"))
        await ann.wait()
        assert "Bo asks to go on: play starts in 45 s unless you refuse." in ann.text
        await ann.press("escape")
        assert said(rig) == ["You say not yet."] and rig.table.paused and not ann.app.asked
        rig.act("Bo", acts.Ask("go on"))
        await ann.press("enter")
    assert not rig.table.paused and not rig.table.petition


def test_a_tournaments_table_offers_no_rematch_or_top_up():
    rig = Rig(dice=1, me="Bo").play_out("Cy")
    assert {action.id for action in offered(rig.view).actions} == {"ask_rematch", "top_up"}
    made = offered(
        structs.replace(rig.view, table=rig.table.but(fixed_host=True, reserved={"Ann": b""}))
    )
    assert not made.actions and "organiser" in made.prompt.text


def test_a_cancelled_game_and_a_pardon_are_told():
    rig = Rig(me="Bo").moves("cast").act("Ann", acts.Cancel())
    assert said(rig) == ["The game is called off before any move: nobody wins or loses."]
    rig.act("Ann", acts.Remove("Cy")).act("Ann", acts.Readmit("Cy"))
    assert said(rig) == ["Ann lets Cy come back."]
    assert said(rig.act("Ann", acts.Appoint("Bo"))) == ["You are now the table's owner."]


def test_closing_waits_for_the_call():
    rig = Rig(me="Cy").moves("cast", "9x6").drop("Di").moves("call").act("Ann", acts.Close())
    assert said(rig) == ["Ann closes the table, once this call is settled."]
    assert status(rig.view) == "The table closes as soon as this call is settled."


def test_the_wait_for_the_bots_cups_names_the_machine():
    rig = Rig(me="Bo").moves("cast")
    table = rig.table.but(hand=rig.table.hand.but(keeper="Ann"))
    text = status(structs.replace(rig.view, table=table))
    assert text == "Waiting for Ann's machine, which has the bots' cups."


async def test_a_host_that_is_caught_is_named_to_players_and_spectators():
    for me in ("Bo", None):
        rig = Rig(me=me).moves("cast")
        async with seated(rig, (120, 30)) as player:
            rig.link("stalled", cheat=Cheat("Ann", "told two stories"), missing=("Ann",), legal=())
            await player.wait()
            assert "Ann's machine told two stories. The table has stopped" in player.text
            assert ("carry on" in player.text) == bool(me)


async def test_a_phones_seat_shows_whose_laptop_holds_it_where_several_serve_phones():
    rig = Rig().moves("cast")
    rig.table = rig.table.with_member("Cy", at="Bo").with_member("Di", at="Ann")
    async with seated(rig.act("Bo", acts.Say("hi"))) as ann:
        assert "Cy (at Bo)" in ann.text


async def test_at_80_columns_the_buttons_keep_their_keys_and_a_long_status_hides_nothing():
    rig = Rig(dice=1).play_out("Bo").act("Bo", acts.Ask("start"))
    async with seated(rig) as ann:
        assert all(words in ann.text for words in ("enter: Rematch", "esc: Refuse", "q leave"))
    rig = Rig(me="Bo").moves("cast")
    async with seated(rig) as bo:
        rig.link("stalled", cheat=Cheat("Ann", "voted for two hosts at once"), legal=())
        await bo.wait()
        rows = bo.text.splitlines()
        assert "The Blacktop" in rows[0] and "two hosts" in rows[-3] and "or leave." in rows[-2]
