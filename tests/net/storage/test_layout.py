"""Whatever a stored log depends on may grow, but never change."""

from pathlib import Path
from typing import get_args

import pytest
from msgspec import structs

from raider_tui.engine import IllegalMove, Outcome
from raider_tui.engine.games import GAMES
from raider_tui.net import limits
from raider_tui.net.table import acts, checkpoint, reducer
from raider_tui.net.table.state import Account, Hand, Member, Petition, Roll, Table
from tests.net.simulation.party import Party

from .layout import layout

SAMPLES = Path(__file__).with_name("samples")
IGNORED = {"act:checkpoint.0.extensions = 0"}  # it only restarted a clock


@pytest.mark.parametrize("version", range(1, limits.VERSION + 1))
def test_nothing_that_a_version_stored_has_changed(version):
    stored = (SAMPLES / f"layout-v{version}.txt").read_text().splitlines()
    assert set(stored) - set(layout()) - IGNORED == set()


def test_every_act_has_its_own_written_tag():
    tags = [kind.__struct_config__.tag for kind in get_args(acts.Act)]
    assert None not in tags and len(set(tags)) == len(tags)


PARTS = [
    *[("table", Table), ("members", Member), ("accounts", Account), ("hand", Hand)],
    *[("roll", Roll), ("petition", Petition), ("outcome", Outcome)],
    *(("game", game) for game in GAMES.values()),
    *(("rules", game.rules_type) for game in GAMES.values()),
]


@pytest.mark.parametrize(("part", "kind"), PARTS)
def test_every_field_is_listed_in_net_table_checkpoint(part, kind):
    listed = checkpoint._fields(kind, part, limits.VERSION)
    assert listed is not kind.__struct_fields__
    assert set(listed) == set(kind.__struct_fields__) - {"events"}


def test_a_field_that_a_version_lacked_is_neither_compared_nor_believed():
    table = Party().start().table.but(version=1, events=())
    richer = table.with_account("Ann", table.accounts["shells"]["Ann"].but(score=900))
    after = reducer.apply(table, "", acts.Checkpoint(richer, 0))
    assert after.account("Ann").points == 0
    with pytest.raises(IllegalMove):
        reducer.apply(table.but(version=2), "", acts.Checkpoint(richer.but(version=2), 0))
    poorer = table.but(game=structs.replace(table.game, pot=0))
    with pytest.raises(IllegalMove):
        reducer.apply(table, "", acts.Checkpoint(poorer, 0))


def test_a_table_never_goes_back_to_older_rules():
    with pytest.raises(IllegalMove, match="from version 3 to 1"):
        reducer.apply(Party().table, "", acts.NewTerm("Ann", {}, version=1))
