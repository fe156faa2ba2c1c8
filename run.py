"""Set raider-tui up in .venv if need be, then start it or test it.

python run.py [COMMAND ...]      as raider-tui [COMMAND ...]
python run.py test [OPTION ...]  the tests, with pytest's options

This file must run on Python 3.9, which Macs have. It then finds or fetches a newer one.
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST, FETCHED = (3, 11), "3.13"
BY_HAND = "Install Python from python.org, open a new terminal, and run this again."


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def is_new(python: object, *modules: str) -> bool:
    """Whether a Python runs, is new enough, and has these modules."""
    check = f"import {', '.join(('sys', *modules))}; sys.exit(sys.version_info < {OLDEST})"
    try:
        return not subprocess.call([str(python), "-c", check], stderr=subprocess.DEVNULL)
    except OSError:
        return False


def new_python() -> str:
    """This Python, or one on the path, or one that uv finds or fetches."""
    if sys.version_info >= OLDEST:
        return sys.executable
    for name in ["python3", *(f"python3.{minor}" for minor in range(OLDEST[1], 30))]:
        python = shutil.which(name)
        if python and is_new(python, "ensurepip"):
            return python
    needs = "raider-tui needs Python {}.{} or newer, and this is {}.{}".format(
        *OLDEST, *sys.version_info[:2]
    )
    say(f"{needs}. Looking for a newer one with uv ...")
    with tempfile.TemporaryDirectory() as scratch:
        uv = shutil.which("uv") or borrow_uv(scratch)
        if not uv:
            sys.exit(f"{needs}. pip could not install uv to fetch one: are you online? {BY_HAND}")
        python = found_by(uv, ">={}.{}".format(*OLDEST))
        if not python:
            say(f"Fetching Python {FETCHED}. Your own Python stays as it is.")
            no_links = {**os.environ, "UV_PYTHON_INSTALL_BIN": "0"}
            subprocess.call([uv, "python", "install", FETCHED], env=no_links, stdout=sys.stderr)
            python = found_by(uv, FETCHED)
    if not python:
        sys.exit(f"{needs}. uv could not fetch one: are you online? {BY_HAND}")
    return python


def borrow_uv(folder: str) -> "str | None":
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    install += ["--retries=1", "--no-user", "--only-binary=:all:", "--target", folder, "uv"]
    subprocess.call(install, stdout=sys.stderr)
    places = (os.path.join(folder, name) for name in ("bin", "Scripts"))
    return shutil.which("uv", path=os.pathsep.join(places))


def found_by(uv: str, version: str) -> "str | None":
    find = [uv, "python", "find", "--system", "--no-project", version]
    try:
        python = os.fsdecode(subprocess.check_output(find, stderr=subprocess.DEVNULL)).strip()
    except (OSError, subprocess.CalledProcessError):
        return None
    return python if is_new(python, "ensurepip") else None


def make_venv() -> None:
    if is_new(PYTHON, "pip"):
        return
    make = [new_python(), "-m", "venv", str(VENV)]
    if (VENV / "pyvenv.cfg").exists() and not is_new(PYTHON):
        make.append("--clear")  # or its link to the old Python would stay
    if subprocess.call(make, stdout=sys.stderr):
        sys.exit("Python could not make .venv: on Debian or Ubuntu, install python3-venv.")


def set_up(extra: str) -> None:
    """It downloads only the first time, so later starts need no internet."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    done = VENV / f"set-up{extra}"
    if PYTHON.exists() and done.exists() and done.read_text() == wanted:
        return
    say(f"Setting up in {VENV} ...")
    make_venv()
    install = [str(PYTHON), "-m", "pip", "install", "--quiet", "--editable", f".{extra}"]
    if subprocess.call(install, cwd=ROOT, stdout=sys.stderr):
        sys.exit("The libraries could not be installed: go online, or see docs/hosts/start.md.")
    done.write_text(wanted)


def main(words: "list[str]") -> int:
    if words[:1] == ["test"]:
        set_up("[test]")
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", "-q", "-n", "auto", *words[1:]]
    else:
        set_up("")
        command = [str(PYTHON), "-m", "raider_tui.tui", *words]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # the app answers Ctrl+C itself
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
