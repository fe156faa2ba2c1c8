"""Play that is asked for at a big screen, where nobody is at the keyboard to answer."""

from raider_tui.engine.rules import MIN_SEATS
from raider_tui.net.table.presence import waits_for_room
from raider_tui.net.table.state import Table
from raider_tui.net.view import View

SECONDS = 8  # in which the room can object, or a latecomer sit down


def could_start(table: Table) -> bool:
    idle = not (table.running or table.closed or table.reserved)
    return idle and len(table.names("seated")) >= MIN_SEATS


def starts_at(view: View) -> float | None:
    """When the big screen starts a game or goes on without the room, by `time.monotonic()`."""
    table, asked = view.table, view.table.petition
    if not asked or view.link != "ok" or view.deadline is None:
        return None
    if asked.wish == "go on" and (table.paused or not waits_for_room(table)):
        return None  # whoever paused the game has all of `grace` to refuse
    return view.deadline - max(view.table.rules.grace - SECONDS, 0)
