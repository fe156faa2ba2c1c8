"""After a game: the lobby, the record, and going back to what was left unfinished."""

import pytest

from raider_tui.engine.games import make_rules
from raider_tui.net.season.ratings import Ratings
from raider_tui.net.session import connect
from raider_tui.net.table import acts
from raider_tui.tui.settings import Settings, save_settings
from tests.screenshots.camera import until
from tests.tui.lines.processes import json_lines, run
from tests.tui.table.rig import Rig

from .tavern import seated_at, visit

STILL = {"reduced_motion": True}


def on_the_network(rig):
    return rig.act("Ann", acts.Join(rig.table.members["Ann"].key, ("192.168.1.20:4747",)))


async def test_someone_who_arrives_between_games_sees_who_is_seated():
    rig = Rig(me="Bo", dice=1).play_out("Cy").arrive("Zoë")
    async with seated_at(rig, **STILL) as bo:
        await bo.sees("Seats · 5 of 8", "Zoë", "Cy won game 1", "Ann will start")
        assert "look back" not in bo.words


async def test_the_lobby_covers_a_finished_game_until_the_next_one(monkeypatch):
    monkeypatch.setattr("raider_tui.tui.app.game_screen.LINGER", 0)
    rig = on_the_network(Rig(dice=1))
    async with seated_at(rig, **STILL) as ann:
        rig.play_out("Ann")
        await ann.sees("Seats · 4 of 8", "Ann won game 1")
        await ann.click("look back")
        await ann.sees("You win!")
        await ann.press("m", "l")
        await ann.reaches("LobbyScreen")
        await ann.press("enter")
        await ann.reaches("GameScreen")
        assert (rig.table.number, len(ann.app.screen_stack)) == (2, 2)


async def test_changing_the_game_keeps_the_talk_and_what_is_being_typed():
    rig = Rig(me="Bo", dice=1).act("Cy", acts.Say("Said in the game")).play_out("Cy")
    async with seated_at(rig, size=(80, 50), **STILL) as bo:
        await bo.press("t", *"half")
        rig.act("Ann", acts.Configure(make_rules("cup")))
        await bo.sees("Pass the Cup", "Said in the game", "half")


@pytest.mark.parametrize("bot_talk", [True, False])
async def test_a_setting_hides_what_bots_say(bot_talk):
    rig = Rig(seats=("Ann", "Bo"), dice=1).play_out("Ann").act("Ann", acts.AddBot())
    async with seated_at(rig, size=(120, 40), bot_talk=bot_talk, **STILL) as ann:
        for screen in ("LobbyScreen", "GameScreen"):
            await ann.reaches(screen)
            rig._write(rig.table.bots[0], acts.Say(f"Beep{screen}"))
            rig.act("Bo", acts.Say(f"Hello{screen}"))
            await ann.sees(f"Hello{screen}")
            assert (f"Beep{screen}" in ann.words) == bot_talk
            if not rig.table.running:
                rig._write("Ann", acts.Start())


async def solo(name, level="easy", **rules):
    rules = make_rules(changes={"dice": 1, "pause": 0, "clock": 0, **rules})
    return await connect.solo(name, rules, bots=1, level=level)


async def resign(session):
    await until(lambda: session.view.legal or not session.view.table.running)
    if session.view.table.running:
        session.ask(acts.Resign())
    await until(lambda: not session.view.table.running)
    return int(session.view.me in session.view.table.game.winners)


async def test_a_solo_game_ends_with_the_rating_and_the_level_to_play_next():
    for name, level in (("Ann", "hard"), ("ANN", "easy"), ("Zoë", "normal")):
        session = await solo(name, level, opener=name)
        assert not await resign(session)
        await session.leave()
    session = await solo("Ann", opener="Ann")
    async with seated_at(session, **STILL) as ann:
        await resign(session)
        await ann.sees("Your rating against bots", "Play easy (800) next.")
    career = Ratings().alone("Ann")["raider"]
    before, after = career.form[-2:]
    assert (career.played, after < before) == ({"hard": 1, "easy": 2}, True)


async def left_unfinished(name, opener=None):
    session = await solo(name, dice=3, opener=opener or name)
    await until(lambda: session.view.legal)
    await session.leave()
    return session.view.table.id


async def test_a_game_is_resumed_under_the_name_that_it_was_played_under():
    table = await left_unfinished("Robo")
    save_settings(Settings(name="Ann"))
    state = json_lines(run("resume", "--json").stdout, "state")[0]
    assert state["you"] == "Robo"
    async with visit() as ann:
        await ann.click("Resume")
        await ann.click("as Robo")
        await ann.reaches("GameScreen")
        assert (ann.view.me, ann.table.id) == ("Robo", table)


async def test_a_replay_of_your_own_game_puts_you_at_the_bottom():
    session = await solo("Ann", opener="Barnacle")
    await resign(session)
    await session.leave()
    async with visit(**STILL) as ann:
        await ann.press("y")
        await ann.sees("1 game")
        await ann.press("enter")
        await ann.reaches("TableReplay")
        await ann.until(lambda: ann.app.screen.table.scene)
        assert ann.app.screen.table.scene.seats[0].name == "Ann"
