"""The trained files: their format, their size, and what is loaded when."""

import subprocess
import sys

import pytest
from msgspec import msgpack

from raider_tui.engine import RaiderError
from raider_tui.engine.bots import stored
from raider_tui.engine.bots.endgames import ENDGAMES
from raider_tui.engine.bots.heads_up import HANDS
from raider_tui.engine.bots.network import Network
from raider_tui.engine.bots.stored import CALL, DATA, Layer, Strategy, load, situation, unpack

# Files of version 1. If these stop reading as they do, the format needs a new version.
NETWORK = bytes.fromhex(
    "82a776657273696f6e01a4626f6479c43078da9bd4b43cbfb4a4a0b4a4986979796a667a4649f1111e060e060686"
    "1f0c2c409203abbc00581ea4ea0500003a1519"
)
STRATEGY = bytes.fromhex(
    "82a776657273696f6e01a4626f6479c41978da6b3cc2c2c4c4ca7c84e33f0323033b0333030025c1032c"
)


def test_a_network_of_version_1_gives_the_same_scores():
    # The hidden units are max(0, x - y) and max(0, y / 2 + 1). The outputs are 2a - b and b - 3.
    network = Network(unpack(NETWORK, list[Layer]))
    assert network.scores([3, 1]) == [2.5, -1.5]
    assert network.scores([-1, 4]) == [-3, 0]


def test_a_strategy_of_version_1_reads_the_same():
    assert unpack(STRATEGY, Strategy) == {
        situation((5, 2), [3]): bytes([CALL, 0, 1, 0, 7, 0, 3, 0])
    }


@pytest.mark.parametrize(
    "content",
    [
        None,
        b"",
        STRATEGY[:-3],
        STRATEGY[:-3] + b"abc",
        NETWORK,
        msgpack.encode(msgpack.decode(STRATEGY) | {"version": 2}),
    ],
    ids=["missing", "empty", "cut", "changed", "another kind", "another version"],
)
def test_a_bad_file_is_named_with_the_way_out(content, tmp_path, monkeypatch):
    monkeypatch.setattr(stored, "DATA", tmp_path)
    if content is not None:
        (tmp_path / "1v1.bin").write_bytes(content)
    with pytest.raises(RaiderError, match=r"1v1\.bin .* install raider-tui again"):
        load("1v1", Strategy)


def test_every_file_ships_and_all_are_under_5_mb():
    files = list(DATA.iterdir())
    solved = {"heads-up-cup", *(each.name for each in (*ENDGAMES, *HANDS))}
    assert {file.stem for file in files} == {"dice", "cup", *solved}
    assert sum(file.stat().st_size for file in files) < 5_000_000


def modules_after(code):
    script = f"import sys\n{code}\nprint(*sys.modules)"
    return subprocess.check_output([sys.executable, "-c", script], text=True, timeout=60).split()


def test_importing_the_bots_loads_no_player():
    loaded = modules_after("import raider_tui.engine.bots")
    parts = {name.rpartition(".")[2] for name in loaded if "engine.bots." in name}
    assert parts == {"bot", "characters", "levels", "mind"}


def test_a_first_decision_loads_no_other_games_players():
    loaded = modules_after("""
from raider_tui.engine import Bot, Cast, Done, make_rules, new_game
game = new_game(make_rules("dudo"), ["A", "B"]).apply(Cast()).apply(Done())
Bot("hard").move(game, "A", (1, 2, 3, 4, 5))
""")
    assert "raider_tui.engine.bots.dice_hard" in loaded
    assert not [name for name in loaded if "bots.cup_" in name]


def test_hard_plays_with_neither_numpy_nor_pickle():
    loaded = modules_after("""
from functools import partial
from random import Random
from raider_tui.engine import bots, make_rules, new_game
from raider_tui.engine.bots.arena import play
for game in ("raider", "cup", "dudo"):
    players = dict.fromkeys("AB", partial(bots.choose, "hard"))
    play(new_game(make_rules(game), ["A", "B"]), players, Random(1), hands=11)
""")
    assert "raider_tui.engine.bots.network" in loaded
    assert not {"numpy", "scipy", "pickle"} & set(loaded)
