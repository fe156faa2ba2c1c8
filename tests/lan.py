"""A sealed LAN of network namespaces, and real raider-tui processes on it."""

import json
import os
import random
import subprocess
import sys
import tempfile
import threading
import time

import pytest

COMMAND = [sys.executable, "-m", "raider_tui.tui"]
PATIENCE = 90  # seconds; only a broken run waits this long


def need_namespaces():
    """Skip where they cannot be made, except in CI."""
    if sys.platform != "linux":
        pytest.skip("only Linux has network namespaces")
    try:
        made = subprocess.run(["unshare", "--net", "ip", "link"], capture_output=True)
    except OSError:
        made = None
    if not made or made.returncode:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs root, unshare and iproute2")


class Namespace:
    """It lasts for as long as its `cat` has our pipe to read."""

    def __init__(self):
        self._holder = subprocess.Popen(
            ["unshare", "--net", "cat"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
        )
        self._holder.stdin.write(b"\n")
        assert self._holder.stdout.readline(), "no namespace was made"
        self.pid = self._holder.pid

    def command(self, *words):
        return ["nsenter", f"--target={self.pid}", "--net", *map(str, words)]

    def ip(self, *lines):
        subprocess.run(
            self.command("ip", "-batch", "-"), input="\n".join(lines).encode(), check=True
        )

    def filter(self, *rules, hook="input"):
        """Replace the firewall with these nftables rules."""
        chain = "; ".join([f"type filter hook {hook} priority 0", *rules])
        script = f"flush ruleset\ntable inet test {{ chain only {{ {chain}; }}; }}\n"
        subprocess.run(self.command("nft", "-f", "-"), input=script.encode(), check=True)

    def close(self):
        self._holder.communicate()


class Lan:
    """Machines 1 to n at 10.88.0.n, on a switch with no way out."""

    def __init__(self, machines, folder):
        self.folder = folder
        self.switch = Namespace()
        self.machines = {n: Namespace() for n in range(1, machines + 1)}
        self.commands = dict.fromkeys(self.machines, COMMAND)
        self.processes = []
        for side in ("left", "right"):
            self.switch.ip(f"link add {side} up type bridge mcast_snooping 0")
        for n, machine in self.machines.items():
            self.switch.ip(
                f"link add cable{n} type veth peer name wifi netns {machine.pid}",
                f"link set cable{n} master left up",
            )
            machine.ip("link set lo up", f"addr add {self.ip(n)}/24 dev wifi", "link set wifi up")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self.processes:
            process.popen.kill()
        for process in self.processes:
            process.kill()
        for namespace in (self.switch, *self.machines.values()):
            namespace.close()
        for process in self.processes:
            assert "Traceback" not in process.stderr, process.stderr

    @staticmethod
    def ip(n):
        return f"10.88.0.{n}"

    def pull(self, n):
        self.switch.ip(f"link set cable{n} down")

    def plug(self, n):
        self.switch.ip(f"link set cable{n} master left up")

    def split_off(self, *numbers):
        """These machines keep each other, and lose the rest."""
        self.switch.ip(*(f"link set cable{n} master right" for n in numbers))

    def readdress(self, n, new):
        self.machines[n].ip("addr flush dev wifi", f"addr add {self.ip(new)}/24 dev wifi")

    def environment(self, n):
        home = str(self.folder / f"machine-{n}")
        # An installed app has its bytecode, and compiling it would double every start.
        return os.environ | {
            "RAIDER_HOME": home,
            "RAIDER_DEBUG": "1",
            "PYTHONDONTWRITEBYTECODE": "",
        }

    def run(self, n, *arguments):
        """A command that ends by itself."""
        return subprocess.run(
            self.machines[n].command(*self.commands[n], *arguments),
            env=self.environment(n),
            input="",
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )

    def start(self, n, *arguments, playing=False):
        """A command with --json."""
        return self._spawn(n, [*self.commands[n], *arguments, "--json"], playing)

    def python(self, n, script, *arguments):
        """A script that prints JSON lines, and ends with its input."""
        return self._spawn(n, [sys.executable, "-c", script, *arguments])

    def _spawn(self, n, words, playing=False):
        command = self.machines[n].command(*words)
        self.processes.append(Process(command, self.environment(n), playing, seed=n))
        return self.processes[-1]


class Process:
    """A `--json` player or spectator. While `playing`, it makes its own moves."""

    def __init__(self, command, environment, playing=False, seed=0):
        self.playing = playing
        self.nerve = 0.4  # the chance of calling, when it may
        self.lines = []  # each has "at", the moment that it was read
        self.state = {}
        self._rng = random.Random(seed)
        self._answered = None
        self._news = threading.Condition()
        self._ended = False
        self.stderr = ""  # once it has ended
        self._stderr = tempfile.TemporaryFile()  # noqa: SIM115
        self.began = time.monotonic()
        self.popen = subprocess.Popen(
            command,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._stderr,
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    @property
    def states(self):
        return [line for line in self.lines if line["type"] == "state"]

    def type(self, text):
        try:
            os.write(self.popen.stdin.fileno(), text.encode() + b"\n")
        except (OSError, ValueError):
            assert self.popen.wait(PATIENCE) is not None

    def play_on(self):
        with self._news:
            self.playing, self._answered = True, None
            self._move()

    def wait(self, ready=bool, seconds=PATIENCE):
        """The latest state, once it is `ready`."""
        return self._until(lambda: self.state and ready(self.state) and self.state, seconds)

    def saw(self, wanted, since=0, seconds=PATIENCE, kind="state"):
        """The first line that is `wanted`, read after the moment `since`."""
        unread = 0

        def first():
            nonlocal unread
            lines, unread = self.lines[unread:], len(self.lines)
            fresh = (line for line in lines if line["at"] > since and line["type"] == kind)
            return next(filter(wanted, fresh), None)

        return self._until(first, seconds)

    def failure(self):
        """The one sentence with which it gives up."""
        assert self.popen.wait(PATIENCE) == 1
        self.kill()
        assert self.stderr.count("\n") == 1, self.stderr
        return self.stderr.strip()

    def quit(self):
        self.type("quit")
        return self.popen.wait(PATIENCE)

    def kill(self):
        self.popen.kill()
        self.popen.wait()
        self._reader.join()
        self.popen.stdin.close()
        self.popen.stdout.close()

    def _until(self, find, seconds):
        deadline = time.monotonic() + seconds
        with self._news:
            while not (found := find()):
                waiting = not self._ended and self._news.wait(max(deadline - time.monotonic(), 0))
                assert waiting, f"still waiting, after {self._story()}"
            return found

    def _story(self):
        brief = ("seq", "table", "name", "host", "link", "phase", "turn", "members", "message")
        lines = [{key: line[key] for key in brief if key in line} for line in self.lines[-5:]]
        return "\n".join([*map(str, lines), self.stderr])

    def _read(self):
        for text in self.popen.stdout:
            if not text.endswith(b"\n"):  # killed as it wrote
                break
            line = {**json.loads(text), "at": time.monotonic()}
            with self._news:
                self.lines.append(line)
                if line["type"] == "state":
                    self.state = line
                    self._move()
                elif line["type"] == "error":
                    self._answered = None  # a move sent while reconnecting can meet a pause
                    self._move()
                self._news.notify_all()
        with self._news, self._stderr:
            self._stderr.seek(0)
            self.stderr, self._ended = self._stderr.read().decode(), True
            self._news.notify_all()

    def _move(self):
        state = self.state
        if not (self.playing and state and state["legal"] and state["turn"] == state["you"]):
            return
        moves = [move for move in state["legal"] if move not in ("fold", "reroll")]
        turn = (state["table"], state["step"])
        if moves and turn != self._answered and not state["window"]:
            self._answered = turn
            others = [move for move in moves if move != "call"]
            calls = "call" in moves and (not others or self._rng.random() < self.nerve)
            self.type("call" if calls else others[0])
