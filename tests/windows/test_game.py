"""One game between Windows, Linux and a phone. These tests themselves run on Linux."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.games.company import assert_same_story, everyone_here, hand, rule_flags
from tests.games.test_phones import browser_on, finish, link_of, wait
from tests.tui.web.browser import own_cup, tap

from .wine import needs_wine, windows_on

pytestmark = needs_wine

ABORTED_CALLS = """
import json, socket, struct, sys
for _ in range(50):
    for port in (4747, 8047):
        with socket.create_connection((sys.argv[1], port)) as call:
            call.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
print(json.dumps({"type": "aborted"}))
"""


@pytest.fixture
def lan(make_lan):
    lan = make_lan(3)
    with windows_on(lan, 1):
        yield lan


async def test_a_windows_host_that_serves_a_phone_is_killed_in_mid_hand_and_returns(lan):
    first = ann = lan.start(1, "host", "--name", "Ann", "--web", *rule_flags(dice=2, opener="Ann"))
    url = link_of(ann)
    assert url == f"http://{lan.ip(1)}:8047/"
    lan.python(3, ABORTED_CALLS, lan.ip(1)).saw(bool, kind="aborted")
    bo = lan.start(2, "join", "--name", "Bo")  # with no address, so by multicast
    assert bo.wait()["host"] == "Ann"
    async with browser_on(lan, 3) as browser:
        page = await browser.seated(url, "Cy")
        await wait(ann, lambda state: state["seats"] == ["Ann", "Bo", "Cy"])
        ann.type("start")
        for player in (ann, bo):
            player.type((await wait(player, lambda state: state["legal"]))["legal"][0])
        await expect(page.locator("[data-key=bid]")).to_be_enabled()
        cup = await own_cup(page)
        before = [hand(await wait(p, lambda s: len(s["moves"]) == 2)) for p in (ann, bo)]

        ann.kill()
        await expect(page.locator("#link")).to_have_text("Reconnecting")
        await wait(bo, lambda state: state["link"] != "ok")
        ann = lan.start(1, "resume", "--name", "Ann")
        assert [hand(await wait(player, everyone_here)) for player in (ann, bo)] == before
        await expect(page.locator("[data-key=bid]")).to_be_enabled(timeout=90_000)
        assert await own_cup(page) == cup

        await tap(page, "call")
        shown = (await asyncio.to_thread(bo.saw, lambda state: state["shown"]))["shown"]
        assert shown["Ann"] == before[0]["cup"] and sorted(shown["Cy"]) == cup
        await finish([ann, bo], [page])
    assert bo.wait(lambda state: state["winner"])["winner"] == ann.state["winner"]
    assert_same_story([first, ann, bo])
    assert ann.quit() == 0
    ann.kill()
    for run in (first, ann):
        assert [line for line in run.stderr.splitlines() if url not in line] == []


def test_windows_says_that_there_is_no_route_to_an_absent_host(lan):
    assert "(no route to it)" in lan.start(1, "join", lan.ip(9), "--name", "Ann").failure()
