from msgspec import structs

from raider_tui.engine import Call
from raider_tui.net.season.ratings import Ratings
from raider_tui.net.table import acts
from raider_tui.tui.app.history.replay import ReplayApp
from raider_tui.tui.commands import play as play_command
from raider_tui.tui.commands.parser import parse
from raider_tui.tui.present.verdict import verdict
from tests.net.season.club import play
from tests.net.season.test_alone import knocked_out
from tests.screenshots.camera import text_of, until
from tests.tui.app.tavern import Friends, seated_at, visit
from tests.tui.app.test_evening import STILL
from tests.tui.table.rig import Rig
from tests.tui.typed import meaning


async def test_the_season_from_home_and_a_new_one():
    play("[/]Cy", "Ann", "Bo"), play("[/]Cy", "Ann", week=1)
    async with visit() as ann:
        await ann.press("e")
        await ann.sees("Season 1 · 2 evenings · 2 games · 3 people", "[/]Cy won last time")
        await ann.sees("0 wins in 2 games", "[/]Cy 0–2, Bo 1–0")
        await ann.press("up")
        await ann.sees("Best game: won Raider Dice")
        await ann.press("n", "y")
        await ann.sees("Season 2", "No game counts yet")
        await ann.press("left")
        await ann.sees("Season 1", "[/]Cy")
        await ann.press("a")
        await ann.sees("No game against bots")
        await ann.press("escape")
        await ann.reaches("HomeScreen")


async def test_history_opens_an_evening_and_its_games():
    old, new = play("Ann", "Bo").table.id[-7:], play("Cy", "Di", week=1).table.id[-7:]
    async with visit() as ann:
        await ann.press("y")
        await ann.sees(new, "June 2026: 1 game, 2 people")
        assert old not in ann.text
        await ann.press("left", "down")
        await ann.sees(old, "Ann won")
        await ann.press("enter", "enter")
        await ann.reaches("TableReplay")
        assert ann.app.screen.playback.replay.summary.id == f"{old}-1"


async def test_the_solo_form_says_which_level_to_play_next():
    session = await knocked_out()
    await session.leave()
    career = Ratings().alone(session.view.me)["raider"]
    async with visit(name=session.view.me) as ann:
        await ann.press("s")
        await ann.sees(f"You are rated {career.rating.points}: play {career.next_level} next.")


async def test_after_a_game_with_friends_each_sees_their_rating_move():
    async with Friends() as friends:
        bo = await friends.host(rules={"dice": 1, "opener": "Bo"})
        session = await friends.join("Ann", bo)
        await bo.runner.wait_for_view(lambda view: len(view.table.people) == 2)
        bo.ask(acts.Start())
        async with seated_at(session, "GameScreen", **STILL) as ann:
            for seat, last in ((bo, False), (session, True)):
                await seat.runner.wait_for_view(lambda view: view.legal)
                seat.play(Call() if last else seat.view.legal[0], seat.view.table.step)
            await ann.sees("Your rating: ")
            rating = Ratings().season().people["ann"].rating.points
            await ann.sees(f"Your rating: {rating} ({rating - 1000:+})")


async def test_out_of_a_solo_game_one_click_gives_the_result_and_the_season_shows_it():
    async with seated_at(await knocked_out(), **STILL) as ann:
        await ann.sees("Skip to the result")
        await ann.until(lambda: ann.app.screen.input.steady)
        await ann.click("Skip to the result")
        await ann.sees("Your rating against bots")
    async with visit() as ann:
        await ann.press("e")
        await ann.sees("Against bots", "normal (1000) won 0 of 1", "hard (1120) not played")
    app = ReplayApp("last")
    async with app.run_test(size=(100, 30)):
        await until(lambda: "Solo" in text_of(app))
        assert "host" not in text_of(app)


async def test_every_way_to_a_solo_game_of_pass_the_cup_has_an_end(monkeypatch):
    async with visit() as ann:
        await ann.press("s")
        await ann.reaches("TableForm")
        while "Pass the Cup" not in ann.text:
            await ann.press("right")
        await ann.sees("About 9 minutes")
        await ann.press("enter")
        await ann.reaches("GameScreen")
        assert ann.table.rules.rounds == 12
        between = structs.replace(ann.view, table=ann.table.but(game=None, lot=False))
        assert meaning("game cup high-stakes", between).rules.rounds == 12
    monkeypatch.setattr(play_command, "_play", lambda _, opener: opener("Bo"))
    for words, rounds in (([], 12), (["--rule", "rounds=0"], 0)):
        session = await play_command.solo(parse(["solo", "--game", "cup", *words]))
        await session.leave()
        assert session.view.table.rules.rounds == rounds


def test_a_verdict_says_you_to_whom_it_is_about():
    game = Rig(seats=("Ann", "Bo"), dice=2).moves("cast", "fold").game
    said = verdict(game, game.outcome, "Bo").summary
    assert said == "Only you were left in the hand: Ann lost a die by folding."
    game = Rig(seats=("Ann", "Bo"), dice=2).moves("cast", "4x6", "call").game
    told = [verdict(game, game.outcome, me).summary.split(": ")[1] for me in ("Ann", "Bo", None)]
    assert told == ["you lost a die.", "Ann lost a die.", "Ann lost a die."]


def test_a_verdict_tells_resigning_from_folding():
    for seats, moves in ((("Ann", "Bo"), ()), (("Ann", "Cy", "Bo"), ("1x2", "fold"))):
        game = Rig(seats=seats, dice=2).moves("cast", *moves).act("Bo", acts.Resign()).game
        said = verdict(game, game.outcome, "Ann")
        assert said.summary.endswith("Bo resigned.") and str(said.deed) == "Bo resigns"
