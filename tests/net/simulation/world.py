"""Real nodes on a pretend network, with a pretend clock and pretend disks."""

import heapq
import itertools
import math
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from random import Random
from unittest.mock import patch

from raider_tui.net.keys import Identity, signed_by
from raider_tui.net.protocol import log, statements
from raider_tui.net.protocol.node import Node
from raider_tui.net.protocol.player import Arrival
from raider_tui.net.protocol.replica import Connect, HangUp, PrivateState, Replica, Send, Store
from raider_tui.net.storage.journal import Caught, Confirmed, Cut, Wrote, replayed, unbroken
from raider_tui.net.storage.table_store import latest_records
from raider_tui.net.table.state import Member

TABLE = "0123456789abcdef0123"


@contextmanager
def shared_checks():
    """Every laptop checks the same signatures, so each answer is worked out once."""
    cached = lru_cache(4096)(signed_by)
    with patch.object(log, "signed_by", cached), patch.object(statements, "signed_by", cached):
        yield


class Disk(Store):
    """A power cut keeps what was made durable, and any first part of the rest."""

    def __init__(self):
        self.lines, self.durable, self.seat = [], 0, PrivateState()

    def append(self, entry):
        self.lines.append(Wrote(entry))

    def cut(self, last):
        self.lines.append(Cut(last))

    def confirm(self, index):
        self.lines.append(Confirmed(index))

    def save_seat(self, seat):
        self.seat = seat

    def save_proof(self, proof):
        self.lines.append(Caught(proof))

    def history(self):
        return unbroken(replayed(self.lines).entries)

    def flush(self, durable):
        if durable:
            self.durable = len(self.lines)

    def lose_power(self, rng):
        del self.lines[rng.randint(self.durable, len(self.lines)) :]

    def stored(self):
        journal = replayed(self.lines)
        return (
            latest_records(journal, Path("disk"), 256),
            journal.confirmed,
            self.seat,
            journal.proof,
        )


class End:
    """One end of a connection."""

    def __init__(self, laptop, number):
        self.laptop, self.node, self.number = laptop, laptop.node, number
        self.open, self.other, self.free_at, self.held = True, None, 0.0, []


class Laptop:
    def __init__(self, world, name, number):
        self.world, self.name, self.number = world, name, number
        self.identity = Identity(name, world.rng.randbytes(32))
        self.addresses = (f"10.0.0.{number}:4747",)
        self.disk, self.node, self.ends = Disk(), None, {}
        self.table, self.pulses = TABLE, {}  # a guest with no pulse is always in touch
        self.side, self.firewalled = 0, False
        self.wake, self.dialling = math.inf, set()

    @property
    def view(self):
        return self.node and self.node.view

    @property
    def member(self):
        return Member(self.name, self.identity.key, addresses=self.addresses)

    def stored(self):
        return self.disk.stored()

    def start(self, hints=()):
        world, watching = self.world, not self.name
        rng = Random(world.rng.random())
        replica = Replica(
            self.identity,
            self.table,
            self.disk,
            rng.randbytes,
            rng,
            lambda: world.now,
            world.now,
            watching,
        )
        if not watching:
            replica.restore(*self.stored())
        self.node, self.ends, self.wake = (
            Node(replica, Arrival(self.addresses), hints),
            {},
            math.inf,
        )
        for identity in replica.guests.values():
            self.node.add_guest(identity, True, world.now, self.pulses.get(identity.key))
        self.poke()

    def stop(self, power_cut=False):
        """A killed process's connections are closed for it; a dead laptop's just go quiet."""
        for end in self.ends.values():
            end.open = False
            if not power_cut:
                self.world.carry(end, None)
        if power_cut:
            self.disk.lose_power(self.world.rng)
        self.node, self.ends = None, {}

    def play(self, move, step=None):
        self.node.play(move, self.view.table.step if step is None else step, self.world.now)
        self.poke()

    def ask(self, request):
        self.node.ask(request, self.world.now)
        self.poke()

    def add_guest(self, name, pulse=None):
        identity = Identity(name, self.world.rng.randbytes(32))
        if pulse:
            self.pulses[identity.key] = pulse
            pulse.subscribe(self.poke)
        person = self.node.add_guest(identity, True, self.world.now, pulse)
        self.poke()
        return Guest(self, identity, person)

    def leave(self):
        self.node.leave(self.world.now)
        self.poke()

    def poke(self, at=None):
        at = self.world.now if at is None else max(at, self.world.now + 1e-4)
        if at < self.wake:
            self.wake = at
            self.world.at(at, self._step, at)

    def _step(self, at):
        world, node = self.world, self.node
        if at != self.wake or not node:
            return
        self.wake = math.inf
        output = node.step(world.now)
        for observer in world.observers:
            observer(self, output)
        for action in output.actions:
            match action:
                case Send(number, message) if number in self.ends:
                    world.carry(self.ends[number], world.tamper(self, message))
                case HangUp(number) if number in self.ends:
                    end = self.ends.pop(number)
                    end.open = False
                    world.carry(end, None)
                case Connect(addresses, key):
                    world.dial(self, addresses, key)
        if node.ended:
            self.stop()
        else:
            self.poke(output.wake)


class Guest:
    """Someone who plays through a laptop."""

    def __init__(self, laptop, identity, person):
        self.laptop, self.identity, self.name, self._person = (
            laptop,
            identity,
            identity.name,
            person,
        )

    @property
    def person(self):
        node = self.laptop.node
        self._person = node.guests.people.get(self.identity.key, self._person) if node else None
        return self._person

    @property
    def view(self):
        return self.person and self.person.viewer.view

    def play(self, move, step=None):
        step = self.view.table.step if step is None else step
        self.laptop.node.play(move, step, self.laptop.world.now, self.person)
        self.laptop.poke()

    def ask(self, request):
        self.laptop.node.ask(request, self.laptop.world.now, self.person)
        self.laptop.poke()


class World:
    def __init__(self, seed):
        self.rng = Random(seed)
        self.now = 1000.0
        self.laptops = []
        self.observers = []  # called with each laptop's every output
        self.taps = []  # called with each laptop and every message that reaches it
        self.tamper = lambda laptop, message: message
        self.blocked = lambda one, other: False  # whether two laptops cannot connect
        self.lag = 0.005  # the mean delay of a message
        self._queue, self._order, self._held = [], itertools.count(), []

    def add(self, name):
        """With no name, a spectator."""
        self.laptops.append(Laptop(self, name, len(self.laptops) + 1))
        return self.laptops[-1]

    def at(self, moment, action, *arguments):
        heapq.heappush(self._queue, (moment, next(self._order), action, arguments))

    def run(self, seconds, until=lambda: False):
        """Whether `until` came true."""
        end = self.now + seconds
        while not until():
            if not self._queue or self._queue[0][0] > end:
                self.now = end
                return False
            self.now, _, action, arguments = heapq.heappop(self._queue)
            action(*arguments)
        return True

    def split(self, sides):
        """As TCP does, a connection that is not given up delivers everything in the end."""
        for laptop, side in zip(self.laptops, sides, strict=True):
            laptop.side = side
        held, self._held = self._held, []
        for end in held:
            messages, end.held = end.held, []
            for message in messages:
                self._arrive(end, message)

    def heal(self):
        self.split([0] * len(self.laptops))

    def carry(self, end, message):
        """None closes the connection."""
        end.free_at = max(end.free_at, self.now + self.rng.expovariate(1 / self.lag))
        self.at(end.free_at, self._arrive, end, message)

    def dial(self, caller, addresses, key):
        heard = (e for e in caller.ends.values() if e.other.laptop.addresses == addresses)
        peers = caller.node.replica.peers
        fresh = any(e.number in peers and peers[e.number].heard > self.now - 2 for e in heard)
        if addresses not in caller.dialling and (key or not fresh):
            caller.dialling.add(addresses)
            delay = sum(self.rng.expovariate(1 / self.lag) for _ in range(4))
            self.at(self.now + delay, self._connect, caller, caller.node, addresses, key)

    def _connect(self, caller, node, addresses, key):
        caller.dialling.discard(addresses)
        there = (each for each in self.laptops if each.addresses == addresses)
        callee = next((each for each in there if not self.blocked(caller, each)), caller)
        if caller.node is not node or callee is caller or not callee.node or callee.firewalled:
            return
        if callee.side != caller.side or (key and key != callee.identity.key):
            return
        ours, theirs = End(caller, next(self._order)), End(callee, next(self._order))
        ours.other, theirs.other = theirs, ours
        for end in (ours, theirs):
            end.laptop.ends[end.number] = end
            end.node.connected(end.number, end.other.laptop.identity.key, end is ours, self.now)
            end.laptop.poke()

    def _arrive(self, sender, message):
        end = sender.other
        if sender.held or sender.laptop.side != end.laptop.side:
            if not sender.held:
                self._held.append(sender)
            sender.held.append(message)
        elif end.open and message is None:
            end.open = False
            del end.laptop.ends[end.number]
            end.node.disconnected(end.number, self.now)
            end.laptop.poke()
        elif end.open:
            for tap in self.taps:
                tap(end.laptop, message)
            if end.node.receive(end.number, message, self.now):
                end.laptop.poke()
        elif message is not None and end.laptop.node:
            self.carry(end, None)  # a reset
