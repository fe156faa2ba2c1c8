from rich.cells import cell_len

from raider_tui.net.table import acts
from raider_tui.net.view import View

from .scenes import Gathering
from .tavern import seated_at


async def test_the_lobby_shows_the_rules_the_company_the_length_and_the_address(friends):
    host = await friends.host("Ann", rules={"wild_ones": True})
    async with seated_at(host) as ann:
        await ann.sees("Waiting for company", "ones are wild", host.addresses[0], "for 2 seats")
        for name in ("Bo", "Cy"):
            await friends.join(name, host)
        await ann.sees("Seats · 3 of 8", "Cy sits down.", "minutes for 3 seats")
        await ann.press("enter")
        await ann.reaches("GameScreen")
        assert set(ann.table.game.seats) == {"Ann", "Bo", "Cy"}


async def test_bots_are_added_and_removed_by_key_and_by_mouse(friends):
    async with seated_at(await friends.host("Ann")) as ann:
        await ann.press("b", "h")
        await ann.sees("hard bot")
        await ann.click("+ add a bot")
        await ann.click("Easy")
        await ann.sees("easy bot")
        await ann.click("hard bot ×", across=9)
        await ann.until(lambda: "hard bot" not in ann.words)
        await ann.press("home", "down", "x")
        await ann.until(lambda: ann.table.names("seated") == ["Ann"])


async def test_a_game_cannot_start_with_one_seat(friends):
    async with seated_at(await friends.host("Ann")) as ann:
        await ann.press("enter")
        await ann.until(lambda: any("bot" in each.message for each in ann.app._notifications))
        assert ann.table.game is None


async def test_talk_and_names_stay_text_and_keys_in_it_do_nothing(friends):
    host = await friends.host("[/]Bob")
    await friends.join("骰" * 16, host)
    async with seated_at(await friends.join("Ann", host), size=(140, 44)) as ann:
        await ann.press("t", *"bq?", "enter")
        await ann.sees("You say: bq?")
        host.ask(acts.Say("[b]骰子[/] [@click=app.quit]"))
        await ann.sees("[/]Bob says: [b]骰子[/] [@click=app.quit]")
        assert {cell_len(row) for row in ann.text.splitlines()} == {140}


async def test_the_rest_of_a_sentence_never_lands_on_the_table(friends, monkeypatch):
    monkeypatch.setattr("raider_tui.tui.terminal.base_app._REFLEX", 3600)
    bo = await friends.host()
    async with seated_at(await friends.join("Ann", bo)) as ann:
        await ann.press("t", "a")
        bo.ask(acts.Start())
        await ann.reaches("GameScreen")
        await ann.pilot.press(*"merry q")
        assert type(ann.app.screen).__name__ == "GameScreen"
        assert not ann.table.game.leaving and ann.table.in_game("Ann")


async def test_a_join_that_found_nobody_says_so_and_offers_a_way_on():
    source = Gathering()
    table = source.view.table
    source.view = View(0, table.but(elected=True, members={"Ann": table.members["Ann"]}), "Ann")
    source.recent.clear()
    async with seated_at(source) as ann:
        await ann.sees("No table with a free seat was found")
        await ann.press("m")
        await ann.sees("Doctor", "Leave", "esc back")
        await ann.press("a")
        await ann.reaches("HomeScreen")


async def test_only_the_owner_starts_or_adds_bots(friends):
    bo = await friends.host()
    async with seated_at(await friends.join("Ann", bo)) as ann:
        await ann.press("enter", "b")
        await ann.sees("ask Bo.")
        assert (bo.view.table.game, bo.view.table.bots) == (None, [])


async def test_the_owner_changes_the_game_and_turns_the_coach_off(friends):
    async with seated_at(await friends.host("Ann")) as ann:
        await ann.press("g")
        await ann.reaches("TableForm")
        await ann.press("right", "end", "right", "end")
        await ann.click("› Players may see odds")
        await ann.press("enter")
        await ann.sees("Pass the Cup", "no coach")
        assert (ann.table.rules.money, ann.table.rules.coach) == ("copper", False)


async def test_removing_a_person_is_confirmed_and_they_are_told(friends):
    host = await friends.host("Ann")
    bo = await friends.join("Bo", host)
    async with seated_at(host) as ann:
        await ann.press("down", "x")
        await ann.sees("Remove Bo?")
        await ann.press("enter")
        assert "Bo" in ann.table.names("seated")
        await ann.press("x", "y")
        await ann.until(lambda: "removed you" in (bo.view.error or ""))


async def test_someone_removed_is_offered_another_table(friends):
    bo = await friends.host()
    async with seated_at(await friends.join("Ann", bo)) as ann:
        bo.ask(acts.Remove("Ann"))
        await ann.sees("You were removed")
        await ann.click("Find another table")
        await ann.reaches("HomeScreen")
        assert ann.app.error is None


async def test_nobody_is_invited_to_a_table_on_a_network_with_only_ipv6(friends, monkeypatch):
    monkeypatch.setattr("raider_tui.net.lan.addresses.only_ipv6", lambda: True)
    async with seated_at(await friends.host("Ann")) as ann:
        await ann.sees("raider-tui needs IPv4")
        assert "127.0.0.1" not in ann.text and "Friends run" not in ann.text
