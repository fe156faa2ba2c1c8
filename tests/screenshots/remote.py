"""A phone that runs a night: the first to sit, and then the one that scanned the laptop's code."""

from pathlib import Path

from playwright.async_api import expect

from raider_tui.engine.games import make_rules
from raider_tui.engine.tournament.plan import Plan
from raider_tui.tui.tournament.venue import EventOptions, open_venue
from tests.net.lan.room import LOOPBACK, new_identity
from tests.tui.web.browser import IPHONE, chromium, tap

from .web import save, shot


async def make(folder: Path):
    plan = Plan.usual(make_rules("raider", "quick"), night=True)
    venue = await open_venue(
        EventOptions(plan, phones=True, web_port=0, port=0, night=True), LOOPBACK
    )
    try:
        async with chromium() as browser:
            first = await browser.seated(venue.server.url, "Bo", IPHONE, scale=2)
            for name in ("Cy", "Zoë", "Wilhelmina"):
                await venue.organiser.add_guest(new_identity(name))
            await expect(first.locator("#toast")).to_contain_text("remote")
            await expect(first.locator("#toast")).to_be_hidden(timeout=20_000)
            pictures = [await shot(first, IPHONE)]
            await first.locator("#open-menu").tap()
            pictures.append(await shot(first, IPHONE))
            own = await browser.phone(venue.server.remote.link(), IPHONE, scale=2)
            await tap(own, "link")
            await own.locator("[data-key=about]").wait_for()
            pictures.append(await shot(own, IPHONE))
            for key in ("about", "about person #1"):
                await tap(own, key)
            await expect(own.locator("[data-key='hide #1']")).to_be_enabled()
            pictures.append(await shot(own, IPHONE))
    finally:
        await venue.close()
    save(pictures, folder / "phone-remote.png")
