"""A night on the phones' page and routes."""

import pytest
from playwright.async_api import expect

from raider_tui.engine.text import listed
from raider_tui.engine.tournament import events
from raider_tui.tui.web import limits
from tests.games.phone_crowd import Phone, http_session
from tests.net.event.tournament.hall import Hall
from tests.net.lan.room import until
from tests.tui.web.event_page import serve_tournament

from .browser import SMALL, misfits, tap


@pytest.fixture
async def hall(monkeypatch):
    async with Hall(monkeypatch) as hall:
        yield hall


async def test_a_phone_rests_comes_back_and_sees_the_awards(hall, browser):
    organiser = await hall.open(night=True)
    await hall.phones("Ann Cy")
    async with serve_tournament(organiser, 0) as server:
        page = await browser.seated(server.url, "Bo", SMALL)
        organiser.rest(hall.board.entrants[-1].key, True)
        organiser.start()
        await until(lambda: hall.organiser.state.night.tables > 3)
        organiser.record(events.Paused(True))
        await expect(page.locator("body")).to_contain_text("You are resting")
        await page.get_by_role("button", name="I am back").tap()
        await until(lambda: not hall.board.entrants[-1].resting)
        organiser.record(events.Ended())
        await expect(page.locator(".awards li").first).to_be_visible()
        await expect(page.locator(".winner")).to_have_text(listed(hall.board.night.winners))
        assert await misfits(page) == []
    await expect(page.locator("#link")).to_have_text("Night over")
    await page.evaluate("lost(true)")  # as when the laptop has been silent for a while
    await expect(page.locator("#trouble")).to_be_hidden()
    await expect(page.locator(".winner")).to_have_text(listed(hall.board.night.winners))


async def test_a_waiting_phone_is_told_of_talk_and_its_clock_stops_with_the_laptop(hall, browser):
    organiser = await hall.open(night=True, minutes=30)
    await hall.phones("Ann Cy", playing=False)
    async with serve_tournament(organiser, 0) as server:
        page = await browser.seated(server.url, "Bo")
        await expect(page.locator("#talk")).to_contain_text("People talk at a table")
        organiser.start()
        await hall.bidding()
        if hall.view().table.game.turn == "Bo":  # the picker is in the clock's place
            await tap(page, "bid")
        await expect(page.locator("#prompt")).to_contain_text("'s turn")
        clock = page.locator("#aside [data-deadline]")
        await expect(clock).to_contain_text("29:")
    await expect(page.locator("#link")).to_have_text("Reconnecting")
    stopped_at = await clock.text_content()
    await page.evaluate("state.skew += 600; drawClocks()")  # ten minutes later
    assert await clock.text_content() == stopped_at


async def test_people_who_have_gone_home_leave_room_for_other_phones(hall, monkeypatch):
    monkeypatch.setattr(limits, "SEATS", 2)
    organiser = await hall.open(night=True)
    async with serve_tournament(organiser, 0) as server, http_session() as http:
        for name in ("Ann", "Bo"):
            await Phone(http, server.url, name).enter()
        assert "Ann and Bo entered from one address" in organiser.notices[-1]
        with pytest.raises(AssertionError, match="all the 2 phones"):
            await Phone(http, server.url, "Cy").enter()
        organiser.start()
        organiser.record(events.Withdrew(1))
        await Phone(http, server.url, "Cy").enter()


async def test_news_of_the_room_reaches_seats_in_play_a_few_at_a_time(hall, monkeypatch):
    monkeypatch.setattr(limits, "CATCHING_UP", 2)
    organiser = await hall.open(night=True)
    async with serve_tournament(organiser, 0) as server, http_session() as http:
        for name in ("Ann", "Bo", "Cy", "Di"):
            await Phone(http, server.url, name).enter()
        organiser.start()
        await hall.bidding()
        await Phone(http, server.url, "Late").enter()
        site, woken = server._site, []
        await until(lambda: sum(bool(guest.source) for guest in site.guests) == 4)
        for guest in site.guests:
            monkeypatch.setattr(guest.scenes, "wake", lambda *_, g=guest: woken.append(g.name))
        organiser.record(events.Announced("Pizza"))
        assert set(woken) == {"Late"}
        for count in (3, 5):
            site.tick()
            assert len(set(woken)) == count
