"""Real games against bots: skipping to the result, the rating, and the habits."""

from random import Random

import pytest

from raider_tui.engine import Call, IllegalMove, make_rules, new_game
from raider_tui.engine.bots import LEVELS, choose
from raider_tui.engine.bots.arena import play
from raider_tui.engine.bots.habits import sightings
from raider_tui.engine.bots.strengths import strengths
from raider_tui.engine.bots.tells import tells
from raider_tui.engine.games import GAMES
from raider_tui.engine.moves import Fold
from raider_tui.net.history.library import read_library
from raider_tui.net.history.rated import SoloGame
from raider_tui.net.history.summary import player_records
from raider_tui.net.history.verify import verify
from raider_tui.net.season.alone import SoloCareer
from raider_tui.net.season.ratings import Ratings
from raider_tui.net.session import connect
from raider_tui.net.table import acts
from raider_tui.tui.actions.command import Actor
from raider_tui.tui.actions.parse import read
from raider_tui.tui.resumable import resumable
from tests.net.history.keeping import keep

from .club import Club

SLOW = {"opener": "Ann", "clock": 0, "pause": 8}  # a game would outlast any wait in these tests


async def knocked_out(game="raider"):
    own = {"rounds": 6, "window": 30} if game == "cup" else {"dice": 1 if game == "raider" else 2}
    session = await connect.solo("Ann", make_rules(game, changes=SLOW | own), bots=3, seed=1)
    await session.runner.wait_for_view(lambda view: view.legal)
    with pytest.raises(IllegalMove, match="nothing to skip"):
        read(Actor(session), "result")
    if game == "raider":
        session.play(Fold(), session.view.table.step)
    else:
        session.ask(acts.Resign())
    assert await session.runner.wait_for_view(lambda view: view.may_skip, 30)
    return session


@pytest.mark.parametrize("game", GAMES)
async def test_someone_who_is_out_skips_to_a_result_that_was_really_played(game):
    session = await knocked_out(game)
    await read(Actor(session), "result").run()
    assert await session.runner.wait_for_view(lambda view: view.table.game.over, 25)
    assert not session.view.table.game.last_hand and not session.runner.node.view.may_skip
    await session.leave()
    assert verify("last")[0].ok
    assert Ratings().alone("Ann")[game].rating.points < 1000


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("killed", [False, True])
async def test_leaving_when_out_keeps_the_loss_and_leaves_nothing_to_resume(game, killed):
    session = await knocked_out(game)
    if killed:
        session.runner.stop()
    await session.leave()
    [stored] = read_library().games
    record = player_records([stored])[0]
    assert not stored.over and (record.name, record.tally.games, record.tally.wins) == ("Ann", 1, 0)
    career = Ratings().alone("ann")[game]
    assert (career.played["normal"], career.won["normal"]) == (1, 0) and career.form[1] < 1000
    assert resumable("Ann") == []


async def test_a_game_that_is_left_with_dice_in_hand_is_not_lost():
    session = await connect.solo("Ann", make_rules(changes=SLOW), bots=2, seed=1)
    await session.runner.wait_for_view(lambda view: view.legal)
    await session.leave()
    assert Ratings().alone("Ann") == {} and len(resumable("Ann")) == 1


@pytest.mark.parametrize("game", GAMES)
def test_the_next_level_follows_the_results_and_the_bots_stay_put(game):
    assert sorted(LEVELS, key=strengths(game).get) == list(LEVELS)
    for place, wanted in ((1, "hard"), (2, "easy")):
        career = SoloCareer(game)
        assert career.next_level == "normal"
        for number in range(8):
            career.add("table", number, SoloGame("Ann", place, (("normal", 3 - place),), ()))
        assert career.next_level == wanted


def seen_in(player, rules, games=25):
    seen, rng = [], Random(1)
    players = {"Ann": player, "Bo": lambda sight, rng: choose("normal", sight, rng)}
    for _ in range(games):
        game = new_game(rules, ["Ann", "Bo"])
        play(game, players, rng, observe=lambda game: seen.extend(sightings(game, "Ann")))
    return seen


def test_the_habits_that_are_named_are_those_that_were_played():
    def hasty(sight, rng):
        return Call() if sight.game.bid else choose("normal", sight, rng)

    def timid(sight, rng):
        return next(m for m in sight.game.legal_moves("Ann") if m != Fold())

    quick = make_rules(preset="quick")
    assert any("call too soon" in tell.words for tell in tells(seen_in(hasty, quick)))
    words = " ".join(tell.words for tell in tells(seen_in(timid, quick)))
    assert "open on a face that you are short of" in words
    assert "call too soon" not in words and tells(seen_in(hasty, quick, games=1)) == []


@pytest.mark.parametrize("shown", [False, True])
def test_habits_come_only_from_cups_that_were_shown(shown):
    club = Club(["Ann"], rules=make_rules(changes={"dice": 1, "opener": "Ann"}))
    for _ in range(2):
        club.act("Ann", acts.AddBot())
    club.start(), club.settle(), club.move("Ann", "1x2")
    club.move(club.table.game.turn, "1x3")
    club.move(club.table.game.turn, "call" if shown else "1x4")
    club.settle(), club.act("Ann", acts.Resign()), keep(club)
    assert bool(Ratings().alone("Ann")["raider"].sightings) == shown
