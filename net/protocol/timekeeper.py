"""Works out when the table's wait runs out, from when it began and who has dropped since."""

import math

from .. import limits
from ..table import acts, length, voters
from ..table.clock import Wait, waiting
from ..table.presence import waits_for_room
from ..table.state import Table
from .log import Record

_SHORTEST = 10  # seconds that a wait is taken to last, in working out its limit
_JITTER = 0.3  # seconds by which the host's word may wander without a change on screen


class Timekeeper:
    def __init__(self, now: float) -> None:
        self.index = 0  # of the entry that began the wait
        self._told: tuple[tuple[int, Wait | None], float] | None = None
        self.restart(now)

    def restart(self, now: float) -> None:
        """The wait and everyone's grace begin again."""
        self.began = self._restarted = self._minute_began = now
        self.credit = 0.0  # seconds for which someone who is waited for was out of touch
        self.in_step: dict[bytes, float] = {}  # when each machine last answered, knowing of it
        self._dropped: dict[str, float] = {}
        self._silent: dict[str, float] = {}  # seconds before each phone's drop was noticed
        self.held_since = now
        self._told = None

    def move_back(self, seconds: float) -> None:
        self.began -= seconds
        self._minute_began -= seconds
        self._dropped = {name: moment - seconds for name, moment in self._dropped.items()}

    def leave_out(self, since: float, now: float) -> None:
        """The time from `since` until now counts against nobody."""

        def later(moment: float) -> float:
            return moment + now - min(max(moment, since), now)

        self.began, self._restarted = later(self.began), later(self._restarted)
        self.held_since, self._minute_began = later(self.held_since), later(self._minute_began)
        self._dropped = {name: later(moment) for name, moment in self._dropped.items()}
        self.in_step = {key: later(moment) for key, moment in self.in_step.items()}

    def give_back(self, before: Table, record: Record, now: float) -> None:
        """T7, T8: the clock stood still while the room or the phone in turn was out of touch."""
        name, held = record.entry.signed.author, waits_for_room(before)
        if held:
            self.leave_out(self.held_since, now)
        elif before.paused:
            self._minute_began += now - self.held_since
        self.held_since = now
        if isinstance(record.act, acts.OutOfTouch):
            self._silent[name] = record.act.silent
        wait = waiting(before) if isinstance(record.act, acts.InTouch) else None
        if wait and wait.kind == "turn" and wait.seats == (name,):
            last_heard = self._dropped.get(name, self._restarted) - self._silent.pop(name, 0)
            self.credit += now - max(last_heard, self.began)

    def note(self, before: Table, after: Table, index: int, now: float) -> None:
        if after.wait != before.wait:
            self.began, self.credit, self.index = now, 0.0, index
        if (after.number, after.elapsed) != (before.number, before.elapsed):
            self._minute_began = now
        for name, member in after.members.items():
            was = before.members.get(name)
            link = member.link == "dropped" and not (was and was.link == "dropped")
            if link or (member.page == "dropped" and not (was and was.page == "dropped")):
                self._dropped[name] = now

    def deadline(self, table: Table) -> float | None:
        """An outage stops the clock, and has `grace` of its own."""
        wait = waiting(table)
        if not wait or wait.seconds is None:
            return None
        ends = [self.began + wait.seconds + self.credit]
        ends += [self.grace_ends(table, name) for name in wait.absent]
        return min(max(ends), self.limit(table, wait))

    def minute_ends(self, table: Table) -> float | None:
        """None unless a game is being timed, and is going on."""
        runs = length.minutes_left(table) and not (table.paused or waits_for_room(table))
        return self._minute_began + 60 if runs else None

    def limit(self, table: Table, wait: Wait) -> float:
        """When a wait ends however many outages there are, so that dropping cannot stall it."""
        rules = table.rules
        if wait.kind == "turn" and not rules.clock:
            return math.inf
        longest = max(rules.clock, rules.pause, wait.seconds or 0, _SHORTEST)
        return self.began + 2 * longest + 3 * rules.grace

    def grace_ends(self, table: Table, name: str, grace: float | None = None) -> float:
        member = table.members[name]
        if "dropped" not in (member.link, member.page):
            return math.inf if member.presence == "here" else -math.inf
        grace = table.rules.grace if grace is None else grace
        return self._dropped.get(name, self._restarted) + grace

    def earliest(self, table: Table, act: acts.Act) -> float:
        """The first moment at which a host may write an act."""
        match act:
            case acts.TimeUp() if len(table.people) > 1:  # someone alone may cut a rest short
                deadline = self.deadline(table)
                return -math.inf if deadline is None else deadline
            case acts.MinutePassed():
                return self._minute_began + 60
            case acts.Noticed(name, "gone"):
                return (
                    math.inf if table.members[name].link == "here" else self.grace_ends(table, name)
                )
            case acts.Voters(names) if table.running or table.version > 2:
                grace = None if table.running else limits.BETWEEN_GAMES
                going = [name for name in table.voters if name not in names]
                absent = [n for name in going for n in voters.waits_for(table, name) or ()]
                return max((self.grace_ends(table, n, grace) for n in absent), default=-math.inf)
        return -math.inf

    def agree(self, table: Table, deadline: float) -> None:
        """Take the host's word on the present wait. What was shown is never shortened."""
        which = (table.wait, waiting(table))
        if not self._told or self._told[0] != which or deadline > self._told[1] + _JITTER:
            self._told = which, deadline

    def shown(self, table: Table) -> float | None:
        if self._told and self._told[0] == (table.wait, waiting(table)):
            return self._told[1]
        return self.deadline(table)
