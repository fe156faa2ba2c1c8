"""Tables that each version stored list, verify, export, replay and resume. Never remake a sample.

In each `tables-vN`, `expected.json` is what that version made of the folder `home`. Table 1111…
is Raider Dice with a bot, in mid-hand after a change of host. 2222… is Pass the Cup in mid-round.
4444… is a fork of 3333…. The rest are evenings with every kind of mishap.
"""

import hashlib
import json
import shutil
from pathlib import Path

import pytest

from raider_tui.engine import check
from raider_tui.net import limits
from raider_tui.net.codec import unpack
from raider_tui.net.history.export import export_game
from raider_tui.net.history.library import load_game, logs_by_table, read_library
from raider_tui.net.history.replay import Replay
from raider_tui.net.history.verify import verify, verify_logs
from raider_tui.net.storage.journal import read_journal
from raider_tui.net.storage.secrets import identity_of
from raider_tui.net.storage.table_store import TableStore
from raider_tui.net.table import acts
from tests.net.simulation.people import play_by_themselves, try_to
from tests.net.simulation.world import Laptop, World

SAMPLES = Path(__file__).with_name("samples")
KINDS_OF_ACT = {1: 27, 2: 33}


@pytest.fixture(params=KINDS_OF_ACT, ids="version {}".format)
def version(request, home):
    shutil.copytree(SAMPLES / f"tables-v{request.param}" / "home", home)
    return request.param


@pytest.fixture
def expected(version):
    return json.loads((SAMPLES / f"tables-v{version}" / "expected.json").read_bytes())


def test_they_hold_every_act_and_verify_with_the_same_fingerprints(version, expected):
    fingerprints, kinds = {}, set()
    for logs in logs_by_table().values():
        for report in verify_logs(logs):
            assert report.ok, report
            fingerprints |= report.fingerprints
        kinds |= {type(unpack(e.signed.act, acts.Act)) for e in read_journal(logs[0]).entries}
    assert fingerprints == expected["fingerprints"]
    assert len(kinds) == KINDS_OF_ACT[version]


def test_they_list_export_and_replay_as_they_did(expected):
    library, found = read_library(), {}
    assert not library.damage
    for summary in library.games:
        game = load_game(summary)
        replay, text = Replay(game), export_game(game).text
        while not replay.at_end:
            replay.forward()
        assert check(text).ok
        found[summary.id] = {
            "game": summary.game,
            "hands": summary.hands,
            "over": summary.over,
            "winners": list(summary.winners),
            "purses": replay.view.table.game.purses,
            "stops": replay.stops,
            "transcript": hashlib.sha256(text.encode()).hexdigest()[:16],
        }
    assert found == expected["games"]


class StoredLaptop(Laptop):
    """It keeps its table in the real files."""

    def __init__(self, world, name, number, table):
        super().__init__(world, name, number)
        self.identity, self.addresses, self.table = (
            identity_of(name),
            (f"127.0.0.1:{number}",),
            table,
        )
        self.disk = TableStore(table, self.identity)

    def stored(self):
        return *self.disk.stored(), self.disk.seat


@pytest.mark.parametrize("table", ["1" * 20, "2" * 20])
def test_an_unfinished_game_resumes_with_the_same_cups_and_ends_by_todays_rules(table, expected):
    world, cups = World(seed=0), expected["cups"][table]
    world.laptops = [StoredLaptop(world, name, at, table) for at, name in enumerate(cups, 1)]
    for laptop in world.laptops:
        laptop.start()
    ann = world.laptops[0]
    assert world.run(
        10, lambda: all(each.view and each.view.link == "ok" for each in world.laptops)
    )
    assert {each.name: each.view.cup and list(each.view.cup) for each in world.laptops} == cups
    assert ann.view.table.version == limits.VERSION
    hand = ann.view.table.game.hand

    play_by_themselves(world)
    ann.ask(acts.Say("where were we?"))
    try_to(ann, acts.CallLastHand())
    assert world.run(120, lambda: not any(each.view.table.running for each in world.laptops))
    game = ann.view.table.game
    assert (game.hand, game.outcome.missing) == (hand, ())
    for laptop in world.laptops:
        laptop.disk.close()

    reports = verify(table)
    assert [(report.ok, report.trusted) for report in reports] == [(True, [])] * 3
    assert len({tuple(report.fingerprints.values()) for report in reports}) == 1
    assert Path(reports[0].log).read_bytes().startswith(b"raider-tui log 3\n")
