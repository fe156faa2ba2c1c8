import asyncio
import gc
import os
import shutil

import pytest

from raider_tui.net.tasks import FAULT

# The same engine without a browser's windows, for half the processor time.
if shell := shutil.which("chromium-headless-shell"):
    os.environ.setdefault("CHROMIUM", shell)


def pytest_collection_finish():
    """Or a fifth of a worker's time goes on looking for garbage among the loaded modules."""
    gc.freeze()
    gc.set_threshold(10_000)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the user's settings, keys, games or terminal."""
    folder = tmp_path / "home"
    monkeypatch.setenv("RAIDER_HOME", str(folder))
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")  # nor keeps their screen on
    for name in ("NO_COLOR", "COLUMNS", "LINES"):  # the last two reach xdist's workers unasked
        monkeypatch.delenv(name, raising=False)
    return folder


@pytest.fixture(autouse=True)
def faults(home, monkeypatch):
    """The program survives its own faults, so this fails the test, unless it is cleared."""
    found, log = [], asyncio.BaseEventLoop.default_exception_handler

    def note(loop, context):
        if context["message"] == FAULT:
            found.append(context["exception"])
        log(loop, context)

    monkeypatch.setattr(asyncio.BaseEventLoop, "default_exception_handler", note)
    yield found
    if found:
        raise found[0]
    assert not [path.read_text() for path in home.glob("crashes/*")]
