"""What a screen shows: a live table, or a stored game played back."""

import asyncio
from collections import deque
from collections.abc import Callable

from raider_tui.engine.errors import IllegalMove
from raider_tui.engine.moves import Move

from .crowd import CrowdScores
from .table.acts import Request
from .tasks import Publisher
from .view import Change, Update, View

RECENT = 512
Subscriber = Callable[[Update], None]


class Source(Publisher[Update]):
    """Subscribers get each update, in the log's order."""

    view: View
    code: str | None = None  # of a private table
    addresses: tuple[str, ...] = ()  # "ip:port" to join by; none for a game alone

    def __init__(self) -> None:
        Publisher.__init__(self)
        self.recent: deque[Change] = deque(maxlen=RECENT)  # for a screen that opens late
        self.notices: list[str] = []  # from before anyone could listen
        self.ended = asyncio.Event()

    def publish(self, update: Update) -> None:
        self.view = update.view
        if update.change:
            self.recent.append(update.change)
        if update.notice and not self._subscribers:
            self.notices.append(update.notice)
        super().publish(update)

    def play(self, move: Move, step: int) -> None:
        """Answer `view.table.step`. Raises a `RaiderError`, or is refused later in an update."""
        raise IllegalMove("Spectators only watch: join the table to play or talk.")

    def ask(self, request: Request) -> None:
        """Raises a `RaiderError`, or is refused later in an update."""
        raise IllegalMove("Spectators only watch: join the table to play or talk.")

    def hurry(self) -> None:
        """Cut short the rest between hands, if `view.may_hurry`. With `may_skip`, the game."""

    @property
    def crowd(self) -> CrowdScores:
        return self.view.crowd

    def share_crowd(self, sender: str, scores: CrowdScores) -> None:
        """Add this machine's guessers to `view.crowd`, in place of what `sender` last gave."""

    async def carry_on(self) -> None:
        """Leave a stalled table for a fork of it: `view.fork`'s if there is one, else our own."""
        raise IllegalMove("Only a player at a stalled table can carry on without the others.")

    async def leave(self) -> None:
        """Go, keeping any seat in a running game. Safe to call twice."""
        self.ended.set()
