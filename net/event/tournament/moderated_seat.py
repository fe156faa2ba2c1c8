"""An entrant's seat with the organiser's changes of name, and without muted talk."""

from ...source import Source
from ..moderated_source import ModeratedSource
from ..watched_tournament import board_moderation
from .feed import Feed


class ModeratedSeat:
    def __init__(self, feed: Feed) -> None:
        self._feed = feed
        self._source: ModeratedSource | None = None

    def of(self, table: Source | None) -> Source | None:
        """Call it at each change to the feed. The same table gives the same source."""
        moderation = board_moderation(self._feed.board)
        if self._source and self._source.original is table:
            self._source.moderation = moderation
            return self._source
        if self._source:
            self._source.detach()
        self._source = ModeratedSource(table, moderation) if table else None
        return self._source
