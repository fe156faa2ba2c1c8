"""What really happened to each person, and so whether the rules excuse what it cost them.

Time and absence are taken from the room's devices. From a log it takes only what was done to
whom, and who is seated or has been given up on, which is itself judged here.
"""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from raider_tui.engine.events import Cast, Forfeit, NeedShow, Played, Resigned, Shown
from raider_tui.net.table import acts

from .attendees import OnPhone

NOTICED = 6  # seconds within which a silence must be noticed
RETURN = 4  # seconds within which a return must be
SLACK = 1  # seconds by which a wait may be measured short
HURRIED = 10  # seconds for a move once the last hand has had its overtime


@dataclass
class Account:
    """Seconds, and what has followed from them."""

    unseen: float = math.inf  # since they were in touch, not counting the host's own stops
    back: float = 0  # since they were out of touch
    watching: float = 0  # for which they have had the table on their screen, unbroken
    blip: float = 0  # for which they have not; a short silence cannot be noticed
    present: float = 0  # of the present turn, on their screen
    charged: float = 0  # of the present turn, absent with no excuse
    turn: tuple = ()
    timeouts: int = 0
    given_up_at: str | None = None  # the table that rightly stopped waiting for them


@dataclass
class Story:
    """One table's log."""

    host: object  # the machine that wrote its latest entry
    table: object  # after that entry
    term: int = 0  # of that entry
    seq: int = 0
    confirmed: list = field(default_factory=list)  # of each entry: its author, act and table
    ran: float = 0  # seconds for which it could be played
    overtime: bool = False


class Truth:
    def __init__(self, evening):
        self._evening, self._room, self._then = evening, evening.room, evening.room.now
        self.accounts, self.stories = defaultdict(Account), {}
        self.room_is_fine = True
        self.counts = Counter()
        self._verdicts, self._chains = {}, {}
        self._room.about_to_change = self.advance
        self._room.observers.append(self._observe)

    def advance(self):
        """Books the time since the last call, in which no device has changed."""
        evening, seconds = self._evening, self._room.now - self._then
        if not seconds:
            return
        self._then, host = self._room.now, evening.host
        runs = host.runs
        for attendee in evening.attendees:
            account = self.accounts[attendee]
            if runs and attendee.reaches(host):
                account.unseen, account.back = 0, account.back + seconds
            else:
                account.unseen, account.back = account.unseen + runs * seconds, 0
        self.room_is_fine = runs and self.enough(evening.counted(), self._seems_there)
        for attendee in evening.attendees:
            self._book(attendee, self.accounts[attendee], seconds, runs)
        for table, story in self.stories.items() if self.room_is_fine else ():
            story.ran += seconds * (table in host.stations)

    def enough(self, people, in_touch):
        """T8."""
        there = [each for each in people if in_touch(each)]
        host = self._evening.host
        networked = any(isinstance(each, OnPhone) or each.machine is not host for each in there)
        return len(there) == len(people) or (2 * len(there) >= len(people) and networked)

    def written_off(self, attendee):
        return self.accounts[attendee].given_up_at and not self._seems_there(attendee)

    def forget_everyone(self):
        """After the host's restart, nobody is in touch until they are heard."""
        for account in self.accounts.values():
            account.unseen = math.inf

    def _seems_there(self, attendee):
        return self.accounts[attendee].unseen < NOTICED

    def _book(self, attendee, account, seconds, runs):
        story = self.stories.get(attendee.table)
        turn = story and (attendee.table, story.table.step)
        if turn != account.turn:
            account.turn, account.present, account.charged = turn, 0, 0
        if account.back and attendee.sees_the_table():
            unnoticed = account.blip if account.blip < NOTICED else 0
            account.present += seconds + unnoticed
            account.blip, account.watching = 0, account.watching + seconds
            if account.given_up_at and account.watching > RETURN:
                account.given_up_at, account.timeouts = None, 0
            return
        account.blip, account.watching = account.blip + runs * seconds, 0
        served = attendee.machine.runs or not isinstance(attendee, OnPhone)
        open_ = story and attendee.table in story.host.stations
        if open_ and served and self.room_is_fine and account.back < RETURN:
            account.charged += seconds

    def _observe(self, station, output):
        """An entry is judged when it is written, and the verdict stands once it is confirmed."""
        node = station.node
        log = node.replica.log
        if node.hosting and log.head.chain not in self._verdicts:
            self.advance()
            seq = log.head.seq
            while (record := log.get(seq - 1)) and record.chain not in self._verdicts:
                seq -= 1
            for at in range(seq, log.head.seq + 1):
                self._written(station, log.get(at - 1), log.get(at))
        for update in output.updates:
            if update.change and (record := log.get(update.change.seq)):
                self._confirmed(station, record)

    def _written(self, station, before, record):
        story = self.stories.setdefault(station.table, Story(station.machine, record.table))
        if record.term >= story.term:  # a host that wakes may not know that it has been replaced
            story.host, story.table, story.term = station.machine, record.table, record.term
        own = before and record.term == station.node.replica.term
        self._verdicts[record.chain] = self._judge(story, before.table, record) if own else []

    def _confirmed(self, station, record):
        known = self._chains.setdefault((station.table, record.seq), record.chain)
        assert known == record.chain, f"3: confirmed entry {record.seq} changed"
        story = self.stories.get(station.table)
        if story and record.seq > story.seq:
            story.seq = record.seq
            story.confirmed.append((record.entry.signed.author, record.act, record.table))
            for verdict in self._verdicts.get(record.chain, ()):
                raise AssertionError(f"1: {verdict}")

    def _judge(self, story, before, record):
        act, author, after = record.act, record.entry.signed.author, record.table
        if isinstance(act, acts.Play | acts.Wake) and (actor := self._who(after, author)):
            self.accounts[actor].timeouts = 0
        if isinstance(act, acts.Start) or (after.number > before.number):
            return self._left_out(after)
        verdicts = []
        for name, cost in _costs(before, after, author, act).items():
            attendee = self._who(after, name)
            account = self.accounts[attendee]
            why = self._why(story, before, record, attendee, cost)
            self.counts[f"losses {why}"] += 1
            if not why:
                room = "fine" if self.room_is_fine else "out"
                verdicts.append(
                    f"{name} {cost} at entry {record.seq} ({act!r}), at {self._room.now:.1f}, "
                    f"with the room {room}: {account}"
                )
            account.timeouts += cost == "was clocked"
        return verdicts

    def _why(self, story, before, record, attendee, cost):
        """The rule that allows a loss, if any does."""
        account, rules = self.accounts[attendee], before.rules
        absent = account.watching < RETURN
        if account.given_up_at == before.id:
            return "while away"
        if self._evening.chose_against(attendee, before, record):
            account.given_up_at = before.id
            return "by someone's choice"
        wait = rules.grace
        if cost == "was clocked" and isinstance(attendee, OnPhone):  # T7
            wait = max(wait, rules.clock - account.present)
        if absent and self.room_is_fine and account.charged >= wait - SLACK:
            account.given_up_at = before.id
            return "to an absence"
        if account.timeouts >= 2:
            return "while away"
        just_back = account.blip < NOTICED and account.back and attendee.sees_the_table()
        had = account.present + (account.blip if just_back else 0)  # as `_book` is about to count
        if cost == "was clocked" and rules.clock and had >= rules.clock - SLACK:
            return "to the clock"
        waited = account.present + account.charged + SLACK
        if story.overtime and waited >= HURRIED:
            account.timeouts, account.given_up_at = 2, before.id if absent else None
            return "in overtime"
        if self.room_is_fine and waited >= 2 * max(rules.clock, 10) + 3 * rules.grace:
            account.given_up_at = before.id if absent else None
            return "for stalling"
        return None

    def _left_out(self, table):
        """T9: everyone who has been there for a while, and is not away, is dealt in."""
        dealt_in = {table.members[seat].key for seat in table.game.seats}
        return [
            f"{each.name} was left out of game {table.number} at {self._room.now:.1f}: {account}"
            for each, account in self.accounts.items()
            if each.table == table.id and each.key not in dealt_in
            if account.watching > RETURN and account.timeouts < 2 and self._evening.plays(each)
        ]

    def _who(self, table, name):
        return self._evening.with_key.get(table.members[name].key)


def _costs(before, after, author, act):
    """By name, what an entry did to those who had not asked for it."""
    costs = {}
    if after.members is not before.members:
        for name, member in after.members.items():
            was = before.members.get(name)
            # A phone's laptop shows its cup, whether or not the phone is there.
            loses_cup = before.in_hand and name in before.hand.cups and member.link == "gone"
            stake = loses_cup or before.in_game(name) or (before.reserved and not before.game)
            if was and stake and member.away and not was.away:
                costs[name] = "was given up on"
    for event in after.events:
        match event:
            case Played(seat) if seat != author:
                costs[seat] = "was clocked"
            case Cast(absent):
                costs |= dict.fromkeys(absent, "was not dealt a cup")
            case Forfeit(seat):
                costs[seat] = "forfeited a hand"
            case Shown(cups, excused) if isinstance(before.need, NeedShow):
                unshown = (s for s in before.need.seats if s not in (*cups, *excused))
                costs |= dict.fromkeys(unshown, "did not show")
            case Resigned(seat) if seat != author and not after.members[seat].quit:
                costs[seat] = "was put out of the game"
    return costs
