"""What the line modes say of people who are out of touch."""

import asyncio
import time
from types import SimpleNamespace

from raider_tui.net.table import acts
from raider_tui.tui.actions.command import Actor
from raider_tui.tui.lines.interpreter import Interpreter
from raider_tui.tui.lines.json_output import JsonOutput
from raider_tui.tui.lines.plain_output import PlainOutput
from raider_tui.tui.settings import Settings
from tests.tui.table.rig import Rig

MISSED = "While you were away, the clock folded once for you. That cost you 1 die."


def table(me):
    rig = Rig(me=me, phones=("Bo", "Cy", "Di")).moves("cast")
    rig.now = time.monotonic()
    return rig.moves("1x2")


class Listener:
    def __init__(self, rig):
        self.said = []
        console = SimpleNamespace(print=self.said.append, prompt=lambda *_: None)
        output = PlainOutput(console, Settings())
        output.arrive(rig)
        rig.subscribe(output.hear)
        self.obey = Interpreter(output, lambda: Actor(rig)).obey

    async def hears(self):
        await asyncio.sleep(0)
        said, self.said[:] = list(self.said), []
        return said


async def test_plain_mode_says_whom_it_waits_for_and_what_the_owner_can_type():
    rig = table("Ann")
    ann = Listener(rig)
    await ann.hears()
    rig.lock("Bo")
    lost, waiting, way_on = await ann.hears()
    assert lost == "Bo is out of touch."
    assert waiting.startswith("Waiting for Bo to reconnect: ") and waiting.endswith(" s left.")
    assert way_on == 'Type "skip Bo" to stop waiting, or "stand up Bo" to free the seat.'
    rig.lock("Cy", "Di")
    assert (await ann.hears())[-2:] == [
        "Waiting for the room, with the clock stopped. Bo, Cy and Di are out of touch.",
        'Type "go on" to play on without them.',
    ]
    await ann.obey("resume")
    assert "You go on without those who are out of touch." in await ann.hears()


async def test_a_returner_is_told_once_whether_the_app_stayed_open_or_not():
    rig, lines = table("Bo"), []
    bo, program = Listener(rig), JsonOutput(lines.append)
    rig.subscribe(program.hear)
    rig.lock("Bo").moves("wait").act("Bo", acts.InTouch()).act("Cy", acts.Say("hello"))
    assert (await bo.hears()).count(MISSED) == 1
    assert (await Listener(rig).hears()).count(MISSED) == 1
    JsonOutput(lines.append).arrive(rig)
    assert lines.count({"type": "notice", "message": MISSED}) == 2


async def test_plain_mode_says_once_that_logs_cannot_be_compared():
    rig = table("Bo")
    bo = Listener(rig)
    await bo.hears()
    for expected in (1, 0):
        rig.link("ok", unchecked=("Cy",))
        assert sum("cannot reach Cy's to compare logs" in s for s in await bo.hears()) == expected
