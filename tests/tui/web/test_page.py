"""The page in a real browser, for someone who only watches."""

import re
import time
from pathlib import Path

from playwright.async_api import expect

from raider_tui.net.event.standings import GameRanking, RankingRow
from raider_tui.net.event.watcher import Watcher
from raider_tui.net.table import acts
from raider_tui.tui.web.page import load_page
from raider_tui.tui.web.scene_stream import SceneStream
from raider_tui.tui.web.server import WebServer

from .browser import LAPTOP, SMALL, misfits, serious_faults
from .venue import LOOPBACK, party, screen

ATTACK = "<img src=x onerror=alert(1)>"
SHORT_ATTACK = "<img src=x>"
CARD = Path(__file__).parents[3] / "docs" / "hosts" / "card.html"


async def labels(locator):
    return [await each.get_attribute("aria-label") for each in await locator.all()]


def test_the_page_is_under_120_kb():
    assert len(load_page().html) < 120_000


async def test_it_follows_a_hand_to_its_verdict_and_asks_no_other_host(browser):
    async with party(dice=3, pause=4) as table, screen(table) as server:
        page = await browser.phone(server.url)
        assert not await page.evaluate("isSecureContext")
        await expect(page.locator("#centre")).to_contain_text("5 seats free")
        await expect(page.locator("#join")).to_contain_text(table.host.addresses[0])

        await table.start()
        await table.play("2x5", "3x4 bet 7")
        await expect(page.get_by_role("img", name="3 fours")).to_be_visible()
        await expect(page.locator("#centre")).to_contain_text("Bo claims")
        await expect(page.locator(".odds")).to_contain_text("18%")  # 3 or more of 9 dice
        await expect(page.locator("#facts")).to_contain_text("pot 11 · 9 dice")
        await expect(page.locator("#prompt")).to_have_text("Cy's turn")
        assert await labels(page.locator(".seat .dice")) == ["3 hidden dice"] * 3
        await expect(page.locator("#play").get_by_role("button")).to_have_text(["Bluff", "Truth"])
        assert await serious_faults(page) == []

        cups = [sorted(player.view.cup) for player in table.players.values()]
        fours = sum(cup.count(4) for cup in cups)
        await page.evaluate("""() => {
          window.frames_seen = [];
          const text = (selector) => document.querySelector(selector)?.textContent ?? "";
          new MutationObserver(() => frames_seen.push({
            lifted: document.querySelectorAll(".seat.up").length,
            lit: document.querySelectorAll(".seat .lit").length,
            found: text(".tally b"), stamp: text(".stamp"), all: document.body.innerText,
          })).observe(document.body, {childList: true, subtree: true});
        }""")
        await table.last_hand()
        await table.play("call")
        await expect(page.locator(".winner")).to_be_visible()

    frames = await page.evaluate("frames_seen")
    counting = [frame for frame in frames if frame["found"] and not frame["stamp"]]
    assert list(dict.fromkeys(frame["lifted"] for frame in counting)) == [0, 1, 2, 3]
    assert list(dict.fromkeys(frame["lit"] for frame in counting)) == list(range(fours + 1))
    assert all(int(frame["found"]) == frame["lit"] for frame in counting)
    assert not any(re.search("loses|wins|-1 die", frame["all"]) for frame in counting)
    verdict = next(frame for frame in frames if frame["stamp"])
    assert verdict["stamp"] == ("True" if fours >= 3 else "A lie")
    assert f"{'Cy' if fours >= 3 else 'Bo'} loses a die" in verdict["all"]
    assert "8 dice" not in verdict["all"]
    assert {re.sub(r":\d+|\?.*", "", url) for url in browser.asked} == {
        f"http://{LAPTOP}/",
        f"http://{LAPTOP}/scenes",
        f"http://{LAPTOP}/sealed",
        f"http://{LAPTOP}/sealed/key",
    }


async def test_it_follows_pass_the_cup_and_shows_users_text_as_text(browser):
    names = (SHORT_ATTACK, "W" * 16, "骰子" * 8)
    async with party("cup", names, table=ATTACK) as table, screen(table) as server:
        page = await browser.phone(server.url, SMALL)
        await table.start()
        await table.play("1x2", "take", "reroll 1 4", "2x3")
        table.host.ask(acts.Say(ATTACK))
        await expect(page.locator("#talk .talk")).to_have_text(f"{SHORT_ATTACK} says: {ATTACK}")
        await expect(page.locator("h1")).to_have_text(ATTACK)
        await expect(page.locator(".seat .name")).to_have_text(list(names))
        await expect(page.locator("#centre .rerolled")).to_have_count(2)
        assert await labels(page.locator(".dice")) == ["5 hidden dice"]
        assert await misfits(page) == []

        server.chat = False
        await expect(page.locator("#talk .talk")).to_have_count(0)

        await table.last_hand()
        await table.play("call")
        await expect(page.locator("#aside table")).to_contain_text(SHORT_ATTACK)
        assert await page.locator("img").count() == 0
        assert await misfits(page, ["#aside td"]) == []


async def test_everyone_can_find_their_name_in_long_standings(browser):
    rows = [
        RankingRow(n, f"Bartholomew {n}", 1, 12, {"gold": 1200, "copper": -1})
        for n in range(1, 129)
    ]
    watcher = Watcher()
    watcher.standings = lambda: [GameRanking("raider", "Raider Dice", rows)]
    async with WebServer(watcher, 0, LOOPBACK) as server:
        page = await browser.phone(server.url, SMALL)
        await page.get_by_role("button", name="Everyone's place").tap()
        await expect(page.locator("#boards .who")).to_have_count(128)
        await page.get_by_label("Find a name").fill("mew 128")
        await expect(page.locator("#boards .who")).to_have_text(["Bartholomew 128"])
        assert await page.evaluate("document.documentElement.scrollWidth") == SMALL[0]
        broken = await page.locator("#boards bdi").evaluate(
            """node => {
              const word = new Range();
              word.setStart(node.firstChild, 0);
              word.setEnd(node.firstChild, "Bartholomew".length);
              return word.getClientRects().length > 1;
            }"""
        )
        assert not broken and await serious_faults(page) == []


async def test_standings_with_no_money_have_no_column_for_it(browser):
    watcher = Watcher()
    watcher.standings = lambda: [GameRanking("dudo", "Dudo", [RankingRow(1, "Ann", 1, 12, {})])]
    async with WebServer(watcher, 0, LOOPBACK) as server:
        page = await browser.phone(server.url, SMALL)
        await expect(page.locator("#aside th")).to_have_text(["#", "Player", "Points", "Won"])


async def test_a_laptop_that_freezes_is_noticed(browser, monkeypatch):
    """The page's own clock is run on, so the five seconds do not depend on this machine."""
    async with WebServer(Watcher(), 0, LOOPBACK) as server:
        page = await browser.phone(server.url)
        await page.clock.install()
        monkeypatch.setattr(SceneStream, "beat", lambda _: None)
        await page.clock.pause_at(time.time() + 3600)
        await page.reload()
        await expect(page.locator("#centre")).to_contain_text("No table is open")
        await page.clock.run_for(3000)
        assert await page.locator("#link").inner_text() == "Live"
        await page.clock.run_for(1700)
        assert "not answering" in await page.locator("#trouble").inner_text()


async def test_a_private_link_survives_a_restart_of_its_server(browser):
    async with party(private=True) as table:
        await table.start()
        async with screen(table) as server:
            page = await browser.phone(server.url.partition("?")[0])
            await expect(page.locator(".notice")).to_contain_text("This table is private: scan")
            page = await browser.tab(page.context, server.url)
            await table.play("1x2")
            await expect(page.get_by_role("img", name="1 two")).to_be_visible()
        await expect(page.locator("#link")).to_have_text("Reconnecting")
        await table.play("2x6")
        async with screen(table, server.port):
            await expect(page.get_by_role("img", name="2 sixes")).to_be_visible()
            await expect(page.locator("#link")).to_have_text("Live")
    async with party(private=True) as other, screen(other, server.port):
        await expect(page.locator("#trouble")).to_contain_text("scan the code")


async def test_the_card_prints_on_one_page(browser):
    page = await browser.phone(CARD.as_uri())
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", await page.pdf(format=paper))) == 1
