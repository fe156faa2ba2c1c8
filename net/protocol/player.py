"""This machine's own acts, kept until the log confirms them or the host refuses them."""

from typing import NamedTuple

from raider_tui.engine.errors import IllegalMove

from .. import limits
from ..table import acts, reducer
from ..table.state import Addresses, Member
from .duties import owed
from .log import Signed, sign_act
from .rate_limit import RateLimit
from .replica import Replica

_RESTART_GAP = 1000  # serials that an earlier run may have used and not yet seen confirmed


class Pending(NamedTuple):
    act: acts.Act
    signed: Signed


class Player:
    def __init__(self, replica: Replica, addresses: Addresses) -> None:
        self._replica = replica
        self.addresses = addresses
        self.playing = True  # whether to ask for a seat on arriving
        self._pending: list[Pending] = []
        self._serial = 0
        self._sent = 0
        self._served = 0  # the confirmed index for which duties are done
        # A little under the host's limit, so that we refuse first.
        self._talk = RateLimit(limits.TALK_RATE, limits.TALK_BURST - 5, replica.now)

    @property
    def member(self) -> Member | None:
        """This machine's person, in the confirmed table."""
        log = self._replica.log
        return log.confirmed.table.with_key(self._replica.identity.key) if log else None

    def awaits(self, kind: object) -> bool:
        return any(isinstance(each.act, kind) for each in self._pending)  # type: ignore[arg-type]

    def ask(self, act: acts.Act) -> None:
        """Raises at once what the confirmed table would refuse."""
        log, member = self._replica.log, self.member
        if not log or not member:
            raise IllegalMove("Spectators only watch: join the table to play or talk.")
        if isinstance(act, acts.Play) and self.awaits(acts.Play):
            raise IllegalMove("Your last move is still on its way: wait for it.")
        if not self.awaits(acts.Request):  # else it may rest on one that is not confirmed yet
            reducer.apply(log.confirmed.table, member.name, act)
        if isinstance(act, acts.Request) and not self._talk.spend(self._replica.now):
            raise IllegalMove("That was too much at once: wait a moment, and try again.")
        self.add(act)

    def add(self, act: acts.Act) -> None:
        replica, me = self._replica, self._replica.me
        used = me.serial if me else 0
        self._serial = max(self._serial or used + _RESTART_GAP, used) + 1
        name = me.name if me else replica.identity.name
        signed = sign_act(replica.identity, replica.table_id, name, self._serial, act)
        self._pending.append(Pending(act, signed))

    def settle(self) -> None:
        if self._pending and (member := self.member):
            self._pending = [each for each in self._pending if each.signed.serial > member.serial]

    def refused(self, serial: int) -> acts.Act | None:
        found = [each.act for each in self._pending if each.signed.serial == serial]
        self._pending = [each for each in self._pending if each.signed.serial != serial]
        return found[0] if found else None

    def new_host(self) -> None:
        self._sent = self._served = 0

    def to_send(self, leaving: bool) -> list[Signed]:
        """Called only while we have a host and its whole log."""
        replica, member = self._replica, self.member
        assert replica.log
        confirmed = replica.log.confirmed
        if not leaving and not confirmed.table.closed and not self.awaits(acts.Join):
            absent = not member or member.role == "left" or member.quit
            if absent or (member and member.at_table and member.addresses != self.addresses):
                self.add(acts.Join(replica.identity.key, self.addresses, self.playing))
        if member and self._served != confirmed.seq and not self.awaits(acts.Duty):
            self._served = confirmed.seq
            if duty := owed(confirmed.table, member.name, replica.vault):
                replica.durable = True  # pins the log that this secret is released to
                self.add(duty)
        unsent = [each.signed for each in self._pending if each.signed.serial > self._sent]
        self._sent = self._serial
        return unsent
