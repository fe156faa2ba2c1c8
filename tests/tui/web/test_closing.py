"""Closing time: one winner and one set of awards, on every screen."""

import pytest
from playwright.async_api import expect

from raider_tui.engine.awards import Feats, feats_in
from raider_tui.engine.games import GAMES, make_rules
from raider_tui.net.event.watcher import Watcher
from raider_tui.net.table import acts
from raider_tui.net.table.checkpoint import compared
from raider_tui.net.table.ending import winners
from raider_tui.tui.answers import standings_text
from raider_tui.tui.app.destination import Serving
from raider_tui.tui.app.dialogs.closing import ledger
from raider_tui.tui.lines.json_output import JsonOutput
from raider_tui.tui.present.closing import honours
from raider_tui.tui.wall.app import WallApp
from raider_tui.tui.web.scene import table_scene
from raider_tui.tui.web.server import WebServer
from tests.screenshots.camera import text_of
from tests.tui.app.tavern import seated_at
from tests.tui.present.evenings import rig_for, steps
from tests.tui.table.rig import Rig

from .browser import SMALL, misfits
from .test_crowd import guess, standing
from .venue import LOOPBACK, party, serving, until


@pytest.mark.parametrize("game", GAMES)
def test_a_table_counts_the_same_feats_as_a_night_reads_from_its_log(game):
    for seed in range(4):
        rig, positions = rig_for(game, seed), []
        rig.subscribe(lambda update, to=positions: to.append(update.view.table.game))
        for _ in steps(rig, seed):
            pass
        kept = compared(rig.table, rig.table.version).feats
        assert {n: f for n, f in kept.items() if f != Feats()} == feats_in(positions) != {}


def test_the_winner_is_over_every_game_whatever_it_was_played_for():
    rig = Rig(seats=("Ann", "Bo", "Cy"), dice=1)
    for game, out in (("dudo", "Cy Bo"), ("cup", "Ann Cy"), ("raider", "Ann Cy")):
        for name in out.split():
            rig.act(name, acts.Resign())
        rig.act("Ann", acts.Configure(make_rules(game, changes={"opener": "Ann"})))
        for name in rig.table.names("watching"):  # to resign from Pass the Cup is to stand up
            rig.act(name, acts.Sit())
        rig.act("Ann", acts.Start())
    assert winners(rig.table) == (["Bo"], 250)
    assert "Points in all games: Bo 250, " in standings_text(rig.table)[-1]
    heading, first, *_ = ledger(rig.view).plain.splitlines()
    assert "All games" in heading and first.split() == ["1", "Bo", "2", "of", "3", "250"]
    boards = table_scene(rig.view)["evening"]
    assert boards[0]["rows"][0] == (1, "Bo", "250", "2")
    assert len({board["title"] for board in boards}) == 4


async def test_every_screen_has_them_even_one_that_came_after_the_game(phone, browser):
    async with party(names=["Ann", "Bo"], dice=6) as table, serving(table.host) as phones:
        eve, address = phone(phones.url), table.host.addresses[0]
        await table.start()
        await table.play(f"1x{table.host.view.cup[0]}")
        await guess(
            eve, await standing(await eve.read("/scenes"), table.game.bid.words), True, name="Eve"
        )
        await table.last_hand()
        await table.play("call")
        await until(lambda: table.host.crowd.best)
        table.host.runner.node.hosting._tasks._write_checkpoint()  # where a latecomer starts
        page = await browser.seated(phones.url, "Cy", SMALL)
        wall, lines = WallApp(address, interface=LOOPBACK), []
        async with (
            wall.run_test(size=(120, 36)),
            Watcher(address, interface=LOOPBACK) as watcher,
            WebServer(watcher, 0, LOOPBACK) as server,
        ):
            watcher.source.subscribe(JsonOutput(lines.append).hear)
            await until(lambda: wall.watcher.crowd.best and watcher.crowd.best)
            table.host.ask(acts.Close())
            await until(lambda: "MOST WRONGLY DOUBTED" in text_of(wall), every=0.1)
            assert "right 1 of 1 time" in text_of(wall)
            await until(lambda: not watcher.source)
            onlooker = await phone(server.url).read("/scenes")
            scene = await onlooker.shows(lambda scene: "closing" in scene)
        awards = [
            ("Most wrongly doubted", ("Ann",), "called on 1 true bid"),
            ("Best guesser", ("Eve",), "right 1 of 1 time"),
        ]
        assert honours(table.host.view) == (["Ann"], 100, awards)
        assert [tuple(each.values()) for each in lines[-1]["awards"]] == awards
        assert (lines[-1]["winners"], scene["closing"]["winners"]) == (["Ann"], "Ann")
        assert scene["closing"]["awards"] == [[title, who[0], why] for title, who, why in awards]
        await expect(page.locator("#centre")).to_contain_text("The winner of the evening isAnn")
        await expect(page.locator(".awards li")).to_have_count(2)
        assert await misfits(page) == []
        async with seated_at(table.players["Bo"], "ClosingScreen") as bo:
            await bo.sees("Ann takes the evening", "Best guesser Eve · right 1 of 1 time")


async def test_a_tv_that_runs_the_table_stays_on_the_wall_for_them():
    async with party(names=["Ann", "Bo", "Cy"]) as table:
        table.host.ask(acts.Sit(False))
        await until(lambda: table.host.view.table.names("watching"))
        async with seated_at(table.host, "BigScreen", serving=Serving(0), size=(120, 36)) as tv:
            table.host.ask(acts.Start())
            await until(lambda: table.game and not table.host.view.table.lot)
            await table.play(f"1x{(await table.mover()).view.cup[0]}", "call")
            table.host.ask(acts.Close())
            await tv.sees("MOST WRONGLY DOUBTED")
            await tv.press("q")
            await tv.sees("takes the evening", "To settle up")
