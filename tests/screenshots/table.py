"""The table in each game, a lesson, and one hand as an animation."""

from PIL import Image

from raider_tui.engine.games import make_rules
from raider_tui.net.table import acts
from raider_tui.tui.app.learn import learn
from raider_tui.tui.table.animation import BEAT
from tests.tui.table.rig import FOUR, Rig, Tavern, seated

from .camera import animate, picture, shoot, until

ROOMY = (156, 44)


async def make(folder):
    for scene in (raider, winner, cup, dudo, lesson, hand):
        await scene(folder)


async def raider(folder):
    rig = Rig(dice=4, seed=5, opener="Bo", cocked=0)
    async with seated(rig, ROOMY) as ann:
        rig.moves("cast", "2x3", "3x3 bet 5", "3x6")
        rig.act("Bo", acts.Say("Di always says sixes"))
        await ann.wait(8)
        await ann.press("5")
        shoot(ann.app, folder / "table.png")
        await ann.press("enter")
        rig.moves("5x3 bet 10", "6x3", "call")
        await ann.wait(3.5)
        shoot(ann.app, folder / "reveal.png")


async def winner(folder):
    rig = Rig(dice=2, seed=3)
    async with seated(rig, ROOMY) as ann:
        rig.play_out("Ann")
        await ann.wait(0)
        while not (frame := ann.screen.table.scene.frame).cheer or frame.far < 0.45:
            await ann.wait(BEAT * 3)
        shoot(ann.app, folder / "winner.png")


async def cup(folder):
    for me, name in (("Cy", "holder"), ("Bo", "bystander")):
        rig = Rig("cup", FOUR[:3], me=me, seed=2)
        async with seated(rig, ROOMY) as player:
            rig.moves("cast", "1x2", "wait", "take", "2x3", "wait", "take")
            await player.wait(4)
            if me == "Cy":
                await player.press("x", "3", "5")
            else:
                rig.moves("reroll 3 5", "3x6")
                await player.wait(1)
            shoot(player.app, folder / f"cup-{name}.png")


async def dudo(folder):
    rig = Rig("dudo", seed=6, dice=4).moves("cast", "5x6", "call", "cast")
    async with seated(rig, ROOMY) as ann:
        fives = sum(die in (5, 1) for seat in FOUR for die in rig.cup(seat))
        rig.moves("2x3", "3x2", "2x1", f"{fives}x5")
        await ann.wait(6)
        shoot(ann.app, folder / "dudo.png")
        await ann.press("c")
        await ann.wait(3.5)
        shoot(ann.app, folder / "dudo-calza.png")


async def lesson(folder):
    async with Tavern(None, name="Ann", reduced_motion=True).run_test(size=(100, 32)) as pilot:
        await learn(pilot.app, make_rules("raider"))
        screen = pilot.app.screen
        await until(lambda: screen.input.view.legal and screen.table.scene)
        for key in (*["enter"] * len(screen.guide.unread(screen.table.scene)), "3"):
            await until(lambda: screen.input.view.legal and screen.input.steady)
            await pilot.press(key)
        shoot(pilot.app, folder / "learn.png")


async def hand(folder):
    rig = Rig(seats=FOUR[:3], dice=4, seed=5, opener="Bo", cocked=0, clock=0)
    frames = []
    async with seated(rig, (130, 40)) as ann:

        async def film(seconds):
            await ann.wait()
            while seconds > 0:
                step = (
                    BEAT
                    if ann.screen.table.follower.animation.busy(rig.now)
                    else max(seconds, BEAT)
                )
                frames.append((picture(ann.app), step))
                await ann.wait(step)
                seconds -= step

        rig.moves("cast", "2x3", "3x4")
        await ann.wait(1)
        await film(1.5)
        for key, seconds in (("left", 0.5), ("left", 1), ("enter", 1.3)):
            await ann.press(key)
            await film(seconds)
        rig.moves("5x3 bet 10")
        await film(1.3)
        rig.moves("7x3").act("Cy", acts.Say("Trust me."))
        await film(2.2)
        await ann.press("r")
        await film(5)
        rig.moves("cast")
        await film(1.5)
    # With one palette for every frame, what has not changed need not be stored again.
    colours = one_palette([image for image, _ in frames[::4]])
    frames = [(image.quantize(palette=colours, dither=0).convert("RGB"), t) for image, t in frames]
    animate(frames, folder / "hand.gif")


def one_palette(images):
    width, height = images[0].size
    strip = Image.new("RGB", (width, height * len(images)))
    for at, image in enumerate(images):
        strip.paste(image, (0, at * height))
    return strip.quantize(240, Image.Quantize.MAXCOVERAGE)
