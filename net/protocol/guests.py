"""The people who have a seat on this machine besides its own, such as those on phones."""

import math
from collections.abc import Sequence

from raider_tui.engine.errors import RaiderError

from .. import limits
from ..errors import TableError
from ..keys import Identity
from ..pulse import Pulse
from ..table import acts, presence
from ..table.state import Table
from ..view import Change, Update
from .player import Arrival, Player
from .replica import Replica
from .viewer import Situation, Viewer

_REPORT_GAP = 0.3  # seconds between reports of one phone, to stay inside the host's rate limit


class Person:
    """One person's acts and views."""

    def __init__(self, replica: Replica, identity: Identity, arrival: Arrival) -> None:
        self.player = Player(replica, identity, arrival)
        self.viewer = Viewer(replica, self.player)
        self.error: RaiderError | None = None  # why they were refused or put out
        self._replica, self._since, self._reported = replica, replica.now, -math.inf

    def report_phone(self, table: Table) -> None:
        """T7, T9: tells the table when a guest's phone has gone silent, or come back."""
        replica, player = self._replica, self.player
        member, pulse = player.member, replica.pulses.get(player.identity.key)
        if not member or not member.at_table or player.leaving or table.closed:
            return
        news: acts.PhoneNews | None = None
        if not pulse or not replica.due(pulse.expires):
            news = None if member.page == "here" else acts.InTouch()
        elif member.page == "here":
            news = acts.OutOfTouch(min(replica.now - pulse.heard, limits.PHONE_SILENCE))
        elif member.page == "dropped" and member.stranded != pulse.stranded:
            news = acts.Stranded(pulse.stranded)
        elif replica.due(max(pulse.expires, self._since) + limits.GONE_HOME):
            news = acts.GoneHome() if presence.may_go_home(table, member.name) else None
        ready = news and not player.awaits(acts.PhoneNews)
        if news and ready and replica.due(self._reported + _REPORT_GAP):
            self._reported = replica.now
            player.add(news)

    def leave(self) -> None:
        player, member = self.player, self.player.member
        if not player.leaving and ((member and member.at_table) or player.awaits(acts.Join)):
            player.add(acts.Leave())
        player.leaving = True

    def leave_if_removed(self, table: Table) -> None:
        member = self.player.member
        if member and member.role == "removed" and not table.in_game(member.name):
            self.error = TableError("The owner removed you from this table: ask to be let back.")
            self.leave()


class Guests:
    def __init__(self, replica: Replica) -> None:
        self._replica = replica
        self.people = {key: Person(replica, who, Arrival()) for key, who in replica.guests.items()}

    def add(self, identity: Identity, playing: bool, pulse: Pulse | None) -> Person:
        replica, person = self._replica, self.people.get(identity.key)
        if not person:
            person = self.people[identity.key] = Person(replica, identity, Arrival((), playing))
            replica.set_guests([*replica.guests.values(), identity])
        replica.pulses.pop(identity.key, None)
        if pulse:
            replica.pulses[identity.key] = pulse
        person.player.leaving = False
        return person

    def report_phones(self) -> None:
        assert self._replica.log
        for person in self.people.values():
            person.report_phone(self._replica.log.confirmed.table)

    def updates(
        self, changes: Sequence[Change], situation: Situation, closing: bool
    ) -> dict[bytes, list[Update]]:
        """By key. A guest who has gone is forgotten, unless the whole machine is `closing`."""
        replica, found = self._replica, {}
        for key, person in list(self.people.items()):
            done = not closing and self._done(person, situation)
            own = Situation("ended", error=str(person.error or "") or None) if done else situation
            found[key] = person.viewer.updates(changes, own)
            if done:
                del self.people[key]
                replica.set_guests(each.player.identity for each in self.people.values())
        return found

    def _done(self, person: Person, situation: Situation) -> bool:
        replica, player = self._replica, person.player
        if not replica.log:
            return False
        table = replica.log.confirmed.table
        if situation.link == "ok":
            person.leave_if_removed(table)
        going = player.leaving or person.error is not None
        member = player.member
        in_hand = member is not None and table.has_cup(member.name)
        return going and not (in_hand or player.awaits(acts.Leave) or player.owes(table))
