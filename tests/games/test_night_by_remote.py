"""A night of real processes and browsers, at which nobody touches the laptop."""

import asyncio
import json

from playwright.async_api import expect

from tests.lan import Lan, need_namespaces
from tests.tui.web.browser import READY, need, play_by_taps, tap

from .browsers import browser_on
from .company import rule_flags
from .test_tournament import ORGANISER, told

PHONES = 5
RULES = rule_flags(dice=1, pause=0, clock=0, grace=2)


def latest(process):
    return next(line for line in reversed(process.lines) if line["type"] == "night")


async def told_now(process, wanted):
    """Unlike `told`, it is not content with an earlier line."""
    await told(process, lambda _: wanted(latest(process)), "night")


def games(process, name):
    return next((row["games"] for row in latest(process)["standings"] if row["name"] == name), 0)


async def on_her_turn(page):
    """With no clock, the table then stays still."""
    await page.locator(f".my-turn #actions {READY}").first.wait_for(timeout=90_000)


async def cup_of(page):
    return await page.locator("#cup .dice").first.get_attribute("aria-label")


async def by_remote(page, *keys):
    await on_her_turn(page)
    await page.locator("#open-menu").tap()
    for key in keys:
        await tap(page, key)
    await expect(page.locator("body.sheet-open")).to_have_count(0)


async def test_a_night_is_run_from_the_first_phone_alone(tmp_path):
    need_namespaces()
    need("Chromium")
    with Lan(5, tmp_path) as lan:
        tv = lan.start(ORGANISER, "night", *RULES)
        url = (await told(tv, bool, "web"))["url"]
        laptops = [lan.start(2, "join", "--name", "Ann", playing=True)]
        laptops.append(lan.start(3, "join", "--name", "Bo", playing=True))
        async with browser_on(lan, PHONES) as browser:
            di = await browser.seated(url, "Di")
            await expect(di.locator("#open-menu.lent")).to_be_visible()
            ed = await browser.seated(url, "Ed")
            await told(tv, lambda night: len(night["people"]) == 4, "night")
            await expect(ed.locator("#actions button, #open-menu.lent")).to_have_count(0)
            await tap(di, "start")

            home_time = []
            eds_thumb = asyncio.create_task(play_by_taps(ed, lambda: home_time))
            laptops.append(lan.start(4, "join", "--name", "Late", playing=True))
            await told(tv, lambda night: "Late" in night["people"], "night")
            await play_by_taps(di, lambda: games(tv, "Late"))
            home_time.append(True)
            await eds_thumb
            await told_now(tv, lambda night: night["people"]["Ed"] != "absent")
            await ed.context.close()
            await told_now(tv, lambda night: night["people"]["Ed"] == "absent")

            await by_remote(di, "game", "game dudo", "game dudo quick")
            await play_by_taps(di, lambda: [t["game"] for t in latest(tv)["tables"]] == ["dudo"])
            assert set(latest(tv)["tables"][0]["seats"]) == {"Ann", "Bo", "Di", "Late"}

            await on_her_turn(di)
            before, cup = latest(tv), await cup_of(di)
            tv.kill()
            tv = lan.start(ORGANISER, "night", "--resume")
            again = await told(tv, bool, "night")
            assert (again["tables"], again["standings"]) == (before["tables"], before["standings"])
            assert set(again["people"]) == {"Ann", "Bo", "Di", "Ed", "Late"}
            await told(tv, lambda night: night["people"]["Di"] == "playing", "night")
            await on_her_turn(di)
            assert await cup_of(di) == cup

            await by_remote(di, "end", "yes")
            await play_by_taps(di, lambda: latest(tv)["phase"] == "over")
            last = latest(tv)
            await expect(di.locator("#centre")).to_contain_text(last["winners"][0])

        results = json.loads(lan.run(ORGANISER, "results", "--json").stdout)
        assert results["standings"] == last["standings"]
        played = [table for table in results["tables"] if table["places"]]
        assert (played[0]["game"], played[-1]["game"]) == ("raider", "dudo")
        assert games(tv, "Ed") and games(tv, "Late")
        points = dict.fromkeys(last["people"], 0)
        for places in (table["places"] for table in played):
            for name, place in places.items():
                points[name] += sum(other > place for other in places.values())
        assert {row["name"]: row["points"] for row in last["standings"]} == points
        for laptop in laptops:
            heard = await told(laptop, lambda night: night["phase"] == "over", "night")
            assert heard["standings"] == last["standings"]
