"""The phones' page in Chromium, following real games."""

import io
from pathlib import Path

from PIL import Image

from raider_tui.net.table import acts
from tests.tui.web.venue import party, phone, screen, until

NAMES = ("Ann", "Bo", "Cy", "Zoë")
GAP = 40


async def make(folder: Path):
    pictures = {}
    async with phone(reduced_motion="reduce") as page:

        async def shoot(name, selector):
            await page.locator(selector).first.wait_for()
            pictures[name] = Image.open(io.BytesIO(await page.screenshot())).convert("RGB")

        async with (
            party("cup", NAMES, "The Campfire", pause=2, clock=60) as table,
            screen(table) as server,
        ):
            await page.goto(server.url)
            await table.start()
            await table.play("1x2", "take", "2x2", "take", "reroll 1 4 5", "3x4")
            await shoot("cup", "[aria-label='3 fours']")

        async with (
            party("raider", NAMES, "The Blacktop", dice=4, pause=3, clock=60) as table,
            screen(table) as server,
        ):
            await page.goto(server.url)
            await table.start()
            await table.play("6x6", "call", "2x3", "2x5", "3x2 bet 5")
            table.players["Cy"].ask(acts.Say("Nobody here has a single five."))
            await table.play("4x5 bet 10")
            await shoot("bidding", "[aria-label='4 fives']")
            await table.play("call")
            await shoot("reveal", ".stamp")
            while not table.game.over:
                await table.mover()
                await table.last_hand()
                await table.play("5x6", "call")
                await until(lambda: table.game.outcome)
            await page.locator("#standings").wait_for()
            await page.evaluate("scrollTo(0, document.querySelector('#seats').offsetTop - 12)")
            await shoot("standings", "#standings")

    row = [pictures[name] for name in ("bidding", "reveal", "cup", "standings")]
    width, height = row[0].size
    sheet = Image.new("RGB", (len(row) * (width + GAP) + GAP, height + 2 * GAP), "#3a2e22")
    for at, picture in enumerate(row):
        sheet.paste(picture, (GAP + at * (width + GAP), GAP))
    sheet.reduce(2).save(folder / "phone.png", optimize=True)
