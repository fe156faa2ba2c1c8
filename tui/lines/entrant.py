"""An entrant's event in `--plain` and `--json`: the waiting room, and each table in turn."""

from functools import partial

from raider_tui.engine.errors import RaiderError
from raider_tui.net.event.tournament.entry import Participation
from raider_tui.net.event.tournament.feed import EventFeed
from raider_tui.net.event.tournament.table_in_view import TableInView
from raider_tui.net.tasks import race

from ..actions.command import Actor
from ..actions.crowd import table_to_watch
from ..crowd.terminal import guessing_at
from ..present.tournament import next_for
from .output import Output
from .terminal import Terminal
from .tournament_news import EventNarrator


class OwnNews:
    """Prints what concerns one entrant: what is next, their rating, and each of their tables."""

    def __init__(self, output: Output) -> None:
        self.in_view, self._output = TableInView(), output
        self._told = self._rating = ""  # as last printed

    def answer(self, topic: str, entry: Participation) -> None:
        if table := table_to_watch(topic, entry):
            self.in_view.watch(entry, table, self._output.error, partial(self.tell, entry))

    def tell(self, entry: Participation) -> None:
        """Call it at each change to the entry."""
        if entry.rating not in ("", self._rating):
            self._output.notice(entry.rating)
        self._rating = entry.rating
        while entry.notices:
            self._output.notice(entry.notices.pop(0))
        if not entry.error and (words := next_for(entry)) != self._told:
            # At a table, each of the others' results would interrupt the game.
            if not (entry.table and entry.assigned and entry.connected):
                self._output.notice(words)
            self._told = words
        if self.in_view.follow(entry) and (table := self.in_view.source):
            self._output.arrive(table)
            table.subscribe(self._output.hear)


class EntrantLines:
    """With a feed that is no `Participation`, it only watches."""

    def __init__(self, feed: EventFeed, terminal: Terminal) -> None:
        self._feed, self._terminal = feed, terminal
        self._entry = feed if isinstance(feed, Participation) else None
        self._teller = EventNarrator(feed, terminal.output, in_full=not self._entry)
        self._guessing = guessing_at(feed, terminal.player)
        self._own = OwnNews(terminal.output)

    async def run(self) -> None:
        """Until `quit`, the end of input or the end of the tournament. Raises why it ended."""
        feed = self._feed
        self._hear()
        stop = feed.subscribe(self._hear)
        try:
            await race(self._terminal.obey_all(self._actor, self._answer), feed.ended.wait())
        finally:
            stop()
            self._own.in_view.show(None)
            await feed.leave()
        if feed.error:
            raise RaiderError(feed.error)

    def _actor(self) -> Actor:
        return Actor(self._own.in_view.source, self._feed, self._entry, guessing=self._guessing)

    def _answer(self, topic: str) -> None:
        self._teller.answer(topic)
        if self._entry:
            self._own.answer(topic, self._entry)

    def _hear(self) -> None:
        self._teller.tell_news()
        if self._entry:
            self._own.tell(self._entry)
