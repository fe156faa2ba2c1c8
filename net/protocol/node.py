"""One machine at one table. Tell it what happened, call `step`, and do what it returns."""

import math
from typing import NamedTuple

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.moves import Move
from raider_tui.engine.text import clean

from .. import limits
from ..errors import BadData, NameTaken, StorageError, TableError, TableFull
from ..keys import Identity, signed_by
from ..table import acts
from ..table.state import Addresses, Table
from ..view import Cheat, Link, Update, View
from . import messages as m
from .election import Election
from .following import Diverged, Following, TooEarly
from .guests import Guests, Person
from .hosting import Hosting
from .links import drop_silent_links
from .log import first_record
from .player import Arrival
from .rate_limit import RateLimit
from .replica import Dial, HangUp, Peer, Replica, Send
from .statements import hand_over
from .viewer import Situation
from .witness import Witness

_STALLED = 3  # seconds of seeking before the table is called stalled
_STRANGERS = 5  # seconds of seeking before a key that is not in our log is listened to
_TERM_LEAP = 10_000
_GOODBYE = 2  # seconds that leaving may take
_SHUN = 1.5  # seconds for which a host that could not be followed is passed over
_LONGEST_SHUN = 60
_SLEPT = 2  # seconds by which the calendar outruns the clock when a laptop has been asleep
_RELEASES = acts.OpenNonce | acts.Show | acts.HandOn | acts.OpenCups | acts.Accuse


class Output(NamedTuple):
    actions: list[Send | Dial | HangUp]
    updates: list[Update]
    wake: float  # when to step again, if nothing happens first
    guests: dict[bytes, list[Update]]  # by key


class Node:
    def __init__(self, replica: Replica, arrival: Arrival, hints: Addresses = ()) -> None:
        self.replica = replica
        self._own = Person(replica, replica.identity, arrival)
        self.player = self._own.player
        self.guests = Guests(replica)
        self.witness = Witness(replica)
        self.hosting: Hosting | None = None
        self.following: Following | None = None
        self.election: Election | None = None
        self.ended = False
        self.error: RaiderError | None = None
        self._fork: str | None = None
        self._hints = hints
        self._resumed = replica.log is not None  # until it has had a host
        self._leave_by: float | None = None
        self._next_sweep = 0.0
        self._gave_cups = 0  # the confirmed index at which the bots' cups were last sent
        self._calendar_lead = replica.calendar() - replica.now

    @property
    def view(self) -> View | None:
        return self._own.viewer.view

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

    def play(self, move: Move, step: int, now: float, guest: Person | None = None) -> None:
        self._check_open(now)
        (guest or self._own).player.play(move, step)

    def ask(self, act: acts.Play | acts.Request, now: float, guest: Person | None = None) -> None:
        self._check_open(now)
        (guest or self._own).player.ask(act)

    def add_guest(self, identity: Identity, playing: bool, now: float) -> Person:
        self._check_open(now)
        return self.guests.add(identity, playing)

    def hurry(self, now: float) -> None:
        """Cut short the rest between hands, if it keeps nobody else waiting."""
        if self.view and self.view.may_hurry:
            self.replica.clock.began = now - self.view.table.rules.pause

    def set_addresses(self, addresses: Addresses) -> None:
        self.player.arrival = self.player.arrival._replace(addresses=addresses)

    def note_fork(self, host: str) -> None:
        self._fork = host

    def merge_into(self, addresses: Addresses) -> None:
        """Close this lobby, and send its people to another."""
        self.player.add(acts.Close(addresses))

    def leave(self, now: float) -> None:
        if self._leave_by is not None:
            return
        self._leave_by = now + _GOODBYE
        member, log = self.player.member, self.replica.log
        if log and member and member.at_table and not self.player.awaits(acts.Close):
            table = log.head.table
            if not (self.hosting and self.hosting.alone):
                for person in self._people[::-1]:
                    person.leave()
            elif not (table.running or table.organised) and table.people == [member]:
                self.player.add(acts.Close())  # a game left running can be resumed instead
        for person in self._people:
            person.player.leaving = True

    def connected(self, link: int, key: bytes, dialled: bool, now: float) -> None:
        replica = self.replica
        replica.now = now
        frames = RateLimit(limits.FRAME_RATE, limits.FRAME_BURST, now)
        replica.peers[link] = Peer(key, dialled, now, frames)
        replica.send(link, self._status())
        self.witness.greet(link)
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
        self._set_time(now)
        peer = self.replica.peers.get(link)
        if not peer or self.ended:
            return
        peer.heard = now
        try:
            if not peer.frames.spend(now):
                raise BadData(f"more than {limits.FRAME_RATE} messages a second")
            if not self.replica.proof:
                self._dispatch(link, peer, message)
        except BadData as error:
            self.misbehaved(link, error, now)
        except Diverged:
            self.witness.testify(link)
            self._stop_following(_SHUN)

    def misbehaved(self, link: int, error: BadData, now: float) -> None:
        """A peer is dropped. If it is our host, and not just says so, we stop and name it."""
        replica, following = self.replica, self.following
        if following and following.link == link:
            host, log = replica.member(following.key), replica.log
            new_here = not log or (not replica.me and log.head.host_key == following.key)
            if following.proven or new_here:
                who = f"The host, {host.name}," if host else "The host"
                self._end(
                    TableError(f"{who} sent {error}: play at a table that someone else hosts.")
                )
            self._stop_following(_SHUN)
        replica.hang_up(link, f"this machine sent {error}")
        self.disconnected(link, now)

    def step(self, now: float) -> Output:
        replica = self.replica
        self._set_time(now)
        replica.wake = math.inf
        if not self.ended:
            self._run_roles()
            self._wind_up()
        shown = [(person, person.viewer.view) for person in self._people]
        situation = self._situation()
        changes, replica.changes = replica.changes, []
        updates = self._own.viewer.updates(changes, situation)
        guests = self.guests.updates(changes, situation, closing=self._leave_by is not None)
        try:
            replica.flush()
        except StorageError as error:  # what is not stored is neither acknowledged nor shown
            replica.outbox.clear()
            self._end(error)
            guests = {
                person.player.identity.key: person.viewer.last_words(view, self._situation())
                for person, view in shown
            }
            updates = guests.pop(replica.identity.key)
        actions, replica.outbox = replica.outbox, []
        return Output(actions, updates, math.inf if self.ended else replica.wake, guests)

    @property
    def _people(self) -> list[Person]:
        return [self._own, *self.guests.people.values()]

    def _check_open(self, now: float) -> None:
        self.replica.now = now
        if self.ended:
            raise TableError(str(self.error or "This table has closed: join another."))

    def _set_time(self, now: float) -> None:
        """The clock stands still in a laptop's sleep, so it then knows no more than a newcomer."""
        replica = self.replica
        replica.now, lead = now, replica.calendar() - now
        if lead > self._calendar_lead + _SLEPT:
            replica.current_at = -math.inf
            replica.guard.restart(-math.inf)
            self._stop_following(0)
        self._calendar_lead = lead

    def _run_roles(self) -> None:
        replica = self.replica
        if replica.peers and replica.due(self._next_sweep):
            self._next_sweep = replica.now // limits.HEARTBEAT * limits.HEARTBEAT + 1
            for link in drop_silent_links(replica, self.hosting, self.following):
                self.disconnected(link, replica.now)
        self._follow()
        self.witness.step()
        if replica.proof:
            self.hosting = self.following = self.election = None
            return
        self._seek()
        self._act()

    def _dispatch(self, link: int, peer: Peer, message: m.Message) -> None:
        replica, hosting = self.replica, self.hosting
        following = self.following if self.following and self.following.link == link else None
        match message:
            case m.Append(term) if following and term == following.term:
                if following.take(message):
                    peer.frames.refund()
                self._resumed &= not following.proven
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
            case m.Refused() if following and following.proven:
                self._refused(message)
            case m.Follow(term) if hosting and term == replica.term:
                hosting.feeds.open(link, message)
            case m.Follow():
                replica.send(link, self._status())
            case m.Status():
                self._heard_status(link, peer, message)
            case m.AskVote() if self._credible(peer, message.term):
                self._asked_to_vote(link, peer, message)
            case m.Vote() if self.election:
                self.election.count(peer.key, message)
            case m.HandOver(_, secrets, warrant) if following and following.proven and replica.log:
                replica.vault.adopt(replica.log.head.table, secrets)
                self._stand(replica.term, warrant)
            case m.BotCups(secrets) if hosting and replica.log and replica.member(peer.key):
                replica.vault.adopt(replica.log.head.table, secrets)
            case m.Testimony():
                self.witness.hear(link, message)
            case m.Proved(proof):
                self.witness.convict(proof)
            case m.Bye(reason):
                if following and following.proven:
                    self._own.viewer.refusals.append(f"The host hung up, since {clean(reason)}.")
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
        replica, credible = self.replica, self._credible(peer, status.term)
        current = self.following
        if current and current.link == link:
            if (status.role, status.term) == ("hosting", current.term):
                return
            self.following = current = None  # it has stepped down
        if credible and status.term > replica.term:
            if self.election:
                self.election.hear_of(status.term)
            if self.hosting:
                self.hosting.hear_of(peer.key, status.term)
        asking = status.role == "seeking" and not self.election
        if status.role == "hosting" and credible and status.term >= replica.term:
            if self.hosting and not self.hosting.deposed:
                return
            later = current and current.proven and status.term > current.term
            held = current and not current.silent and (current.quorum or not later)
            if held or replica.shuns(peer.key):
                return
            if current:
                replica.hang_up(current.link)
            self._step_down()
            self.following = Following(replica, self.witness, link, status.term)
            self._new_host()
        elif status.term < replica.term if status.role == "hosting" else asking:
            replica.send(link, self._status())
        elif status.host and credible and self.election and not self.following:
            if self._hints != status.host:
                replica.outbox.append(Dial(status.host, None))
            self.election.hints = self._hints = status.host

    def _asked_to_vote(self, link: int, peer: Peer, ask: m.AskVote) -> None:
        """A machine with a working host votes only for the heir whom that host has named."""
        replica, log, following = self.replica, self.replica.log, self.following
        if not log or ask.term < replica.term + (ask.kind == "trial"):
            return replica.send(link, self._status())
        content = self.hosting.quorum if self.hosting else self._has_host()
        if content and (not following or following.proven):
            host = following.key if following else replica.identity.key
            if not signed_by(host, ask.warrant, hand_over(replica.table_id, ask.term, peer.key)):
                return
        term = replica.term
        self.election = self.election or Election(replica, self._hints, self._resumed)
        self.election.answer(link, ask)
        if replica.term > term:
            self._step_down()

    def _stand(self, above: int, warrant: bytes) -> None:
        self._step_down()
        self.election = Election(self.replica, (), resumed=False)
        self.election.hear_of(above)
        self.election.stand("real", warrant)

    def _step_down(self) -> None:
        hosted, self.hosting, self.following = self.hosting, None, None
        for link in self.replica.peers if hosted else ():
            self.replica.send(link, self._status())

    def _stop_following(self, shun: float) -> None:
        if self.following:
            self.replica.shunned[self.following.key] = self.replica.now + shun
            self.following = None

    def _has_host(self) -> bool:
        return bool(self.following and self.following.quorum and not self.following.silent)

    def _follow(self) -> None:
        replica, following = self.replica, self.following
        if not following:
            return
        try:
            following.step()
        except BadData as error:
            self.misbehaved(following.link, error, replica.now)
        except TooEarly as early:
            host = replica.member(following.key)
            who = host.name if host else "The host"
            notice = f"{who}'s machine tried to cut a wait short, and was refused."
            self._own.viewer.notices.append(notice)
            self._stop_following(min(early.seconds, _LONGEST_SHUN))
            replica.hang_up(following.link)
        if self.following and not following.proven and following.silent:
            self._stop_following(_SHUN)

    def _seek(self) -> None:
        replica = self.replica
        if self.hosting and self.hosting.deposed:
            self._step_down()
        elif self.hosting and self._leave_by is None and (term := self.hosting.term_to_pass()):
            own = replica.identity
            self._stand(term, own.sign(hand_over(replica.table_id, term + 1, own.key)))
        if self.hosting or self._has_host():
            self.election = None
            return
        self.election = self.election or Election(replica, self._hints, self._resumed)
        won = self.election.step(may_stand=self._leave_by is None)
        if self.following and self.following.term < replica.term:
            self.following = None
        if not won or not replica.log:
            return
        self.hosting = Hosting(replica, replica.log)
        self.hosting.begin(won)
        self.election, self.following, self._resumed = None, None, False
        self._new_host()
        for link in replica.peers:
            replica.send(link, self._status())

    def _new_host(self) -> None:
        self._gave_cups = 0
        for person in self._people:
            person.player.new_host()

    def _act(self) -> None:
        replica, players = self.replica, [person.player for person in self._people]
        for player in players:
            player.settle()
        if self.hosting:
            for pending in [each for player in players for each in player.to_send()]:
                if refused := self.hosting.submit(pending.signed, replica.identity.key):
                    self._refused(refused)
            changes = len(replica.changes)
            self.hosting.step(leaving=self._leave_by is not None)
            if len(replica.changes) > changes:
                replica.wake = replica.now  # our own seats may owe something now
                for player in players:
                    player.settle()
        elif self.following and self.following.caught_up and not replica.watching:
            link, unsent = self.following.link, [e for player in players for e in player.to_send()]
            ended = any(c.before and c.before.running > c.after.running for c in replica.changes)
            if ended or any(isinstance(each.act, _RELEASES) for each in unsent):
                self.witness.tell_everyone(link)
            for pending in unsent:
                replica.send(link, m.Submit(pending.signed))
            self._return_bots_cups(link)

    def _return_bots_cups(self, link: int) -> None:
        replica, me = self.replica, self.player.member
        assert replica.log
        confirmed = replica.log.confirmed
        if me and confirmed.table.keeper == me.name and self._gave_cups != confirmed.seq:
            self._gave_cups = confirmed.seq
            replica.send(link, m.BotCups(replica.vault.for_heir(confirmed.table)))

    def _refused(self, refused: m.Refused) -> None:
        reason, log = clean(refused.reason), self.replica.log
        for person in self._people:
            act = person.player.refused(refused.signature)
            if isinstance(act, acts.Play | acts.Request):
                person.viewer.refusals.append(reason)
            elif isinstance(act, acts.Join) and not (log and log.head.table.closed):
                kind = {"full": TableFull, "name": NameTaken}.get(refused.kind, TableError)
                person.error, person.player.leaving = kind(reason), True
                if person is self._own:
                    self._end(person.error)

    def _wind_up(self) -> None:
        replica, member, hosting = self.replica, self.player.member, self.hosting
        table = replica.log.confirmed.table if replica.log else None
        if table and self._link() == "ok":
            self._own.leave_if_removed(table)
            if self._own.error:
                self.error = self._own.error
                self.leave(replica.now)
        if table and table.closed:
            self._leave_by = self._leave_by or replica.now + _GOODBYE
        if self._leave_by is None:
            return
        players = [person.player for person in self._people]
        owing = table is not None and any(player.owes(table) for player in players)
        if replica.due(self._leave_by) or not table or not member:
            self._end()
        elif table.closed:
            if not hosting or hosting.feeds.all_told:
                self._end()
        elif self._link() == "stalled" or (hosting and hosting.alone and not owing):
            self._end()
        elif owing or any(player.awaits(acts.Leave) for player in players):
            return
        elif hosting:
            hosting.hand_over()
        elif member.name not in table.voters:
            self._end()

    def _end(self, error: RaiderError | None = None) -> None:
        self.ended, self.error = True, error or self.error

    def _link(self) -> Link:
        if self.ended:
            return "ended"
        if self.replica.proof:
            return "stalled"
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
        replica, link = self.replica, self._link()
        error = str(self.error) if self.ended and self.error else None
        situation = Situation(link, (), None if link == "ok" else self._fork, error)
        if replica.proof and (member := replica.member(replica.proof.key)):
            cheat = Cheat(member.name, replica.proof.offence or "")
            return situation._replace(missing=(member.name,), cheat=cheat)
        if replica.log and link == "stalled":
            missing = self._missing(replica.log.confirmed.table)
            return situation._replace(missing=tuple(sorted(missing)))
        return situation
