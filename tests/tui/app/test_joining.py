import asyncio
import socket

from raider_tui.net import errors
from raider_tui.net.keys import Identity
from raider_tui.net.lan.listing import SeveralTables
from raider_tui.net.session import connect
from raider_tui.net.table import acts
from raider_tui.tui.app.destination import Joining
from raider_tui.tui.settings import load_settings

from .tavern import LOOPBACK, visit


async def test_a_click_on_a_table_joins_it_and_leaving_leads_home(friends):
    bo = await friends.host()
    async with visit(tables=[bo.runner.listing()]) as ann:
        await ann.click("Bo's table")
        await ann.sees("Bo will start the game.")
        assert ann.table.names("seated") == ["Bo", "Ann"]
        await ann.press("q", "q")
        await ann.reaches("HomeScreen")
        await ann.until(lambda: bo.view.table.names("seated") == ["Bo"])


async def test_a_private_table_asks_for_its_code_until_it_is_right(friends):
    bo = await friends.host(private=True)
    async with visit(joining=Joining(bo.addresses[0])) as ann:
        await ann.sees("This table needs its code.")
        await ann.answer("222222")
        await ann.sees("not the table's code")
        await ann.answer(bo.code.lower())
        await ann.reaches("LobbyScreen")
        assert ann.view.me == "Ann"


async def test_a_stand_in_name_is_for_one_table_and_offered_again(friends, tmp_path, monkeypatch):
    other = await friends.host("Ann")
    monkeypatch.setenv("RAIDER_HOME", str(tmp_path / "another laptop"))
    async with visit(joining=Joining(other.addresses[0])) as ann:
        await ann.sees("already called Ann")
        await ann.answer("Annie")
        await ann.reaches("LobbyScreen")
        assert (ann.view.me, load_settings().name) == ("Annie", "Ann")
        other.ask(acts.Start())
        await ann.reaches("GameScreen")
    async with visit(joining=Joining(other.addresses[0])) as ann:
        await ann.sees("Last time you were Annie.")
        await ann.press("enter")
        await ann.reaches("GameScreen")
        assert ann.view.me == "Annie" and ann.table.in_game("Annie")


async def test_a_ninth_is_told_their_place_in_line_and_sits_when_a_seat_is_free(friends):
    bo = await friends.host()
    for number in range(7):
        await bo.add_guest(Identity(f"Guest {number}", bytes([number]) * 32))
    async with visit(joining=Joining(bo.addresses[0])) as ann:
        await ann.sees("You are 1st in line", "Seats · 8 of 8 · ~75 min", "In line: Ann")
        bo.ask(acts.Remove("Guest 0"))
        await ann.sees("You are in. Bo will start the game.")
        await ann.until(lambda: "Ann" in ann.table.names("seated"))


async def test_several_tables_are_offered_as_a_choice(friends, monkeypatch):
    hosts = [await friends.host(name) for name in ("Bo", "Cy")]

    async def any_seat(*_):
        raise SeveralTables([host.runner.listing() for host in hosts])

    monkeypatch.setattr("raider_tui.net.session.find.any_seat", any_seat)
    async with visit(joining=Joining()) as ann:
        await ann.sees("Bo's table", "Cy's table")
        await ann.press("down", "enter")
        await ann.reaches("LobbyScreen")
        assert ann.table.id == hosts[1].view.table.id


async def test_a_wrong_address_is_explained_and_kept_for_mending(friends):
    bo = await friends.host()
    with socket.socket() as deaf:
        deaf.bind((LOOPBACK, 0))
        wrong = f"{LOOPBACK}:{deaf.getsockname()[1]}"
        async with visit() as ann:
            await ann.press("a")
            await ann.reaches("Prompt")
            await ann.answer(wrong)
            await ann.reaches("MessageDialog")
            await ann.sees(wrong)
            await ann.press("enter")
            await ann.reaches("Prompt")
            assert ann.app.screen.query_one("Input").value == wrong
            await ann.answer(bo.addresses[0])
            await ann.reaches("LobbyScreen")


async def test_a_wait_says_what_it_is_for_and_can_be_given_up(monkeypatch):
    async def join(*_, progress, **__):
        progress("Still knocking…")
        await asyncio.Event().wait()

    monkeypatch.setattr(connect, "join", join)
    async with visit() as ann:
        await ann.press("j")
        await ann.sees("Still knocking…")
        await ann.press("escape")
        await ann.reaches("HomeScreen")
        assert ann.app.controller is None


async def test_a_long_wait_from_the_command_line_gets_its_dialog_too(monkeypatch):
    async def join(*_, progress, **__):
        progress("Still knocking…")
        await asyncio.Event().wait()

    monkeypatch.setattr(connect, "join", join)
    async with visit(joining=Joining()) as ann:
        await ann.sees("Still knocking…", "give up")


async def test_a_spectator_needs_no_name_and_cannot_talk(friends):
    bo = await friends.host()
    async with visit(name=None, tables=[bo.runner.listing()]) as guest:
        await guest.sees("Bo's table")
        await guest.press("w")
        await guest.reaches("LobbyScreen")
        await guest.press("t")
        assert guest.view.me is None
        assert not guest.app.screen.query_one("Input").has_focus


async def test_a_table_that_cannot_open_ends_the_command_with_the_reason():
    async def opener(_):
        raise errors.TableError("Port 4747 is in use: choose another.")

    async with visit(opener) as ann:
        await ann.until(lambda: ann.app.return_code is not None)
    assert (ann.app.return_code, str(ann.app.error)) == (1, "Port 4747 is in use: choose another.")
