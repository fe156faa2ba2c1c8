"""The phones' page in Chromium, in real games."""

import io
import os
from pathlib import Path

from PIL import Image
from playwright.async_api import expect

from raider_tui.net.keys import Identity
from raider_tui.net.table import acts
from tests.tui.web.browser import IPHONE, READY, SIDEWAYS, SMALL, USUAL, chromium, tap
from tests.tui.web.venue import party, serving, until

GAP = 40


async def shot(page, size=USUAL):
    await page.set_viewport_size({"width": size[0], "height": size[1]})
    await expect(page.locator(".settling")).to_have_count(0)
    return Image.open(io.BytesIO(await page.screenshot())).convert("RGB")


def save(pictures, path):
    width = sum(picture.width + GAP for picture in pictures) + GAP
    height = max(picture.height for picture in pictures) + 2 * GAP
    sheet, x = Image.new("RGB", (width, height), "#3a2e22"), GAP
    for picture in pictures:
        sheet.paste(picture, (x, (height - picture.height) // 2))
        x += picture.width + GAP
    sheet.reduce(2).save(path, optimize=True)


async def seat_guests(table, *names):
    for name in names:
        table.players[name] = await table.host.add_guest(Identity(name, os.urandom(32)))


async def make(folder: Path):
    async with chromium() as browser:
        async with (
            party("raider", ("Ann", "Cy"), "The Blacktop", dice=5, pause=8, clock=60) as table,
            serving(table.host) as phones,
        ):
            onlooker = await browser.phone(phones.url, scale=2)
            await onlooker.get_by_label("Your name", exact=True).fill("Bo")
            entering = await shot(onlooker)
            await onlooker.locator("#just-watch").tap()
            page = await browser.seated(phones.url, "Bo", scale=2)
            await seat_guests(table, "Zoë")
            await table.start()
            await table.play("2x3", "3x5 bet 5")
            await expect(page.locator("[data-key=bid]")).to_be_enabled()
            turn, sideways = await shot(page), await shot(page, SIDEWAYS)
            await tap(page, "face 6")
            await tap(page, "bid")
            table.players["Cy"].ask(acts.Say("Nobody here has a single six."))
            await table.play("4x6 bet 10")
            await expect(onlooker.get_by_role("img", name="4 sixes")).to_be_visible()
            await tap(onlooker, "Bluff")
            guessing = await shot(onlooker)
            await table.play("call")
            await page.locator(".stamp").wait_for()
            reveal = await shot(page)

        async with (
            party("cup", ("Ann",), "The Campfire", pause=2, clock=60) as table,
            serving(table.host) as phones,
        ):
            page = await browser.seated(phones.url, "Bo", SMALL, scale=2)
            await seat_guests(table, "Cy", "Zoë")
            await table.start()
            await table.play("2x4")
            for key in ("take", "reroll", "pick 1", "pick 4"):
                await tap(page, key)
            rerolling = await shot(page, SMALL)
            await tap(page, "back")
            await tap(page, "bid")
            await until(lambda: table.game.bidder == "Bo")
            await expect(page.locator("[data-key=call]")).to_have_count(0)
            await table.play("take", "reroll 2 3 5", "4x5")
            await expect(page.locator("[data-key=call]")).to_be_enabled()
            calling = await shot(page, SMALL)

        async with party("dudo", ("Ann",), "The Lantern") as table, serving(table.host) as phones:
            page = await browser.seated(phones.url, "Bo", IPHONE, scale=2, newcomer=True)
            await page.locator("[data-key=next]").wait_for()
            lesson = [await shot(page, IPHONE)]
            for _ in range(4):  # the opening cards
                await tap(page, "next")
            await tap(page, "bid")
            await page.locator(f"{READY}[data-key=call]").wait_for()
            lesson.append(await shot(page, IPHONE))
            await tap(page, "call")
            await page.locator(f"{READY}[data-key=next]").wait_for()
            lesson.append(await shot(page, IPHONE))
            await page.locator("#end-practice").tap()
            await page.locator(".primer").wait_for()
            lesson.append(await shot(page, IPHONE))

        async with party(names=["Ann"]) as table, serving(table.host) as phones:
            page, _ = [await browser.seated(phones.url, name, scale=2) for name in ("Bo", "Cy")]
            await page.locator("#open-menu").tap()
            await page.locator("#menu button").first.wait_for()
            await page.locator("#new-name").scroll_into_view_if_needed()
            code = await shot(page, SMALL)
            other = await browser.phone(phones.url, scale=2)
            await other.locator("#name").fill("Bo")
            await other.locator("#enter").tap()
            await expect(other.locator("#entry-error")).to_contain_text("has a seat here")
            asking = await shot(other, SMALL)

    save(lesson, folder / "phone-practice.png")
    save([code, asking], folder / "phone-way-back.png")
    save([entering, turn, reveal, guessing], folder / "phone.png")
    save([rerolling, calling, sideways], folder / "phone-small.png")
