"""The big screen at an event of three tables, and at a tournament, with seeded dice."""

from pathlib import Path

from raider_tui.net.crowd import CrowdScores, Guesser, Split
from raider_tui.net.table import acts
from tests.screenshots.camera import shoot
from tests.tui.wall.contest import Contest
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

        app.big_screen.action_behind()
        app.wait()
        await after(10.5, "behind")

        app.big_screen.action_behind()
        campfire.start().moves("1x2", "take", "2x2", "take", "reroll 1 4 5", "2x4")
        app.big_screen.action_turn(-1)
        await after(5, "cup")

    contest = Contest(dice=3)
    contest.change(web_url=URL)
    async with projector(size=SIZE) as (app, pilot):
        app.watcher.follow_tournament(contest)
        await after(0, "signup")
        contest.seat()
        await after(0, "seating")
        contest.finish()
        for _ in range(2):
            app.wait(60)
            table, *_ = contest.seat()
            await pilot.pause()
            app.wait(60)
            if contest.board.round == 2:
                best = (Guesser("Otto", 9, 11), Guesser("Grandma", 8, 11), Guesser("Jun", 6, 7))
                split = Split(table.table.hand.number, truth=23, bluff=41)
                app.watcher.share_crowd("page", CrowdScores({table.table.id: split}, best))
                app.wait()
                table.moves("2x3", "3x5", "4x5", "call")
                await after(3.5, "crowd")
            contest.finish()
        app.wait(60)
        await after(0, "break")
        contest.seat([[row.name for row in contest.board.standings[:4]]])
        contest.finish()
        await after(0, "champion")
