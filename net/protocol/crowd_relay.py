"""Carries the crowd's scores to the host, and the pooled scores from it to every machine."""

from ..crowd import NO_SCORES, CrowdPool, CrowdScores, pooled
from .following import Following
from .hosting import Hosting
from .messages import Scores
from .replica import Replica

_GAP = 0.2  # seconds between sendings, however often the scores change


class CrowdRelay:
    def __init__(self, replica: Replica) -> None:
        self.own = CrowdPool()  # of this machine's page and terminal
        self.scores = NO_SCORES
        self._replica, self._all = replica, CrowdPool()
        self._told: dict[int, CrowdScores] = {}  # by link
        self._next = 0.0

    def new_host(self) -> None:
        self._told = {}

    def hear_follower(self, key: bytes, share: CrowdScores) -> None:
        self._all.put(key, share.at(self._replica.table_id))

    def hear_host(self, scores: CrowdScores) -> None:
        self.scores = pooled([scores.at(self._replica.table_id)])
        self._all = CrowdPool()
        # If this machine comes to host, those who have left stay on the list.
        self._all.put("earlier", CrowdScores(best=self.scores.best))

    def step(self, hosting: Hosting | None, following: Following | None) -> None:
        if hosting:
            self._all.put("own", self.own.scores)
            self.scores = self._all.scores
            self._send(self.scores, hosting.feeds.links if self.scores is not NO_SCORES else [])
        elif following and following.caught_up:
            self._send(self.own.scores, [following.link])

    def _send(self, scores: CrowdScores, links: list[int]) -> None:
        replica = self._replica
        untold = [link for link in links if self._told.get(link, NO_SCORES) is not scores]
        if untold and replica.due(self._next):
            self._next, self._told = replica.now + _GAP, dict.fromkeys(links, scores)
        else:  # only a newcomer does not wait
            untold = [link for link in untold if link not in self._told]
            self._told |= dict.fromkeys(untold, scores)
        message = Scores(scores)
        for link in untold:
            replica.send(link, message)
