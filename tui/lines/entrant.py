"""An entrant's tournament in `--plain` and `--json`: the waiting room, and each table in turn."""

from collections.abc import Callable

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.text import keyword
from raider_tui.net.event.tournament.entry import Entry
from raider_tui.net.event.tournament.feed import Feed
from raider_tui.net.event.tournament.moderation import ModeratedSeat
from raider_tui.net.source import Source
from raider_tui.net.tasks import race

from ..present.tournament import headline, next_for
from .console import Typed
from .seat import LineSeat
from .terminal import Terminal
from .tournament_news import TOPICS, Teller


class EntrantLines:
    """With a feed that is no `Entry`, it only watches."""

    def __init__(self, feed: Feed, terminal: Terminal) -> None:
        self._feed, self._terminal, self._output = feed, terminal, terminal.output
        self._entry = feed if isinstance(feed, Entry) else None
        self._teller = Teller(feed, terminal.output, in_full=not self._entry)
        self._moderated = ModeratedSeat(feed)
        self._table: Source | None = None
        self._seat: LineSeat | None = None
        self._stop_table: Callable[[], None] = lambda: None
        self._told = ""

    async def run(self) -> None:
        """Until `quit`, the end of input or the end of the tournament. Raises why it ended."""
        feed = self._feed
        self._hear()
        stop = feed.subscribe(self._hear)
        try:
            await race(self._obey_all(), feed.ended.wait())
        finally:
            stop()
            self._sit_at(None)
            await feed.leave()
        if feed.error:
            raise RaiderError(feed.error)

    def _hear(self) -> None:
        entry = self._entry
        self._teller.tell_news()
        if entry and not entry.error and (words := next_for(entry)) != self._told:
            # At a table, each of the others' results would interrupt the game.
            if not (entry.table and entry.assigned and entry.connected):
                self._output.notice(words)
            self._told = words
        if entry and (table := self._moderated.of(entry.table)) is not self._table:
            self._sit_at(table)

    def _sit_at(self, table: Source | None) -> None:
        self._stop_table()
        if self._seat:
            self._seat.close()
        self._table, self._seat = table, None
        if table:
            self._output.arrive(table)
            self._stop_table = table.subscribe(self._output.hear)
            self._seat = LineSeat(table, self._output)

    async def _obey_all(self) -> None:
        while typed := await self._terminal.console.read():
            try:
                if not await self._obey(typed):
                    return
            except RaiderError as error:
                self._output.error(str(error))

    async def _obey(self, typed: Typed) -> bool:
        """False for `quit`."""
        word, entry = keyword(typed.text), self._entry
        words = f"{', '.join(TOPICS)}{', withdraw' if entry else ''} or quit"
        if word == "withdraw" and entry:
            entry.withdraw()
        elif word in TOPICS:
            self._teller.answer(word)
        elif self._seat:  # with nothing seen, it would wait for a turn at a table that may go
            seen = typed.seen or self._output.seen
            return await self._terminal.obey(self._seat, typed._replace(seen=seen))
        elif word in ("", "help", "?"):
            where = next_for(entry) if entry else f"{headline(self._feed)}."
            self._output.notice(f"{where} You may type {words}.")
        elif word != "quit":
            self._output.error(f"You are not at a table just now: type {words}.")
        return word != "quit"
