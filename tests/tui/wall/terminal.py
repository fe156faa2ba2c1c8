"""The real `raider-tui watch --web` in a pseudo-terminal, kept to loopback. POSIX only."""

import asyncio
import fcntl
import os
import pty
import re
import socket
import struct
import sys
import termios
from contextlib import asynccontextmanager
from pathlib import Path

from tests.tui.web.venue import LOOPBACK, free_port, until

COLUMNS, ROWS = 160, 45


class Terminal:
    def __init__(self, keyboard, port):
        self.port = port
        self.process = None
        self.painted = 0  # bytes
        self.latest = b""  # the last of them
        self._keyboard = keyboard

    def read(self):
        data = os.read(self._keyboard, 1 << 16)
        self.painted += len(data)
        self.latest = (self.latest + data)[-(1 << 18) :]

    def press(self, keys):
        os.write(self._keyboard, keys.encode())

    def listening(self):
        assert self.process.returncode is None, self.latest[-2000:].decode(errors="replace")
        with socket.socket() as caller:
            return caller.connect_ex((LOOPBACK, self.port)) == 0

    def megabytes(self, measure):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(rf"{measure}:\s*(\d+)", status)[1]) * 1024 / 1e6

    def open_files(self):
        return len(os.listdir(f"/proc/{self.process.pid}/fd"))


@asynccontextmanager
async def big_screen(*arguments):
    loop, (ours, theirs) = asyncio.get_running_loop(), pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", ROWS, COLUMNS, 0, 0))
    terminal = Terminal(ours, free_port())
    loop.add_reader(ours, terminal.read)
    terminal.process = process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "raider_tui.tui", "watch", *arguments),
        *("--web", str(terminal.port), "--interface", LOOPBACK),
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        env={**os.environ, "TERM": "xterm-256color", "COLORTERM": "truecolor", "PYTHONUTF8": "1"},
    )
    try:
        await until(terminal.listening, 60)
        yield terminal
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()
        loop.remove_reader(ours)
        os.close(ours)
        os.close(theirs)
