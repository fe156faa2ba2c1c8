"""The table in both games, a lesson, and one hand as an animation."""

from raider_tui.net.table import acts
from raider_tui.tui.learn import learn
from raider_tui.tui.table.stage import BEAT
from tests.tui.table.rig import Rig, Tavern, seated

from .camera import animate, picture, shoot, until

ROOMY = (132, 40)
FIVE = ("Ann", "Bo", "Cy", "Di", "Eve")


async def make(folder):
    for scene in (raider, winner, cup, lesson, hand):
        await scene(folder)


async def raider(folder):
    rig = Rig(seats=FIVE, dice=5, seed=3, opener="Bo")
    async with seated(rig, ROOMY) as ann:
        rig.moves("cast", "3x2", "3x5 bet 5", "4x3")
        rig.act("Bo", acts.Say("Di never has threes"))
        rig.moves("4x5 bet 10")
        await ann.wait(8)
        await ann.press("up")
        shoot(ann.app, folder / "table.png")
        await ann.press("enter")
        rig.moves("6x5", "call")
        await ann.wait(3.5)
        shoot(ann.app, folder / "reveal.png")


async def winner(folder):
    rig = Rig(seats=FIVE[:4], dice=2, seed=3)
    async with seated(rig, ROOMY) as ann:
        rig.play_out("Ann")
        await ann.wait(30)
        shoot(ann.app, folder / "winner.png")


async def cup(folder):
    for me, name in (("Cy", "holder"), ("Ann", "bystander")):
        rig = Rig("cup", FIVE, me=me, seed=2)
        async with seated(rig, ROOMY) as player:
            rig.moves("cast", "1x2", "wait", "take", "2x3", "wait", "take")
            await player.wait(4)
            if me == "Cy":
                await player.press("x", "1", "4")
            else:
                rig.moves("reroll 1 4", "3x4")
                await player.wait(1)
            shoot(player.app, folder / f"cup-{name}.png")


async def lesson(folder):
    async with Tavern(None, name="Ann", reduced_motion=True).run_test(size=(100, 30)) as pilot:
        await learn(pilot.app, "raider")
        screen = pilot.app.screen
        for _ in screen.lesson.opening:
            await until(lambda: screen.desk.view.legal and screen.desk.steady)
            await pilot.press("enter")
        shoot(pilot.app, folder / "learn.png")


async def hand(folder):
    rig = Rig(seats=FIVE[:4], dice=4, seed=3, opener="Bo", cocked=0)
    frames = []
    async with seated(rig, (100, 30)) as ann:

        async def film(seconds):
            await ann.wait()
            while rig.now < (end := locals().get("end", rig.now + seconds)):
                step = BEAT if ann.screen.stage.busy(rig.now) else end - rig.now
                frames.append((picture(ann.app), step))
                await ann.wait(step)

        for move in ("cast", "2x3", "3x2", "3x5"):
            rig.moves(move)
            await film(1.3)
    animate(frames, folder / "hand.gif")
