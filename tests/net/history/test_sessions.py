"""Games that real sessions played and stored, on loopback."""

import asyncio
from contextlib import suppress
from random import Random

import pytest

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.games import make_rules
from raider_tui.engine.moves import Claim
from raider_tui.net.errors import TableError
from raider_tui.net.history import library
from raider_tui.net.history.library import find_game, load_game, read_library
from raider_tui.net.history.verify import verify
from raider_tui.net.session import connect
from raider_tui.net.storage.paths import data_folder
from raider_tui.net.table import acts

from .evening import house_rules
from .test_export import checked, result

LOOPBACK = "127.0.0.1"


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.002)


def play_by_itself(session, seed):
    rng = Random(seed)

    def move():
        view = session.view
        if view.legal and view.table.game.turn == view.me:
            bids = [move for move in view.legal if isinstance(move, Claim)]
            others = [move for move in view.legal if move not in bids]
            with suppress(RaiderError):
                session.play(rng.choice(bids[:4] + others), view.table.step)

    session.subscribe(lambda _: asyncio.get_running_loop().call_soon(move))
    move()


async def reach_hand(session, hand):
    await until(lambda: session.view.table.game.hand >= hand or not session.view.table.running)


async def solo_game(seed):
    """Played out, resigned, cut short or left, by the seed. Returns its table."""
    rng = Random(seed)
    rules = house_rules(rng, ("raider", "cup")[seed % 2])
    quick = {"pause": 0, "opener": "", **({"window": 0} if seed % 2 else {})}
    rules = make_rules(("raider", "cup")[seed % 2], changes=rules.changes() | quick)
    session = await connect.solo("Ann", rules, bots=rng.randint(1, 3), level="easy", seed=seed)
    play_by_itself(session, seed)
    await reach_hand(session, rng.randint(2, 4))
    if seed % 5 != 4:
        ending = [[], [acts.Resign()], [acts.Close()], []][seed % 5]
        for request in ending if seed % 5 == 0 and not seed % 2 else [*ending, acts.CallLastHand()]:
            with suppress(RaiderError):  # the game may have ended by itself
                session.ask(request)
        await until(lambda: not session.view.table.running)
    await session.leave()
    return session.view.table


def assert_kept(table):
    summary = find_game(f"{table.id}-{table.number}")
    assert result(checked(summary)[1]) == result(table.game)
    reports = verify(summary.id)
    assert all(report.ok for report in reports), reports
    return reports


@pytest.mark.parametrize("seed", range(10))
async def test_a_solo_game_is_kept_and_exports_and_verifies(seed):
    (report,) = assert_kept(await solo_game(seed))
    assert not report.trusted


async def test_a_game_that_was_left_and_resumed_is_one_game():
    session = await connect.solo("Ann", make_rules("raider", "quick", {"pause": 0}), seed=1)
    await until(lambda: session.view.legal)
    await session.leave()
    assert not find_game("last").over
    session = await connect.resume("Ann", find_game("last").table)
    play_by_itself(session, 1)
    await until(lambda: not session.view.table.running)
    await session.leave()
    assert_kept(session.view.table)
    assert [game.over for game in read_library().games] == [True]


async def test_three_copies_of_a_table_with_a_latecomer_and_time_outs():
    # With the usual purse, the game can end before Bo is dealt in.
    rules = make_rules("cup", changes={"pause": 0, "window": 0, "clock": 0.05, "purse": 100_000})
    ann = await connect.host("Ann", rules, bots=1, port=0, interface=LOOPBACK)
    play_by_itself(ann, 1)
    ann.ask(acts.Start())
    await until(lambda: ann.view.table.game)
    await reach_hand(ann, 3)
    bo = await connect.join("Bo", ann.addresses[0], interface=LOOPBACK)  # who never moves
    crowd = await connect.watch(ann.addresses[0], interface=LOOPBACK)
    await until(lambda: ann.view.table.members["Bo"].timeouts)
    ann.ask(acts.Close())
    for session in (ann, bo, crowd):
        await until(lambda: session.view.table.closed)  # noqa: B023
        await session.leave()
    reports = assert_kept(ann.view.table)
    assert sorted(len(report.trusted) for report in reports) == [0, 0, 1]  # only the crowd's
    assert len({tuple(report.fingerprints.items()) for report in reports}) == 1
    (game,) = read_library().games
    assert "Bo" in game.tallies and not game.partial


async def test_games_with_one_seed_under_two_names_are_both_listed():
    for name, preset in (("Robo", "quick"), ("Zoe", "standard")):
        session = await connect.solo(name, make_rules("raider", preset, {"pause": 0}), seed=1)
        await until(lambda: session.view.legal)  # noqa: B023
        await session.leave()
    games, damage = read_library()
    assert not damage and len({game.id for game in games}) == 2
    for game in games:
        assert load_game(find_game(game.id)).summary == game
        assert [report.ok for report in verify(game.id)] == [True]
        (name,) = set(game.tallies) - set(game.bots)
        await (await connect.resume(name, game.table)).leave()


async def test_resume_offers_the_name_that_was_played_under():
    session = await connect.solo("Zoe", make_rules("raider", "quick", {"pause": 0}))
    await until(lambda: session.view.legal)
    await session.leave()
    with pytest.raises(TableError, match='--name "Zoe"'):
        await connect.resume("Ann")


async def test_a_table_that_was_left_is_listed_without_reading_its_log(monkeypatch):
    tables = [await solo_game(seed) for seed in (1, 4)]
    with monkeypatch.context() as patched:
        patched.setattr(library, "Copies", None)
        cached = read_library()
    assert {game.table for game in cached.games} == {table.id for table in tables}
    (data_folder() / "history.cache").unlink()
    assert read_library() == cached
