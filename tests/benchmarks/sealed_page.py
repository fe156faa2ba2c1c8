"""What sealing costs a slow phone: Chromium with its CPU slowed 6 times, on loopback.

"Unsealed" is the same page and server with the cipher, the base64 and the padding taken out.
Times are read in the page, up to the frame that shows the result.
"""

import argparse
import asyncio
import json
import os
import sys
import tempfile
from contextlib import ExitStack, contextmanager, nullcontext
from statistics import median
from unittest.mock import patch

from aiohttp import web

from raider_tui.tui.web import channels, guest, page
from raider_tui.tui.web.scene_stream import SceneStream
from tests.tui.web.browser import chromium, tap
from tests.tui.web.venue import LOOPBACK, party, serving, until

SLOWED, BIDS = 6, 5  # and the phone's bids in a hand
TYPING = 2  # seconds
WATCH = """
window.seen = {form: 0, seat: 0, taps: [], verdicts: 0};
let tapped = 0, moment = "";
const soon = (note) => requestAnimationFrame(() => setTimeout(() => note(performance.now())));
addEventListener("click", () => { tapped = performance.now() }, true);
new MutationObserver(() => {
  const has = (name) => document.body?.classList.contains(name), at = tapped;
  if (has("entering")) soon((now) => { seen.form ||= now });
  if (has("seated") && at && !has("my-turn")) {
    tapped = 0;
    soon((now) => seen.seat ? seen.taps.push(now - at) : seen.seat = now - at);
  }
  const was = moment;
  moment = document.body?.dataset.moment;
  if (moment === "verdict" && was !== moment) {
    requestAnimationFrame(() => { seen.verdicts += document.body.dataset.moment === "verdict" });
  }
}).observe(document, {subtree: true, attributeFilter: ["class", "data-moment"]});
addEventListener("load", () => soon((now) => { seen.loaded = now }));
"""
IN_CLEAR = {
    "toBase64(box(key, nonceOf(REQUEST, number, 0), padded))": "new TextDecoder().decode(text)",
    "const bytes = unbox(": "return JSON.parse(sealed); const bytes = unbox(",
}


@contextmanager
def unsealed():
    def read(name, real=page._read):
        source = real(name)
        for sealed, clear in IN_CLEAR.items() if name == "sealed.js" else ():
            assert sealed in source
            source = source.replace(sealed, clear)
        return source

    with ExitStack() as stack:
        for owner, name, value in (
            (page, "_read", read),
            (guest, "PaddedScenes", SceneStream),
            (channels.Channels, "open", lambda _, c, n, m, a: channels.Exchange(0, 0, m.encode())),
            (channels.Exchange, "_sealed", lambda _, b, n: json.dumps(b.decode().strip()).encode()),
        ):
            stack.enter_context(patch.object(owner, name, value))
        stack.callback(page.load_page.cache_clear)
        page.load_page.cache_clear()
        yield


async def slow_phone(browser, url):
    tab = await browser.phone("about:blank", motion="no-preference")
    await tab.add_init_script(WATCH)
    session = await tab.context.new_cdp_session(tab)
    await session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
    await tab.goto(url.replace(LOOPBACK, "laptop.lan"))
    return tab


async def seen(tab, name):
    return await (await tab.wait_for_function(f"() => seen.{name}", polling=200)).json_value()


async def sit(browser, url):
    """The page, and how long its form and then its seat took."""
    tab = await slow_phone(browser, url)
    form = await seen(tab, "form")
    await tab.locator("#name").fill("Bo")
    await asyncio.sleep(TYPING)
    await tab.locator("#enter").tap()
    return tab, form, await seen(tab, "seat")


async def play(browser, hands):
    """The waits after the phone's bids, and the verdicts that it showed, at the usual pace."""
    async with party(names=["Ann"], dice=6, pause=4) as table, serving(table.host) as phones:
        tab, *_ = await sit(browser, phones.url)
        await table.start()
        for _ in range(hands):
            bids = 0
            while bids < BIDS or table.game.turn != "Ann":
                await until(lambda: table.game.turn and not table.game.outcome)
                step = table.host.view.table.step
                if table.game.turn == "Ann":
                    await asyncio.sleep(0.6)  # for the phone's last wait to be over
                    await table.play(str((await table.mover()).view.legal[0]))
                else:
                    await tap(tab, "bid")
                    await until(lambda step=step: table.host.view.table.step != step)
                    bids += 1
            await asyncio.sleep(0.6)
            await table.play("call")
            await until(lambda: table.game.outcome)
            await until(lambda: not table.game.outcome)
        found = await tab.evaluate("seen")
        await tab.context.close()
        return found["taps"], found["verdicts"]


async def arrivals(browser, count):
    async def blank(_):
        return web.Response(text="<!doctype html><title>Blank</title>", content_type="text/html")

    runner = web.ServerRunner(web.Server(blank))
    await runner.setup()
    await web.TCPSite(runner, LOOPBACK, 0).start()
    times = []
    for _ in range(count):
        empty = await slow_phone(browser, f"http://{LOOPBACK}:{runner.addresses[0][1]}/")
        floor = await seen(empty, "loaded")
        await empty.context.close()
        async with party(names=["Ann"]) as table, serving(table.host) as phones:
            tab, form, seat = await sit(browser, phones.url)
            await tab.context.close()
        times.append((floor, form, seat))
    await runner.cleanup()
    return map(median, zip(*times, strict=True))


async def measure(args):
    waits, verdicts = {}, {}
    async with chromium() as browser:
        for name, mode in (("sealed", nullcontext()), ("unsealed", unsealed())):
            with mode:
                taps, verdicts[name] = await play(browser, args.hands)
            waits[name] = median(taps)
            print(f"a tap to its result, {name}: median {waits[name]:.0f} ms of {len(taps)}")
        blank, form, seat = await arrivals(browser, args.arrivals)
    ratio, way_in = waits["sealed"] / waits["unsealed"], (form + seat) / blank
    size = len(page.load_page().html) / 1000
    print(f"sealed over unsealed: {ratio:.2f} (target: at most 1.5)")
    print(f"verdicts shown, sealed: {verdicts['sealed']} of {args.hands} (target: all)")
    print(f"a blank page {blank:.0f} ms; the form {form:.0f} ms, and then a seat {seat:.0f} ms")
    print(f"the link to a seat, over a blank page: {way_in:.2f} (target: at most 3)")
    print(f"the page: {size:.1f} KB (target: under 120)")
    return ratio <= 1.5 and verdicts["sealed"] == args.hands and way_in <= 3 and size < 120


def main():
    prog = "python -m tests.benchmarks.sealed_page"
    parser = argparse.ArgumentParser(prog=prog, description=__doc__)
    parser.add_argument("--hands", type=int, default=3, choices=range(1, 5))
    parser.add_argument("--arrivals", type=int, default=5, choices=range(1, 21), metavar="1..20")
    args, before = parser.parse_args(), os.getloadavg()[0]
    with tempfile.TemporaryDirectory() as home:
        os.environ["RAIDER_HOME"] = home
        met = asyncio.run(measure(args))
    print(f"{os.cpu_count()} cores, load {before:.1f} before and {os.getloadavg()[0]:.1f} after")
    sys.exit(0 if met else "A target was missed.")


if __name__ == "__main__":
    main()
