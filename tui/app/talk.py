"""Leaves out the talk that the player has turned off."""

from raider_tui.net.table import acts
from raider_tui.net.view import Change

from ..present.narration import Line, narrate
from ..settings import Settings


def heard(change: Change, me: str | None, settings: Settings) -> list[Line]:
    by_bot = isinstance(change.act, acts.Say) and change.author in change.after.bots
    return [] if by_bot and not settings.bot_talk else narrate(change, me)
