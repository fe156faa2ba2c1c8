"""The host's view of who is in touch: it notes drops and returns, and changes the voters."""

import math
from collections.abc import Callable

from .. import limits
from ..table import acts, voters
from ..table.clock import Wait, waiting
from ..table.reducer import HOST
from ..table.state import Member, Table
from .feeds import Feeds
from .log import Log
from .replica import Replica

_LOBBY_SILENCE = 5  # seconds of silence, at least, before a machine is let go between games
_NEAR = 64  # entries: close enough to the host's log to start voting
_BLINK = 0.75  # seconds without an answer that count as an outage
_RETURN = 1  # seconds allowed, after an outage, for calling again and finding one's place
REDIAL = 2


class Attendance:
    def __init__(
        self, replica: Replica, log: Log, feeds: Feeds, write: Callable[[str, acts.Act], None]
    ) -> None:
        self._replica, self._log, self._feeds, self._write = replica, log, feeds, write
        self._since = replica.now
        self._heard: dict[bytes, float] = {}
        self._phone_heard: dict[bytes, float] = {}  # by machine: its phone that is in turn
        self._marked: dict[str, float] = {}  # when each was written down as dropped
        self._dialled: dict[bytes, float] = {}

    def heard(self, key: bytes, stored: int = 0, lag: float = 0) -> None:
        """A machine has answered. If it is waited for and was out of touch, it gets that time."""
        replica, clock = self._replica, self._replica.clock
        self._heard[key] = replica.now
        if stored < max(clock.index, 1):
            return
        table = self._log.confirmed.table
        awaited = self._awaited(table, wait) if (wait := waiting(table)) else set()
        until = clock.held_since if wait and wait.held else replica.now  # a hold is left out anyway
        if key in awaited:
            gap = until - max(clock.in_step.get(key, -math.inf), clock.began)
        elif replica.identity.key in awaited and clock.in_step:  # the host's own outage
            gap = until - max(*clock.in_step.values(), clock.began)
        else:
            gap = 0
        clock.in_step[key], self._phone_heard[key] = replica.now, replica.now - lag
        if gap > _BLINK:
            # No more than a whole wait is left, or a new host's would be shorter than was shown.
            spent = until - clock.began - clock.credit
            clock.credit += max(min(gap + _RETURN, spent), 0)

    def lost(self, key: bytes) -> None:
        # A closed link is surer news than silence, but leave a moment to dial again.
        soon = self._replica.now - limits.SEAT_SILENCE + 0.5
        self._heard[key] = min(self._heard.get(key, self._since), soon)

    def time_is_up(self, table: Table, wait: Wait) -> bool:
        """Not before each device that is waited for has spoken since: a move may be on its way."""
        replica = self._replica
        deadline = replica.clock.deadline(table)
        if deadline is None or not replica.due(deadline):
            return False
        here = wait._replace(seats=tuple(seat for seat in wait.seats if seat not in wait.absent))
        others = self._awaited(table, here) - {replica.identity.key}
        answers = (self._phone_heard.get(key, -math.inf) for key in others)
        heard = min(answers, default=math.inf) - limits.HEARTBEAT
        if min(heard, replica.now - replica.phone_lag) >= deadline:
            return True
        replica.due(replica.now + limits.HEARTBEAT)
        return replica.due(replica.clock.limit(table, wait))

    def heard_since(self, member: Member, moment: float) -> bool:
        return self._mine(member) or self._heard.get(member.key, self._since) > moment

    def live(self, member: Member) -> bool:
        return not self._silent(member, limits.SEAT_SILENCE)

    def current(self, member: Member) -> bool:
        """Whether another machine is connected, answering, and near the end of the log."""
        found = self._feeds.of(member.key)
        near = max(self._log.confirmed.seq - _NEAR, 1)
        return bool(found and found[1].stored >= near and self.live(member))

    def majority(self, table: Table, names: tuple[str, ...]) -> bool:
        return 2 * sum(self.live(table.members[name]) for name in names) > len(names)

    def step(self, quorum: bool) -> None:
        table = self._log.head.table
        for member in table.members.values():
            name = member.name
            if member.level or member.quit:
                continue
            if member.at_table or table.in_game(name):
                self._note_presence(table, member, quorum)
            elif member.at or not voters.plays(table, name):
                continue
            if not member.at and not self._mine(member):
                self._dial(member)
        if not table.fixed_host:
            self._change_voters(quorum)

    def _awaited(self, table: Table, wait: Wait) -> set[bytes]:
        """The keys of the machines whose time a wait is spending."""
        members = (table.members[seat] for seat in wait.seats)
        counted = (
            member
            for member in members
            if not (wait.kind == "turn" and member.away)
            and (member.link == "here" or member.name in wait.absent)
        )
        return {table.machine_of(member.name).key for member in counted}

    def _mine(self, member: Member) -> bool:
        return member.key == self._replica.identity.key

    def _silent(self, member: Member, seconds: float) -> bool:
        heard = self._heard.get(member.key, self._since)
        return not self._mine(member) and self._replica.due(heard + seconds)

    def _note_presence(self, table: Table, member: Member, quorum: bool) -> None:
        name, machine = member.name, table.machine_of(member.name)
        replica, mine = self._replica, self._mine(machine)
        # An event's phone may be down to play although this machine has lost its key.
        lost = mine and bool(member.at) and member.key not in replica.guests
        if member.link != "here" and not lost and (mine or self.current(machine)):
            self._write(HOST, acts.Noticed(name, "here"))
        elif member.link == "here" and (lost or not self.live(machine)):
            if quorum or not (table.running or self._log.confirmed.table.running):
                self._marked[name] = replica.now
                self._write(HOST, acts.Noticed(name, "dropped"))
        elif not quorum or table.fixed_host:
            return
        elif member.link == "dropped" and not table.in_game(name):
            gone = acts.Noticed(name, "gone")
            needed = table.has_cup(name)
            if not needed and self._silent(machine, _LOBBY_SILENCE) and self._may_write(gone):
                self._write(HOST, gone)
        elif not member.reachable and not member.at and self._reached(member):
            self._write(HOST, acts.Reached(name))
            for link, peer in list(replica.peers.items()):
                if peer.dialled and peer.key == member.key and not self._feeds.get(link):
                    replica.hang_up(link)  # it was only a trial, and a link takes 300 KB

    def _may_write(self, act: acts.Act) -> bool:
        """Whether the grace that an act needs has passed. It counts from confirmed entries."""
        replica, log = self._replica, self._log
        head, confirmed = log.head.table, log.confirmed.table
        settled = all(
            member.link != "dropped" or confirmed.members.get(name, member).link == "dropped"
            for name, member in head.members.items()
        )
        return settled and replica.due(replica.clock.earliest(head, act))

    def _reached(self, member: Member) -> bool:
        peers = self._replica.peers.values()
        if self._mine(member):
            return any(not peer.dialled for peer in peers)
        return any(peer.dialled and peer.key == member.key for peer in peers)

    def _dial(self, member: Member) -> None:
        """Call a missing machine, in case ours cannot be called; see if a present one can be."""
        replica, last = self._replica, self._dialled.get(member.key)
        if self._feeds.of(member.key):
            if member.reachable or (last is not None and replica.now < last + 30 * REDIAL):
                return
        elif not replica.due(self._since + limits.HEARTBEAT if last is None else last + REDIAL):
            return
        self._dialled[member.key] = replica.now
        replica.dial(member)
        replica.due(replica.now + REDIAL)  # with no links, nothing else would wake this machine

    def _change_voters(self, quorum: bool) -> None:
        """One at a time, and only once the last change and this term are confirmed."""
        confirmed, table = self._log.confirmed, self._log.head.table
        if confirmed.term != self._replica.term or confirmed.table.voters != table.voters:
            return
        wanted = voters.wanted(table)
        for name in table.voters:
            member = table.members[name]
            if name == table.host or (name in wanted and self.live(member)):
                continue
            rest = tuple(other for other in table.voters if other != name)
            if self._stops_voting(table, member, wanted, rest, quorum):
                return self._write(HOST, acts.Voters(rest))
        new = [n for n in wanted if n not in table.voters and self.current(table.members[n])]
        if new and self._can_take_a_voter(table):
            self._write(HOST, acts.Voters((*table.voters, new[0])))

    def _can_take_a_voter(self, table: Table) -> bool:
        """With voters missing, one more raises the majority, and may have just gone too."""
        recent = self._replica.now - _BLINK
        heard = sum(self.heard_since(table.members[name], recent) for name in table.voters)
        return heard == len(table.voters) or 2 * heard > len(table.voters) + 1

    def _stops_voting(
        self, table: Table, member: Member, wanted: list[str], rest: tuple[str, ...], quorum: bool
    ) -> bool:
        confirmed, live = self._log.confirmed.table, self.live(member)
        if live and (not self.majority(table, rest) or len(rest) < min(len(wanted), 3)):
            return False  # it stays until its replacement has caught up
        if member.name not in (*wanted, *voters.wanted(confirmed)):
            return True
        absent = voters.waits_for(table, member.name)
        if absent is None:
            return False
        if table.running or confirmed.running:  # a side with no quorum must not make itself one
            allowed = quorum and member.link == "dropped" and table.running
            return allowed and self._may_write(acts.Voters(rest))
        marked = max((self._marked.get(name, self._since) for name in absent), default=-math.inf)
        due = self._replica.due(marked + limits.BETWEEN_GAMES)
        return due and self._silent(member, _LOBBY_SILENCE)
