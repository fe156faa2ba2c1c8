"""What the page says about people who are absent, in a real browser."""

import re

import pytest
from playwright.async_api import expect

from raider_tui.engine.tournament import events as happened
from raider_tui.net.table import acts
from tests.net.event.tournament.hall import Hall
from tests.tui.web.event_page import serve_tournament

from .browser import ESSENTIALS, IPHONE, SEATS, SMALL, misfits, serious_faults, tap
from .venue import party, serving, until

SHOW = """hidden => {
  Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
async def hall(monkeypatch):
    async with Hall(monkeypatch) as hall:
        yield hall


async def lock(page):
    async with page.expect_response(
        lambda response: response.request.resource_type == "ping"
    ) as told:
        await page.evaluate(SHOW, True)
    assert (await told.value).status == 200


async def unlock(page):
    await page.evaluate(SHOW, False)


async def absent_seat(client, name):
    await client.sit(name)
    await client.alive()
    await client.alive(hidden=True)
    return client


async def says(page, where, words):
    """And the page still fits a small phone."""
    await expect(page.locator(where)).to_contain_text(words)
    for width, height in (IPHONE, SMALL):
        await page.set_viewport_size({"width": width, "height": height})
        assert await misfits(page, [*ESSENTIALS, *SEATS, "#centre p"]) == [], (words, width)


def member(table, name):
    return table.host.view.table.members[name]


async def test_a_phone_that_owns_the_table_skips_an_absent_seat_and_stands_it_up(browser):
    async with party(names=["Ann"], opener="Cy", clock=60) as table, serving(table.host) as phones:
        bo, cy = [await browser.seated(phones.url, name) for name in ("Bo", "Cy")]
        table.host.ask(acts.Appoint("Bo"))
        await lock(cy)
        await says(bo, "#centre", "Cy is out of touch.")
        await tap(bo, "rematch")
        await says(bo, "#prompt", "Waiting for Cy")
        await expect(bo.locator("#clock")).to_contain_text(":")
        await tap(bo, "skip")
        await says(bo, ".question", "The clock then plays for Cy")
        await tap(bo, "skip")
        await until(lambda: table.game.dice["Cy"] == 5)
        await table.play("1x2")

        await unlock(cy)
        await says(cy, "#missed", "the clock folded once for you. That cost you 1 die")
        assert await serious_faults(cy) == []
        await tap(cy, "ok")
        await expect(cy.locator("#missed")).to_be_empty()

        await lock(cy)
        await bo.locator("#open-menu").tap()
        await tap(bo, "stand up")
        await tap(bo, "stand up Cy")
        await says(bo, ".asking", "Free Cy's seat?")
        await tap(bo, "yes")
        await until(lambda: member(table, "Cy").stood_up)
        await says(cy, "#prompt", "away")
        await unlock(cy)
        await until(lambda: member(table, "Cy").role != "watching")


async def test_t8_the_page_says_that_it_waits_for_the_room_and_offers_to_go_on(browser, phone):
    async with party(names=["Ann"], opener="Bo", clock=60) as table, serving(table.host) as phones:
        bo = await browser.seated(phones.url, "Bo")
        for name in ("Cy", "Bartholomew Rigg", "Zoë", "Wilhelmina", "Flo", "Gus"):
            await absent_seat(phone(phones.url), name)
        table.host.ask(acts.Appoint("Bo"))
        await says(bo, "#centre", "Flo and Gus are out of touch.")
        await tap(bo, "rematch")
        await says(bo, ".my-turn #prompt", "Your turn. No clock runs")
        await tap(bo, "bid")
        await says(bo, "#prompt", "Waiting for the room")
        await expect(bo.locator("#clock")).to_be_empty()
        await tap(bo, "go_on")
        await says(bo, ".question", "Go on?")
        await tap(bo, "go_on")
        await until(lambda: table.game.dice["Cy"] == 5)


async def test_t9_someone_who_was_stood_up_is_told_how_to_return(browser):
    async with party(names=["Ann", "Cy"]) as table, serving(table.host) as phones:
        bo = await browser.seated(phones.url, "Bo")
        await lock(bo)
        await until(lambda: member(table, "Bo").presence == "dropped")
        table.host.ask(acts.StandUp("Bo"))
        await says(bo, "#prompt", "your seat was freed")
        await tap(bo, "sit")
        await until(lambda: member(table, "Bo").role == "seated")


async def test_an_entrant_sees_who_is_absent_the_wait_and_the_marks(hall, browser, phone):
    organiser = await hall.open(rules={"grace": 45}, rounds=1, final=2)
    await hall.phones("Ann Cy", playing=False)
    async with serve_tournament(organiser, 0) as server:
        bo = await browser.seated(server.url, "Bo")
        await absent_seat(phone(server.url), "Di")
        await says(bo, "#centre", "Out of touch: Di.")
        organiser.start()
        await says(bo, "#centre", "Table 1 is waiting for Di: 0:")
        hall.skip("Di")
        await hall.bidding()
        hall.lock("Ann Cy")
        await says(bo, "#hand", re.compile("no clock runs", re.IGNORECASE))
        hall.unlock("Ann Cy")

        places = {hall.number(name): at for at, name in enumerate(("Ann", "Cy", "Bo", "Di"), 1)}
        organiser.record(happened.Corrected(hall.board.tables[0].id, places))
        await says(bo, "#aside", "* Not played out: round 1, table 1 (corrected).")
        await expect(bo.locator("#aside .mine")).to_contain_text("33.3*")
        organiser.start()
        final = {hall.number("Cy"): 1, hall.number("Ann"): 2}
        organiser.record(happened.Corrected(hall.board.tables[1].id, final))
        await says(bo, "#centre", "The final was not played out: corrected.")
        assert await serious_faults(bo) == []
