"""A whole tournament of real processes and browsers, through two deaths of the organiser."""

import asyncio
import csv
import io
import json

from playwright.async_api import expect

from tests.lan import Lan, need_namespaces
from tests.tui.web.browser import need, play_by_taps

from .browsers import browser_on

RULES = ("--rule", "dice=1", "--rule", "pause=0", "--rule", "clock=0", "--rule", "grace=600")
PLAN = ("--title", "Friday", "--rounds", "2", "--table-size", "3", "--final", "2", *RULES)
ORGANISER, PHONES, WALL = 1, 5, 6


def boards(process):
    return [line for line in process.lines if line["type"] == "tournament"]


async def told(process, wanted, kind="tournament"):
    return await asyncio.to_thread(process.saw, wanted, kind=kind)


async def test_from_sign_up_to_champion_with_the_organiser_killed_twice(tmp_path):
    need_namespaces()
    need("Chromium")
    with Lan(6, tmp_path) as lan:
        organiser = lan.start(ORGANISER, "tournament", *PLAN, "--web")
        url = (await told(organiser, bool, "web"))["url"]
        laptops = [lan.start(n, "join", "--name", name) for n, name in enumerate(["Ann", "Zoë"], 2)]
        laptops.append(lan.start(4, "join", lan.ip(ORGANISER), "--name", "=1+1"))
        wall = lan.start(WALL, "watch")
        async with browser_on(lan, PHONES) as browser:
            pages = [await browser.seated(url, name) for name in ("Di", "Ed", "Flo")]
            await told(organiser, lambda board: len(board["entrants"]) == 6)
            organiser.type("start")
            for laptop in laptops:
                await told(laptop, lambda state: state["phase"] == "bidding", "state")
            for page in pages:
                await page.locator("#cup .dice").wait_for()
            seated = boards(organiser)[-1]
            cups = [laptop.state["cup"] for laptop in laptops]

            organiser.kill()  # in a round
            organiser = lan.start(ORGANISER, "tournament", "--resume")
            assert (await told(organiser, bool))["tables"] == seated["tables"]
            assert (await told(organiser, bool, "web"))["url"] == url
            assert [laptop.state["cup"] for laptop in laptops] == cups
            for laptop in laptops:
                laptop.play_on()
            over = []
            thumbs = [asyncio.create_task(play_by_taps(page, lambda: over)) for page in pages]
            after_one = await told(organiser, lambda board: board["phase"] == "break")

            organiser.kill()  # in a break
            organiser = lan.start(ORGANISER, "tournament", "--resume")
            assert (await told(organiser, bool))["standings"] == after_one["standings"]
            organiser.type("start")
            await told(organiser, lambda board: (board["phase"], board["round"]) == ("break", 2))
            organiser.type("start")
            over.append(last := await told(organiser, lambda board: board["champion"]))
            assert any(await asyncio.gather(*thumbs))
            for page in pages:
                await expect(page.locator("body")).to_contain_text("champion", ignore_case=True)

        assert [len(table["places"]) for table in last["tables"]] == [3, 3, 3, 3, 2]
        assert sum(row["points"] for row in last["standings"]) == 600
        assert last["tables"][-1]["places"][last["champion"]] == 1
        for process in (*laptops, wall):
            heard = await told(process, lambda board: board["champion"])
            assert heard["standings"] == last["standings"]
        results = json.loads(lan.run(ORGANISER, "results", "--json").stdout)
        assert results["standings"] == last["standings"]
        own = next(table for table in results["tables"] if "Ann" in table["seats"])
        assert own["fingerprint"] in lan.run(2, "verify", own["game"], "--json").stdout
        rows = list(csv.reader(io.StringIO(lan.run(ORGANISER, "results", "--csv").stdout)))
        assert {"Zoë", "'=1+1"} < {row[1] for row in rows}
        assert organiser.quit() == 0
        assert [laptop.popen.wait(60) for laptop in laptops] == [0, 0, 0]
