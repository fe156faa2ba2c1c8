"""A Windows laptop on the sealed LAN: Windows Python under Wine, as `.ci/windows` sets it up."""

import os
import subprocess
from contextlib import contextmanager

import pytest

PYTHON = os.environ.get("RAIDER_WINDOWS_PYTHON")
needs_wine = pytest.mark.skipif(not PYTHON, reason="run by .ci/windows, which sets Wine up")
# Python cannot start there with a file as its stderr. `cat` holds stdout open until it is done.
PIPED = 'exec wine "$@" 2> >(cat 3>&1 >&2)'


@contextmanager
def windows_on(lan, n):
    """Wine's server owns every socket, so it must itself run on that machine."""

    def run(*words):
        nothing = subprocess.DEVNULL  # Wine's services would hold a pipe open
        subprocess.run(
            lan.machines[n].command(*words),
            stdin=nothing,
            stdout=nothing,
            stderr=nothing,
            check=True,
        )

    run("wineserver", "--persistent")
    try:
        run("wine", "wineboot")
        lan.commands[n] = ["bash", "-c", PIPED, "wine", PYTHON, "-m", "raider_tui.tui"]
        yield
    finally:
        run("wineserver", "--kill")
        run("wineserver", "--wait")
