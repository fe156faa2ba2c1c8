"""A seat is hard to lose: its code, its name, a link, and a new name."""

import asyncio
import re
import sys

import pytest
from playwright.async_api import expect

from raider_tui.engine.errors import IllegalMove
from raider_tui.engine.text import NAME_LENGTH
from raider_tui.net.lan.code import new_code
from raider_tui.net.table import acts
from raider_tui.net.table.presence import waits_for_room
from raider_tui.tui.web import guest_file, limits
from raider_tui.tui.web.link_address import LinkAddress
from tests.net.event.tournament.hall import Hall
from tests.tui.web.event_page import serve_tournament

from .browser import SMALL, misfits, own_cup, serious_faults, tap
from .venue import LOOPBACK, moves_announced, party, serving, until

pytestmark = pytest.mark.skipif(sys.platform == "darwin", reason="It has one loopback address.")
ONE = "127.0.0.200"
NO_STORAGE = """for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, {get() { throw new DOMException("", "SecurityError") }});
}"""


@pytest.fixture(params=["table", "tournament"])
async def place(request, monkeypatch):
    """A server, and who has a place there. Nobody plays at its laptop."""
    if request.param == "table":
        async with party(names=["Ann"]) as table, serving(table.host) as phones:
            table.host.ask(acts.Sit(False))
            yield phones.server, lambda: [m.names[-1] for m in table.host.view.table.people][1:]
    else:
        async with Hall(monkeypatch) as hall, serve_tournament(await hall.open(), 0) as server:
            yield server, lambda: [each.name for each in hall.organiser.state.entrants.values()]


async def own(client):
    page = await client.read("/scenes", alive=False)
    return (await page.shows(lambda scene: "seat" in scene))["seat"]


async def seated(client):
    return (await client.ask("hello"))[1].get("seated", False)


async def go_quiet(client):
    await client.alive()
    await client.alive(hidden=True)


async def test_a_code_moves_the_seat_once_and_a_wrong_one_changes_nothing(place, phone):
    server, people = place
    old, new = await phone(server.url).enter("Bo"), phone(server.url)
    code = (await own(old))["code"]
    for wrong in ("", code[:-1], code + "2", "Bo", "é" * 6):
        status, answer = await new.ask("seat", {"code": wrong})
        assert status == 403 and "No seat here has that code" in answer["error"]
    cy = await phone(server.url).enter("Cy")
    assert "has a seat already" in (await cy.ask("seat", {"code": code}))[1]["error"]
    assert await seated(old) and not await seated(new)

    assert (await new.ask("seat", {"code": f" {code[:3]}-{code[3:]}".lower()}))[0] == 201
    assert await seated(new) and (await old.ask("hello"))[1]["moved"]
    assert (await old.ask("seat/line", "quit"))[0] == 401
    assert (await old.ask("seat", {"code": code}))[0] == 403
    new.token = new.page_token
    await old.enter((await own(new))["code"])  # in the box for a name
    assert (await own(old))["name"] == "Bo" and people() == ["Bo", "Cy"]


async def test_guessing_codes_is_limited_for_one_address_and_for_all(phone, monkeypatch):
    rate, burst = limits.ALL_WRONG_CODES
    assert (burst + rate * 6 * 3600) * limits.SEATS / 31 ** len(new_code()) < 0.001
    monkeypatch.setattr(limits, "WRONG_CODES", (0, 3))
    monkeypatch.setattr(limits, "ALL_WRONG_CODES", (0, 5))
    async with party(names=["Ann"]) as table, serving(table.host) as phones:
        await phone(phones.url).enter("Bo")

        async def tries(client, *rights):
            codes = (guest_file.load_all()[0][0].code if each else "2" for each in rights)
            return [(await client.ask("seat", {"code": code}))[0] for code in codes]

        assert await tries(phone(phones.url), 0, 0, 0, 0, 1) == [403, 403, 403, 429, 429]
        assert await tries(phone(phones.url), 0, 1) == [403, 201]
        assert await tries(phone(phones.url), 0, 1) == [403, 429]
        code = guest_file.load_all()[0][0].code
        assert (await phone(phones.url).ask("seat", {"name": code}))[0] == 429  # and is not shown
        await phone(phones.url).enter("Robert")


async def test_a_taken_name_comes_back_at_once_only_to_its_own_address(place, phone):
    server, people = place
    old, new = await phone(server.url, ONE).enter("O’Hara"), phone(server.url, ONE)
    await old.alive()
    assert (await new.ask("seat", {"name": "o'hara"}))[0] == 202  # its page is still on show
    assert "still in touch" in server.seat_request.question
    await new.ask("seat/never-mind")
    await old.alive(hidden=True)
    assert not server.seat_request
    assert (await phone(server.url).ask("seat", {"name": "O'Hara"}))[0] == 202
    assert (await new.ask("hello"))[1]["name"] == people()[0]
    await new.enter("O'Hara")
    assert not await seated(old) and len(people()) == 1

    await phone(server.url, ONE).enter("Cy")  # so the address may be a router's
    await go_quiet(new)
    assert (await phone(server.url, ONE).ask("seat", {"name": "O'Hara"}))[0] == 202


async def test_otherwise_the_laptop_is_asked_and_its_answer_is_for_that_phone_alone(place, phone):
    server, people = place
    old = await phone(server.url).enter("Bo")
    thief, new = phone(server.url), phone(server.url)
    waits = [(await each.ask("seat", {"name": "Bo"}))[1]["waiting"] for each in (thief, new)]
    for wait, granted in zip(waits, (False, True), strict=True):
        request = server.seat_request
        assert request.name == "Bo" and f"phone {request.question.split()[1]} " in wait
        server.answer(request.id, granted)
    with pytest.raises(IllegalMove, match="no longer asking"):
        server.answer(request.id, True)
    assert (await thief.ask("seat", {"name": "Bo"}))[0] == 403 and await seated(old)
    await new.enter("Bo")
    assert [await seated(each) for each in (old, thief, new)] == [False, False, True]
    assert people() == ["Bo"] and not server.seat_request


async def test_a_phone_that_runs_the_table_is_asked_but_cannot_look_at_a_rivals_cup(phone):
    async with party(names=["Ann"], opener="Bo") as table, serving(table.host) as phones:
        table.host.ask(acts.Sit(False))
        bo, cy = [await phone(phones.url).enter(name) for name in ("Bo", "Cy")]
        page, new = await bo.read("/scenes"), phone(phones.url)
        await cy.read("/scenes")
        table.host.ask(acts.Appoint("Bo"))
        await page.shows(lambda scene: "now the table's owner" in str(scene["talk"]))
        await bo.do("start")
        await until(lambda: table.game and table.game.turn)
        await new.ask("seat", {"name": "Cy"})
        asked = (await page.shows(lambda scene: "asked" in scene["seat"]))["seat"]["asked"]
        answer = {"id": asked["id"], "granted": True}
        assert [(await each.ask("seat/answer", answer))[0] for each in (cy, bo)] == [409, 200]
        assert "only between hands" in (await new.ask("seat", {"name": "Cy"}))[1]["waiting"]
        for client, line in ((bo, "last hand"), (bo, "1x2"), (cy, "call")):
            await client.do(line)
        await until(lambda: table.game.over)
        await new.enter("Cy")
        await until(lambda: moves_announced(table.host) == ["Cy"])


@pytest.fixture
def lost_addresses(monkeypatch):
    lost = set()
    monkeypatch.setattr(LinkAddress, "has", lambda _, ip: ip not in lost)
    monkeypatch.setattr(limits, "TICK", 0.05)
    return lost


async def test_t8_a_table_waits_five_minutes_for_a_phone_that_knew_the_old_address(
    phone, lost_addresses, monkeypatch
):
    async with party(names=["Ann", "Cy"], opener="Bo", clock=1, grace=1) as table:
        async with serving(table.host) as phones:
            bo = await phone(phones.url).enter("Bo")
            lost_addresses.add(LOOPBACK)
        async with serving(table.host, bo.url.port):  # it is remembered over a restart
            await until(lambda: table.host.view.table.members["Bo"].stranded)
            table.host.ask(acts.Start())
            await until(lambda: table.game and table.game.turn)
            await asyncio.sleep(1.5)  # longer than its clock, and than `grace`
            assert waits_for_room(table.host.view.table) and not table.game.history
            assert table.game.dice["Bo"] == 6
            monkeypatch.setattr(limits, "STRANDED", 0)
            await until(lambda: table.game.dice["Bo"] == 5)


async def test_t8_so_does_a_tournament_though_most_of_the_room_is_back(
    phone, lost_addresses, monkeypatch
):
    async with Hall(monkeypatch) as hall, serve_tournament(await hall.open(), 0) as server:
        await hall.phones("Ann Cy Di", playing=False)
        bo = await phone(server.url, ONE).enter("Bo")
        hall.organiser.start()
        await hall.bidding()
        await go_quiet(bo)
        await until(lambda: hall.board.absent)
        assert not hall.board.waiting_for_room
        lost_addresses.add(LOOPBACK)
        await until(lambda: hall.view().table.held)
        await phone(server.url, ONE).enter("Bo")
        await until(lambda: not hall.view().table.held)


@pytest.mark.parametrize("taken", ["cy", "\N{CYRILLIC CAPITAL LETTER ES}y"])
async def test_a_rename_keeps_the_seat_and_a_taken_or_look_alike_name_is_refused(
    place, phone, taken
):
    server, people = place
    bo, _ = [await phone(server.url).enter(name) for name in ("bo", "Cy")]
    status, answer = await bo.ask("seat/line", f"name {taken}")
    assert status == 409 and re.search("taken|looks like", answer["error"])
    assert people() == ["bo", "Cy"]
    for name in ("Bo", "Robert"):
        assert (await bo.ask("seat/line", f"name {name}"))[0] == 200
        await until(lambda name=name: server.guests[0].name == name)
    assert people() == ["Robert", "Cy"]
    for name in ("robert", "bo"):
        assert (
            "Robert has a seat"
            in (await phone(server.url).ask("seat", {"name": name}))[1]["waiting"]
        )


async def test_a_slow_answer_and_a_second_try_take_one_seat(place, phone):
    server, people = place
    bo = phone(server.url)
    await bo.ask("hello")
    await asyncio.gather(bo.enter("Bo"), bo.enter("Bo"))
    assert "has a seat already" in (await bo.ask("seat", {"name": "Bob"}))[1]["error"]
    assert people() == ["Bo"] and len(guest_file.load_all()[0]) == 1


async def test_someone_who_left_keeps_their_purse_under_a_new_name(phone):
    async with party(names=["Ann"]) as table, serving(table.host) as phones:
        bo = await phone(phones.url).enter("bo")
        await table.start()
        await table.play("1x2")
        await table.last_hand()
        await bo.do("call")
        purse = (await until(lambda: table.game.over and table.game)).purses["bo"]
        for name in ("Bo", "Robert"):
            await bo.do("quit")
            assert (await bo.ask("seat", {"name": "ANN"}))[0] == 409
            await bo.enter(name)
            await until(lambda name=name: phones.server.guests == [(name, True)])
        assert table.host.view.table.account("bo").purse == purse != 2000
        assert list(table.host.view.table.members) == ["Ann", "bo"]
        await bo.do("quit")
        await bo.sit("Robert")  # a program, by the name that it had last


async def test_on_the_page_a_seat_comes_back_by_name_or_by_a_link_that_is_tapped(browser):
    async with party(names=["Ann"]) as table, serving(table.host) as phones:
        table.host.ask(acts.Sit(False))
        old, _ = [await browser.seated(phones.url, name) for name in ("Bo", "Cy")]
        table.host.ask(acts.Start())
        cup = await own_cup(old)
        new = await browser.phone(phones.url, SMALL)
        assert await new.locator("#name").get_attribute("maxlength") == str(NAME_LENGTH)
        await new.locator("#name").fill("bo")
        await new.locator("#enter").tap()
        await expect(new.locator("#entry-error")).to_contain_text("ask at Ann's laptop")
        assert await misfits(new, ["#name", "#entry-error", "#enter"]) == []
        phones.server.answer(phones.server.seat_request.id, True)
        assert await own_cup(new) == cup
        await expect(old.locator("#toast")).to_contain_text("moved to another browser")

        link = phones.server.give_back("Bo")
        await old.goto(link.replace("127.0.0.1", "laptop.lan"))
        await expect(old.locator("#asked")).to_contain_text("Take Bo's seat")
        assert phones.server.still_gives_back(link) and await serious_faults(old) == []
        await tap(old, "link")
        await old.locator("body.seated").wait_for()
        assert await own_cup(old) == cup and not phones.server.still_gives_back(link)
        await until(lambda: moves_announced(table.host) == ["Bo", "Bo"])
        await old.locator("#open-menu").tap()
        for name, told in (("cy", "looks like|taken"), ("Robert", "You are now called Robert")):
            await old.get_by_label("A new name").fill(name)
            await old.get_by_role("button", name="Rename").tap()
            await expect(old.locator("#toast")).to_contain_text(re.compile(told))
        assert await serious_faults(old) == []
        code = await old.locator("#seat-code").text_content()
        await phones.close()
        await expect(old.locator("#trouble")).to_contain_text(f"Your seat code is {code}.")


async def test_a_browser_that_stores_nothing_is_told_first_and_takes_one_seat(browser):
    async with party(names=["Ann"]) as table, serving(table.host) as phones:
        page = await browser.phone(phones.url, SMALL)
        await expect(page.locator("#enter")).to_be_visible()
        await expect(page.locator("#no-storage")).to_be_hidden()
        await page.add_init_script(NO_STORAGE)
        await page.reload()
        await expect(page.locator("#no-storage")).to_be_visible()
        assert await misfits(page, ["#name", "#no-storage", "#enter"]) == []
        await page.locator("#name").fill("Bo")
        await page.locator("#enter").tap()
        await page.locator("body.seated").wait_for()
        await page.goto("about:blank")
        await until(lambda: phones.server.guests == [("Bo", False)])
        await page.go_back()
        await page.get_by_role("button", name="Back to my seat").tap()
        await page.locator("body.seated").wait_for()
        assert list(table.host.view.table.members) == ["Ann", "Bo"]
