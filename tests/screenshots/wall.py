"""The big screen at an event of three tables, with seeded dice."""

from pathlib import Path

from raider_tui.net.table import acts
from tests.screenshots.camera import shoot
from tests.tui.wall.projector import URL, projector
from tests.tui.wall.puppet import Puppet

SIZE = (160, 45)


def event():
    """Tables that have played for a while."""
    blacktop = Puppet("raider", ("Ann", "Bo", "Cy", "Zoë", "Marguerite"), seed=4, dice=4)
    cellar = Puppet("raider", ("Kofi", "Lena", "Mo"), seed=2, name="The Cellar", dice=2)
    campfire = Puppet("cup", ("Di", "Ed", "Flo", "Gus"), seed=3, name="The Campfire")
    for table, games in ((blacktop, 3), (cellar, 2), (campfire, 3)):
        for _ in range(games):
            table.start()
            if table is campfire:
                for _ in range(40):
                    table.step()
                table.order(acts.CallLastHand())
            table.finish()
    return blacktop, cellar, campfire


async def make(folder: Path):
    blacktop, _, campfire = tables = event()
    async with projector(*tables, size=SIZE, url=URL) as (app, pilot):

        async def after(seconds, name):
            await pilot.pause()
            app.clear_notifications()
            app.wait(seconds)
            await pilot.pause()
            shoot(app, folder / f"wall-{name}.png")

        await after(0, "standings")
        blacktop.start().moves("9x6", "call").cast()
        app.wait(30)
        blacktop.moves("2x3", "2x5", "3x2", "3x6 bet 5", "4x5")
        await after(5, "bidding")
        blacktop.moves("call")
        await after(3.5, "reveal")

        app.action_behind()
        app.wait()
        await after(10.5, "behind")

        app.action_behind()
        campfire.start().moves("1x2", "take", "2x2", "take", "reroll 1 4 5", "2x4")
        app.action_turn(-1)
        await after(5, "cup")
