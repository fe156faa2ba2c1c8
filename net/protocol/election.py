"""Looks for a host, stands as one, and votes. Raft, with a trial round before the real one."""

from typing import Literal

from .. import limits
from ..table.acts import NewTerm
from ..table.state import Addresses, Member, Table
from .messages import AskVote, Status, Vote
from .replica import Connect, Replica
from .statements import Position, Statement

_STAGGER = 0.2  # seconds between one rank's turn to stand and the next
_ASK_AGAIN = 0.1
_ORDERLY = 2  # seconds for which candidates defer to each other; after that, chance decides


class Election:
    """It lasts for as long as this machine has no working host."""

    def __init__(self, replica: Replica, hints: Addresses, resumed: bool) -> None:
        self._replica, self._resumed = replica, resumed
        self.hints = hints  # where else the table might be
        self.since = replica.now
        self._kind: Literal["trial", "real"] | None = None
        self._term = self._rumoured = 0
        self._head: Position = (0, 0)
        self._warrant = b""
        self._votes: dict[bytes, Vote] = {}
        self._next_ask = replica.now
        me, log = replica.me, replica.log
        if not log:
            delay = 0.0
        elif me and me.name in log.head.table.voters:
            delay = _STAGGER * self._ranking(log.head.table).index(me)
        else:  # leave the voters' machines to elect before the crowd calls
            delay = replica.rng.uniform(0.3, 1.5 if replica.watching else 0.4)
        self._next_stand = self._next_call = replica.now + delay
        self._lost_host = log.head.table.members[log.head.table.host] if log else None

    def step(self, may_stand: bool) -> NewTerm | None:
        """The new term's first entry, once a majority has voted for this machine."""
        replica = self._replica
        if self._lost_host:  # it may be only the link
            replica.dial(self._lost_host)
            self._lost_host = None
        if replica.due(self._next_call):
            self._call_round()
        me, log = replica.me, replica.log
        if not (may_stand and log and me and me.name in log.head.table.voters):
            return None
        if log.head.position < replica.furthest:
            return None
        if replica.due(self._next_stand) or (self._kind and self._head != log.head.position):
            self.stand("trial")
        table = log.head.table
        if self._kind == "trial" and self._majority(table):
            self.stand("real")
        if self._kind == "real" and self._term == replica.term and self._majority(table):
            votes = self._by_name(table)
            restarted = tuple(name for name, vote in votes.items() if vote.restarted)
            signatures = {name: vote.signature for name, vote in votes.items()}
            resumed = len(restarted) == len(votes)
            return NewTerm(me.name, signatures, False, resumed, limits.VERSION, restarted)
        if self._kind and replica.due(self._next_ask):
            self._next_ask = replica.now + _ASK_AGAIN * (1 if self._orderly else 5)
            replica.due(self._next_ask)
            for link in replica.peers:
                self.ask(link)
        return None

    def stand(self, kind: Literal["trial", "real"], warrant: bytes = b"") -> None:
        """A `warrant` from the host lets its followers vote although they still hear it."""
        replica, key = self._replica, self._replica.identity.key
        assert replica.log
        self._kind, self._term, self._warrant = kind, max(replica.term, self._rumoured) + 1, warrant
        self._head = replica.log.head.position
        self._votes = {key: Vote(self._term, b"")}
        if kind == "real":
            self._votes = {key: self._vote(self._term, key, self._head)}
        self._next_ask = replica.now
        self._next_stand = replica.now + replica.rng.uniform(0.6, 1.2) * (1 if self._orderly else 2)
        replica.due(self._next_stand)
        if warrant:  # it must reach the voters before they hear that the host has stepped down
            for link in replica.peers:
                self.ask(link)
            self._call_round()

    def hear_of(self, term: int) -> None:
        """Another machine says that it is in this term. Only a vote or a log moves ours."""
        self._rumoured = max(self._rumoured, term)

    def ask(self, link: int) -> None:
        replica, key = self._replica, self._replica.peers[link].key
        if self._kind and key not in self._votes and replica.member(key):
            replica.send(link, AskVote(self._term, self._head, self._kind, self._warrant))

    def count(self, key: bytes, vote: Vote) -> None:
        replica, own = self._replica, self._replica.identity.key
        ballot = Statement("voted", key, self._head, own, vote.signature, vote.term, vote.restarted)
        if vote.term == self._term and (self._kind == "trial" or ballot.genuine(replica.table_id)):
            self._votes[key] = vote

    def answer(self, link: int, ask: AskVote) -> None:
        """Vote for a candidate whose log is no older than ours, once in a term."""
        replica, key = self._replica, self._replica.peers[link].key
        head = replica.furthest
        if replica.shuns(key):
            return
        self._meet_rival(key, ahead=ask.head > head, behind=ask.head < head)
        if ask.kind == "real" and ask.term > replica.term:
            replica.set_ballot(ask.term)
        if ask.head < head:
            return
        if ask.kind == "trial":
            replica.send(link, Vote(ask.term, b""))
        elif replica.voted in (b"", key):
            replica.send(link, self._vote(ask.term, key, ask.head))
            self._defer()

    def _vote(self, term: int, candidate: bytes, head: Position) -> Vote:
        replica, identity = self._replica, self._replica.identity
        if (replica.term, replica.voted) != (term, candidate):
            replica.set_ballot(term, candidate)
            replica.voted_at = replica.now
        ballot = Statement("voted", identity.key, head, candidate, b"", term, self._resumed)
        return Vote(term, ballot.signed(replica.table_id, identity).signature, self._resumed)

    def _meet_rival(self, key: bytes, ahead: bool, behind: bool) -> None:
        """Another machine is standing, with a log that is ahead of ours, behind, or level."""
        replica = self._replica
        if not self._orderly or not replica.log or self._kind == "real":
            return
        order = [member.key for member in self._ranking(replica.log.head.table)]
        if behind and not self._kind:
            self._next_stand = self._next_call = replica.now  # it cannot win our vote
        elif not behind and (ahead or not self._kind or key in order[: self._rank(order)]):
            self._defer()

    def _defer(self) -> None:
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
                m.link != "here",
                not m.reachable,
            ),
        )

    def _by_name(self, table: Table) -> dict[str, Vote]:
        keys = {name: table.members[name].key for name in table.voters}
        return {name: self._votes[key] for name, key in keys.items() if key in self._votes}

    def _majority(self, table: Table) -> bool:
        return table.is_majority(len(self._by_name(table)))

    def _call_round(self) -> None:
        replica = self._replica
        self._next_call = replica.now + replica.rng.uniform(0.6, 1) * (1 + replica.watching)
        replica.due(self._next_call)
        replica.send_all(Status(replica.term, "seeking"))
        fresh = replica.heard_within(2)
        table = replica.log.head.table if replica.log else None
        for member in table.members.values() if table else ():
            wanted = member.at_table or (table and member.name in table.voters)
            if wanted and member.key not in fresh:
                replica.dial(member)
        if self.hints:
            replica.outbox.append(Connect(self.hints, None))
