"""A table becomes a night, with real processes and a real browser on a sealed LAN."""

import asyncio

from playwright.async_api import expect

from .browsers import browser_on, link_of, wait
from .company import rule_flags


async def night(process, ready):
    return await asyncio.to_thread(process.saw, ready, kind="night")


async def test_every_laptop_and_phone_is_taken_along_from_the_middle_of_a_game(make_lan):
    lan = make_lan(3)
    ann = lan.start(1, "host", "--name", "Ann", "--web", "--private", *rule_flags(ante=2))
    code = ann.saw(bool, kind="invite")["code"]
    lan.machines[1].filter("iif wifi tcp flags syn tcp dport != { 4747, 8047 } drop")
    bo = lan.start(2, "join", lan.ip(1), "--name", "Bo", "--code", code, "--web")
    watcher = lan.start(2, "watch", lan.ip(1), "--code", code, "--web", "8050", "--seats")
    async with browser_on(lan, 3) as browser:
        near = await browser.seated(link_of(ann), "Cy")
        far = await browser.seated(link_of(bo), "Di")
        by_the_wall = await browser.seated(link_of(watcher), "Ed")
        bo.type("name Bob")
        ann.type("start")
        await wait(ann, lambda state: state["turn"] and len(state["seats"]) == 5)
        await wait(watcher, lambda state: "Bob" in state["seats"])

        ann.type("night")
        everyone = dict.fromkeys(["Ann", "Bob", "Cy", "Di", "Ed"], "free")
        for process in (ann, bo, watcher):
            await night(process, lambda line: line["people"] == everyone)
        assert far.url == by_the_wall.url == link_of(ann)
        ann.type("start")
        state = await wait(bo, lambda state: state["turn"] and not state["closed"])
        assert sorted(state["seats"]) == [*everyone]
        assert (state["rules"]["ante"], state["rules"]["dice"]) == (2, 3)
        for page in (near, far, by_the_wall):
            await expect(page.locator("#cup .die")).to_have_count(3)
