"""`name NEW` at a table changes what is shown, and nothing else."""

import pytest

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.text import RENAMES
from raider_tui.net.event.moderated_source import ModeratedSource
from raider_tui.net.event.moderation import Moderation
from raider_tui.net.event.standings import Standings
from raider_tui.net.session import connect
from raider_tui.net.table import acts
from raider_tui.tui.present.narration import narrate
from tests.tui.web.venue import LOOPBACK, party, until


async def rename(source, name):
    """Why it was refused, if it was."""
    heard, act = [], acts.Rename(name)
    stop = source.subscribe(heard.append)
    try:
        source.ask(act)
        await until(lambda: any(u.refusal or (u.change and u.change.act == act) for u in heard))
    except RaiderError as error:
        return str(error)
    finally:
        stop()
    return next((update.refusal for update in heard if update.refusal), None)


async def test_a_new_name_keeps_the_cup_the_purse_and_one_row_of_the_standings():
    async with party(names=["Ann", "bo"]) as table:
        ann, bo = map(ModeratedSource, table.players.values())
        standings = Standings()
        table.host.subscribe(lambda update: update.change and standings.count(update.change))
        await table.play_out()
        await until(lambda: table.game.over and bo.view.table.game.over)
        purse = bo.view.table.account("bo").purse
        assert await rename(bo, "Bo") is None
        assert (bo.view.me, bo.view.table.account("Bo").purse) == ("Bo", purse)
        await until(lambda: "Bo" in [row.name for row in standings.boards()[0].rows])

        await table.start()
        cup = await until(lambda: bo.view.table.running and bo.view.cup)
        assert await rename(bo, "Bob") is None
        await until(lambda: ann.view.table.game.seats == ("Ann", "Bob"))
        assert bo.view.cup == cup
        told = [line.text for change in ann.recent for line in narrate(change, "Ann")]
        assert told.count("Bo is now called Bob.") == 1
        for hand in (1, 2):
            await table.play("1x2")
            if hand == 2:
                await table.last_hand()
            await table.play("call")
        await until(lambda: table.game.over)
        assert {row.name: row.games for row in Standings().boards()[0].rows} == {"Ann": 2, "Bob": 2}
        ann.ask(acts.Appoint("bob"))
        await until(lambda: bo.view.owns)


async def test_a_taken_or_look_alike_name_changes_nothing_and_says_why():
    async with party(names=["Ann", "Bo", "Cy"]) as table:
        bo, cy = table.players["Bo"], table.players["Cy"]
        assert await rename(cy, "Cyd") is None
        cyrillic = "\N{CYRILLIC CAPITAL LETTER A}nn"
        refused = {"ann": "taken", "Cy": "taken", "CYD": "taken", cyrillic: "looks like"}
        refused |= {"You": "own sentences", "": "1 to 16", "B" * 17: "1 to 16", "Bo": "already"}
        for name, why in refused.items():
            assert why in await rename(bo, name)
        assert bo.view.link == "ok" and table.host.view.table.members["Bo"].names == ("Bo",)
        with pytest.raises(RaiderError, match="taken"):
            await connect.join("Cyd", table.host.addresses[0], interface=LOOPBACK)
        for number in range(RENAMES):
            assert await rename(bo, f"Bo {number}") is None
        assert "only 8 times" in await rename(bo, "Bob")


async def test_a_new_name_undoes_neither_hiding_nor_muting():
    async with party(names=["Ann", "Bo"]) as table:
        bo = table.players["Bo"]
        await rename(bo, "Rude")
        wall = ModeratedSource(table.host, Moderation().muting("Rude").renamed("Rude", "Player 1"))
        await rename(bo, "Ruder")
        bo.ask(acts.Say("hello"))
        await until(lambda: isinstance(table.host.recent[-1].act, acts.Say))
        assert list(wall.view.table.members) == ["Ann", "Player 1"]
        told = " ".join(line.text for change in wall.recent for line in narrate(change))
        assert "Rude" not in told + repr(wall.view.table) and "hello" not in told
