"""Being the host: ordering entries, confirming them, and keeping the list of voters."""

from raider_tui.engine.errors import RaiderError

from .. import limits
from ..codec import pack
from ..errors import BadData, NameTaken, TableFull
from ..table import acts
from ..table.reducer import HOST
from ..table.state import Member, Table
from .feeds import Feeds
from .host_tasks import HostTasks
from .log import Log, Signed, write
from .messages import Ack, HandOver, Refused
from .rate_limit import RateLimit
from .replica import Replica

_LOBBY_SILENCE = 5  # seconds before a silent machine stops voting between games
_REDIAL = 2
_HAND_OVER = 2
_NEAR = 64  # entries: close enough to the host's log to start voting
_TOO_FAST = "That was too much at once: wait a moment, and try again."


class Hosting:
    def __init__(self, replica: Replica, log: Log) -> None:
        self._replica, self._log = replica, log
        self.feeds = Feeds(replica, log)
        self._tasks = HostTasks(replica, log, self.write)
        self._since = replica.now
        self._heard: dict[bytes, float] = {}
        self._talk: dict[bytes, RateLimit] = {}
        self._dialled: dict[bytes, float] = {}
        self.quorum = True
        self.leaving = False
        self._heir: bytes | None = None  # once chosen, nothing more is written
        self._heir_at = 0.0
        self._handed = False

    def write(self, author: str, act: acts.Act) -> None:
        self._append(Signed(author, pack(act)))

    def submit(self, signed: Signed, key: bytes) -> Refused | None:
        """Take a member's act. Raises `BadData` for one that no honest machine sends."""
        member = self._log.head.table.members.get(signed.author)
        if len(signed.act) > limits.ACT:
            raise BadData(f"an act of more than {limits.ACT} bytes")
        if self._heir or (member and member.key == key and signed.serial <= member.serial):
            return None  # it is in the log already, or will be sent again to the next host
        try:
            record = write(self._log.head, self._replica.term, signed, self._replica.identity)
        except BadData:
            raise
        except RaiderError as error:
            if isinstance(error, TableFull | NameTaken):
                kind = isinstance(error, TableFull)
                return Refused(signed.serial, str(error), "full" if kind else "name")
            return Refused(signed.serial, str(error))
        author = record.table.members.get(signed.author)
        if not author or author.key != key:
            raise BadData("an act in another's name")
        if member and not isinstance(record.act, acts.Play | acts.Duty | acts.Leave | acts.Join):
            now = self._replica.now
            budget = self._talk.setdefault(key, RateLimit(limits.TALK_RATE, limits.TALK_BURST, now))
            if not budget.spend(now):
                return Refused(signed.serial, _TOO_FAST)
        self._replica.append(record)
        self._heard[key] = self._replica.now
        return None

    def acknowledged(self, link: int, ack: Ack) -> None:
        if feed := self.feeds.get(link):
            if ack.stored > feed.sent:
                raise BadData("an answer to entries that were never sent")
            feed.stored, feed.heard = max(feed.stored, ack.stored), self._replica.now
            if link in self.feeds.players:
                self._heard[feed.key] = feed.heard

    def lost(self, link: int) -> None:
        if feed := self.feeds.players.get(link):
            # A closed link is surer news than silence, but leave a moment to dial again.
            soon = self._replica.now - limits.SEAT_SILENCE + 0.5
            self._heard[feed.key] = min(self._heard.get(feed.key, self._since), soon)
        self.feeds.close(link)

    @property
    def missing(self) -> tuple[str, ...]:
        table = self._log.head.table
        return tuple(name for name in table.voters if not self._live(table.members[name]))

    @property
    def alone(self) -> bool:
        """Whether nobody else could take the table over."""
        return not self._heirs()

    @property
    def spent(self) -> bool:
        """Whether a hand-over has come to nothing, so that an election must follow."""
        return self._heir is not None and self._replica.due(self._heir_at + _HAND_OVER)

    def step(self) -> None:
        self._confirm()
        before, table = self._log.confirmed, self._log.head.table
        self.quorum = self._majority(table, table.voters)
        if not self.quorum:
            self._replica.wait_began = self._replica.now  # nobody's clock runs in a stall
        if not table.closed and not self._heir:
            self._keep_in_touch()
            self._change_voters()
            if self.quorum:
                self._tasks.step(winding_up=self.leaving or self._makes_way())
        self._confirm()
        if self._makes_way():
            self.hand_over()
        if self._log.confirmed is not before:
            self._replica.wake = self._replica.now  # a quorum of one goes on by itself
        self.feeds.step(self.quorum)

    def hand_over(self) -> None:
        """Called until it has happened, by a host that has nothing left to do for its own seat."""
        replica, log = self._replica, self._log
        table = log.head.table
        if not self._heir and log.head is log.confirmed and not self._tasks.owes_show():
            heirs = [heir for heir in self._heirs() if heir.name in table.voters]
            self._heir, self._heir_at = heirs[0].key if heirs else None, replica.now
        found = self.feeds.of(self._heir) if self._heir and not self._handed else None
        if found and found[1].stored == log.head.seq:
            secrets = [kept for bot in table.bots for kept in replica.vault.for_heir(table, bot)]
            replica.send(found[0], HandOver(replica.term, secrets))
            self._handed = True

    def _append(self, signed: Signed) -> None:
        replica = self._replica
        replica.append(write(self._log.head, replica.term, signed, replica.identity))

    def _confirm(self) -> None:
        log = self._log
        if log.head is log.confirmed:
            return
        table = log.head.table
        stored = {feed.key: feed.stored for feed in self.feeds.players.values()}
        stored[self._replica.identity.key] = log.head.seq
        counts = sorted(stored.get(table.members[name].key, 0) for name in table.voters)
        record = log.get(counts[(len(counts) - 1) // 2])
        if record and record.term == self._replica.term:  # Raft: never count an older term's
            self._replica.confirm(record.seq)

    def _silent(self, member: Member, seconds: float) -> bool:
        if member.key == self._replica.identity.key:
            return False
        return self._replica.due(self._heard.get(member.key, self._since) + seconds)

    def _live(self, member: Member) -> bool:
        return not self._silent(member, limits.SEAT_SILENCE)

    def _majority(self, table: Table, names: tuple[str, ...]) -> bool:
        return 2 * sum(self._live(table.members[name]) for name in names) > len(names)

    def _current(self, member: Member) -> bool:
        """Whether a machine is connected, answering, and near the end of the log."""
        found = self.feeds.of(member.key)
        near = max(self._log.confirmed.seq - _NEAR, 1)
        return bool(found and found[1].stored >= near and self._live(member))

    def _heirs(self) -> list[Member]:
        table = self._log.head.table
        people = [member for member in table.people if not member.quit and self._current(member)]
        return sorted(people, key=lambda m: (not m.reachable, not table.in_game(m.name)))

    def _makes_way(self) -> bool:
        """Between hands, a host that no newcomer could call makes way for one that they can.

        So does one that is out, for the last person in: two voters would both be needed.
        """
        table = self._log.head.table
        if table.in_hand or table.closed:
            return False
        if table.members[table.host].reachable and not _holds_up_the_last(table):
            return False
        heirs = [heir for heir in self._heirs() if heir.name in table.voters]
        return bool(heirs) and heirs[0].reachable and self._replica.due(self._since + _REDIAL)

    def _keep_in_touch(self) -> None:
        """Note who has dropped or come back, and find out who can be dialled."""
        replica, table = self._replica, self._log.head.table
        for member in table.members.values():
            if member.level or member.quit or not (member.at_table or table.in_game(member.name)):
                continue
            mine, name = member.key == replica.identity.key, member.name
            if member.presence != "here" and (mine or self._current(member)):
                self.write(HOST, acts.Noticed(name, "here"))
            elif self.quorum and member.presence == "here" and not self._live(member):
                self.write(HOST, acts.Noticed(name, "dropped"))
            elif self.quorum and member.presence == "dropped" and not table.in_game(name):
                if self._silent(member, max(table.rules.grace, _LOBBY_SILENCE)):
                    self.write(HOST, acts.Noticed(name, "gone"))
            elif not member.reachable and self.quorum and self._reached(member, mine):
                self.write(HOST, acts.Reached(name))
            if not mine:
                self._dial(member)

    def _reached(self, member: Member, mine: bool) -> bool:
        peers = self._replica.peers.values()
        if mine:
            return any(not peer.dialled for peer in peers)
        return any(peer.dialled and peer.key == member.key for peer in peers)

    def _dial(self, member: Member) -> None:
        """Call a missing machine, in case ours cannot be called; test a present one's door."""
        replica, last = self._replica, self._dialled.get(member.key)
        if self.feeds.of(member.key):
            if member.reachable or (last is not None and replica.now < last + 30 * _REDIAL):
                return
        elif not replica.due(self._since + limits.HEARTBEAT if last is None else last + _REDIAL):
            return
        self._dialled[member.key] = replica.now
        replica.dial(member)
        replica.due(replica.now + _REDIAL)  # with no links, nothing else would wake this machine

    def _change_voters(self) -> None:
        """One at a time, and only once the last change and this term are confirmed."""
        confirmed, table = self._log.confirmed, self._log.head.table
        if confirmed.term != self._replica.term or confirmed.table.voters != table.voters:
            return
        heirs = self._heirs() if self.leaving else []
        for member in table.people:
            wanted = _votes(table, member) or member in heirs[:1]
            if wanted and member.name not in table.voters and self._current(member):
                return self.write(HOST, acts.Voters((*table.voters, member.name)))
        for name in table.voters:
            member = table.members[name]
            if name == table.host or member in heirs[:1] or not self._stops_voting(table, member):
                continue
            rest = tuple(other for other in table.voters if other != name)
            if self._majority(table, rest) or not self._live(member):
                return self.write(HOST, acts.Voters(rest))

    def _stops_voting(self, table: Table, member: Member) -> bool:
        confirmed = self._log.confirmed.table
        if not _votes(table, member) and not _votes(confirmed, confirmed.members[member.name]):
            return True
        if table.running or confirmed.running:  # a side with no quorum must not make itself one
            return self.quorum and self._silent(member, max(table.rules.grace, limits.SEAT_SILENCE))
        return self._silent(member, _LOBBY_SILENCE)


def _holds_up_the_last(table: Table) -> bool:
    if not (table.game and table.running and len(table.voters) == 2):
        return False
    out = [name for name in table.voters if not table.in_game(name)]
    return out == [table.host] and table.host in table.game.seats


def _votes(table: Table, member: Member) -> bool:
    playing = table.in_game(member.name) if table.running else member.role == "seated"
    return playing and not member.quit
