"""Takes one person from table to table, on a laptop's screen, in a line mode or on a phone."""

from collections.abc import Callable

from raider_tui.engine.errors import RaiderError

from ...source import Source
from ..moderated_source import ModeratedSource
from ..moderation import Moderation
from .board import BoardTable
from .entry import Participation
from .feed import EventFeed


class TableInView:
    """`source` is their own seat, or a table that they chose to watch until they have one.

    It is moderated, and falls silent once it is replaced, so nobody need unsubscribe from it.
    """

    def __init__(self) -> None:
        self.source: ModeratedSource | None = None
        self.watched: Source | None = None

    def watch(
        self,
        feed: EventFeed,
        table: BoardTable,
        refused: Callable[[str], None],
        then: Callable[[], None],
    ) -> None:
        """Opens one of the event's tables. `then` must lead to `follow`."""

        async def fetch() -> None:
            try:
                self.watched = await feed.table_source(table)
            except RaiderError as error:
                refused(str(error))
            then()

        feed.spawn(fetch())

    def follow(
        self,
        feed: EventFeed,
        moderation: Moderation | None = None,
        wanted: Callable[[Source], object] = lambda table: True,
    ) -> bool:
        """Call it at each change to the feed. The moderation is the organiser's unless given."""
        entry = feed if isinstance(feed, Participation) else None
        if (entry and entry.assigned) or (self.watched and self.watched.ended.is_set()):
            self.watched = None
        table = self.watched or (entry.table if entry else None)
        moderation = moderation or feed.board.moderation
        return self.show(table if table and wanted(table) else None, moderation)

    def show(self, table: Source | None, moderation: Moderation | None = None) -> bool:
        """Returns whether `source` has been replaced."""
        old = self.source
        if old and old.original is table:
            old.moderation = moderation or old.moderation
            return False
        if old:
            old.detach()
        self.source = ModeratedSource(table, moderation) if table else None
        return self.source is not old
