"""One machine at one table. Tell it what happened, call `step`, and do what it returns."""

import math
from typing import NamedTuple

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.moves import Move
from raider_tui.engine.text import clean

from .. import limits
from ..errors import BadData, NameTaken, StorageError, TableError, TableFull
from ..keys import signed_by
from ..table import acts, dealing
from ..table.reducer import HOST
from ..table.state import Addresses, Table
from ..view import Link, Update, View
from . import messages as m
from .duties import playing
from .election import Election
from .following import Following
from .hosting import Hosting
from .log import ballot, first_record
from .player import Player
from .rate_limit import RateLimit
from .replica import Dial, HangUp, Peer, Replica, Send
from .viewer import Situation, Viewer

_STALLED = 3  # seconds of seeking before the table is called stalled
_STRANGERS = 5  # seconds of seeking before a key that is not in our log is listened to
_TERM_LEAP = 10_000
_GOODBYE = 2  # seconds that leaving may take


class Output(NamedTuple):
    actions: list[Send | Dial | HangUp]
    updates: list[Update]
    wake: float  # when to step again, if nothing happens first


class Node:
    def __init__(self, replica: Replica, addresses: Addresses = (), hints: Addresses = ()) -> None:
        self.replica = replica
        self.player = Player(replica, addresses)
        self.hosting: Hosting | None = None
        self.following: Following | None = None
        self.election: Election | None = None
        self._viewer = Viewer(replica, self.player)
        self.ended = False
        self.error: RaiderError | None = None
        self.fork: str | None = None
        self._hints = hints
        self._resumed = replica.log is not None  # until it has had a host
        self._leave_by: float | None = None
        self._next_sweep = 0.0

    @property
    def view(self) -> View | None:
        return self._viewer.view

    @property
    def was_here(self) -> bool:
        """Whether this machine got as far as a place at the table, or in the crowd."""
        return self.replica.log is not None and (self.replica.watching or bool(self.replica.me))

    def open(self, table: Table) -> None:
        """Be the first host of a new table."""
        replica = self.replica
        replica.set_ballot(1, replica.identity.key)
        replica.start_at(first_record(table, replica.identity, int(replica.calendar())))
        assert replica.log
        self.hosting = Hosting(replica, replica.log)

    def play(self, move: Move, step: int, now: float) -> None:
        replica, member = self.replica, self.player.member
        act = acts.Play(step, move)
        if replica.log and member:
            act = playing(replica.log.confirmed.table, member.name, move, step, replica.vault)
        self.ask(act, now)

    def ask(self, act: acts.Play | acts.Request, now: float) -> None:
        self.replica.now = now
        if self.ended:
            raise TableError(str(self.error or "This table has closed: join another."))
        self.player.ask(act)

    def leave(self, now: float) -> None:
        if self._leave_by is None:
            self._leave_by = now + _GOODBYE
            member, log = self.player.member, self.replica.log
            if not (log and member and member.at_table) or self.player.awaits(acts.Close):
                return
            if not (self.hosting and self.hosting.alone):
                self.player.add(acts.Leave())
            elif not log.head.table.running and log.head.table.people == [member]:
                self.player.add(acts.Close())  # a game left running can be resumed instead

    def connected(self, link: int, key: bytes, dialled: bool, now: float) -> None:
        replica = self.replica
        replica.now = now
        frames = RateLimit(limits.FRAME_RATE, limits.FRAME_BURST, now)
        replica.peers[link] = Peer(key, dialled, now, frames)
        replica.send(link, self._status())
        if self.election:
            self.election.ask(link)

    def disconnected(self, link: int, now: float) -> None:
        self.replica.now = now
        self.replica.peers.pop(link, None)
        if self.hosting:
            self.hosting.lost(link)
        if self.following and self.following.link == link:
            self.following = None

    def receive(self, link: int, message: m.Message, now: float) -> None:
        self.replica.now = now
        peer = self.replica.peers.get(link)
        if not peer or self.ended:
            return
        peer.heard = now
        try:
            if not peer.frames.spend(now):
                raise BadData(f"more than {limits.FRAME_RATE} messages a second")
            self._dispatch(link, peer, message)
        except BadData as error:
            self.misbehaved(link, error, now)

    def misbehaved(self, link: int, error: BadData, now: float) -> None:
        """A peer is dropped. If it is our host, we stop and name it."""
        replica = self.replica
        if self.following and self.following.link == link:
            host = replica.member(self.following.key)
            if host or not replica.log:
                who = f"The host, {host.name}," if host else "The host"
                self._end(
                    TableError(f"{who} sent {error}: play at a table that someone else hosts.")
                )
        replica.hang_up(link, f"this machine sent {error}")
        self.disconnected(link, now)

    def step(self, now: float) -> Output:
        replica = self.replica
        replica.now, replica.wake = now, math.inf
        if not self.ended:
            self._drop_silent_links()
            self._seek()
            self._act()
            self._wind_up()
        shown, updates = self.view, self._viewer.updates(self._situation())
        try:
            replica.flush()
        except StorageError as error:  # what is not stored is neither acknowledged nor shown
            replica.outbox.clear()
            self._end(error)
            updates = self._viewer.last_words(shown, self._situation())
        actions, replica.outbox = replica.outbox, []
        return Output(actions, updates, math.inf if self.ended else replica.wake)

    def _dispatch(self, link: int, peer: Peer, message: m.Message) -> None:
        replica, hosting = self.replica, self.hosting
        following = self.following if self.following and self.following.link == link else None
        match message:
            case m.Append(term) if following and term == replica.term:
                if following.take(message):
                    peer.frames.refund()
                self._resumed = False
            case m.Append():
                replica.send(link, self._status())
            case m.Ack(term) if hosting and term == replica.term:
                hosting.acknowledged(link, message)
            case m.Submit(signed) if hosting and hosting.feeds.get(link):
                if refused := hosting.submit(signed, peer.key):
                    replica.send(link, refused)
                elif replica.log and isinstance(replica.log.head.act, acts.Play | acts.Duty):
                    peer.frames.refund()
                if replica.member(peer.key):
                    hosting.feeds.promote(link)
            case m.Refused() if following:
                self._refused(message)
            case m.Follow(term) if hosting and term == replica.term:
                hosting.feeds.open(link, message)
            case m.Follow():
                replica.send(link, self._status())
            case m.Status():
                self._heard_status(link, peer, message)
            case m.AskVote() if self._credible(peer, message.term):
                self._consider(link, peer, message)
            case m.Vote(term, signature) if self.election:
                mine = ballot(replica.table_id, term, replica.identity.key)
                self.election.count(peer.key, message, signed_by(peer.key, signature, mine))
            case m.HandOver(term, secrets) if following and term == replica.term:
                bots = replica.log.head.table.bots if replica.log else []
                replica.vault.add(secrets if bots else [])
                self.following, self.election = None, Election(replica, (), resumed=False)
                self.election.stand("handed")
            case m.Bye(reason):
                if following:
                    self._viewer.refusals.append(f"The host hung up, since {clean(reason)}.")
                replica.hang_up(link)
                self.disconnected(link, replica.now)

    def _status(self) -> m.Status:
        term = self.replica.term
        if self.hosting:
            return m.Status(term, "hosting")
        host = self.replica.member(self.following.key) if self.following else None
        if host and not self.election:
            return m.Status(term, "following", host.addresses)
        return m.Status(term, "seeking")

    def _credible(self, peer: Peer, term: int) -> bool:
        """Whether a peer's word on terms counts. A stranger must not unseat a host."""
        replica = self.replica
        if not replica.log:
            return peer.dialled
        member = replica.member(peer.key)
        lost = self.election is not None and replica.now > self.election.since + _STRANGERS
        known = member is not None and member.role != "removed"
        voter = member is not None and member.name in replica.log.head.table.voters
        return term < replica.term + _TERM_LEAP and (known or voter or peer.dialled or lost)

    def _heard_status(self, link: int, peer: Peer, status: m.Status) -> None:
        replica = self.replica
        credible = self._credible(peer, status.term)
        if credible and status.term > replica.term:
            self._enter_term(status.term)
        asking = status.role == "seeking" and not self.election
        if status.role == "hosting" and credible and status.term == replica.term:
            current = self.following
            if self.hosting or (current and (current.link == link or not current.silent)):
                return
            if current:
                replica.hang_up(current.link)
            self.following = Following(replica, link)
            self.player.new_host()
        elif status.term < replica.term if status.role == "hosting" else asking:
            replica.send(link, self._status())
        elif status.host and credible and self.election and not self.following:
            if self._hints != status.host:
                replica.outbox.append(Dial(status.host, None))
            self.election.hints = self._hints = status.host

    def _enter_term(self, term: int, voted: bytes = b"") -> None:
        self.replica.set_ballot(term, voted)
        self.hosting = self.following = None

    def _consider(self, link: int, peer: Peer, ask: m.AskVote) -> None:
        replica, log = self.replica, self.replica.log
        content = self.hosting.quorum if self.hosting else self._has_host()
        if not log or ask.term < replica.term + (ask.kind == "trial"):
            replica.send(link, self._status())
            return
        if content and ask.kind != "handed":
            return
        head = (log.head.term, log.head.seq)
        if self.election:
            self.election.rival(peer.key, ahead=ask.head > head, behind=ask.head < head)
        if ask.kind != "trial" and ask.term > replica.term:
            self._enter_term(ask.term)
        if ask.head < head:
            return
        if ask.kind == "trial":
            replica.send(link, m.Vote(ask.term, b""))
        elif replica.voted in (b"", peer.key):
            replica.set_ballot(ask.term, peer.key)
            signature = replica.identity.sign(ballot(replica.table_id, ask.term, peer.key))
            replica.send(link, m.Vote(ask.term, signature))
            self.election = self.election or Election(replica, (), resumed=False)
            self.election.defer()

    def _has_host(self) -> bool:
        return bool(self.following and self.following.quorum and not self.following.silent)

    def _drop_silent_links(self) -> None:
        replica = self.replica
        if not replica.due(self._next_sweep) or not replica.peers:
            return
        self._next_sweep = replica.now // limits.HEARTBEAT * limits.HEARTBEAT + 1
        for link, peer in list(replica.peers.items()):
            feed = self.hosting.feeds.get(link) if self.hosting else None
            if replica.now > (feed or peer).heard + limits.LINK_SILENCE:
                replica.hang_up(link)
                self.disconnected(link, replica.now)

    def _seek(self) -> None:
        replica = self.replica
        if self.hosting and self.hosting.spent:
            self.hosting = None
        if self.hosting or self._has_host():
            self.election = None
            return
        self.election = self.election or Election(replica, self._hints, self._resumed)
        votes = self.election.step(may_stand=self._leave_by is None)
        if not votes or not replica.log or not replica.me:
            return
        table = replica.log.head.table
        self.hosting = Hosting(replica, replica.log)
        if not table.closed:
            lost = not all(replica.vault.can_play(table, bot) for bot in table.bots)
            self.hosting.write(HOST, acts.NewTerm(replica.me.name, votes, lost, self._resumed))
        else:  # its closing reached a majority's log, or at least no other entry did
            replica.confirm(replica.log.head.seq)
        self.election, self.following, self._resumed = None, None, False
        self.player.new_host()
        for link in replica.peers:
            replica.send(link, self._status())

    def _act(self) -> None:
        replica, player, leaving = self.replica, self.player, self._leave_by is not None
        player.settle()
        if self.hosting:
            for signed in player.to_send(leaving):
                if refused := self.hosting.submit(signed, replica.identity.key):
                    self._refused(refused)
            self.hosting.leaving = leaving
            changes = len(replica.changes)
            self.hosting.step()
            player.settle()
            if len(replica.changes) > changes:
                replica.wake = replica.now  # our own seat may owe something now
        elif self.following and self.following.caught_up and not replica.watching:
            for signed in player.to_send(leaving):
                replica.send(self.following.link, m.Submit(signed))

    def _refused(self, refused: m.Refused) -> None:
        act, reason = self.player.refused(refused.serial), clean(refused.reason)
        if isinstance(act, acts.Join):
            kind = {"full": TableFull, "name": NameTaken}.get(refused.kind, TableError)
            if not (self.replica.log and self.replica.log.head.table.closed):
                self._end(kind(reason))
        elif isinstance(act, acts.Play | acts.Request):
            self._viewer.refusals.append(reason)

    def _wind_up(self) -> None:
        replica, member, hosting = self.replica, self.player.member, self.hosting
        table = replica.log.confirmed.table if replica.log else None
        if table and member and member.role == "removed" and not table.in_game(member.name):
            self.error = TableError("The owner removed you from this table: join another.")
            self.leave(replica.now)
        if table and table.closed:
            self._leave_by = self._leave_by or replica.now + _GOODBYE
        if self._leave_by is None:
            return
        if replica.due(self._leave_by) or not table or not member:
            self._end()
        elif table.closed:
            if not hosting or hosting.feeds.all_told:
                self._end()
        elif self._link() == "stalled" or (hosting and hosting.alone and not self._owes(table)):
            self._end()
        elif self.player.awaits(acts.Leave | acts.Request) or self._owes(table):
            return
        elif hosting:
            hosting.hand_over()
        elif member.name not in table.voters:
            self._end()

    def _owes(self, table: Table) -> bool:
        member = self.player.member
        unshown = member is not None and member.name in dealing.unshown(table)
        return unshown or self.player.awaits(acts.Show | acts.HandOn | acts.Play | acts.Request)

    def _end(self, error: RaiderError | None = None) -> None:
        self.ended, self.error = True, error or self.error

    def _link(self) -> Link:
        if self.ended:
            return "ended"
        log = self.replica.log
        installed = log is not None and log.confirmed.term == self.replica.term
        if self.hosting:
            return "stalled" if not self.hosting.quorum else "ok" if installed else "seeking"
        if not self.election:
            return "ok" if installed and self.following and self.following.caught_up else "seeking"
        return "stalled" if self.replica.due(self.election.since + _STALLED) else "seeking"

    def _missing(self, table: Table) -> tuple[str, ...]:
        if self.hosting:
            return self.hosting.missing
        replica = self.replica
        heard = {
            p.key for p in replica.peers.values() if p.heard > replica.now - limits.SEAT_SILENCE
        }
        heard.add(replica.identity.key)
        return tuple(name for name in table.voters if table.members[name].key not in heard)

    def _situation(self) -> Situation:
        link, log = self._link(), self.replica.log
        missing = self._missing(log.confirmed.table) if log and link == "stalled" else ()
        error = str(self.error) if self.ended and self.error else None
        return Situation(link, tuple(sorted(missing)), None if link == "ok" else self.fork, error)
