"""What a release stored must open whole in every later one. Never remake these samples.

home-v1 is Bo's folder from a private table: a game of Pass the Cup, then Raider Dice, in whose
second hand Bo became the host and every machine was killed.
"""

import os
import shutil
from pathlib import Path
from random import Random

import pytest

from raider_tui.engine import Bid, check
from raider_tui.net.history.export import export_game
from raider_tui.net.history.library import load_game, read_library
from raider_tui.net.history.verify import verify
from raider_tui.net.protocol.node import Node
from raider_tui.net.protocol.player import Arrival
from raider_tui.net.protocol.replica import Replica
from raider_tui.net.storage.secrets import identity_of
from raider_tui.net.storage.table_store import TableStore

TABLE = "29de11da161145c30ad6"


@pytest.fixture(autouse=True)
def version_1(home):
    shutil.copytree(Path(__file__).with_name("samples") / "home-v1", home)


def test_the_key_the_seat_and_the_log_give_back_the_same_cup():
    bo = identity_of("Bo")
    assert bo.key.hex().startswith("b06ffcdfd98e3630")
    folder = TableStore(TABLE, bo)
    replica = Replica(bo, TABLE, folder, os.urandom, Random(1), lambda: 0, 0, False)
    replica.restore(*folder.stored(), folder.seat)
    node = Node(replica, Arrival())
    node.step(0)  # with no machine round it, so the stored addresses are not called
    folder.close()
    view, game = node.view, node.view.table.game
    assert (view.me, view.seq, view.cup, view.table.host) == ("Bo", 127, (2, 4), "Bo")
    assert (game.bid, game.bidder, game.pot) == (Bid(1, 2), "Zoë", 14)
    assert (folder.code, folder.notice, replica.term) == ("6DF4NT", None, 2)


def test_every_entry_still_verifies():
    [report] = verify("last")
    assert report.ok
    assert (report.entries, report.signatures, report.commitments) == (127, 209, 59)
    assert report.fingerprints == {"5c30ad6-1": "22de0065fd8c45d39405"}


def test_both_games_are_listed_and_export_to_their_results():
    results = {game.id: check(export_game(load_game(game)).text) for game in read_library().games}
    assert {id: verdict.game.purses for id, verdict in results.items()} == {
        "5c30ad6-1": {"Barnacle": 55, "Bo": 47, "Zoë": 47, "Ann": 51},
        "5c30ad6-2": {"Ann": 1997, "Barnacle": 1997, "Bo": 1996, "Zoë": 1996},
    }
