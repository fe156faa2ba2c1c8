"""The page in a real browser, at a phone's size."""

import os
import re
from pathlib import Path

import pytest
from playwright.async_api import expect

from raider_tui.net.table import acts

from .venue import find_chromium, party, phone, screen

ATTACK = "<img src=x onerror=alert(1)>"
SHORT_ATTACK = "<img src=x>"
CARD = Path(__file__).parents[3] / "docs" / "card.html"

expect.set_options(timeout=20_000)


@pytest.fixture
async def page():
    if not find_chromium():
        if os.environ.get("CI"):
            pytest.fail("CI needs Chromium: install it, or name it in CHROMIUM.")
        pytest.skip("Chromium is not installed.")
    async with phone(reduced_motion="reduce") as page:
        faults = []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: faults.append(dialog.message))
        page.on("console", lambda said: "Policy" in said.text and faults.append(said.text))
        yield page
        assert faults == []


async def fits(page):
    return (
        await page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    )


async def labels(locator):
    return [await each.get_attribute("aria-label") for each in await locator.all()]


async def test_it_follows_raider_dice_to_the_standings_and_asks_no_other_host(page):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    async with party(dice=3) as table, screen(table) as server:
        await page.goto(server.url)
        await expect(page.locator("#stage")).to_contain_text("5 seats free")
        await expect(page.locator("#join")).to_contain_text(table.host.addresses[0])

        await table.start()
        await table.play("2x5", "3x4 bet 7")
        await expect(page.get_by_role("img", name="3 fours")).to_be_visible()
        await expect(page.locator("#stage")).to_contain_text("Bo claims")
        await expect(page.locator(".odds")).to_contain_text("18%")  # 3 or more of 9 dice
        await expect(page.locator("#stakes")).to_contain_text("11pot")
        await expect(page.locator(".seat.turn .name")).to_have_text("Cy")
        assert await labels(page.locator(".seat .dice")) == ["3 hidden dice"] * 3

        cups = [player.view.cup for player in table.players.values()]
        true = sum(cup.count(4) for cup in cups) >= 3
        await table.last_hand()
        await table.play("call")
        await expect(page.locator(".stamp")).to_have_text("True" if true else "A lie")
        assert await labels(page.locator(".seat .dice")) == [
            ", ".join(map(str, sorted(cup))) for cup in cups
        ]
        await expect(page.locator(".seat .lit")).to_have_count(sum(cup.count(4) for cup in cups))
        await table.play_out()
        await expect(page.locator("#standings td.name")).to_have_count(3)
        assert await fits(page)
        assert set(asked) == {server.url, f"{server.url}events?scene="}


async def test_it_follows_pass_the_cup_and_shows_users_text_as_text(page):
    names = (SHORT_ATTACK, "W" * 16, "骰子" * 8)
    await page.set_viewport_size({"width": 320, "height": 568})
    async with party("cup", names, table=ATTACK) as table, screen(table) as server:
        await page.goto(server.url)
        await table.start()
        await table.play("1x2", "take", "reroll 1 4", "2x3")
        table.host.ask(acts.Say(ATTACK))
        await expect(page.locator("#talk .talk")).to_have_text(f"{SHORT_ATTACK} says: {ATTACK}")
        await expect(page.locator("h1")).to_have_text(ATTACK)
        await expect(page.locator(".seat .name")).to_have_text(list(names))
        clipped = "names => names.some(name => name.scrollWidth > name.clientWidth)"
        assert not await page.locator(".seat .name").evaluate_all(clipped)
        await expect(page.get_by_role("img", name="2 threes")).to_be_visible()
        await expect(page.locator("#stage .rerolled")).to_have_count(2)
        assert await labels(page.locator(".dice")) == ["5 hidden dice"]
        assert await fits(page)

        server.chat = False
        await expect(page.locator("#talk .talk")).to_have_count(0)

        await table.last_hand()
        await table.play("call")
        await expect(page.locator(".stamp")).to_be_visible()
        shown = table.game.outcome.shown[names[1]]
        assert await labels(page.locator(".dice")) == [", ".join(map(str, shown))]
        await table.play_out()
        await expect(page.locator("#standings")).to_contain_text(SHORT_ATTACK)
        assert await page.locator("img").count() == 0
        assert await fits(page)


async def test_a_private_link_survives_a_restart_of_its_server(page):
    async with party(private=True) as table:
        await table.start()
        async with screen(table) as server:
            await page.goto(server.url)
            await table.play("1x2")
            await expect(page.get_by_role("img", name="1 two")).to_be_visible()
        await expect(page.locator("#link")).to_have_text("Reconnecting")
        await table.play("2x6")
        async with screen(table, server.port):
            await expect(page.get_by_role("img", name="2 sixes")).to_be_visible()
            await expect(page.locator("#link")).to_have_text("Live")
    async with party(private=True) as other, screen(other, server.port):
        await expect(page.locator("#trouble")).to_contain_text("scan the code")


async def test_the_card_prints_on_one_page(page):
    await page.goto(CARD.as_uri())
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", await page.pdf(format=paper))) == 1
