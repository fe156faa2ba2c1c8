"""The guided hands, on a real solo table with real bots."""

import re
from contextlib import asynccontextmanager
from unittest.mock import patch

import pytest
from msgspec import structs

from raider_tui.engine.games import make_rules
from raider_tui.engine.moves import Call, Reroll, Take
from raider_tui.net.table import acts
from raider_tui.tui.app.learn import learn
from raider_tui.tui.app.learn.screen import LessonScreen
from raider_tui.tui.lessons import LESSONS
from raider_tui.tui.table import input_state
from raider_tui.tui.widgets.canvas import wrap
from tests.screenshots.camera import text_of, until
from tests.tui.table.rig import Rig, Tavern, hurried, seated, settle

KEYS = {"↑": "up", "↓": "down", "{bid}": "enter", "{call}": "r", "{reroll}": "x"}


@asynccontextmanager
async def learner(game, monkeypatch, name="Ann"):
    cup = LESSONS["cup"]
    monkeypatch.setitem(LESSONS, "cup", cup._replace(rules={**cup.rules, "window": 0.1}))
    monkeypatch.setattr(input_state, "REACTION", 0)
    with hurried():
        async with Tavern(None, name=name, reduced_motion=True).run_test(size=(80, 24)) as pilot:
            await learn(pilot.app, make_rules(game))
            yield pilot, pilot.app.screen


def ready(screen):
    """Whether the table is waiting for the learner."""
    screen.table.draw()
    view = screen.source.view
    moving = view.legal and view.table.game.turn == view.me and not view.table.window
    return screen.table.scene and (moving or view.table.paused)


def asks_for_a_key(screen):
    """It does not while the cups are lifted, or the table is about to go on."""
    guide, scene = screen.guide, screen.table.scene
    return guide.unread(scene) or "ress *" in guide.card(scene).text


async def follow(pilot, screen):
    """Do just what each card says, and return their titles."""
    titles = []
    for _ in range(60):
        await settle(pilot)
        await until(lambda: ready(screen) and asks_for_a_key(screen))
        card, text = screen.guide.card(screen.table.scene), text_of(pilot.app)
        titles.append(card.title)
        assert card.title in text and len(wrap(card.text.replace("*", ""), 76)) <= 3
        if "Play on" in text:
            return titles
        if screen.guide.unread(screen.table.scene):
            assert "Press *{fold}" not in card.text  # it does nothing while the table waits
            await pilot.press("enter")
        else:
            key = re.findall(r"[Pp]ress \*(.+?)\*", card.text)[-1]
            await pilot.press(KEYS.get(key, key))
    raise AssertionError(f"the lesson does not end: {titles}")


@pytest.mark.parametrize(
    ("game", "titles", "moves"),
    [
        ("raider", {"Your first bid", "Raise, or call?", "The verdict", "Shells"}, {Call}),
        ("dudo", {"Ones are wild", "Your first bid", "The verdict", "Calza", "Palifico"}, {Call}),
        ("cup", {"Open low", "Believe it, or call", "Reroll", "The verdict"}, {Take, Reroll}),
    ],
)
async def test_doing_as_the_guide_says_teaches_a_hand(game, titles, moves, monkeypatch, home):
    async with learner(game, monkeypatch) as (pilot, screen):
        assert titles <= set(await follow(pilot, screen))
        assert moves <= {type(move) for _, move in screen.table.follower.decisions}
        assert "pause" not in text_of(pilot.app)
        played = screen.source.view.table.game
        assert played.hand == 1 and "Ann" not in played.outcome.losers
        await pilot.press("enter")
        await until(lambda: screen.source.view.table.game.hand > 1)
        assert not screen.guide.guide_rows
        await pilot.press("q")
        await until(screen.source.ended.is_set)
        assert pilot.app.screen is not screen
    assert not [path for path in home.rglob("*") if path.is_file()]


async def test_a_learner_with_a_bots_name_gets_the_lesson_too(monkeypatch):
    async with learner("raider", monkeypatch, name="mags") as (pilot, screen):
        assert "The verdict" in await follow(pilot, screen)


@pytest.mark.parametrize(
    ("game", "moves"),
    [
        ("raider", ["fold", "1x1", "call"]),
        ("raider", ["fold", "fold"]),
        ("raider", ["1x1", "1x2", "9x6", "call"]),
        ("raider", ["1x1", "1x2", "1x3", "9x6", "call"]),
        ("dudo", ["1x2", "1x3", "1x1", "calza"]),
        ("dudo", ["1x2", "1x3", "9x1", "call"]),
        ("cup", ["1x1", "wait", "take", "1x2", "Ann: call"]),
        ("cup", ["1x1", "wait", "take", "1x2", "wait", "take", "5x6", "wait", "call"]),
        ("cup", ["1x1", *("wait", "take", "1x2"), *("wait", "take", "4x6"), "wait", "take"]),
    ],
)
async def test_the_guide_has_a_card_whatever_the_learner_does(game, moves):
    lesson = LESSONS[game]
    rig = Rig(game, ("Ann", "Bo", "Cy"), **lesson.rules)
    async with seated(rig, screen=LessonScreen(rig, lesson)) as ann:
        for move in ("cast", *moves):
            rig.moves(move)
            for seconds in (0, 4):
                await ann.wait(seconds)
                card = ann.screen.guide.card(ann.screen.table.scene)
                assert card.title in ann.text and "{" not in ann.text
                assert len(wrap(card.text.replace("*", ""), 76)) <= 3


async def test_the_guide_does_not_go_back_to_the_reveal_once_its_verdict_is_read():
    lesson = LESSONS["cup"]
    rig = Rig("cup", ("Ann", "Bo", "Cy"))
    async with seated(rig, screen=LessonScreen(rig, lesson)) as ann:
        rig.moves("cast", "1x1", "wait", "call")
        await ann.wait(10)
        assert "The verdict" in ann.text
        await ann.press("enter")
        assert "Another round" in ann.text and "The showdown" not in ann.text


async def test_a_verdict_read_before_the_table_has_stopped_does_not_leave_it_paused():
    rig = Rig("cup", ("Ann", "Bo", "Cy"))
    asked = []
    async with seated(rig, screen=LessonScreen(rig, LESSONS["cup"])) as ann:
        rig.moves("cast", "1x1", "wait")
        with patch.object(rig, "ask", asked.append):
            rig.moves("call")
            await ann.wait(10)
            await ann.press("enter")
        assert asked == [acts.Pause()]
        rig.ask(acts.Pause())
        await ann.wait(0)
        assert not rig.table.paused


async def test_ones_are_not_said_to_count_twice_for_a_bid_on_ones():
    lesson = LESSONS["dudo"]
    rig = Rig("dudo", ("Ann", "Bo", "Cy"), **lesson.rules)
    async with seated(rig, screen=LessonScreen(rig, lesson)) as ann:
        rig.moves("cast", "1x2", "1x1", "call")
        await ann.wait(0)
        assert "The face that was bid lights up." in ann.text


async def test_the_cards_can_be_read_by_mouse_and_reading_makes_no_bid():
    lesson = LESSONS["raider"]
    rig = Rig(seats=("Ann", "Bo", "Cy"), **lesson.rules).moves("cast")
    async with seated(rig, screen=LessonScreen(rig, lesson)) as ann:
        for _ in range(3):
            await ann.click("Next")
        await ann.press("enter", after=0.1)
        assert "Your first bid" in ann.text and not rig.game.bid


async def test_a_lesson_lists_only_keys_that_do_something():
    rig = Rig(dice=3).moves("cast")
    async with seated(rig, screen=LessonScreen(rig, LESSONS["raider"])) as ann:
        assert "q leave" in ann.text and "m menu" not in ann.text and "↑↓" not in ann.text
        await ann.press("enter", "enter", "enter")
        assert "q leave" in ann.text and "↑↓ count" in ann.text


@pytest.mark.parametrize(
    ("bid", "title", "advice"), [("3x1", "Raise", "*1 two* is an"), ("1x2", "Reroll", "")]
)
async def test_a_reroll_is_advised_only_when_no_raise_is_true(bid, title, advice):
    cup = (3, 1, 1, 1, 2) if title == "Raise" else (1, 1, 1, 1, 2)
    rig = Rig("cup", ("Ann", "Bo", "Cy"), me="Bo").moves("cast", bid, "wait", "take")
    rig.view = structs.replace(rig.view, cup=cup)
    async with seated(rig, screen=LessonScreen(rig, LESSONS["cup"])) as bo:
        card = bo.screen.guide.card(bo.screen.table.scene)
        assert card.title == title and advice in card.text
        assert len(wrap(card.text.replace("*", ""), 76)) <= 3
