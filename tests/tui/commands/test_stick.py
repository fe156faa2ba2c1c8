"""The USB stick of docs/hosts/start.md."""

import os
import platform
import re
import shutil
import subprocess
import sys
from datetime import date
from pathlib import Path

import pytest

from raider_tui.tui.commands.stick.make import pythons
from tests.lan import need_namespaces

STICK = Path(__file__).parents[3] / "tui" / "commands" / "stick"


def run(*words, **options):
    return subprocess.run(words, capture_output=True, text=True, timeout=900, **options)


@pytest.mark.skipif(
    not os.environ.get("RAIDER_TEST_STICK"), reason="downloads: RAIDER_TEST_STICK=1"
)
def test_a_stick_installs_and_plays_on_a_machine_with_no_network(tmp_path):
    need_namespaces()
    stick, app = tmp_path / "USB stick", tmp_path / "my app"
    system = "linux" if platform.machine() == "x86_64" else "linux-arm"
    python = "{}.{}".format(*sys.version_info)
    made = run(sys.executable, STICK / "make.py", stick, "--platform", system, "--python", python)
    assert made.returncode == 0, made.stderr
    assert (stick / "card.html").exists()

    def offline(*words, **options):
        bare = {"PATH": os.environ["PATH"], "HOME": str(tmp_path), "PYTHONUTF8": "1"}
        done = run("unshare", "--net", *words, env=bare, cwd=tmp_path, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    assert "Done." in offline(sys.executable, "-I", stick / "install.py", app)
    shutil.rmtree(stick)
    solo = ("solo", "--plain", "--name", "Ann", "--level", "hard", "--rule", "pause=0")
    assert "Your cup:" in offline(app / "bin" / "raider-tui", *solo, input="fold\n")
    modules = ("net.lan.mdns", "tui.app.shell", "tui.app.lobby.screen", "tui.web.server")
    code = "".join(f"import raider_tui.{name}; " for name in modules)
    assert offline(app / "bin" / "python", "-c", f"{code}raider_tui.tui.web.page.load_page()") == ""


def test_a_stick_with_no_wheels_says_so(tmp_path):
    done = run(sys.executable, shutil.copy(STICK / "install.py", tmp_path), tmp_path / "app")
    assert done.returncode == 1
    assert done.stderr.endswith("copy the whole stick, or make it again.\n")
    assert not (tmp_path / "app").exists()


def test_it_never_installs_over_other_files(tmp_path):
    (tmp_path / "wheels").mkdir()
    for name in ("pip-1-py3-none-any.whl", "raider_tui-1-py3-none-any.whl"):
        (tmp_path / "wheels" / name).touch()
    done = run(sys.executable, shutil.copy(STICK / "install.py", tmp_path), tmp_path)
    assert done.returncode == 1
    assert "holds other files" in done.stderr
    assert sorted(file.name for file in tmp_path.iterdir()) == ["install.py", "wheels"]


@pytest.mark.parametrize(
    ("today", "newest"), [(date(2026, 10, 20), 15), (date(2027, 9, 1), 15), (date(2030, 12, 1), 19)]
)
def test_a_stick_covers_every_python_that_is_out(today, newest):
    newest = max(newest, sys.version_info.minor)
    assert pythons(today) == [f"3.{minor}" for minor in range(11, newest + 1)]


def test_the_manual_names_the_program_where_it_is():
    root = STICK.parents[2]
    manual = "".join(page.read_text("utf-8") for page in (root / "docs").rglob("*.md"))
    [program] = set(re.findall(r"python (\S+/make\.py)", manual))
    assert run(sys.executable, root / program, "--help").returncode == 0
