"""An entrant's event in `--plain` and `--json`: the waiting room, and each table in turn."""

from collections.abc import Callable

from raider_tui.engine.errors import RaiderError
from raider_tui.net.event.tournament.board import BoardTable
from raider_tui.net.event.tournament.entry import Entry
from raider_tui.net.event.tournament.feed import Feed
from raider_tui.net.event.tournament.moderation import ModeratedSeat
from raider_tui.net.source import Source
from raider_tui.net.tasks import race

from ..actions.command import Actor
from ..actions.crowd import table_to_watch
from ..crowd.terminal import guessing_at
from ..present.tournament import next_for
from .output import Output
from .terminal import Terminal
from .tournament_news import Teller


class OwnNews:
    """Prints what concerns one entrant: what is next for them, and each of their tables."""

    def __init__(self, feed: Feed, output: Output) -> None:
        self.table: Source | None = None
        self._watched: Source | None = None
        self.stop: Callable[[], None] = lambda: None
        self._output, self._moderated, self._told = output, ModeratedSeat(feed), ""

    def answer(self, topic: str, entry: Entry) -> None:
        """Shows the table that a `watch` has named, until the entrant has one of their own."""

        async def watch(table: BoardTable) -> None:
            try:
                self._watched = await entry.table_source(table)
            except RaiderError as error:
                self._output.error(str(error))
            self.tell(entry)

        if table := table_to_watch(topic, entry):
            entry.spawn(watch(table))

    def tell(self, entry: Entry) -> None:
        """Call it at each change to the entry."""
        if not entry.error and (words := next_for(entry)) != self._told:
            # At a table, each of the others' results would interrupt the game.
            if not (entry.table and entry.assigned and entry.connected):
                self._output.notice(words)
            self._told = words
        if entry.assigned or (self._watched and self._watched.ended.is_set()):
            self._watched = None
        if (table := self._moderated.of(self._watched or entry.table)) is not self.table:
            self.stop()
            self.table = table
            if table:
                self._output.arrive(table)
                self.stop = table.subscribe(self._output.hear)


class EntrantLines:
    """With a feed that is no `Entry`, it only watches."""

    def __init__(self, feed: Feed, terminal: Terminal) -> None:
        self._feed, self._terminal = feed, terminal
        self._entry = feed if isinstance(feed, Entry) else None
        self._teller = Teller(feed, terminal.output, in_full=not self._entry)
        self._guessing = guessing_at(feed, terminal.settings.name)
        self._own = OwnNews(feed, terminal.output)

    async def run(self) -> None:
        """Until `quit`, the end of input or the end of the tournament. Raises why it ended."""
        feed = self._feed
        self._hear()
        stop = feed.subscribe(self._hear)
        try:
            await race(self._terminal.obey_all(self._actor, self._answer), feed.ended.wait())
        finally:
            stop()
            self._own.stop()
            await feed.leave()
        if feed.error:
            raise RaiderError(feed.error)

    def _actor(self) -> Actor:
        return Actor(self._own.table, self._feed, self._entry, guessing=self._guessing)

    def _answer(self, topic: str) -> None:
        self._teller.answer(topic)
        if self._entry:
            self._own.answer(topic, self._entry)

    def _hear(self) -> None:
        self._teller.tell_news()
        if self._entry:
            self._own.tell(self._entry)
