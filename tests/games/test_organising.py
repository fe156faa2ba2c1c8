"""What an organiser does for people on phones, with real processes and a real browser."""

import asyncio
from contextlib import asynccontextmanager
from typing import NamedTuple

from playwright.async_api import expect

from tests.lan import Lan, Process, need_namespaces
from tests.tui.web.browser import READY, Browser, need, own_cup, tap

from .browsers import browser_on
from .test_tournament import ORGANISER, told

LAPTOP, PHONES = 2, 3
RULES = ("--rule", "dice=3", "--rule", "pause=0", "--rule", "clock=0", "--rule", "grace=600")


class Room(NamedTuple):
    lan: Lan
    organiser: Process
    browser: Browser
    url: str

    async def phones(self, *names):
        return [await self.browser.seated(self.url, name) for name in names]

    async def entered(self, *names):
        await told(self.organiser, lambda board: board["entrants"] == list(names))


@asynccontextmanager
async def tournament(folder, *plan):
    need_namespaces()
    need("Chromium")
    with Lan(3, folder) as lan:
        organiser = lan.start(ORGANISER, "tournament", *plan, *RULES, "--web")
        url = (await told(organiser, bool, "web"))["url"]
        async with browser_on(lan, PHONES) as browser:
            yield Room(lan, organiser, browser, url)


async def shows(page, text):
    await expect(page.locator("body")).to_contain_text(text, use_inner_text=True)


async def nowhere(page, text):
    """Nor in a tab that is shut, or a label."""
    await page.wait_for_function("text => !document.body.innerHTML.includes(text)", arg=text)


async def say(page, text):
    await page.locator("#open-talk").tap()
    await page.locator("#said").fill(text)
    await page.locator("#said").press("Enter")


async def whose_turn(pages):
    async with asyncio.timeout(90):
        while True:
            for page in pages:
                if await page.locator(f".my-turn #actions {READY}").count():
                    return page
            await asyncio.sleep(0.1)


async def test_an_entrant_is_moved_from_a_laptop_to_a_phone_and_on_to_another(tmp_path):
    async with tournament(tmp_path) as room:
        organiser = room.organiser
        laptop = room.lan.start(LAPTOP, "join", "--name", "Ann")
        await room.entered("Ann")
        bo, cy, di, spare = await room.phones("Bo", "Cy", "Di", "Spare")
        organiser.type("link Ann")
        assert "use move" in (await told(organiser, bool, "error"))["message"]
        organiser.type("move Ann = Spare")
        assert "moved your place" in await asyncio.to_thread(laptop.failure)
        await shows(spare, "You are in")
        await nowhere(spare, "Spare")

        (mistake,) = await room.phones("Mistake")
        organiser.type("move Bo = Mistake")
        await shows(bo, "moved your place")
        organiser.type("undo")
        await shows(bo, "You are in")
        await mistake.locator("#open-menu").tap()
        await tap(mistake, "withdraw")
        await tap(mistake, "yes")
        await expect(mistake.locator("body.seated")).to_have_count(0)  # so it can enter again

        organiser.type("start")
        cup = await own_cup(spare)
        organiser.type("link Ann")
        link = (await told(organiser, bool, "link"))["url"]
        third = await room.browser.phone(link)
        await tap(third, "link")
        assert await own_cup(third) == cup
        await expect(spare.locator("body.seated")).to_have_count(0)
        await shows(await room.browser.phone(link), "That link has been used")
        for _ in range(4):
            page = await whose_turn([third, bo, cy, di])
            await tap(page, "bid")
            await expect(page.locator(".my-turn")).to_have_count(0)
        await expect(bo.locator("#ladder li", has_text="Ann")).to_have_count(1)


async def test_moderation_reaches_each_phone_at_once(tmp_path):
    async with tournament(tmp_path, "--table-size", "2") as room:
        organiser, names = room.organiser, ("Rudeword", "Bodil", "Cyrus", "Dilys")
        pages = dict(zip(names, await room.phones(*names), strict=True))
        onlooker = await room.browser.phone(room.url)
        await onlooker.locator("#just-watch").tap()
        organiser.type("start")
        tables = (await told(organiser, lambda board: board["tables"]))["tables"]
        own, other = sorted(tables, key=lambda table: "Rudeword" not in table["seats"])
        (partner,) = set(own["seats"]) - {"Rudeword"}
        rude, rival = pages["Rudeword"], pages[partner]
        await own_cup(rival)

        for hidden, shown in ((own, other), (other, own)):
            organiser.type(f"show {shown['number']}")
            organiser.type(f"leave out {hidden['number']}")
            await expect(onlooker.locator("#seats")).to_contain_text(shown["seats"][0])
            await nowhere(onlooker, hidden["seats"][0])
        await say(rude, "something foul")
        for page in (rival, onlooker):
            await expect(page.locator("#talk")).to_contain_text("Rudeword says: something foul")

        organiser.type("hide Rudeword")
        for page in (*pages.values(), onlooker):
            await nowhere(page, "Rudeword")
        organiser.type("rename Player 1 = Zoë")
        for page in (rival, onlooker):
            await expect(page.locator("#talk")).to_contain_text("Zoë says: something foul")
        organiser.type("mute Zoë")
        await nowhere(rival, "foul")
        await rude.locator("#said").fill("more foul")
        await rude.locator("#said").press("Enter")
        await say(rival, "that is better")
        for page in (rival, onlooker):
            await expect(page.locator("#talk")).to_contain_text("that is better")
            await nowhere(page, "foul")
