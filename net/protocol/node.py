"""One machine at one table. Tell it what happened, call `step`, and do what it returns."""

import math
from typing import NamedTuple

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.moves import Move
from raider_tui.engine.text import clean

from .. import limits
from ..errors import BadData, NameTaken, StorageError, TableError, TableFull
from ..keys import Identity
from ..pulse import Pulse
from ..table import acts
from ..table.state import Addresses, Table
from ..view import Cheat, Link, Update, View
from . import messages as m
from .crowd_relay import CrowdRelay
from .following import Diverged, Following, TooEarly
from .grievance import Grievance
from .guests import Guests, Person
from .hosting import Hosting
from .log import first_record
from .player import Arrival
from .rate_limit import RateLimit
from .replica import Connect, HangUp, Peer, Replica, Send
from .roles import Roles
from .viewer import Situation
from .witness import Witness

_GOODBYE = 2  # seconds that leaving may take
_LONGEST_SHUN = 60  # seconds for which a host that was too early is passed over
_SLEPT = 2  # seconds by which the calendar outruns the clock when a laptop has been asleep
_TWIN = (
    "Another laptop is at this table as {name}, with a copy of this one's data folder: "
    "play there, or join with another --name."
)
_CALENDAR = (
    "This laptop and the table disagree on how long you were gone. "
    "Its date or time may have been changed, so the table's word is taken."
)
_RELEASES = acts.OpenNonce | acts.Show | acts.HandOn | acts.OpenCups | acts.Accuse


class StepResult(NamedTuple):
    actions: list[Send | Connect | HangUp]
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
        self.roles = Roles(replica, self.witness, hints, self._new_host)
        self._grievance = Grievance(replica)
        self.crowd = CrowdRelay(replica)
        self.ended = False
        self.error: RaiderError | None = None
        self._fork: str | None = None
        self._leave_by: float | None = None
        self._next_sweep = 0.0
        self._gave_cups = 0  # the confirmed index at which the bots' cups were last sent
        self._calendar_lead = replica.calendar() - replica.now
        self._ran = replica.now

    @property
    def view(self) -> View | None:
        return self._own.viewer.view

    @property
    def hosting(self) -> Hosting | None:
        return self.roles.hosting

    @property
    def following(self) -> Following | None:
        return self.roles.following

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
        self.roles.hosting = Hosting(replica, replica.log)

    def play(self, move: Move, step: int, now: float, guest: Person | None = None) -> None:
        self._check_open(now)
        (guest or self._own).player.play(move, step)

    def ask(self, act: acts.Play | acts.Request, now: float, guest: Person | None = None) -> None:
        self._check_open(now)
        (guest or self._own).player.ask(act)

    def add_guest(
        self, identity: Identity, playing: bool, now: float, pulse: Pulse | None = None
    ) -> Person:
        """A guest with no pulse is always in touch."""
        self._check_open(now)
        return self.guests.add(identity, playing, pulse)

    def meet_twin(self) -> None:
        """Another machine has this one's key. The host keeps its place, and otherwise the newer."""
        if not self.hosting:
            self._end(TableError(_TWIN.format(name=self.replica.identity.name)))

    def hurry(self, now: float) -> None:
        """Cut short the rest between hands, or the bots' whole game, if nobody else is there."""
        if self.view and self.view.may_skip:
            self.replica.skipping = True
        elif self.view and self.view.may_hurry:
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
            elif not (table.running or table.fixed_host) and table.people == [member]:
                self.player.add(acts.Close())  # a game left running can be resumed instead
        for person in self._people:
            person.player.leaving = True

    def connected(self, link: int, key: bytes, dialled: bool, now: float) -> None:
        replica = self.replica
        self._set_time(now)
        if key == replica.identity.key:
            replica.outbox.append(HangUp(link))
            return self.meet_twin()
        frames = RateLimit(limits.FRAME_RATE, limits.FRAME_BURST, now)
        replica.peers[link] = Peer(key, dialled, now, frames)
        replica.send(link, self.roles.status())
        self.witness.greet(link)
        if self.roles.election:
            self.roles.election.ask(link)

    def disconnected(self, link: int, now: float) -> None:
        self._set_time(now)
        self.replica.peers.pop(link, None)
        self.roles.lost(link)

    def receive(self, link: int, message: m.Message, now: float) -> bool:
        """Whether to step now. An answer to a heartbeat can wait for the next one."""
        self._set_time(now)
        peer, hosting = self.replica.peers.get(link), self.hosting
        if not peer or self.ended:
            return True
        peer.heard = now
        routine = hosting and isinstance(message, m.Ack) and hosting.expected(link, message)
        try:
            if not peer.frames.spend(now):
                raise BadData(f"more than {limits.FRAME_RATE} messages a second")
            if not self.replica.proof:
                self._dispatch(link, peer, message)
        except BadData as error:
            self.misbehaved(link, error, now)
        except Diverged:
            self.witness.testify(link)
            self.roles.stop_following()
        return not routine or bool(self.replica.outbox)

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
            self.roles.stop_following()
        replica.hang_up(link, f"this machine sent {error}")
        self.disconnected(link, now)

    def step(self, now: float) -> StepResult:
        replica = self.replica
        self._set_time(now)
        replica.wake = math.inf
        replica.skipping = replica.skipping and bool(self.view and self.view.may_skip)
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
        return StepResult(actions, updates, math.inf if self.ended else replica.wake, guests)

    @property
    def _people(self) -> list[Person]:
        return [self._own, *self.guests.people.values()]

    def _check_open(self, now: float) -> None:
        self._set_time(now)
        if self.ended:
            raise TableError(str(self.error or "This table has closed: join another."))

    def _set_time(self, now: float) -> None:
        """On some systems the clock stands still in a laptop's sleep, and on some it jumps."""
        replica = self.replica
        if self.hosting and now - self._ran > limits.GAP:
            replica.clock.leave_out(self._ran, now)
        self._ran = now
        replica.now, lead = now, replica.calendar() - now
        if (slept := lead - self._calendar_lead) > _SLEPT:
            replica.current_at -= slept
            replica.guard.move_back(slept)
            self.roles.stop_following(0)
        elif slept < -_SLEPT:
            replica.calendar_trusted = False
        self._calendar_lead = lead

    def _run_roles(self) -> None:
        replica = self.replica
        if replica.peers and replica.due(self._next_sweep):
            self._next_sweep = replica.now // limits.HEARTBEAT * limits.HEARTBEAT + 1
            self.roles.drop_silent_links()
        self._follow()
        self.witness.step()
        if replica.proof:
            return self.roles.drop_all()
        if notice := self._grievance.step(self.following, [p.player for p in self._people]):
            for person in self._people:
                person.viewer.notices.append(notice)
        self.roles.seek(leaving=self._leave_by is not None)
        self._act()
        self.crowd.step(self.hosting, self.following)

    def _dispatch(self, link: int, peer: Peer, message: m.Message) -> None:
        replica, hosting = self.replica, self.hosting
        following = self.following if self.following and self.following.link == link else None
        match message:
            case m.Append(term) if following and term == following.term:
                if following.take(message):
                    peer.frames.refund()
            case m.Anew(again) if following and again == following.awaited:
                following.awaited = 0
            case m.Append():
                replica.send(link, self.roles.status())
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
                replica.send(link, self.roles.status())
            case m.Status():
                self.roles.hear_status(link, peer, message)
            case m.AskVote() if self.roles.credible(peer):
                self.roles.hear_candidate(link, peer, message)
            case m.Vote() if self.roles.election:
                self.roles.election.count(peer.key, message)
            case m.HandOver(_, secrets, warrant) if following and following.proven and replica.log:
                replica.vault.adopt(replica.log.head.table, secrets)
                self.roles.stand(replica.term, warrant)
            case m.BotCups(secrets) if hosting and replica.log and replica.member(peer.key):
                replica.vault.adopt(replica.log.head.table, secrets)
            case m.Scores(scores) if following:
                self.crowd.hear_host(scores)
            case m.Scores(scores) if hosting and hosting.feeds.get(link):
                self.crowd.hear_follower(peer.key, scores)
            case m.Testimony():
                self.witness.hear(link, message)
            case m.Proved(proof):
                self.witness.convict(proof)
            case m.Bye(reason):
                if following and following.proven:
                    self._own.viewer.refusals.append(f"The host hung up, since {clean(reason)}.")
                replica.hang_up(link)
                self.disconnected(link, replica.now)

    def _follow(self) -> None:
        replica, following = self.replica, self.following
        if not following:
            return
        try:
            following.step()
        except BadData as error:
            self.misbehaved(following.link, error, replica.now)
        except TooEarly as early:
            if not replica.calendar_trusted:
                replica.calendar_trusted, replica.wake = True, replica.now
                self._own.viewer.notices.append(_CALENDAR)
                return following.take_hosts_word()
            host = replica.member(following.key)
            who = host.name if host else "The host"
            notice = f"{who}'s machine tried to cut a wait short, and was refused."
            self._own.viewer.notices.append(notice)
            self.roles.stop_following(min(early.seconds, _LONGEST_SHUN))
            replica.hang_up(following.link)

    def _new_host(self) -> None:
        self.crowd.new_host()
        self._gave_cups = 0
        for person in self._people:
            person.player.new_host()

    def _act(self) -> None:
        replica, players = self.replica, [person.player for person in self._people]
        for player in players:
            player.settle()
        if self.player.has_twin and not self.hosting:
            return self.meet_twin()
        if self.hosting:
            self.guests.report_phones()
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
            self.guests.report_phones()
            link, unsent = self.following.link, [e for player in players for e in player.to_send()]
            releasing = any(isinstance(each.act, _RELEASES) for each in unsent)
            self.witness.tell_everyone(link, at_once=releasing)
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
        if table and self.roles.link() == "ok":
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
        elif self.roles.link() == "stalled" or (hosting and hosting.alone and not owing):
            self._end()
        elif owing or any(player.awaits(acts.Leave) for player in players):
            return
        elif hosting:
            hosting.hand_over()
        elif member.name not in table.voters:
            self._end()

    def _end(self, error: RaiderError | None = None) -> None:
        self.ended, self.error = True, error or self.error

    def _situation(self) -> Situation:
        replica = self.replica
        link: Link = "ended" if self.ended else self.roles.link()
        error = str(self.error) if self.ended and self.error else None
        situation = Situation(link, (), None if link == "ok" else self._fork, error)
        situation = situation._replace(crowd=self.crowd.scores)
        if replica.log and replica.proof and (signer := replica.member(replica.proof.key)):
            name = replica.log.head.table.machine_of(signer.name).name
            cheat = Cheat(name, replica.proof.offence or "", replica.proof.restored)
            return situation._replace(missing=(name,), cheat=cheat)
        if replica.log and link == "stalled":
            missing = self.roles.missing(replica.log.confirmed.table)
            return situation._replace(missing=tuple(sorted(missing)))
        return situation._replace(unchecked=self.witness.unchecked)
