"""Notices a host that can be heard, and acts as if it could not hear this machine."""

import math
from collections.abc import Sequence

from ..table import voters
from ..table.state import Member, Table
from .following import Following
from .player import Player
from .replica import Replica

# Seconds. An honest host would have marked the seat as back, or closed the link, by then.
_DROPPED, _UNANSWERED = 3, 8


class Grievance:
    """An ignored machine goes on following, and meanwhile votes as one with no host does."""

    def __init__(self, replica: Replica) -> None:
        self._replica = replica
        self._since: dict[str, float] = {}  # by kind of slight
        self._following: Following | None = None
        self._told = False

    def step(self, following: Following | None, players: Sequence[Player]) -> str | None:
        """What to tell this machine's people, once it is sure."""
        replica, log, me = self._replica, self._replica.log, self._replica.me
        if following is not self._following:
            self._following, self._since = following, {}
        if not (following and following.caught_up and log and me) or following.silent:
            self._since = {}
            return None
        table, now = log.head.table, replica.now
        oldest = min(player.unanswered_since for player in players)
        slights = {
            "dropped": _marked_dropped(table, me) and _DROPPED,
            "no vote": following.quorum and _denied_a_vote(table, me) and _UNANSWERED,
            "unanswered": oldest < math.inf and _UNANSWERED,
        }
        since = self._since = {k: self._since.get(k, now) for k, wait in slights.items() if wait}
        if "unanswered" in since:
            since["unanswered"] = max(since["unanswered"], oldest)
        ignored = replica.due(min((since[k] + slights[k] for k in since), default=math.inf))
        following.ignored = ignored and not table.fixed_host
        told, self._told = self._told, ignored
        if told or not ignored:
            return None
        way = "tell the organiser" if table.fixed_host else "another host is being looked for"
        return f"{table.host}'s machine can be heard, but does not answer this one: {way}."


def _marked_dropped(table: Table, me: Member) -> bool:
    return me.at_table and not (me.quit or table.closed) and me.link != "here"


def _denied_a_vote(table: Table, me: Member) -> bool:
    """With a voter missing, an honest host adds no other."""
    if me.name in table.voters or table.fixed_host or table.closed:
        return False
    whole = all(table.members[name].link == "here" for name in table.voters)
    return whole and me.link == "here" and me.name in voters.wanted(table)
