"""A phone runs a TV table or an event: by the laptop's one-time link, or by being the first."""

from contextlib import AsyncExitStack, asynccontextmanager
from io import BytesIO

import zxingcpp
from PIL import Image
from playwright.async_api import expect

from raider_tui.engine.games import make_rules
from raider_tui.net.session import connect
from raider_tui.net.table import acts
from raider_tui.tui.actions.parse import read
from raider_tui.tui.tournament.venue import EventOptions, RunningEvent, open_venue
from raider_tui.tui.web import limits
from tests.net.event.tournament.conftest import hall  # noqa: F401
from tests.net.lan.conftest import room  # noqa: F401
from tests.tui.typed import give

from .browser import serious_faults, tap
from .venue import LOOPBACK, serving, until

EVERYDAY = {"start", "game", "rules", "minutes", "close", "remote to"}


@asynccontextmanager
async def tv(spectate=True, resume=False):
    rules = make_rules(changes={"pause": 0, "clock": 0, "grace": 600})
    opening = (
        connect.resume("TV", interface=LOOPBACK)
        if resume
        else connect.host("TV", rules, spectate=spectate, port=0, interface=LOOPBACK)
    )
    session = await opening
    try:
        async with serving(session) as phones:
            yield phones
    finally:
        await session.leave()


async def seated(phone, url, name):
    client = await phone(url).enter(name)
    client.page = await client.read("/scenes")
    return client


async def link_from(laptop):
    return (await read(laptop.actor(), "remote").run()).url


async def open_link(client, url):
    return (await client.ask("seat/link", {"secret": url.rpartition("=")[2], "tapped": True}))[0]


async def lent(client):
    """The lines in its remote's menu, or None if it has none."""
    status, answer = await client.ask("remote")
    return {i["typed"] for g in answer["menu"] for i in g["items"]} if status == 200 else None


async def press(client, line):
    """Says yes to any question. Returns the error, if any."""
    _, answer = await client.ask("remote/line", f"menu! {line}")
    if answer.get("type") == "question":
        _, answer = await client.ask("remote/line", "menu! yes")
    return answer.get("error")


def has_remote(laptop, name):
    return until(lambda: laptop.server.remote.holder == name)


async def test_the_first_phone_at_a_tv_has_the_everyday_commands_and_no_more(phone):
    async with tv() as laptop:
        bot = await phone(laptop.url).sit("Bot")
        await bot.read()
        bo, cy = [await seated(phone, laptop.url, name) for name in ("Bo", "Cy")]
        await has_remote(laptop, "Bo")
        assert (await lent(bo), await lent(cy)) == (EVERYDAY, None)
        await cy.page.shows(lambda scene: scene["seat"]["remote_holder"] == "Bo")
        for line in ("remove Cy", "hide Cy", "give back Cy", "owner Bo", "remote", "remote off"):
            assert await press(bo, line) and (await bo.type(line))[0] == 409
        assert await press(cy, "game cup") and (await cy.type("game cup"))[0] == 409
        assert await press(bo, "game dudo quick") is None
        await bo.page.shows(lambda scene: "Dudo" in scene["lobby"]["about"])
        await bo.do(bo.page.scene["seat"]["offer"]["actions"][0]["typed"])
        await until(lambda: laptop.table.view.table.running)
        assert await press(bo, "close") is None
        await until(lambda: laptop.table.view.table.closed)


async def test_a_phone_that_can_start_a_game_is_not_told_to_wait_for_another(phone):
    async with tv() as laptop:
        bo, cy = [await seated(phone, laptop.url, name) for name in ("Bo", "Cy")]
        await bo.page.shows(lambda scene: scene["wait"]["text"] == "")
        await bo.do("start")
        await until(lambda: laptop.table.view.phase == "bidding")
        await cy.do("resign")
        await bo.page.shows(lambda scene: scene["table"].get("ending") and "wait" in scene)
        assert bo.page.scene["seat"]["offer"]["prompt"]["text"] == "Another game?"
        assert bo.page.scene["wait"]["text"] == ""


async def test_they_are_handed_on_pass_on_by_themselves_and_can_be_taken_back(phone, monkeypatch):
    async with tv() as laptop:
        bo, cy, di = [await seated(phone, laptop.url, name) for name in ("Bo", "Cy", "Di")]
        await has_remote(laptop, "Bo")
        assert await press(bo, "remote to di") is None
        assert await lent(bo) is None and await lent(di)
        await di.do("quit")
        await has_remote(laptop, "Bo")
        bo.page.close()
        await bo.alive(hidden=True)
        await until(lambda: laptop.table.view.table.members["Bo"].presence != "here")
        assert laptop.server.remote.holder == "Bo"  # a locked phone has not gone yet
        assert await press(bo, "game cup") is None
        monkeypatch.setattr(limits, "REMOTE_GONE", 0)
        await has_remote(laptop, "Cy")
        give(laptop.actor(), "remote off")
        laptop.server.remote.tick()
        assert await lent(cy) is None
        give(laptop.actor(), "remote to Cy")
        assert await lent(cy)


async def test_nobody_gets_them_where_the_laptops_own_person_plays(phone):
    async with tv(spectate=False) as laptop:
        bo = await seated(phone, laptop.url, "Bo")
        laptop.server.remote.tick()
        assert await lent(bo) is None
        assert await open_link(bo, await link_from(laptop)) == 200
        assert {"add bot", "about"} < await lent(bo) and "stand" not in await lent(bo)
        laptop.table.ask(acts.Appoint("Bo"))
        await until(lambda: not laptop.table.view.owns)
        assert await lent(bo) is None


async def test_the_link_works_once_when_tapped_outlasts_a_restart_and_is_taken_back(phone):
    async with tv() as laptop:
        bo, boss, other = (
            await seated(phone, laptop.url, "Bo"),
            phone(laptop.url),
            phone(laptop.url),
        )
        await has_remote(laptop, "Bo")
        url = await link_from(laptop)
        secret = url.rpartition("=")[2]
        assert (await other.ask("seat/link", {"secret": secret}))[0] == 200
        assert (await other.post("/seat", json={"claim": secret}))[0] == 403
        assert (await open_link(boss, url), await open_link(other, url)) == (200, 403)
        assert (await lent(other), await lent(bo)) == (None, None)
        assert (await other.ask("seat", {"name": "Bo"}))[0] == 202
        assert "asks for Bo's seat" in str(await boss.ask("remote"))
        assert await press(boss, "keep out") is None
        assert (await other.ask("seat", {"name": "Bo"}))[0] == 403
        assert await press(boss, "hide Bo") is None
        await bo.page.shows(lambda scene: scene["seat"]["name"] == "Player 1")
    async with tv(resume=True) as laptop:
        again, first = phone(laptop.url), phone(laptop.url)
        again.page_token, first.token = boss.page_token, bo.token
        assert (await again.ask("hello"))[1]["remote"] and await press(
            again, "add bot easy"
        ) is None
        await until(lambda: laptop.table.view.table.bots)
        unused = await link_from(laptop)
        give(laptop.actor(), "remote off")
        assert await press(again, "add bot easy") and await open_link(again, unused) == 403
        await first.read("/scenes")
        await has_remote(laptop, "Player 1")


async def test_a_late_tap_on_the_remote_does_not_answer_the_next_request_for_a_seat(phone):
    async with tv() as laptop:
        boss, *askers = (phone(laptop.url) for _ in range(3))
        await open_link(boss, await link_from(laptop))
        for asker, name in zip(askers, ("Bo", "Cy"), strict=True):
            await seated(phone, laptop.url, name)
            assert (await asker.ask("seat", {"name": name}))[0] == 202
        shown = [line for line in await lent(boss) if line.startswith(("let in", "keep out"))]
        await askers[0].ask("seat/never-mind")
        assert len(shown) == 2
        for line in shown:
            assert "asks now, for Cy's seat" in await press(boss, line)
        assert (await askers[1].ask("seat", {"name": "Cy"}))[0] == 202
        (fresh,) = (line for line in await lent(boss) if line.startswith("let in"))
        assert await press(boss, fresh) is None
        assert (await askers[1].ask("seat", {"name": "Cy"}))[0] == 201


async def test_a_remote_that_plays_cannot_open_a_rivals_cup_or_pass_its_powers_with_its_seat(phone):
    async with tv() as laptop:
        bo, _ = [await seated(phone, laptop.url, name) for name in ("Bo", "Cy")]
        await open_link(bo, await link_from(laptop))
        assert await press(bo, "start") is None
        await until(lambda: laptop.table.view.phase == "bidding")
        link = (await bo.ask("remote/line", "menu give back Cy"))[1]
        spy = phone(laptop.url)
        assert await open_link(spy, link["url"]) == 202
        assert (await spy.ask("seat", {"code": bo.page.scene["seat"]["code"]}))[0] == 201
        assert await lent(spy) is None and (await spy.ask("seat/line", "pause"))[0] == 409


async def test_a_tournament_is_run_from_a_browser_with_no_seat(hall, browser, phone):  # noqa: F811
    async with AsyncExitStack() as stack:
        venue = RunningEvent(await hall.open(rounds=1, final=0))
        stack.push_async_callback(venue.close)
        await venue.serve_phones(0)
        rude = await seated(phone, venue.server.url, "Rude")
        await hall.phones("Cy Di Ed", playing=False)
        assert await lent(rude) is None  # only a night lends the first phone anything
        page = await browser.phone(await link_from(venue))
        await tap(page, "link")
        await expect(page.locator("#next-step")).to_contain_text("Start round 1")
        assert await serious_faults(page) == []
        for key in ("about", "about person #1", "give back #1"):
            await tap(page, key)
        picture = Image.open(BytesIO(await page.locator(".qr").screenshot()))
        assert venue.server.still_gives_back(zxingcpp.read_barcodes(picture)[0].text)
        for key in ("back", "rename #1"):
            await tap(page, key)
        await page.locator("#menu input").fill("Bo")
        await page.locator("#menu .main").tap()
        await rude.page.shows(lambda scene: scene["seat"]["name"] == "Bo")
        await tap(page, "start")
        await hall.bidding()
        await page.reload()
        for key in ("last hand", "yes"):
            await tap(page, key)
        await expect(page.locator("#next-step")).to_contain_text("Last hand")
        give(venue.actor(), "remote off")
        await expect(page.locator("#toast")).to_contain_text("no longer has the remote")
        await expect(page.locator("#menu button")).to_have_count(0)


async def test_the_remote_can_make_its_table_a_night_and_still_runs_that(phone):
    async with tv() as laptop:
        bo, boss = await seated(phone, laptop.url, "Bo"), phone(laptop.url)
        assert await open_link(boss, await link_from(laptop)) == 200
        assert await press(boss, "night") is None
    venue = await open_venue(EventOptions.of(laptop.night), LOOPBACK)
    try:
        assert venue.server.remote.holder == "The organiser's phone"
        await until(lambda: [guest.name for guest in venue.server.guests] == ["Bo"])
        assert (await bo.type("rest"))[0] == 200
    finally:
        await venue.close()
