"""Decides whether this machine hosts, follows or looks for a host."""

import math
from collections.abc import Callable

from .. import limits
from ..keys import signed_by
from ..table.state import Addresses, Table
from ..view import Link
from . import messages as m
from .election import Election
from .following import Following
from .hosting import Hosting
from .replica import Connect, Peer, Replica
from .statements import hand_over
from .witness import Witness

_STALLED = 3  # seconds of seeking before the table is called stalled
_STRANGERS = 5  # seconds of seeking before a key that is not in our log is listened to
# How far a term can be pushed at once. A host can always pass a machine that was pushed ahead.
_LEAP, _HOSTS_LEAP = 10**4, 10**9
_LOYAL = 2  # seconds for which a host's chosen heir has no rivals
_SHUN = 1.5  # seconds for which a host that could not be followed is passed over


class Roles:
    """A machine with a working host leaves its term only for that host's heir."""

    def __init__(
        self, replica: Replica, witness: Witness, hints: Addresses, new_host: Callable[[], None]
    ) -> None:
        self._replica, self._witness, self._hints = replica, witness, hints
        self._new_host = new_host
        self.hosting: Hosting | None = None
        self.following: Following | None = None
        self.election: Election | None = None
        self._heir_until = -math.inf
        self._resumed = replica.log is not None  # until it has had a host
        self._stays_until = -math.inf  # while it stands only to pass a later term

    def drop_all(self) -> None:
        self.hosting = self.following = self.election = None

    def lost(self, link: int) -> None:
        if self.hosting:
            self.hosting.lost(link)
        if self.following and self.following.link == link:
            self.following = None

    def drop_silent_links(self) -> None:
        """One idle link to each other player stays, for `Witness`."""
        replica, following = self._replica, self.following
        newest = {peer.key: link for link, peer in replica.peers.items()}
        for link, peer in list(replica.peers.items()):
            feed = self.hosting.feeds.get(link) if self.hosting else None
            since = (feed or peer).heard
            idle = following and following.key != peer.key and newest[peer.key] == link
            if idle and replica.me and replica.member(peer.key):
                since = peer.witnessed if peer.unanswered else replica.now
            if replica.now > since + limits.LINK_SILENCE:
                replica.hang_up(link)
                self.lost(link)

    def status(self) -> m.Status:
        term = self._replica.term
        if self.hosting:
            return m.Status(term, "hosting")
        host = self._replica.member(self.following.key) if self.following else None
        if host and not self.election:
            return m.Status(term, "following", host.addresses)
        return m.Status(term, "seeking")

    def credible(self, peer: Peer) -> bool:
        """Whether a peer's word on terms counts. A stranger must not unseat a host."""
        replica = self._replica
        if not replica.log:
            return peer.dialled
        member = replica.member(peer.key)
        lost = self.election is not None and replica.now > self.election.since + _STRANGERS
        known = member is not None and member.role != "removed"
        voter = member is not None and member.name in replica.log.head.table.voters
        return known or voter or peer.dialled or lost

    def hear_status(self, link: int, peer: Peer, status: m.Status) -> None:
        replica, credible = self._replica, self.credible(peer)
        current = self.following
        if current and current.link == link:
            if (status.role, status.term) == ("hosting", current.term):
                return
            self.following = current = None  # it has stepped down
        if credible and status.term > replica.term:
            if self.election:
                self.election.hear_of(min(status.term, replica.term + _LEAP // 2))
            if self.hosting:
                self.hosting.hear_of(peer.key, min(status.term, replica.term + _HOSTS_LEAP))
        asking = status.role == "seeking" and not self.election
        if status.role == "hosting" and credible and status.term >= replica.term:
            if self.hosting and not self.hosting.deposed:
                return
            later = current and current.proven and status.term > current.term
            held = current and not current.silent and (current.working or not later)
            if held or replica.shuns(peer.key):
                return
            if current:
                replica.hang_up(current.link)
            self._step_down()
            self.following = Following(replica, self._witness, link, status.term)
            self._new_host()
        elif status.term < replica.term if status.role == "hosting" else asking:
            replica.send(link, self.status())
        elif status.host and credible and self.election and not self.following:
            if self._hints != status.host:
                replica.outbox.append(Connect(status.host, None))
            self.election.hints = self._hints = status.host

    def hear_candidate(self, link: int, peer: Peer, ask: m.AskVote) -> None:
        """A machine with a working host votes only for the heir whom that host has named."""
        replica, log, following = self._replica, self._replica.log, self.following
        if not log or ask.term < replica.term + (ask.kind == "trial"):
            return replica.send(link, self.status())
        content = self.hosting.quorum if self.hosting else self._has_host()
        named = hand_over(replica.table_id, ask.term, peer.key)
        term, leap = replica.term, _LEAP
        if ask.warrant and signed_by(log.head.host_key, ask.warrant, named):
            self._heir_until, leap = replica.now + _LOYAL, 2 * _HOSTS_LEAP
        elif (content and (not following or following.proven)) or replica.now < self._heir_until:
            return
        self.election = self.election or Election(replica, self._hints, self._resumed)
        if ask.kind == "real" and ask.term > term + leap:
            replica.set_ballot(term + leap)
        else:
            self.election.answer(link, ask)
        if replica.term > term:
            self._step_down()

    def stand(self, above: int, warrant: bytes) -> None:
        self.drop_all()
        self._heir_until = self._replica.now + _LOYAL
        self.election = Election(self._replica, (), resumed=False)
        self.election.hear_of(above)
        self.election.stand("real", warrant)

    def _step_down(self) -> None:
        hosted, self.hosting, self.following = self.hosting, None, None
        if hosted:
            self._replica.send_all(self.status())

    def stop_following(self, shun: float = _SHUN) -> None:
        if self.following:
            self._replica.shunned[self.following.key] = self._replica.now + shun
            self.following = None

    def _has_host(self) -> bool:
        return bool(self.following and self.following.working and not self.following.silent)

    def seek(self, leaving: bool) -> None:
        replica, following = self._replica, self.following
        if following and following.proven:
            self._resumed, self._heir_until = False, -math.inf
        elif following and following.silent:
            self.stop_following()
        if self.hosting and self.hosting.deposed:
            self._step_down()
        elif self.hosting and not leaving and (term := self.hosting.term_to_pass()):
            own, self._stays_until = replica.identity, replica.now + _LOYAL
            self.stand(term, own.sign(hand_over(replica.table_id, term + 1, own.key)))
        if self.hosting or self._has_host():
            self.election = None
            return
        self.election = self.election or Election(replica, self._hints, self._resumed)
        won = self.election.step(may_stand=not leaving)
        if self.following and self.following.term < replica.term:
            self.following = None
        if not won or not replica.log:
            return
        stays = replica.now < self._stays_until and replica.log.head.table.host == won.host
        self.hosting = Hosting(replica, replica.log, stays)
        self.hosting.begin(won)
        self.election, self.following, self._resumed = None, None, False
        self._heir_until = -math.inf
        self._new_host()
        replica.send_all(self.status())

    def link(self) -> Link:
        if self._replica.proof:
            return "stalled"
        log = self._replica.log
        installed = log is not None and log.confirmed.term == self._replica.term
        if self.hosting:
            return "stalled" if not self.hosting.quorum else "ok" if installed else "seeking"
        if not self.election:
            return "ok" if installed and self.following and self.following.caught_up else "seeking"
        return "stalled" if self._replica.due(self.election.since + _STALLED) else "seeking"

    def missing(self, table: Table) -> tuple[str, ...]:
        if self.hosting:
            return self.hosting.missing
        if self.following and self.following.ignored:
            return (table.host,)
        heard = {self._replica.identity.key, *self._replica.heard_within(limits.SEAT_SILENCE)}
        return tuple(name for name in table.voters if table.members[name].key not in heard)
