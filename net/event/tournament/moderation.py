"""Applies the organiser's changes of name, and muting, to a tournament's tables."""

from ...source import Source
from ..moderated_source import ModeratedSource
from ..moderation import Moderation
from .board import Board
from .feed import Feed


def board_moderation(board: Board, local: Moderation | None = None) -> Moderation:
    """The organiser's choices, for tables that still use earlier names, with a screen's own."""
    local = local or Moderation()
    present = {entrant.name.casefold() for entrant in board.entrants}
    former = {old.casefold(): new for old, new in board.renamed.items()}
    former = {old: new for old, new in former.items() if old not in present - {new.casefold()}}
    muted = {name.casefold() for name in board.muted}
    muted |= {old for old, new in former.items() if local.is_muted(new)}
    return Moderation(
        {**local.names, **{old: local.shown(new) for old, new in former.items()}},
        tuple(sorted({*muted, *local.muted})),
        (*local.left_out, *(table.id for table in board.tables if table.hidden)),
    )


class ModeratedSeat:
    """An entrant's seat, with names changed and muted talk dropped."""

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
