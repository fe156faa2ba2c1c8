"""Checkpoints hold the feats for the awards, and the dice that were fitted to a game's minutes.

So a change to how either is worked out must come with a new version. Never remake these samples.
Between them they have calls and calzas, right and wrong, bluffs with and without wild ones, a
reroll, a cup that was not shown and a comeback.
"""

from pathlib import Path

import pytest
from msgspec import structs

from raider_tui.engine.awards import feats_of_hand
from raider_tui.net.history.verify import verify_logs
from raider_tui.net.table import ending

SAMPLES = Path(__file__).with_name("samples") / "games-v3"
FINGERPRINTS = {
    "raider": {"62334cb-1": "e196326e2b567d6f91db"},
    "dudo": {"5ad2519-1": "c6b96e6668deedf43265"},
    "cup": {"f8fc719-1": "7246622f44d3f6250f99"},
}


@pytest.mark.parametrize("game", FINGERPRINTS)
def test_a_stored_game_still_verifies(game):
    [report] = verify_logs([SAMPLES / game])
    assert (report.ok, report.trusted) == (True, []), report
    assert report.fingerprints == FINGERPRINTS[game]


@pytest.mark.parametrize("game", FINGERPRINTS)
def test_each_sample_notices_a_change_to_the_feats(game, monkeypatch):
    def without_bluffs(*hand):
        return [(seat, structs.replace(f, bluff=(0, 0, 0))) for seat, f in feats_of_hand(*hand)]

    monkeypatch.setattr(ending, "feats_of_hand", without_bluffs)
    [report] = verify_logs([SAMPLES / game])
    assert "Checkpoint" in report.fault.problem
