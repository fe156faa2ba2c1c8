"""Compares confirmations with the other machines, to catch one that tells two stories."""

from collections.abc import Sequence
from itertools import pairwise, product

from .. import limits
from ..table.acts import NewTerm
from ..table.voters import plays
from .log import Log, ballots, receipts
from .messages import MOST_STATEMENTS, Proved, Testimony
from .replica import Replica
from .statements import Proof, Statement

_RECENT = 2  # seconds for which a confirmation that we sent also serves as a reply
_LAZY = 2  # seconds for which a confirmation may wait, unless a secret is released on it
_APART = 10  # seconds of calling a player in vain, before the screen says so
_SPREAD = 20  # seconds for which a proof is carried to machines that are not linked


class Witness:
    def __init__(self, replica: Replica) -> None:
        self._replica = replica
        self._unsettled: dict[bytes, list[Statement]] = {}  # by sender: ahead of our log
        self._apart: dict[bytes, float] = {}  # by key: since when it has been called in vain
        self._told = 0  # the confirmed index
        self._tell_at: float | None = None
        self._spread_until = self._next_spread = replica.now

    def tell_everyone(self, host_link: int, at_once: bool) -> None:
        """Send a new confirmation to the other players, and call those who are not linked."""
        replica = self._replica
        assert replica.log
        if replica.log.confirmed.seq == self._told or replica.log.confirmed.table.fixed_host:
            return
        self._tell_at = self._tell_at or replica.now + _LAZY
        if not (at_once or replica.due(self._tell_at)):
            return
        self._told, self._tell_at = replica.log.confirmed.seq, None
        table, message = replica.log.confirmed.table, Testimony(self._confirmed(replica.log))
        links = {peer.key: link for link, peer in replica.peers.items()}
        for member in table.people:
            link = links.get(member.key)
            if link is None and member.name != table.host:
                replica.dial(member)
                if member.link == "here" and not member.at and member.key != replica.identity.key:
                    self._apart.setdefault(member.key, replica.now)
            elif link is not None and link != host_link:
                self._send(link, message)

    @property
    def unchecked(self) -> tuple[str, ...]:
        """The players' machines that the host hears, and this one cannot compare its log with."""
        replica = self._replica
        if not self._apart or not replica.log:
            return ()
        table, names = replica.log.confirmed.table, []
        for key, since in list(self._apart.items()):
            member = table.with_key(key)
            if (
                not member
                or member.link != "here"
                or table.host in (member.name, replica.identity.name)
            ):
                del self._apart[key]
            elif replica.due(since + _APART) and plays(table, member.name):
                names.append(member.name)
        return tuple(names)

    def greet(self, link: int) -> None:
        replica = self._replica
        self._apart.pop(replica.peers[link].key, None)
        if replica.proof:
            replica.send(link, Proved(replica.proof))
        elif replica.log and replica.me and replica.member(replica.peers[link].key):
            self._send(link, Testimony(self._confirmed(replica.log)))

    def hear(self, link: int, testimony: Testimony) -> None:
        replica, peer = self._replica, self._replica.peers[link]
        if not replica.log or not replica.member(peer.key):
            return
        if testimony.full:
            return self.examine(testimony.statements)
        self._unsettled[peer.key] = testimony.statements
        if peer.witnessed < replica.now - _RECENT:
            self.greet(link)

    def step(self) -> None:
        replica, log = self._replica, self._replica.log
        if not log:
            return
        if replica.proof:
            if replica.now < self._spread_until and replica.due(self._next_spread):
                self._spread(log)
            return
        for sender, statements in list(self._unsettled.items()):
            term, index = statements[0].position if statements else (0, 0)
            held = log.get(index)
            if not statements or index < log.records[0].seq:
                del self._unsettled[sender]
            elif held and held.chain == statements[0].subject:
                if index <= log.confirmed.seq:
                    del self._unsettled[sender]
            elif _conflicts(log, term, index):
                del self._unsettled[sender]
                self.examine(statements)
                for link, peer in replica.peers.items():
                    if peer.key == sender:
                        self.testify(link, statements)

    def examine(self, statements: Sequence[Statement]) -> None:
        """Look for a statement of ours that contradicts one of these."""
        for pair in product(statements, self._evidence(statements)):
            self.convict(Proof(*pair))

    def testify(self, link: int, theirs: Sequence[Statement] = ()) -> None:
        """Send all that could explain how two logs came to differ."""
        evidence = self._evidence(theirs)[:MOST_STATEMENTS]
        self._replica.send(link, Testimony(evidence, full=True))

    def convict(self, proof: Proof) -> None:
        """Stop the table if a proof holds against a machine that votes, plays or has hosted."""
        replica, log = self._replica, self._replica.log
        if replica.proof or not log or not proof.holds(replica.table_id):
            return
        signer, table = replica.member(proof.key), log.head.table
        if not signer:
            return
        member = table.machine_of(signer.name)  # which holds its guests' keys
        hosted = any(record.host_key == member.key for record in log.records)
        playing = plays(table, member.name) and not table.fixed_host
        if hosted or member.name in table.voters or playing:
            replica.proof, replica.durable = proof, True
            replica.store.save_proof(proof)
            self._spread_until = replica.now + _SPREAD
            replica.send_all(Proved(proof))

    def _send(self, link: int, message: Testimony) -> None:
        peer = self._replica.peers[link]
        if not peer.unanswered:
            peer.witnessed = self._replica.now
        self._replica.send(link, message)

    def _spread(self, log: Log) -> None:
        replica = self._replica
        self._next_spread = replica.now + limits.HOST_SILENCE
        replica.due(self._next_spread)
        fresh = replica.heard_within(_RECENT)
        for member in log.head.table.people:
            if member.key not in fresh:
                replica.dial(member)

    def _confirmed(self, log: Log) -> list[Statement]:
        """The host's signature comes first."""
        confirmation = self._replica.confirmation
        stored = receipts(log.confirmed, confirmation) if confirmation else []
        return [log.confirmed.written, *stored]

    def _evidence(self, theirs: Sequence[Statement]) -> list[Statement]:
        log = self._replica.log
        assert log
        held = dict.fromkeys(statement.position[1] for statement in theirs)
        found = [*self._confirmed(log), *(r.written for r in map(log.get, held) if r)]
        since = min((statement.position[0] for statement in theirs), default=log.confirmed.term)
        for last, record in pairwise(log.records):
            if isinstance(record.act, NewTerm) and record.term >= since:
                found += ballots(last, record.term, record.act)
        return found


def _conflicts(log: Log, term: int, index: int) -> bool:
    """Whether our log can no longer come to hold an entry that it lacks."""
    taken = term == log.head.term and index <= log.head.seq
    return index <= log.confirmed.seq or term < log.head.term or taken
