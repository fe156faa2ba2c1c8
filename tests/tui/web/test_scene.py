"""The words in a scene."""

import pytest
from msgspec.structs import replace

from raider_tui.engine.games import GAMES
from raider_tui.engine.moves import Bid, Call
from raider_tui.net.event.standings import RankingRow
from raider_tui.tui.web.scene import table_scene
from raider_tui.tui.web.seat_scene import seat_scene
from tests.tui.wall.puppet import Puppet

from .venue import party, until


def test_one_shell_is_singular():
    assert RankingRow(1, "Ann", 1, 1, {"shells": 1, "copper": -1}).winnings == "+1 shell, -1 copper"


def test_two_who_fold_are_both_said_to_lose_a_die():
    view = Puppet(dice=3).start().moves("1x2", "fold", "fold").view
    deed = table_scene(view)["table"]["verdict"]["deed"]
    assert (deed["who"], deed["what"]) == ("Bo and Cy", "each lose a die")


@pytest.mark.parametrize("game", GAMES)
async def test_a_seat_is_offered_each_legal_bid_and_no_other(game):
    async with party(game) as table:
        await table.start()
        for opening in ("2x3", None):
            view = (await table.mover()).view
            runs = seat_scene(view)["offer"].get("bidding", {"runs": []})["runs"]
            offered = {
                (run["typed"].replace("#", str(n)), run["label"].replace("#", str(n)))
                for run in runs
                for n in run["numbers"]
            }
            assert offered == {(str(bid), bid.words) for bid in view.legal if isinstance(bid, Bid)}
            await table.play(*filter(None, [opening]))


async def test_a_wrong_call_out_of_turn_shows_its_cost_and_a_won_game_is_never_paused():
    async with party("cup") as table:
        await table.start()
        await table.play(f"1x{table.host.view.cup[0]}")
        await table.last_hand()
        caller = table.players["Cy"]
        await until(lambda: Call() in caller.view.legal)
        caller.play(Call(), caller.view.table.step)
        view = await until(lambda: table.game.over and table.host.view)
    penalty = table_scene(view)["table"]["call"]["penalty"]
    assert (penalty["who"], penalty["what"]) == ("Cy", "pays 3 copper for a wrong call out of turn")
    for stopped in (
        replace(view, link="stalled", missing=("Bo",)),
        replace(view, table=view.table.but(paused="owner")),
    ):
        assert "ause" not in (table_scene(stopped)["table"]["status"] or "")
