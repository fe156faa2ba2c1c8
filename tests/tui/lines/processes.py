"""The real command in a process of its own, on loopback."""

import json
import os
import queue
import subprocess
import sys
import threading
from pathlib import Path

COMMAND = [sys.executable, "-m", "raider_tui.tui"]
DOCS = Path(__file__).parents[3] / "docs" / "programmers"
LOOPBACK = ("--interface", "127.0.0.1")
FAST = ("--rule", "pause=0")
PATIENCE = 60


def environment_with(**changes):
    """As on a user's machine: output is buffered, and compiled modules are kept."""
    unusual = ("PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE")
    usual = {key: value for key, value in os.environ.items() if key not in unusual}
    return {**usual, "PYTHONIOENCODING": "utf-8", **changes}


def run(*words, typed=b"", **environment):
    """A whole run, with all its input there from the start."""
    return subprocess.run(
        [*COMMAND, *words],
        input=typed.encode() if isinstance(typed, str) else typed,
        capture_output=True,
        timeout=PATIENCE,
        env=environment_with(**environment),
    )


def json_lines(output, kind=None):
    lines = [json.loads(line) for line in output.splitlines()]
    return [line for line in lines if kind in (None, line.get("type"))]


class Running:
    """A run that is answered as it goes. `lines` holds all that has been read."""

    def __init__(self, *words):
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            [*COMMAND, *words],
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            encoding="utf-8",
            env=environment_with(),
        )
        self.lines = []
        self._parse = json.loads if "--json" in words else str.rstrip
        self._unread = queue.SimpleQueue()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        for line in self.process.stdout:
            self._unread.put(line)
        self._unread.put(None)

    def send(self, text):
        print(text, file=self.process.stdin, flush=True)

    def _next(self):
        try:
            return self._unread.get(timeout=PATIENCE)
        except queue.Empty:
            raise AssertionError(f"It fell silent after {self.lines[-8:]}") from None

    def until(self, wanted):
        while (line := self._next()) is not None:
            self.lines.append(self._parse(line))
            if wanted(self.lines[-1]):
                return self.lines[-1]
        raise AssertionError(f"It ended with {self.lines[-5:]} and {self.process.stderr.read()!r}")

    def line(self, kind, **facts):
        return self.until(lambda line: line["type"] == kind and facts.items() <= line.items())

    def sentence(self, part):
        return self.until(lambda line: part in line)

    def status(self):
        status = self.process.wait(PATIENCE)
        self._reader.join(PATIENCE)
        while not self._unread.empty() and (line := self._unread.get()) is not None:
            self.lines.append(self._parse(line))
        return status

    def end(self):
        self.process.kill()
        self.process.wait()
        self._reader.join(PATIENCE)
        for stream in (self.process.stdin, self.process.stdout, self.process.stderr):
            stream.close()
