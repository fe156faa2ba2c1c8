"""Set raider-tui up in .venv if need be, then start it or test it.

python run.py [COMMAND ...]      as raider-tui [COMMAND ...]
python run.py test [OPTION ...]  the tests, with pytest's options
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def set_up(extra: str) -> None:
    """It downloads only the first time, so later starts need no internet."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    done = VENV / f"set-up{extra}"
    if PYTHON.exists() and done.exists() and done.read_text() == wanted:
        return
    print(f"Setting up in {VENV} ...", file=sys.stderr)
    if subprocess.call([sys.executable, "-m", "venv", VENV], stdout=sys.stderr):
        sys.exit("Python could not make .venv: on Debian or Ubuntu, install python3-venv.")
    install = [str(PYTHON), "-m", "pip", "install", "--quiet", "--editable", f".{extra}"]
    if subprocess.call(install, cwd=ROOT, stdout=sys.stderr):
        sys.exit("The libraries could not be installed: go online, or see docs/stick.md.")
    done.write_text(wanted)


def main(words: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (any Python may run this file)
        sys.exit("raider-tui needs Python 3.11 or newer: get it from python.org.")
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
