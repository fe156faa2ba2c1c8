"""Applies the organiser's changes of name, and muting, to a tournament's tables."""

from ..moderation import Moderation
from .board import EventBoard


def board_moderation(board: EventBoard, local: Moderation | None = None) -> Moderation:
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
