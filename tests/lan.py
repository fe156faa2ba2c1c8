"""A sealed LAN of network namespaces, and real raider-tui processes on it."""

import json
import os
import random
import subprocess
import sys
import threading
import time

import pytest

COMMAND = [sys.executable, "-m", "raider_tui.tui"]
PATIENCE = 90  # seconds; only a broken run waits this long


def need_namespaces():
    """Skip where they cannot be made, except in CI."""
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
            process.kill()
        for namespace in (self.switch, *self.machines.values()):
            namespace.close()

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
        return {**os.environ, "RAIDER_HOME": str(self.folder / f"machine-{n}")}

    def run(self, n, *arguments):
        """A command that ends by itself."""
        return subprocess.run(
            self.machines[n].command(*COMMAND, *arguments),
            env=self.environment(n),
            input="",
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )

    def start(self, n, *arguments, playing=False):
        """A command with --json."""
        command = self.machines[n].command(*COMMAND, *arguments, "--json")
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
        self.popen = subprocess.Popen(
            command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=-1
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

    def wait(self, ready, seconds=PATIENCE):
        """The latest state, once it is `ready`."""
        with self._news:
            found = self._news.wait_for(lambda: self.state and ready(self.state), seconds)
            assert found, f"still waiting; the last lines were {self.lines[-3:]}"
            return self.state

    def saw(self, wanted, since=0, seconds=PATIENCE):
        """The first line of any type that is `wanted`, read after the moment `since`."""

        def first():
            return next((line for line in self.lines if line["at"] > since and wanted(line)), None)

        with self._news:
            found = self._news.wait_for(first, seconds)
            assert found, f"still waiting; the last lines were {self.lines[-3:]}"
            return found

    def quit(self):
        self.type("quit")
        return self.popen.wait(PATIENCE)

    def kill(self):
        self.popen.kill()
        self.popen.wait()
        self._reader.join()
        self.popen.stdin.close()
        self.popen.stdout.close()

    def _read(self):
        for text in self.popen.stdout:
            line = {**json.loads(text), "at": time.monotonic()}
            with self._news:
                self.lines.append(line)
                if line["type"] == "state":
                    self.state = line
                    self._move()
                elif line["type"] == "error":
                    self._answered = None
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
