"""Laptops that sleep, restart and fill their disks, on a Wi-Fi that comes and goes."""

import math
from contextlib import ExitStack, contextmanager
from hashlib import blake2b
from random import Random
from unittest.mock import patch

from raider_tui.net.errors import StorageError
from raider_tui.net.keys import Identity
from raider_tui.net.protocol import log, roles, statements
from raider_tui.net.protocol.node import Node
from raider_tui.net.protocol.replica import Connect, HangUp, Replica, Send

from ..world import Disk, End, World

_SYN_AGAIN, _DIAL = 1, 2.5  # seconds until a call is tried again, and until it is given up


@contextmanager
def cheap_signatures():
    """Nobody forges here, so a keyed hash stands in for Ed25519."""

    def sign(identity, message):
        return blake2b(message, key=identity.key).digest()

    def signed_by(key, signature, message):
        return signature == blake2b(message, key=key).digest()

    with ExitStack() as stack:
        stack.enter_context(patch.object(Identity, "sign", sign))
        for module in (log, roles, statements):
            stack.enter_context(patch.object(module, "signed_by", signed_by))
        yield


class Machine:
    """A laptop, with a `Station` for each table that it has open."""

    def __init__(self, room, identity):
        self.room, self.identity = room, identity
        self.addresses = (f"10.0.0.{len(room.machines) + 1}:4747",)
        self.on, self.asleep, self.full = False, False, False
        self.outages = 0  # how many things keep it off the Wi-Fi
        self.behind = 0.0  # seconds of sleep that its monotonic clock did not count
        self.stations, self.disks = {}, {}  # by table
        room.machines[self.addresses] = self

    @property
    def now(self):
        return self.room.now - self.behind

    @property
    def runs(self):
        return self.on and not self.asleep

    @property
    def online(self):
        return not (self.asleep or self.outages)

    def check_space(self):
        if self.full:
            raise StorageError("The disk is full: free some space, and try again.")

    def open(self, table, arrival, hints=(), identity=None):
        disk = self.disks.setdefault(table, FillingDisk(self))
        self.stations[table] = Station(self, table, disk, identity or self.identity, arrival, hints)
        return self.stations[table]

    def switch_off(self, power_cut=False):
        self.on = False
        for station in list(self.stations.values()):
            station.stop(power_cut)
        for disk in self.disks.values() if power_cut else ():
            disk.lose_power(self.room.rng)


class FillingDisk(Disk):
    """Once it is full, a flush keeps any first part of what it was given, and fails."""

    def __init__(self, machine):
        super().__init__()
        self._machine, self._flushed, self._seat = machine, 0, None

    def save_seat(self, seat):
        self._seat = seat

    def flush(self, durable):
        if self._machine.full and (self._seat or len(self.lines) > self._flushed):
            if self._seat or len(self.lines) == self._flushed:  # the seat is written first
                del self.lines[self._flushed :]
            else:
                del self.lines[self._machine.room.rng.randrange(self._flushed, len(self.lines)) :]
            self._seat, self._flushed = None, len(self.lines)
            self._machine.check_space()
        self.seat, self._seat, self._flushed = self._seat or self.seat, None, len(self.lines)
        super().flush(durable)

    def forget_unflushed(self):
        del self.lines[self._flushed :]
        self._seat = None

    def lose_power(self, rng):
        super().lose_power(rng)
        self._flushed = len(self.lines)


class Station:
    """One machine's real `Node` at one table, driven as the app's runner drives it."""

    def __init__(self, machine, table, disk, identity, arrival, hints):
        self.machine, self.room, self.table, self.disk = machine, machine.room, table, disk
        room, rng = self.room, Random(self.room.rng.random())
        replica = Replica(identity, table, disk, rng.randbytes, rng, lambda: room.now, machine.now)
        replica.restore(*disk.stored())
        self.node = Node(replica, arrival, hints)
        self.ends, self.dialling, self.stopped, self._wake = {}, set(), False, math.inf
        self.poke()

    def stop(self, power_cut=False):
        """A killed process's connections are closed for it; a dead laptop's just go quiet."""
        if self.stopped:
            return
        self.room.about_to_change()
        for end in self.ends.values():
            end.open = False
            if not power_cut:
                self.room.carry(end, None)
        self.stopped, self.ends = True, {}
        self.disk.forget_unflushed()
        del self.machine.stations[self.table]

    def poke(self, at=None):
        """`at` is by the machine's own clock."""
        now = self.room.now
        at = now if at is None else max(at + self.machine.behind + 1e-9, now + 1e-4)
        if at < self._wake:
            self._wake = at
            self.room.at(at, self._step, at)

    def _step(self, at):
        if at != self._wake or self.stopped:
            return
        self._wake, room = math.inf, self.room
        if self.machine.asleep:
            return
        output = self.node.step(self.machine.now)
        for action in output.actions:
            match action:
                case Send(number, message) if number in self.ends:
                    room.carry(self.ends[number], message)
                case HangUp(number) if number in self.ends:
                    end = self.ends.pop(number)
                    end.open = False
                    room.carry(end, None)
                case Connect(addresses, key):
                    room.dial(self, addresses, key)
        if self.node.ended:
            self.stop()
        else:
            self.poke(output.wake)
        for observer in room.observers:
            observer(self, output)


class Room(World):
    """A `World` whose machines each have their own clock, and may be at several tables."""

    def __init__(self, seed):
        super().__init__(seed)
        self.machines = {}  # by addresses
        self.about_to_change = lambda: None

    def after(self, seconds, action, *arguments):
        self.at(self.now + seconds, action, *arguments)

    def deliver_held(self):
        """As TCP does, a connection that is not given up delivers everything in the end."""
        held, self._held = self._held, []
        for end in held:
            messages, end.held = end.held, []
            for message in messages:
                self._arrive(end, message)

    def dial(self, caller, addresses, key):
        peers, recent = caller.node.replica.peers, caller.machine.now - 2
        heard = (n for n, end in caller.ends.items() if end.addresses == addresses)
        fresh = any(number in peers and peers[number].heard > recent for number in heard)
        if addresses not in caller.dialling and (key or not fresh):
            caller.dialling.add(addresses)
            delay = 4 * self.rng.expovariate(1 / self.lag)
            self.after(delay, self._connect, caller, addresses, key, True)

    def _connect(self, caller, addresses, key, first):
        machine = self.machines[addresses]
        if not (caller.machine.online and machine.online):
            if first:
                return self.after(_SYN_AGAIN, self._connect, caller, addresses, key, False)
            return self.after(_DIAL - _SYN_AGAIN, caller.dialling.discard, addresses)
        caller.dialling.discard(addresses)
        callee = machine.stations.get(caller.table)
        if caller.stopped or callee in (None, caller):
            return
        if key and key != callee.node.replica.identity.key:
            return
        ours, theirs = End(caller, next(self._order)), End(callee, next(self._order))
        ours.other, theirs.other = theirs, ours
        for end in (ours, theirs):
            station, other = end.laptop, end.other.laptop
            station.ends[end.number], end.addresses = end, other.machine.addresses
            key = other.node.replica.identity.key
            end.node.connected(end.number, key, end is ours, station.machine.now)
            station.poke()

    def _arrive(self, sender, message):
        end = sender.other
        station, machine = end.laptop, end.laptop.machine
        if sender.held or not (machine.online and sender.laptop.machine.online):
            if not sender.held:
                self._held.append(sender)
            sender.held.append(message)
        elif end.open and message is None:
            end.open = False
            del station.ends[end.number]
            end.node.disconnected(end.number, machine.now)
            station.poke()
        elif end.open:
            if end.node.receive(end.number, message, machine.now):
                station.poke()
        elif message is not None and machine.on:
            self.carry(end, None)  # a reset
