"""Being the host: orders entries, confirms them, and hands the table over."""

import math

from msgspec import structs

from raider_tui.engine.errors import RaiderError

from .. import limits
from ..codec import pack, unpack
from ..errors import BadData, NameTaken, TableFull
from ..table import acts, terms, voters
from ..table.membership import check_new_name
from ..table.reducer import HOST
from ..table.state import Member
from .attendance import REDIAL, Attendance
from .feeds import Feeds
from .host_tasks import HostTasks
from .log import Confirmation, Log, Record, Signed, write
from .messages import Ack, HandOver, Refused
from .rate_limit import RateLimit
from .replica import Replica
from .statements import hand_over

_HAND_OVER = 2
_RENEW = 0.6  # seconds for which a majority must go on answering, after talk of a later term
_TELL_EVERY = 30  # seconds between entries that say that someone was turned away
_FORGOTTEN = "You were away for long enough to lose your place: try again in a moment."
_TOO_FAST = "That was too much at once: wait a moment, and try again."


class Hosting:
    def __init__(self, replica: Replica, log: Log, stays: bool = False) -> None:
        """A host that `stays` from one term to the next keeps its clock."""
        self._replica, self._log = replica, log
        self.feeds = Feeds(replica, log)
        self.attendance = Attendance(replica, log, self.feeds, self.write)
        self._tasks = HostTasks(replica, log, self.attendance, self.write)
        self._since = replica.now
        self._receipts: dict[int, dict[bytes, bytes]] = {}  # by index and key; not yet checked
        self._talk: dict[bytes, RateLimit] = {}
        self._ahead: dict[bytes, tuple[int, float]] = {}  # who claims a later term, and since when
        self.quorum = True
        self._heir: bytes | None = None  # once chosen, nothing more is written
        self._heir_at = 0.0
        self._handed = False
        self._refused_at = -math.inf
        if not stays:
            replica.clock.restart(replica.now)

    def begin(self, act: acts.NewTerm) -> None:
        table = self._log.head.table
        lost = self._lacks_bots_cups() and terms.may_claim_lost(table, act.host, act.resumed)
        self.write(HOST, structs.replace(act, lost=lost and not table.closed))

    def write(self, author: str, act: acts.Act) -> None:
        self._replica.append(self._next(Signed(author, pack(act))))

    def submit(self, signed: Signed, key: bytes) -> Refused | None:
        """Take a member's act. Raises `BadData` for one that no honest machine sends."""
        if len(signed.act) > limits.ACT:
            raise BadData(f"an act of more than {limits.ACT} bytes")
        act, member = unpack(signed.act, acts.Act), self._log.head.table.members.get(signed.author)
        if member and isinstance(act, acts.Join) and act.key != member.key:
            member = None
        if self._heir or (member and member.key and signed.serial <= member.serial):
            return None  # it is in the log already, or will be sent again to the next host
        unknown = signed.author != HOST and not (member or isinstance(act, acts.Join))
        if unknown and self._replica.member(key):  # a returning laptop's phone, say
            return Refused(signed.signature, _FORGOTTEN)
        try:
            record = self._next(signed)
            if isinstance(act, acts.Join) and not member:
                check_new_name(record.table, signed.author, signed.author)
            elif isinstance(act, acts.Rename):
                check_new_name(record.table, signed.author, act.name)
        except BadData:
            raise
        except RaiderError as error:
            if isinstance(error, TableFull | NameTaken) and isinstance(act, acts.Join):
                kind = isinstance(error, TableFull)
                if kind:
                    self._tell_of_refusal()
                return Refused(signed.signature, str(error), "full" if kind else "name")
            return Refused(signed.signature, str(error))
        author = record.table.members.get(signed.author)
        if not author or record.table.machine_of(author.name).key != key:
            raise BadData("an act in another's name")
        if member and not isinstance(act, acts.Play | acts.Duty | acts.Leave | acts.Join):
            now = self._replica.now
            limit = RateLimit(limits.TALK_RATE, limits.TALK_BURST, now)
            if not self._talk.setdefault(member.key, limit).spend(now):
                return Refused(signed.signature, _TOO_FAST)
        self._replica.append(record)
        self.attendance.heard(key)
        return None

    def expected(self, link: int, ack: Ack) -> bool:
        """Whether an answer says only that a machine is still there, as it was a moment ago."""
        feed = self.feeds.players.get(link)
        if not (feed and self.quorum) or ack.receipts or ack.stored != feed.stored:
            return False
        return self._replica.now < feed.heard + 2 * limits.HEARTBEAT

    def acknowledged(self, link: int, ack: Ack) -> None:
        feed = self.feeds.get(link)
        if not feed:
            return
        if ack.stored > feed.sent or len(ack.receipts) > limits.RECEIPTS:
            raise BadData("an answer to entries that were never sent")
        feed.stored, feed.heard = max(feed.stored, ack.stored), self._replica.now
        if link in self.feeds.players:
            self.attendance.heard(feed.key, feed.stored, ack.lag)
            for index, receipt in enumerate(ack.receipts, ack.stored + 1 - len(ack.receipts)):
                if receipt and index > self._log.confirmed.seq:
                    self._receipts.setdefault(index, {})[feed.key] = receipt

    def lost(self, link: int) -> None:
        if feed := self.feeds.players.get(link):
            self.attendance.lost(feed.key)
        self.feeds.close(link)

    def hear_of(self, key: bytes, term: int) -> None:
        """A member says that it is in a later term, and so cannot follow this one."""
        if not self._log.head.table.fixed_host:
            self._ahead[key] = (term, self._ahead.get(key, (0, self._replica.now))[1])

    @property
    def missing(self) -> tuple[str, ...]:
        table = self._log.head.table
        return tuple(name for name in table.voters if not self.attendance.live(table.members[name]))

    @property
    def alone(self) -> bool:
        """Whether nobody else could take the table over."""
        return not self._heirs()

    @property
    def deposed(self) -> bool:
        """Whether too many voters have moved on, or a hand-over has come to nothing."""
        if self._heir is not None and self._replica.due(self._heir_at + _HAND_OVER):
            return True
        return bool(self._ahead) and not (
            self.quorum and self._log.head.table.is_majority(len(self._loyal()))
        )

    def term_to_pass(self) -> int | None:
        """A later term that only a minority is in. To have them back, the host stands above it."""
        if not self._ahead or self._heir:
            return None
        since = min(moment for _, moment in self._ahead.values()) + _RENEW
        fresh = sum(self.attendance.heard_since(member, since) for member in self._loyal())
        if self._replica.due(since) and self._log.head.table.is_majority(fresh):
            return max(term for term, _ in self._ahead.values())
        return None

    def step(self, leaving: bool) -> None:
        replica = self._replica
        self._confirm()
        before, table = self._log.confirmed, self._log.head.table
        self.quorum = self.attendance.majority(table, table.voters)
        if self.quorum:
            replica.current_at = replica.now - limits.SEAT_SILENCE
        else:
            replica.clock.restart(replica.now)  # nobody's clock runs in a stall
        if not table.closed and not self._heir:
            self.attendance.step(self.quorum)
            if table.keeper and not self._lacks_bots_cups():
                self.write(HOST, acts.BotsBack())
            if self.quorum:
                self._tasks.step(winding_up=leaving or self._makes_way())
        self._confirm()
        if self._makes_way():
            self.hand_over()
        if self._log.confirmed is not before:
            replica.wake = replica.now  # a quorum of one goes on by itself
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
            warrant = replica.identity.sign(hand_over(table.id, replica.term + 1, found[1].key))
            replica.send(found[0], HandOver(replica.term, replica.vault.for_heir(table), warrant))
            self._handed = True

    def _tell_of_refusal(self) -> None:
        """So seldom that no stranger can fill the log by knocking."""
        if self._replica.now >= self._refused_at + _TELL_EVERY:
            self._refused_at = self._replica.now
            self.write(HOST, acts.TurnedAway())

    def _next(self, signed: Signed) -> Record:
        return write(self._log.head, self._replica.term, signed, self._replica.identity)

    def _lacks_bots_cups(self) -> bool:
        table, vault = self._log.head.table, self._replica.vault
        return not all(vault.can_play(table, bot) for bot in table.bots)

    def _confirm(self) -> None:
        """Confirm the latest entry of this term that most of its voters have signed for."""
        replica, log = self._replica, self._log
        for index in range(log.head.seq, log.confirmed.seq, -1):
            record = log.get(index)
            if not record or record.term != replica.term:  # Raft: never count an older term's
                return
            if (receipts := self._enough_receipts(record)) is not None:
                self._receipts = {at: each for at, each in self._receipts.items() if at > index}
                return replica.certify(Confirmation(index, receipts))

    def _enough_receipts(self, record: Record) -> dict[str, bytes] | None:
        table, held = record.table, self._receipts.get(record.seq, {})
        needed = len(table.voters) // 2  # besides the host
        keys = {table.members[name].key: name for name in table.voters if name != table.host}
        offered = [key for key in held if key in keys]
        good: dict[str, bytes] = {}
        for key in offered if len(offered) >= needed else ():
            if len(good) == needed:
                break
            if record.stored_by(key, held[key]).genuine(table.id):
                good[keys[key]] = held[key]
            else:
                del held[key]
        return good if len(good) == needed else None

    def _loyal(self) -> list[Member]:
        table = self._log.head.table
        members = (table.members[name] for name in table.voters)
        return [member for member in members if member.key not in self._ahead]

    def _heirs(self) -> list[Member]:
        table = self._log.head.table
        others = () if table.fixed_host else filter(self.attendance.current, voters.machines(table))
        return sorted(
            others,
            key=lambda m: (
                not m.reachable,
                not voters.serves(table, m.name),
                not voters.plays(table, m.name),
            ),
        )

    def _makes_way(self) -> bool:
        """Between hands, a host that no newcomer could call makes way for one that they can.

        So does one that would otherwise be needed by the only machine that matters.
        """
        table = self._log.head.table
        if table.in_hand or table.closed:
            return False
        heir = next((heir for heir in self._heirs() if heir.name in table.voters), None)
        if not heir or not heir.reachable:
            return False
        matters = table.running or voters.serves(table, heir.name)
        needless = matters and voters.wanted(table) != [table.host]
        needless = needless and voters.wanted(table.but(host=heir.name)) == [heir.name]
        unreachable = not table.members[table.host].reachable
        return (unreachable or needless) and self._replica.due(self._since + REDIAL)
