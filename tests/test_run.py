"""run.py under a Python that is too old, beside a project that installs with no network.

RAIDER_OLD_PYTHON names a real one. Without it, this Python only says that it is 3.9.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name == "nt", reason="its stand-in for uv is a shell script")

NEW = sys._base_executable
PRETEND = (
    "import runpy, shutil, subprocess, sys, tempfile; sys.version_info = (3, 9, 6); "
    "del sys.argv[0]; runpy.run_path(sys.argv[0], run_name='__main__')"
)
REAL = os.environ.get("RAIDER_OLD_PYTHON")
OLD = [REAL] if REAL else [NEW, "-c", PRETEND]
PROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = """
import zipfile

def build_editable(folder, *_, **__):
    with zipfile.ZipFile(f"{folder}/app-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("raider_tui/tui.py", "import sys; print(sys.version_info[:2], sys.argv[1:])")
        wheel.writestr("app-1.dist-info/METADATA", "Metadata-Version: 2.1\\nName: app\\nVersion: 1")
        wheel.writestr("app-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true")
        wheel.writestr("app-1.dist-info/RECORD", "")
    return "app-1-py3-none-any.whl"

build_wheel = build_editable
"""
STARTED = f"{sys.version_info[:2]} ['solo']\n"


class Laptop:
    def __init__(self, folder):
        self.folder, self.bin = folder, folder / "bin"
        self.bin.mkdir()
        shutil.copy(Path(__file__).parents[1] / "run.py", folder)
        (folder / "pyproject.toml").write_text(PROJECT)
        (folder / "backend.py").write_text(BACKEND)

    def install(self, name, script):
        (self.bin / name).write_text(f"#!/bin/sh\n{script}\n")
        (self.bin / name).chmod(0o755)

    def run(self):
        offline = {"PIP_NO_INDEX": "1", "PIP_CONFIG_FILE": os.devnull, "HOME": str(self.folder)}
        return subprocess.run(
            [*OLD, "run.py", "solo"],
            cwd=self.folder,
            env={"PATH": str(self.bin), **offline},
            capture_output=True,
            text=True,
            timeout=120,
        )


@pytest.fixture
def laptop(tmp_path):
    return Laptop(tmp_path)


def test_it_finds_a_newer_python_and_then_needs_none(laptop):
    laptop.install("python3.11", "exit 1")  # as pyenv's stand-in for one that is not chosen
    laptop.install("python3.12", f'exec "{NEW}" "$@"')
    if REAL:
        subprocess.run([REAL, "-m", "venv", "--without-pip", laptop.folder / ".venv"], check=True)
    assert laptop.run().stdout == STARTED
    laptop.install("uv", "exit 1")
    (laptop.bin / "python3.12").unlink()
    again = laptop.run()
    assert (again.stdout, again.stderr) == (STARTED, "")


def test_uv_fetches_one(laptop):
    laptop.install("fetched", '[ "$1" = -c ] || { echo "fetched $2" >&2; exit 1; }')
    laptop.install("uv", '[ "$2" = install ] && : >done; [ -e done ] && echo bin/fetched')
    said = laptop.run().stderr
    assert "Fetching Python 3.13" in said and "fetched venv" in said


@pytest.mark.parametrize(
    ("uv", "why"), [(None, "pip could not install uv"), ("exit 2", "uv could not fetch one")]
)
def test_it_says_what_to_do_when_it_cannot(laptop, uv, why):
    if uv:
        laptop.install("uv", uv)
    done = laptop.run()
    last = done.stderr.splitlines()[-1]
    assert done.returncode == 1 and not (laptop.folder / ".venv").exists()
    assert last.startswith("raider-tui needs Python 3.11 or newer, and this is 3.9.")
    assert why in last and "python.org" in last
