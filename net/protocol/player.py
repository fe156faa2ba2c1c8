"""One person's acts, kept until the log confirms them or the host refuses them."""

import math
from typing import NamedTuple

from raider_tui.engine.errors import IllegalMove
from raider_tui.engine.moves import Move

from .. import limits
from ..keys import Identity
from ..table import acts, dealing, reducer
from ..table.state import Addresses, Member, Table
from .duties import owed, playing
from .log import Signed, sign_act, vouching
from .rate_limit import RateLimit
from .replica import Replica

_RESTART_GAP = 1000  # serials that an earlier run may have used and not yet seen confirmed


class Pending(NamedTuple):
    act: acts.Act
    signed: Signed
    made: float


class Arrival(NamedTuple):
    """What a person says of themselves on joining."""

    addresses: Addresses = ()
    playing: bool = True  # whether to ask for a seat
    machine: bytes = b""


class Player:
    def __init__(self, replica: Replica, identity: Identity, arrival: Arrival) -> None:
        self._replica, self.identity, self.arrival = replica, identity, arrival
        self.leaving = False
        self._pending: list[Pending] = []
        self._serial = 0
        self._sent = 0
        self._host_since = replica.now
        self._served = 0  # the confirmed index for which duties are done
        # A little under the host's limit, so that we refuse first.
        self._talk = RateLimit(limits.TALK_RATE, limits.TALK_BURST - 5, replica.now)

    @property
    def member(self) -> Member | None:
        """This person, in the confirmed table."""
        log = self._replica.log
        return log.confirmed.table.with_key(self.identity.key) if log else None

    def awaits(self, kind: object) -> bool:
        return any(isinstance(each.act, kind) for each in self._pending)  # type: ignore[arg-type]

    @property
    def unanswered_since(self) -> float:
        """When the oldest move or duty was sent that the host has neither written nor refused."""
        me = self._replica.member(self.identity.key)
        for act, signed, made in self._pending if me else ():
            if me and isinstance(act, acts.Play | acts.Duty) and signed.serial > me.serial:
                return max(made, self._host_since)
        return math.inf

    @property
    def has_twin(self) -> bool:
        """Whether the log holds an act in this key that another machine has just signed."""
        member = self.member
        elsewhere = member is not None and member.addresses != self.arrival.addresses
        return member is not None and elsewhere and 0 < self._serial < member.serial

    def owes(self, table: Table) -> bool:
        """Whether leaving now would lose something that this person has asked for or must show."""
        member = self.member
        unshown = member is not None and member.name in dealing.unshown(table)
        return unshown or self.awaits(acts.Show | acts.HandOn | acts.Play | acts.Request)

    def play(self, move: Move, step: int) -> None:
        replica, member = self._replica, self.member
        act = acts.Play(step, move)
        if replica.log and member:
            act = playing(replica.log.confirmed.table, member.name, move, step, replica.vault)
        self.ask(act)

    def ask(self, act: acts.Act) -> None:
        """Raises at once what the confirmed table would refuse."""
        log, member = self._replica.log, self.member
        if not log or not member:
            raise IllegalMove("Spectators only watch: join the table to play or talk.")
        if self._replica.proof:
            raise IllegalMove(
                "This table has stopped, since a machine cheated: carry on, or leave."
            )
        if isinstance(act, acts.Play) and self.awaits(acts.Play):
            raise IllegalMove("Your last move is still on its way: wait for it.")
        act = _as_asked(log.confirmed.table, member.name, act)
        if not self.awaits(acts.Request):  # else it may rest on one that is not confirmed yet
            reducer.apply(log.confirmed.table, member.name, act)
        if isinstance(act, acts.Request) and not self._talk.spend(self._replica.now):
            raise IllegalMove("That was too much at once: wait a moment, and try again.")
        self.add(act)

    def add(self, act: acts.Act) -> None:
        replica, me = self._replica, self._replica.member(self.identity.key)
        used = me.serial if me else 0
        self._serial = max(self._serial or used + _RESTART_GAP, used) + 1
        name = me.name if me else self.identity.name
        signed = sign_act(self.identity, replica.table_id, name, self._serial, act)
        self._pending.append(Pending(act, signed, replica.now))

    def settle(self) -> None:
        member = self.member
        if not member:
            return
        if self._pending:
            self._pending = [each for each in self._pending if each.signed.serial > member.serial]
        playing = member.role != "watching" or member.stood_up
        if member.at_table and playing != self.arrival.playing:  # a long outage keeps the role
            self.arrival = self.arrival._replace(playing=playing)

    def refused(self, signature: bytes) -> acts.Act | None:
        found = [each.act for each in self._pending if each.signed.signature == signature]
        self._pending = [each for each in self._pending if each.signed.signature != signature]
        return found[0] if found else None

    def new_host(self) -> None:
        self._sent = self._served = 0
        self._host_since = self._replica.now

    def to_send(self) -> list[Pending]:
        """Called only while we have a host and its whole log."""
        replica, member = self._replica, self.member
        assert replica.log
        confirmed = replica.log.confirmed
        if not self._serial and (me := replica.member(self.identity.key)):
            self._serial = me.serial + _RESTART_GAP
        if not member and not self.awaits(acts.Join):
            self._pending = []  # the table has forgotten this person, and cannot check their acts
        if not self.leaving and not confirmed.table.closed and not self.awaits(acts.Join):
            absent = not member or member.role == "left" or member.quit
            moved = member and member.at_table and member.addresses != self.arrival.addresses
            if (absent or moved) and (join := self._join(confirmed.table)):
                self.add(join)
        if member and self._served != confirmed.seq and not self.awaits(acts.Duty):
            self._served = confirmed.seq
            if duty := owed(confirmed.table, member.name, replica.vault):
                replica.durable = True  # pins the log that this secret is released to
                self.add(duty)
        unsent = [each for each in self._pending if each.signed.serial > self._sent]
        self._sent = self._serial
        return unsent

    def _join(self, table: Table) -> acts.Join | None:
        """A guest waits until its machine's own person is in."""
        key, own = self.identity.key, self._replica.identity
        if key == own.key:
            return acts.Join(key, *self.arrival)
        machine = table.with_key(own.key)
        if not machine or not machine.at_table or machine.quit:
            return None
        pulse, vouch = self._replica.pulses.get(key), own.sign(vouching(table.id, key))
        in_touch = not pulse or pulse.in_touch(self._replica.now)
        return acts.Join(key, *self.arrival, machine.name, vouch, in_touch)


def _as_asked(table: Table, name: str, act: acts.Act) -> acts.Act:
    """Once a table has played, anyone's `start` or `go on` is put to the owner."""
    if isinstance(act, acts.GoOn) and not table.has_full_powers(name):
        return acts.Ask("go on")
    if name == table.acting_owner or not table.number:
        return act
    if isinstance(act, acts.Start):
        return acts.Ask("start")
    return acts.Ask("go on") if act == acts.Pause(False) and table.paused == "owner" else act
