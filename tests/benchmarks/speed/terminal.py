"""A program in a real pseudo-terminal, with the moment at which each piece of its output came."""

import fcntl
import os
import pty
import re
import struct
import subprocess
import termios
import threading
import time
from contextlib import suppress
from pathlib import Path

_ESCAPES = re.compile(r"\x1b\[[0-9;?<>=$ ]*[A-Za-z]")
PATIENCE = 60


class Terminal:
    def __init__(self, command, environment, size):
        self._ours, theirs = pty.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
        colours = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"}
        self._pieces, self._news = [], threading.Condition()
        self.began = time.monotonic()
        self._popen = subprocess.Popen(
            command, env=environment | colours, stdin=theirs, stdout=theirs, stderr=theirs
        )
        os.close(theirs)
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._popen.kill()
        self._popen.wait()
        self._reader.join()
        os.close(self._ours)

    def press(self, keys):
        """Returns the moment."""
        now = time.monotonic()
        os.write(self._ours, keys.encode())
        return now

    def painted(self, pattern, since):
        """The seconds from `since` until text that matches was written."""
        with self._news:
            found = self._news.wait_for(lambda: self._first(pattern, since), PATIENCE)
            assert found, f"{pattern!r} never came, after: {self._text(self._pieces[-20:])}"
        return found - since

    def pin(self, core):
        for thread in Path(f"/proc/{self._popen.pid}/task").iterdir():
            os.sched_setaffinity(int(thread.name), {core})

    def cpu_seconds(self):
        threads = Path(f"/proc/{self._popen.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9

    def megabytes(self):
        status = Path(f"/proc/{self._popen.pid}/status").read_text()
        return int(re.search(r"VmRSS:\s+(\d+)", status)[1]) / 1024

    def _first(self, pattern, since):
        fresh = [piece for piece in self._pieces if piece[0] > since]
        if re.search(pattern, self._text(fresh)):
            upto = range(len(fresh))
            return next(fresh[n][0] for n in upto if re.search(pattern, self._text(fresh[: n + 1])))

    @staticmethod
    def _text(pieces):
        return _ESCAPES.sub("", b"".join(data for _, data in pieces).decode(errors="ignore"))

    def _read(self):
        with suppress(OSError):  # the program has ended
            while data := os.read(self._ours, 1 << 16):
                now = time.monotonic()
                with self._news:
                    self._pieces.append((now, data))
                    self._news.notify_all()
