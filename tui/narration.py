"""Old names of `present/`, until every screen imports from there."""

from .present.narration import Line, narrate
from .present.rules import rules_text, setting_text
from .present.status import status
from .present.words import amount, dice_count, faces_text, how_long

__all__ = [
    "Line",
    "amount",
    "dice_count",
    "faces_text",
    "how_long",
    "narrate",
    "rules_text",
    "setting_text",
    "status",
]
