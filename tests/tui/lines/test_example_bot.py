"""The bot in the manual, run by the manual's own commands."""

import os
import re
import shlex
import subprocess
import sys
import sysconfig

import pytest

from .processes import DOCS, LOOPBACK, PATIENCE, environment_with

PAGE = (DOCS / "writing-a-bot.md").read_text(encoding="utf-8")


@pytest.fixture
def bot(tmp_path):
    script = tmp_path / "bot.py"
    script.write_text(re.search(r"(?s)```python\n(.*?)```", PAGE)[1], encoding="utf-8")
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])

    def bot(*words):
        done = subprocess.run(
            [sys.executable, script, *words],
            capture_output=True,
            text=True,
            timeout=PATIENCE,
            env=environment_with(PATH=path),
        )
        assert done.returncode == 0
        # Only being beaten to it by a call out of turn may get one of its moves refused.
        assert all("you pay nothing" in line for line in done.stderr.splitlines())
        return re.fullmatch(r"Winner: (.+)\n", done.stdout)[1]

    return bot


@pytest.mark.parametrize("command", re.findall(r"(?m)^python bot.py (solo .*)", PAGE))
def test_it_finishes_a_game_alone(bot, command):
    assert bot(*shlex.split(command)) != "None"


def test_it_finishes_a_duel_at_a_table(bot, host):
    ann, address, _ = host("--spectate", "--bots", "1", "--start-at", "2", "--rule", "dice=1")
    winner = bot("join", address, "--name", "Robo", *LOOPBACK)
    over = ann.line("state", phase="over")
    assert over["winner"] == winner and set(over["bid"]) == {"seat", "total"}
