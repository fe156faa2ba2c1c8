"""The real app in a pseudo-terminal, where Textual's own driver and crash report are used."""

import gc
import os
import re
import select
import subprocess
import sys
import time
from contextlib import contextmanager
from importlib.metadata import requires, version
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from textual.app import App
from textual.screen import Screen

import raider_tui.tui
from raider_tui.tui.commands.arguments import UsageError
from raider_tui.tui.commands.screens import need_terminal
from raider_tui.tui.terminal.base_app import BaseApp
from tests.screenshots.camera import until

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
CRASH = """
from raider_tui.tui.terminal.base_app import BaseApp
class Crashing(BaseApp):
    async def fail(self):
        cup = "six" + "five"
        raise KeyError("the fault")
    def on_mount(self):
        {}
Crashing().run()
"""


@contextmanager
def in_terminal(*arguments):
    """Yields a function that types some bytes, and returns what is drawn up to some words."""
    ours, theirs = os.openpty()
    env = {**os.environ, "TERM": "xterm", "PYTHONUTF8": "1", "COLUMNS": "100", "LINES": "30"}
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    process = subprocess.Popen([sys.executable, *arguments], env=env, **streams)

    def type_until(keys, words):
        os.write(ours, keys)
        drawn, deadline = b"", time.monotonic() + 60
        while words.encode() not in drawn:
            assert time.monotonic() < deadline, drawn[-2000:]
            if select.select([ours], [], [], 0.1)[0]:
                drawn += os.read(ours, 1 << 16)
            else:
                assert process.poll() is None, drawn[-2000:]
        return drawn

    try:
        yield type_until
    finally:
        process.kill()
        process.wait()
        os.close(ours)
        os.close(theirs)


@posix
def test_no_byte_from_the_terminal_ends_the_app():
    with in_terminal("-m", "raider_tui.tui", "solo") as type_until:
        type_until(b"", "What should the table call you?")
        type_until(b"M\xfcller", "Müller")
        type_until(b"\x1b[99999999u\x1b[97;1;99999999u\x1b[55296u\xff\xc3!", "!")
        type_until(b"\r", "shells")


@posix
@pytest.mark.parametrize("start", ["self.run_worker(self.fail())", "self.call_later(self.fail)"])
def test_a_crash_report_shows_the_fault_but_no_local_variable(start, home):
    with in_terminal("-c", CRASH.format(start)) as type_until:
        report = type_until(b"", "key.")
    assert b"KeyError" in report and b"sixfive" not in report
    [crash] = home.glob("crashes/*")
    assert "KeyError" in crash.read_text() and "sixfive" not in crash.read_text()
    crash.unlink()


def test_only_the_tested_release_of_textual_is_allowed():
    [allowed] = [r for r in map(Requirement, requires("raider-tui")) if r.name == "textual"]
    major, minor, _ = map(int, version("textual").split("."))
    assert version("textual") in allowed.specifier
    assert not list(allowed.specifier.filter([f"{major}.{minor + 1}.0", "8.2.0"]))


def test_no_other_module_imports_or_overrides_a_private_part_of_textual():
    private = {name for name in (*dir(App), *dir(Screen)) if re.match("_[a-z]", name)}
    for path in Path(raider_tui.tui.__file__).parent.rglob("*.py"):
        if path.name != "textual_private.py" and "textual" in (text := path.read_text("utf-8")):
            assert not re.search(r"textual[\w.]*\._", text), path
            assert not private & set(re.findall(r"(?:def |\.)(_\w+)\(", text)), path


class Stream:
    def __init__(self, terminal, encoding="utf-8"):
        self.isatty, self.encoding = lambda: terminal, encoding


@pytest.mark.parametrize(("platform", "screen"), [("win32", "stdout"), ("linux", "stderr")])
def test_the_stream_that_is_drawn_on_must_be_a_terminal(platform, screen, monkeypatch):
    def terminals(*names):
        with monkeypatch.context() as patch:
            patch.setenv("TERM", "xterm")
            patch.setattr(gc, "disable", lambda: None)
            patch.setattr(sys, "platform", platform)
            for name in ("stdin", "stdout", "stderr"):
                patch.setattr(sys, name, Stream(name in names))
            need_terminal("solo")

    terminals("stdin", screen)
    with pytest.raises(UsageError):
        terminals("stdin", *{"stdout", "stderr"} - {screen})


async def test_only_a_real_screens_encoding_forces_ascii(monkeypatch):
    old_console = Stream(True, "cp850")
    monkeypatch.setattr("raider_tui.tui.terminal.base_app.screen_stream", lambda: old_console)
    app = BaseApp()
    assert app.ascii
    async with app.run_test():
        assert not app.ascii


async def test_garbage_is_collected_again_once_the_screen_is_up():
    gc.disable()
    try:
        async with BaseApp().run_test():
            await until(gc.isenabled)
    finally:
        gc.unfreeze()
        gc.enable()
