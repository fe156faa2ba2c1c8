"""The part in the crowd's game of the person at this terminal."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from raider_tui.engine.errors import IllegalMove
from raider_tui.engine.names import look_alike
from raider_tui.net.crowd import CrowdScores
from raider_tui.net.source import Source
from raider_tui.net.tasks import Owner, Publisher
from raider_tui.net.view import View

from .file import CrowdStore, GuessScore
from .game import CrowdGame, may_guess, standing_bid

if TYPE_CHECKING:
    from raider_tui.net.event.tournament.feed import EventFeed
    from raider_tui.net.event.watcher import Watcher

_ME = "terminal"


class Guessing(Publisher[int, int]):
    """Subscribers hear, as a hand is scored, how many of its guesses were right, of how many.

    `name` gives what the person is called now. Their score is stored under `who` and `occasion`,
    and for the last time as `owner` closes.
    """

    def __init__(
        self,
        owner: Owner,
        place: "Source | EventFeed | Watcher",
        name: Callable[[], str],
        who: str,
        occasion: str,
    ) -> None:
        super().__init__()
        self._name, self._place = name, place
        store = CrowdStore(f"the terminal of {who}", lambda: [occasion])
        self._game = CrowdGame(store, self._scored)
        self._counted = self.record
        self._hand = ("", 0)  # the table and the hand of the latest guess
        self._result = (0, 0)  # of that hand, once it is scored
        self._said: tuple[str, bool] | None = None  # the latest guess, by its bid
        owner.at_end.push_async_callback(self._game.close)
        place.share_crowd(_ME, self._game.scores())

    @property
    def record(self) -> tuple[int, int]:
        """How many guesses were right, of how many."""
        score = self._game.people.get(_ME) or GuessScore()
        return score.right, score.guesses

    @property
    def everyones(self) -> CrowdScores:
        return self._place.crowd

    def is_open(self, view: View) -> bool:
        """Whether there is a bid that this person may guess at."""
        return bool(standing_bid(view.table)) and may_guess(view) and view.link == "ok"

    def said(self, view: View) -> bool | None:
        """Their guess at the standing bid, if any."""
        return self._said[1] if self._said and self._said[0] == standing_bid(view.table) else None

    def result(self, view: View) -> tuple[int, int] | None:
        """How they did in the hand whose verdict is on show, if they guessed in it."""
        table = view.table
        shown = table.game and table.game.outcome and self._hand == (table.id, table.hand.number)
        return self._result if shown and self._result[1] else None

    def check(self, view: View) -> None:
        if not may_guess(view):
            raise IllegalMove("You are in this hand: guess when you are out of it.")
        if not standing_bid(view.table):
            raise IllegalMove("No bid stands: guess when one does.")
        game, name = view.table.game, self._name()
        if not view.me and game and any(look_alike(name, seat) for seat in game.playing):
            raise IllegalMove(f"{name} is in this hand: to guess, watch with another --name.")

    def guess(self, source: Source, seen: View, truth: bool) -> None:
        """At the bid that stood in `seen`. Raises a `RaiderError`."""
        self.check(seen)
        bid = standing_bid(seen.table) or ""
        self._game.guess(_ME, source, bid, truth)
        self._game.people.setdefault(_ME, GuessScore())
        self._game.name(_ME, self._name())
        self._said, self._hand = (bid, truth), (seen.table.id, seen.table.hand.number)
        self._result = 0, 0

    def _scored(self) -> None:
        self._place.share_crowd(_ME, self._game.scores())
        before, self._counted = self._counted, self.record
        if self._counted[1] > before[1]:
            self._result = self._counted[0] - before[0], self._counted[1] - before[1]
            self.publish(*self._result)


def guessing_at(feed: "EventFeed", name: str) -> Guessing:
    """At an event. Someone who only watches it goes by `name`."""
    from raider_tui.net.event.tournament.entry import Participation  # only an event needs it

    if isinstance(feed, Participation):
        return Guessing(feed, feed, lambda: feed.me, feed.key.hex(), feed.board.id)
    return Guessing(feed, feed, lambda: name, name, feed.board.id)
