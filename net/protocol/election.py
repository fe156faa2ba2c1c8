"""Looking for a host, and standing as one. Raft, with a trial round before the real one."""

from typing import Literal

from ..table.state import Addresses, Member, Table
from .log import ballot
from .messages import AskVote, Status, Vote
from .replica import Dial, Replica

_STAGGER = 0.2  # seconds between one rank's turn to stand and the next
_ASK_AGAIN = 0.1
_ORDERLY = 2  # seconds for which candidates defer to each other; after that, chance decides


class Election:
    """It lasts for as long as this machine has no working host."""

    def __init__(self, replica: Replica, hints: Addresses, resumed: bool) -> None:
        self._replica, self._resumed = replica, resumed
        self.hints = hints  # where else the table might be
        self.since = replica.now
        self._kind: Literal["trial", "real", "handed"] | None = None
        self._term = 0
        self._votes: dict[bytes, bytes] = {}
        self._next_ask = replica.now
        me, log = replica.me, replica.log
        if not log:
            delay = 0.0
        elif me and me.name in log.head.table.voters:
            delay = _STAGGER * self._ranking(log.head.table).index(me)
        else:  # leave the voters' machines to elect before the crowd calls
            delay = replica.rng.uniform(0.3, 1.5 if replica.watching else 0.4)
        self._next_stand = self._next_call = replica.now + delay
        if log:
            replica.dial(log.head.table.members[log.head.table.host])  # it may be only the link

    def step(self, may_stand: bool) -> dict[str, bytes] | None:
        """The votes, by name, once they are a majority."""
        replica = self._replica
        if replica.due(self._next_call):
            self._call_round()
        me, log = replica.me, replica.log
        if not (may_stand and log and me and me.name in log.head.table.voters):
            return None
        if replica.due(self._next_stand):
            self.stand("trial")
        table = log.head.table
        if self._kind == "trial" and self._majority(table):
            self.stand("real")
        if (
            self._kind in ("real", "handed")
            and self._term == replica.term
            and self._majority(table)
        ):
            return self._by_name(table)
        if self._kind and replica.due(self._next_ask):
            self._next_ask = replica.now + _ASK_AGAIN * (1 if self._orderly else 5)
            replica.due(self._next_ask)
            for link in replica.peers:
                self.ask(link)
        return None

    def stand(self, kind: Literal["trial", "real", "handed"]) -> None:
        replica, key = self._replica, self._replica.identity.key
        self._kind, self._term = kind, replica.term + 1
        if kind != "trial":
            replica.set_ballot(self._term, key)
        self._votes = {key: replica.identity.sign(ballot(replica.table_id, self._term, key))}
        self._next_ask = replica.now
        self._next_stand = replica.now + replica.rng.uniform(0.6, 1.2) * (1 if self._orderly else 2)
        replica.due(self._next_stand)
        if kind == "handed":
            self._call_round()

    def ask(self, link: int) -> None:
        replica, key = self._replica, self._replica.peers[link].key
        if self._kind and replica.log and key not in self._votes and replica.member(key):
            head = replica.log.head
            replica.send(link, AskVote(self._term, (head.term, head.seq), self._kind))

    def count(self, key: bytes, vote: Vote, genuine: bool) -> None:
        if vote.term == self._term and (self._kind == "trial" or genuine):
            self._votes[key] = vote.signature

    def rival(self, key: bytes, ahead: bool, behind: bool) -> None:
        """Another machine is standing, with a log that is ahead of ours, behind, or level."""
        replica = self._replica
        if not self._orderly or not replica.log or self._kind in ("real", "handed"):
            return
        order = [member.key for member in self._ranking(replica.log.head.table)]
        if behind and not self._kind:
            self._next_stand = self._next_call = replica.now  # it cannot win our vote
        elif not behind and (ahead or not self._kind or key in order[: self._rank(order)]):
            self.defer()

    def defer(self) -> None:
        self._kind = None
        self._next_stand = self._replica.now + self._replica.rng.uniform(0.6, 1.2)
        self._next_call = max(self._next_call, self._replica.now + 2 * _STAGGER)

    @property
    def _orderly(self) -> bool:
        return self._replica.now < self.since + _ORDERLY

    def _rank(self, order: list[bytes]) -> int:
        key = self._replica.identity.key
        return order.index(key) if key in order else len(order)

    def _ranking(self, table: Table) -> list[Member]:
        """The lost host goes last; but after a restart first, since it has the bots' cups."""
        voters = [member for member in table.members.values() if member.name in table.voters]
        return sorted(
            voters,
            key=lambda m: (
                (m.name == table.host) != self._resumed,
                m.presence != "here",
                not m.reachable,
            ),
        )

    def _by_name(self, table: Table) -> dict[str, bytes]:
        keys = {name: table.members[name].key for name in table.voters}
        return {name: self._votes[key] for name, key in keys.items() if key in self._votes}

    def _majority(self, table: Table) -> bool:
        return table.is_majority(len(self._by_name(table)))

    def _call_round(self) -> None:
        replica = self._replica
        self._next_call = replica.now + replica.rng.uniform(0.6, 1) * (1 + replica.watching)
        replica.due(self._next_call)
        for link in replica.peers:
            replica.send(link, Status(replica.term, "seeking"))
        fresh = {peer.key for peer in replica.peers.values() if peer.heard > replica.now - 2}
        table = replica.log.head.table if replica.log else None
        for member in table.members.values() if table else ():
            wanted = member.at_table or (table and member.name in table.voters)
            if wanted and member.key not in fresh:
                replica.dial(member)
        if self.hints:
            replica.outbox.append(Dial(self.hints, None))
