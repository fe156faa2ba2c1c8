"""The end of an evening at one table, the same on every screen."""

from typing import NamedTuple

from raider_tui.engine.awards import Award
from raider_tui.engine.text import counted, listed
from raider_tui.net.table.ending import awards_at, winners
from raider_tui.net.view import View


class Honours(NamedTuple):
    winners: list[str]
    points: int  # theirs
    awards: list[Award]


def honours(view: View) -> Honours | None:
    """None unless the table has closed for the evening, after a game."""
    table = view.table
    if not table.closed or table.reserved or table.night:
        return None
    names, points = winners(table)
    guessers = [(each.name, each.right, each.guesses) for each in view.crowd.best]
    return Honours(names, points, awards_at(table, guessers)) if names else None


def toast(won: Honours, me: str | None) -> str:
    verb = "take" if len(won.winners) > 1 or won.winners == [me] else "takes"
    who = "You" if won.winners == [me] else listed(won.winners)
    return f"{who} {verb} the evening, with {counted(won.points, 'point')}."
