"""Phones in real Chromium, and a thumb that plays on them."""

import asyncio
import os
import shutil
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import pytest

from raider_tui.engine.games import GAMES

LAPTOP = "laptop.lan"  # not localhost, which a browser trusts more than it does a real laptop
SMALL, USUAL, SIDEWAYS, SMALL_SIDEWAYS = (320, 568), (390, 844), (844, 390), (568, 320)
IPHONE = (390, 664)  # what Safari leaves of a common one
AXE = Path(__file__).parents[3] / ".typecheck/node/node_modules/axe-core/axe.min.js"
READY = "button[aria-disabled='false']"

# What is cut off, lies off the screen, or lies on top of something else.
MISFITS = """selectors => {
  const shown = selectors.flatMap((each) => [...document.querySelectorAll(each)])
    .filter((node) => node.offsetParent && node.getBoundingClientRect().width);
  const boxes = shown.map((node) => node.getBoundingClientRect());
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const {clientWidth: width, clientHeight: height} = document.documentElement;
  const clipped = (node, box) => ["#seats", "#felt", "#aside"].some((id) => {
    const frame = node.parentElement.closest(id)?.getBoundingClientRect();
    return frame && (box.top < frame.top - 1 || box.bottom > frame.bottom + 1);
  });
  return shown.flatMap((node, at) => {
    const box = boxes[at], name = `${node.id || node.className} ${node.textContent}`;
    const off = box.left < -1 || box.top < -1 || box.right > width + 1 || box.bottom > height + 1;
    const apart = (other) => !node.contains(other) && !other.contains(node);
    return [
      off && `${name} is off the screen, to ${Math.round(box.right)}, ${Math.round(box.bottom)}`,
      clipped(node, box) && `${name} is scrolled out of view`,
      node.scrollWidth > node.clientWidth + 1 && `${name} is cut`,
      shown.some((other, n) => apart(other) && overlap(box, boxes[n])) && `${name} is covered`,
    ].filter(Boolean);
  });
}"""
ESSENTIALS = ["#prompt", "#clock", ".bid", "#cup", "#controls > :not(#aside) button"]
ESSENTIALS += [".stamp", ".result", "#last", "#guide", ".winner", "#waiting p", "header button"]
SEATS = [".seat", ".seat > p"]  # they scroll when the rest would not fit


def find_chromium():
    names = ("chromium", "chromium-browser", "google-chrome", "chromium-headless-shell")
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def need(tool):
    """Skips where it is missing, except in CI."""
    found = {
        "Chromium": find_chromium(),
        "WebKit": shutil.which("WebKitWebDriver") and shutil.which("xvfb-run"),
        "axe-core": AXE.exists(),
    }
    if not found[tool] and sys.platform != "linux":
        pytest.skip(f"needs {tool}, which .ci/run installs only for Linux")
    if not found[tool]:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {tool}: see .ci/run")


class Browser:
    def __init__(self, browser):
        self._browser = browser
        self.faults, self.asked = [], []

    async def phone(self, url, size=USUAL, motion="reduce", scale=1, newcomer=False):
        """A phone with storage of its own, at the page. Only a newcomer's starts a lesson."""
        context = await self._browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            device_scale_factor=scale,
            is_mobile=size[0] < 1000,
            has_touch=True,
            reduced_motion=motion,
        )
        if not newcomer:
            learnt = "".join(f'localStorage["learnt {g.title}"] = 1;' for g in GAMES.values())
            await context.add_init_script(f"try {{ {learnt} }} catch {{}}")
        context.set_default_timeout(30_000)
        return await self.tab(context, url)

    async def tab(self, context, url):
        page = await context.new_page()
        page.on("pageerror", lambda error: self.faults.append(error))
        page.on("dialog", lambda dialog: self.faults.append(dialog.message))
        page.on("console", lambda said: "Policy" in said.text and self.faults.append(said.text))
        page.on("request", lambda request: self.asked.append(request.url))
        await page.goto(url.replace("127.0.0.1", LAPTOP))
        return page

    async def seated(self, url, name, size=USUAL, **options):
        page = await self.phone(url, size, **options)
        await page.get_by_label("Your name", exact=True).fill(name)
        await page.locator("#enter").tap()
        await page.locator("body.seated").wait_for()
        return page


@asynccontextmanager
async def chromium(launcher=None, laptops=()):
    """`launcher` is a script that runs Chromium on a sealed LAN, where `laptops` are addresses."""
    from playwright.async_api import async_playwright, expect

    expect.set_options(timeout=30_000)
    # The browser's own background services get no further than loopback.
    rules = [f"MAP {LAPTOP} 127.0.0.1", "MAP * ~NOTFOUND", *(f"EXCLUDE {ip}" for ip in laptops)]
    sealed = [f"--host-resolver-rules={', '.join(rules)}", "--no-proxy-server"]
    async with async_playwright() as playwright:
        path = launcher or find_chromium()
        browser = await playwright.chromium.launch(executable_path=path, args=sealed)
        try:
            yield Browser(browser)
        finally:
            await browser.close()


async def tap(page, key):
    """A button, by the name that the page keeps for it. It waits until that takes taps."""
    await page.locator(f"button[data-key='{key}']:visible").tap()


async def play_by_taps(page, done):
    """Calls half of the bids that it may, and otherwise taps the main button. Returns the taps."""
    from playwright.async_api import TimeoutError as Missed

    taps = []
    async with asyncio.timeout(240):
        while not done():
            keys = await page.locator(f".my-turn #actions {READY}").evaluate_all(
                "buttons => buttons.map((each) => each.dataset.key)"
            )
            wanted = ("call", "take", "bid") if len(taps) % 2 else ("take", "bid", "call")
            if not (key := next((each for each in wanted if each in keys), None)):
                await asyncio.sleep(0.3)
                continue
            assert await misfits(page) == []
            with suppress(Missed):  # the table moved on first
                await page.locator(f"#actions [data-key={key}]").tap(timeout=5000)
                taps.append(key)
    return taps


async def misfits(page, selectors=(*ESSENTIALS, *SEATS)):
    return await page.evaluate(MISFITS, selectors)


async def serious_faults(page):
    need("axe-core")
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(AXE.read_text(encoding="utf-8") + "; 0")
    found = (await page.evaluate("axe.run({preload: false})"))["violations"]
    return [
        (each["id"], [node["html"] for node in each["nodes"]])
        for each in found
        if each["impact"] in ("serious", "critical")
    ]


async def own_cup(page):
    label = await page.locator("#cup .dice[aria-label*=', ']").get_attribute("aria-label")
    return [int(face) for face in label.split(", ")]
