"""The phones' page in Chromium, following real games."""

import io
import random
from pathlib import Path

from PIL import Image

from raider_tui.engine.events import NeedMove
from raider_tui.net.table import acts
from tests.tui.web.venue import party, phone, screen, until

NAMES = ("Ann", "Bo", "Cy", "Zoë")
GAP = 40


async def play_out(table, choice):
    while not table.game.over:
        legal = (await table.mover()).view.legal
        bold = table.game.bid and table.game.chance(table.game.bid) < 0.4
        await table.play("call" if bold else str(choice.choice(legal[:3])))
        await until(lambda: table.game.over or isinstance(table.game.need, NeedMove))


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

        async with party("raider", NAMES, "The Blacktop", dice=2) as table, screen(table) as server:
            choice = random.Random(1)
            for _ in range(5):
                await table.start()
                await play_out(table, choice)
            await page.goto(server.url)
            await shoot("standings", ".settled #standings")

    row = [pictures[name] for name in ("bidding", "reveal", "cup", "standings")]
    width, height = row[0].size
    sheet = Image.new("RGB", (len(row) * (width + GAP) + GAP, height + 2 * GAP), "#3a2e22")
    for at, picture in enumerate(row):
        sheet.paste(picture, (GAP + at * (width + GAP), GAP))
    sheet.reduce(2).save(folder / "phone.png", optimize=True)
