"""Follow docs/programmers/adding-a-game.md in a copy of the source, and play that game."""

import os
import shutil
import subprocess
import sys

from tests.engine.pages import ROOT, blocks


def add_the_game(folder, part=0):
    """Part 0 adds the rules to the engine, and part 1 adds the presenter."""
    rules = (ROOT / "docs/programmers/high.py").read_text("utf-8")
    source = [rules, *blocks("adding-a-game", "python")][part]
    diff = blocks("adding-a-game", "diff")[part]
    (folder / "games/high.py").write_text(source, "utf-8")
    games = (folder / "games/__init__.py").read_text("utf-8")
    for hunk in diff.split("\n\n"):
        old, new = (
            "".join(f"{line[1:]}\n" for line in hunk.splitlines() if line[0] == sign)
            for sign in "-+"
        )
        assert games.count(old) == 1
        games = games.replace(old, new)
    (folder / "games/__init__.py").write_text(games, "utf-8")


def test_the_example_game_plays_at_a_table_with_net_untouched(tmp_path):
    package = tmp_path / "raider_tui"
    for part in ("engine", "net"):
        shutil.copytree(ROOT / part, package / part)
    (package / "__init__.py").touch()  # so that the copy hides the installed package
    add_the_game(package / "engine")
    run = subprocess.run(
        [sys.executable, "-m", "tests.engine.third_game"],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert run.returncode == 0, run.stderr
    assert run.stdout == "played 60 games of High Die\n"
