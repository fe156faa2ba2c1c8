"""Phones in a tournament, at its organiser's server."""

import asyncio

import pytest
from playwright.async_api import expect

from raider_tui.engine.moves import Call
from raider_tui.engine.tournament import events
from raider_tui.engine.tournament import events as happened
from raider_tui.net.crowd import Guesser
from raider_tui.net.event.tournament.entry import MOVED
from raider_tui.net.event.tournament.follower import follow
from raider_tui.net.event.tournament.open import resume_tournament
from raider_tui.tui.tournament.venue import RunningEvent
from raider_tui.tui.web.guest_file import served_port
from tests.net.event.tournament.hall import Hall
from tests.tui.typed import give
from tests.tui.web.event_page import serve_tournament

from .browser import SMALL, misfits, play_by_taps, serious_faults
from .venue import LOOPBACK, moves_announced, seats_after, until


@pytest.fixture
async def hall(monkeypatch):
    async with Hall(monkeypatch) as hall:
        yield hall


def boards(reader):
    return [line for line in reader.lines if line["type"] == "tournament"]


async def play_until(client, reader, done):
    answered = None
    while not done():
        state = await until(lambda: done() or (reader.state.get("legal") and reader.state))
        if not done() and answered != (answered := (state["table"], state["step"])):
            move = "call" if "call" in state["legal"] else state["legal"][0]
            await client.type(f"@{state['step']} {move}")
        await asyncio.sleep(0.01)


async def test_one_token_carries_a_phone_to_each_table_and_through_a_crash(hall, phone):
    await hall.open(rounds=2, final=0, private=True)
    await hall.laptop("Ann", code=hall.organiser.code)
    async with serve_tournament(hall.organiser, 0) as server:
        assert hall.board.web_url == server.url
        assert (await phone(server.url.partition("?")[0]).refused("Bo"))[0] == 403
        assert (await phone(server.url).refused("ann"))[0] == 409
        clients = [await phone(server.url).sit(name) for name in ("Bo", "Cy", "Di")]
        readers = [await client.read() for client in clients]
        assert (await until(lambda: boards(readers[0])))[-1]["phase"] == "signup"
        assert "not at a table" in (await clients[0].type("call"))[1]
        hall.organiser.start()
        await asyncio.gather(
            *(
                play_until(*pair, lambda: hall.board.phase == "break")
                for pair in zip(clients, readers, strict=True)
            )
        )
        port = server.port
    await hall.crash()

    organiser = hall.organiser = await resume_tournament(interface=LOOPBACK, port=0)
    hall.push_async_callback(organiser.leave)
    async with serve_tournament(organiser, None) as server:
        assert server.port == port
        readers = [await client.read() for client in clients]
        await until(lambda: all(map(boards, readers)))
        organiser.record(happened.Withdrew(hall.number("Ann")))
        organiser.start()
        await asyncio.gather(
            *(
                play_until(*pair, lambda: hall.board.phase == "over")
                for pair in zip(clients, readers, strict=True)
            )
        )
        await until(lambda: boards(readers[0])[-1]["champion"] == hall.board.champion)
        assert readers[0].state["table"] == hall.board.current[0].id
        assert {row.name: row.games for row in hall.board.standings} == {
            "Ann": 1,
            "Bo": 2,
            "Cy": 2,
            "Di": 2,
        }
        assert (await phone(server.url).refused("Late"))[0] == 409


async def test_moderation_reaches_players_and_watchers_in_mid_game(hall, phone):
    await hall.open(rounds=1, final=0)
    await hall.phones("Ann Cy", playing=False)
    async with serve_tournament(hall.organiser, 0) as server:
        rude, bo = await phone(server.url).sit("Rudeword"), await phone(server.url).sit("Bo")
        pages = [await client.read("/scenes") for client in (bo, phone(server.url))]
        await rude.read()
        hall.organiser.start()
        await hall.bidding()
        await pages[0].shows(lambda scene: "table" in scene)
        await rude.do("say something foul")
        for page in pages:
            await page.shows(lambda scene: "Rudeword says: something foul" in str(scene))
        number = hall.number("Rudeword")
        hall.organiser.record(events.Renamed(number, f"Player {number}"))
        hall.organiser.record(happened.Muted(number, True))
        await rude.type("say more foul")
        await bo.do("say that is better")
        for page in pages:
            scene = await page.shows(lambda scene: "that is better" in str(scene))
            assert "Rudeword" not in str(scene) and "foul" not in str(scene)
        await rude.do("withdraw")
        await until(lambda: any(each.status == "withdrawn" for each in hall.board.entrants))


async def test_an_entrant_on_the_page_always_sees_what_comes_next(hall, browser):
    await hall.open(rounds=1, final=4)
    await hall.phones("Ann Cy Di")
    async with serve_tournament(hall.organiser, 0) as server:
        page = await browser.seated(server.url, "Bo", SMALL)
        await expect(page.locator("#prompt")).to_contain_text("You are in. Round 1 starts")
        await expect(page.locator("#centre .chips li")).to_have_text(["Ann", "Cy", "Di", "Bo"])
        assert await misfits(page) == [] and await serious_faults(page) == []
        await page.set_viewport_size({"width": 390, "height": 844})
        await expect(page.get_by_text("How to play")).to_be_visible()
        await page.set_viewport_size({"width": SMALL[0], "height": SMALL[1]})

        hall.organiser.start()
        await play_by_taps(page, lambda: hall.board.phase == "break")
        await expect(page.locator("#prompt")).to_contain_text("of 4, with")
        await expect(page.locator("#prompt")).to_contain_text("You are in the final")
        await expect(page.locator("#aside .mine")).to_contain_text("Bo")
        hall.organiser.record(happened.Announced("Pizza is here"))
        await expect(page.locator("#aside .notice")).to_have_text("Pizza is here")
        assert await misfits(page) == []
        await expect(page.locator("#rename")).to_have_js_property("hidden", False)
        hall.organiser.record(happened.Muted(hall.number("Bo"), True))
        await expect(page.locator("#rename")).to_have_js_property("hidden", True)

        hall.organiser.start()
        await play_by_taps(page, lambda: hall.board.phase == "over")
        await expect(page.locator("#centre")).to_contain_text(f"champion is{hall.board.champion}")


async def test_an_entrant_with_no_table_watches_the_final_and_guesses(hall, phone):
    await hall.open(rounds=1, final=2)
    await hall.phones("Ann Cy Di Ed")
    async with serve_tournament(hall.organiser, 0) as server:
        hall.organiser.start()
        await hall.phase("break")
        late = await phone(server.url).sit("Bo")
        page = await late.read("/scenes")
        for player in hall.players.values():
            player.playing = False
        hall.organiser.start()
        await hall.phase("final")
        await hall.bidding()
        assert "Bo" not in hall.board.current[0].seats
        opener = hall.players[hall.view().table.game.turn].entry
        seat = await until(lambda: opener.table and opener.table.view.legal and opener.table)
        seat.play(seat.view.legal[0], seat.view.table.step)
        scene = await page.shows(lambda scene: scene.get("at", {}).get("bid"))
        assert scene["table"]["you"] is None and scene["seat"]["next"]
        assert (await late.post("/guess", json={"bid": scene["at"]["bid"], "truth": True}))[
            0
        ] == 200
        rival = next(name for name in hall.board.current[0].seats if name != opener.me)
        other = hall.players[rival].entry.table
        await until(lambda: other.view.legal)
        other.play(Call(), other.view.table.step)
        await until(lambda: hall.organiser.crowd.best == (Guesser("Bo", 1, 1),))


async def test_p7_a_phone_whose_page_is_shut_is_waited_for_and_then_dealt_in_as_away(hall, phone):
    organiser = await hall.open(rules={"grace": 30}, rounds=1, final=0, table_size=5)
    await hall.phones("Ann Cy Di", playing=False)
    async with serve_tournament(organiser, 0) as server:
        late, gone = [await phone(server.url).sit(name) for name in ("Late", "Gone")]
        for client in (late, gone):
            await client.alive()
            await client.alive(hidden=True)
        await until(lambda: sum(each.connected for each in hall.board.entrants) == 3)
        organiser.start()
        await until(lambda: set(hall.board.tables[0].awaited) == {"Late", "Gone"})
        await late.read()
        await until(lambda: hall.board.tables[0].awaited == ("Gone",))
        organiser.ledger.state = organiser.state.but(clock=organiser.now + 30)
        await hall.bidding()
        table = hall.view().table
        assert set(table.game.seats) == {"Ann", "Cy", "Di", "Late", "Gone"}
        assert [member.name for member in table.people if member.away] == ["Gone"]
        assert (await (await gone.read()).wait(lambda state: state["cup"]))["you"] == "Gone"
        await until(lambda: not hall.view().table.members["Gone"].away)


async def test_a_guesser_is_hidden_on_the_phones_and_on_a_wall_elsewhere(hall, phone):
    organiser = await hall.open(rounds=1, final=0)
    await hall.phones("Ann Bo Cy Di", playing=False)
    wall = await follow(await hall.listing(), interface=LOOPBACK)
    venue = RunningEvent(organiser)
    hall.push_async_callback(wall.leave)
    hall.push_async_callback(venue.close)
    await venue.serve_phones(0)
    fan = phone(venue.server.url)
    page = await fan.read("/scenes")
    organiser.start()
    await hall.bidding()
    for choose in (lambda legal: legal[0], lambda legal: Call()):
        seat = await until(hall.to_move)
        if seat.view.table.game.bid:
            bid = (await page.shows(lambda scene: scene.get("at", {}).get("bid")))["at"]["bid"]
            await fan.post("/guess", json={"name": "Rudeword", "bid": bid, "truth": True})
        seat.play(choose(seat.view.legal), seat.view.table.step)
        await until(lambda seat=seat: hall.to_move() is not seat or wall.crowd.best)
    await until(lambda: [each.name for each in wall.crowd.best] == ["Rudeword"])
    give(venue.actor(), "hide rudeword")
    await until(lambda: [each.name for each in wall.crowd.best] == ["Player 1"])
    await page.shows(lambda scene: "Player 1" in str(scene) and "Rudeword" not in str(scene))


async def test_a_moved_phone_is_told_so_after_a_restart_and_does_not_enter_again(hall, phone):
    organiser = await hall.open()
    async with serve_tournament(organiser, 0) as server:
        ann, ann2, ann3 = [await phone(server.url).sit(name) for name in ("Ann", "Ann2", "Ann3")]
        for device in ("Ann2", "Ann3"):
            organiser.record(happened.Moved(hall.number("Ann"), hall.number(device)))
    await hall.crash()
    async with serve_tournament(await hall.resume(), None):
        for moved in (ann, ann2):
            page = await moved.read("/scenes")
            await page.shows(lambda scene: scene["seat"].get("gone") == MOVED)
            assert await moved.type("say hi") == (409, MOVED)
            events = await moved.read()
            assert (await until(lambda events=events: events.lines))[0]["message"] == MOVED
        assert await ann.refused("Ann") == (409, MOVED)
        await (await ann3.read("/scenes")).shows(lambda scene: scene["seat"]["name"] == "Ann")
        assert [entrant.name for entrant in hall.board.entrants] == ["Ann"]

        hall.organiser.record(happened.Undone())
        await page.shows(lambda scene: "gone" not in scene["seat"])
        assert page.scene["seat"]["name"] == "Ann"


async def test_a_seat_that_moves_between_rounds_is_announced_even_after_a_restart(hall, phone):
    await hall.open(rounds=1, final=0)
    await hall.phones("Ann Cy Di", playing=False)
    async with serve_tournament(hall.organiser, 0) as server:
        await phone(server.url).sit("Bo")
        bo = await phone(server.url).sit("", claim=server.give_back("Bo").partition("#seat=")[2])
    await hall.crash()
    async with serve_tournament(await hall.resume(), None) as server:
        await bo.read()
        await until(lambda: not hall.board.absent)
        hall.organiser.start()
        table = await until(lambda: hall.players["Ann"].entry.table)
        await until(lambda: moves_announced(table) == ["Bo"])
        await hall.bidding()
        await phone(server.url).sit("", claim=server.give_back("Bo").partition("#seat=")[2])
        await until(lambda: moves_announced(table) == ["Bo", "Bo"])


async def test_an_entrant_on_the_organisers_laptop_cannot_open_a_rivals_seat(hall, phone):
    await hall.open(rounds=1, final=0)
    await hall.phones("Cy Di", playing=False)
    await hall.laptop("Ann", playing=False)
    async with serve_tournament(hall.organiser, 0) as server:
        await (await phone(server.url).sit("Bo")).read()
        hall.organiser.start()
        await hall.bidding()
        claim = server.give_back("Bo").partition("#seat=")[2]
        status, why = await phone(server.url).refused("", claim=claim)
        assert status == 409 and why.startswith("Ann is playing on the laptop")


async def test_phones_seats_are_deleted_30_days_after_a_tournament_ends(hall, phone):
    await hall.open(rounds=1, final=0)
    await hall.phones("Ann Cy Di")
    async with serve_tournament(hall.organiser, 0) as server:
        bo = await phone(server.url).sit("Bo")
        events = await bo.read()
        assert seats_after(days=31) == ["Bo"]
        hall.organiser.start()
        await play_until(bo, events, lambda: hall.board.phase == "over")
    assert served_port(hall.board.id) == server.port
    assert seats_after(days=29) == ["Bo"]
    assert seats_after(days=31) == []
