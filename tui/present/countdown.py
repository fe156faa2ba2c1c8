"""A start that is asked for at a big screen, where nobody is at the keyboard to answer."""

from raider_tui.engine.rules import MIN_SEATS
from raider_tui.net.table.state import Table
from raider_tui.net.view import View

SECONDS = 8  # in which the room can object, or a latecomer sit down


def could_start(table: Table) -> bool:
    idle = not (table.running or table.closed or table.reserved)
    return idle and len(table.names("seated")) >= MIN_SEATS


def starts_at(view: View) -> float | None:
    """When the big screen starts the game that has been asked for, by `time.monotonic()`."""
    asked = view.table.petition
    if not asked or asked.wish != "start" or view.link != "ok" or view.deadline is None:
        return None
    return view.deadline - max(view.table.rules.grace - SECONDS, 0)
