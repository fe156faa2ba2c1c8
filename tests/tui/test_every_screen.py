"""Every registered game is played to its end on every screen, against two bots."""

import asyncio
import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import asynccontextmanager
from random import Random
from types import SimpleNamespace

import aiohttp
import pytest
from msgspec.structs import replace

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.games import GAMES, make_rules
from raider_tui.engine.moves import Claim
from raider_tui.net.event.watcher import Watcher
from raider_tui.net.session.connect import solo
from raider_tui.net.table import acts
from raider_tui.tui.actions.command import Actor
from raider_tui.tui.lines.interpreter import Interpreter
from raider_tui.tui.lines.json_output import JsonOutput
from raider_tui.tui.lines.plain_output import PlainOutput
from raider_tui.tui.present.commentary import comment
from raider_tui.tui.settings import Settings
from raider_tui.tui.table import input_state
from raider_tui.tui.table.screen import TableScreen
from raider_tui.tui.wall.screen import WallScreen
from raider_tui.tui.web.server import WebServer
from tests.engine.pages import ROOT
from tests.engine.test_third_game import add_the_game
from tests.screenshots.camera import text_of, until
from tests.tui.table.rig import Tavern, hurried, settle
from tests.tui.web.browser import SMALL, chromium, need, play_by_taps
from tests.tui.web.venue import LOOPBACK, events, party, serving

each_game = pytest.mark.parametrize("game", GAMES)
MONEY = re.compile(
    r"\b(pots?|purses?|shells?|copper|antes?|bets?|pay|stakes|(?<!seats )free)\b", re.I
)
ENDING = re.compile(r"\b(wins?|tie|shared?)\b", re.I)
HANDS = 4


@asynccontextmanager
async def playing(game):
    short = {"dice": 2, "window": 0, "pause": 0, "clock": 0, "opener": "Ann"}
    known = GAMES[game].rules_type.settings()
    rules = make_rules(game, changes={key: short[key] for key in short if key in known})
    session = await solo("Ann", rules, bots=2, seed=3, keep=False)
    try:
        yield session
    finally:
        await session.leave()


async def turns(session):
    """Yields a move for each of Ann's turns, and waits for it to be made."""
    rng, made = Random(1), 0

    def due():
        table = session.view.table
        return not table.running or (session.view.legal and table.game.turn == "Ann")

    while True:
        await until(due)
        view = session.view
        if not view.table.running:
            assert made and view.table.game.winners
            return
        if view.table.game.hand >= HANDS and not view.table.game.last_hand:
            session.ask(acts.CallLastHand())
            await until(lambda: session.view.table.game.last_hand)
            continue
        bids = [move for move in view.legal if isinstance(move, Claim)]
        yield rng.choice(bids[:1] + [move for move in view.legal if move not in bids])
        await until(lambda step=view.table.step: session.view.table.step != step)
        made += 1


def play(session, move):
    if move in session.view.legal:  # a bot may have called out of turn meanwhile
        session.play(move, session.view.table.step)


def check(session, texts, ending=""):
    """The screen named the game and its winners, and spoke of money only if there is any."""
    game, everything = session.view.table.game, "\n".join(texts)
    assert game.title.lower() in everything.lower()
    assert all(name in everything for name in game.seats[1:])
    assert ENDING.search(ending or texts[-1])
    assert bool(found := MONEY.findall(everything)) == bool(game.rules.money), set(found)


@each_game
async def test_the_table_screen(game, monkeypatch):
    monkeypatch.setattr(input_state, "REACTION", 0)
    monkeypatch.setattr(input_state, "_REPEAT", 0)
    texts = []
    async with playing(game) as session:
        screen = TableScreen(session)
        with hurried():
            async with Tavern(screen).run_test(size=(80, 24)) as pilot:
                async for move in turns(session):
                    step = session.view.table.step
                    for _ in range(3):  # a move may ask for dice, or to be confirmed
                        await settle(pilot)
                        screen.table.draw()
                        texts.append(text_of(pilot.app))
                        if session.view.table.step == step and session.view.legal:
                            await pilot.press(key_for(screen, move))
                screen.table.draw()
                texts.append(text_of(pilot.app))
        check(session, texts)


def key_for(screen, move):
    """The key that the move's button names."""
    buttons = screen.table.scene.controls.buttons
    wanted = "bid" if screen.input.picks else f"press('{move}')"
    button = next((each for each in buttons if each.action == wanted), buttons[0])
    return screen.app.key_for(button.key)


@each_game
async def test_the_big_screen(game):
    texts = []
    async with playing(game) as session:
        screen = WallScreen(session)
        async with Tavern(screen).run_test(size=(80, 24)) as pilot:
            async for move in turns(session):
                await settle(pilot)
                screen.redraw()
                texts.append(text_of(pilot.app))
                play(session, move)
            await until(lambda: screen.scene.moment == "over")
            await settle(pilot)
            texts.append(text_of(pilot.app))
        check(session, texts)


@each_game
async def test_the_page(game):
    texts = []

    async def read(response):
        async for name, scene in events(response):
            if name == "scene":
                texts.append("\n".join(strings(scene)))

    async with playing(game) as session, aiohttp.ClientSession() as phone:
        watcher = Watcher()
        watcher.follow(session)
        watcher.refresh()
        async with WebServer(watcher, 0, LOOPBACK) as server:
            reader = asyncio.create_task(read(await phone.get(f"{server.url}scenes")))
            heard = 0
            async for move in turns(session):
                await until(lambda heard=heard: len(texts) > heard)
                heard = len(texts)
                play(session, move)
            await until(lambda: any(map(ENDING.search, texts[heard:])))
            reader.cancel()
        check(session, texts, ending="\n".join(texts[heard:]))


@each_game
async def test_a_phone_that_plays(game):
    need("Chromium")
    short = {"dice": 1, "rounds": 2}
    rules = {key: short[key] for key in short if key in GAMES[game].rules_type.settings()}
    async with chromium() as browser, party(game, ("Ann",), **rules) as table:
        host = table.host
        async with serving(host) as phones:
            page = await browser.seated(phones.url, "Bo", SMALL)
            for request in (acts.Sit(False), acts.AddBot(), acts.AddBot()):
                host.ask(request)
            await until(lambda: len(host.view.table.bots) == 2)
            host.ask(acts.Configure(replace(host.view.table.rules, opener="Bo")))
            host.ask(acts.Start())
            await page.locator(".my-turn #actions button").first.wait_for()
            first = await page.locator("body").inner_text()
            assert await play_by_taps(page, lambda: table.game.over)
            await page.get_by_text(ENDING).first.wait_for()
            last = await page.locator("body").inner_text()
            check(host, [first, last])
        assert not browser.faults


def strings(data):
    if isinstance(data, dict | list):
        for each in data.values() if isinstance(data, dict) else data:
            yield from strings(each)
    elif isinstance(data, str):
        yield data


@each_game
async def test_plain_sentences(game):
    said = []
    console = SimpleNamespace(print=said.append, prompt=lambda *_: None)
    async with playing(game) as session:
        await type_the_moves(session, PlainOutput(console, Settings()), "table", "rules", "hint")
        await asyncio.sleep(0)
        check(session, said, ending="\n".join(line for line in said if "the game" in line.lower()))


@each_game
async def test_json_lines(game):
    lines = []
    async with playing(game) as session:
        await type_the_moves(session, JsonOutput(lambda line: lines.append(json.dumps(line))))
        states = [line for line in map(json.loads, lines) if line["type"] == "state"]
        assert len({tuple(state) for state in states}) == 1
        assert {state["game"] for state in states} == {game}
        assert states[-1]["winners"] == list(session.view.table.game.winners)


async def type_the_moves(session, output, *questions):
    seat = Interpreter(output, lambda: Actor(session))
    output.arrive(session)
    stop = session.subscribe(output.hear)
    async for move in turns(session):
        step = session.view.table.step
        try:
            for line in (*questions, str(move)):
                await seat.obey(line)
        except RaiderError:
            assert session.view.table.step != step, "only a call out of turn may get in first"
    stop()


@each_game
async def test_the_commentary(game):
    async with playing(game) as session:
        async for move in turns(session):
            play(session, move)
        moved = [each for each in session.recent if isinstance(each.act, acts.Play)]
        assert moved and all(map(comment, moved))
        lines = [line for change in session.recent if (line := comment(change))]
        assert not any("None" in line for line in lines)
        assert session.view.table.rules.money or not MONEY.search(" ".join(lines))


def test_the_manuals_example_game_plays_on_every_screen(tmp_path):
    package = tmp_path / "raider_tui"
    for part in ("engine", "net", "tui"):
        shutil.copytree(ROOT / part, package / part)
    (package / "__init__.py").touch()  # so that the copy hides the installed package
    add_the_game(package / "engine")
    add_the_game(package / "tui/present", part=1)
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", __file__, "-k", "high"],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert run.returncode == 0 and re.search("7 passed|6 passed, 1 skipped", run.stdout), (
        run.stdout[-4000:]
    )
