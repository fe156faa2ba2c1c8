"""What a laptop's leaving does to the others."""

from collections.abc import Sequence

from raider_tui.engine.text import listed
from raider_tui.net.view import View

CUP_NEEDED = "Your cup is on the table until this hand ends, and a call would wait for it."


def phones_served(view: View) -> list[str]:
    """Those who are at this table through this laptop."""
    table = view.table
    if not view.me or table.closed or view.link == "ended":
        return []
    return [m.name for m in table.people if m.at == view.me and not m.quit]


def cup_is_needed(view: View) -> bool:
    """T5: whether someone who has resigned has a cup that another laptop may yet call."""
    table, me = view.table, view.me or ""
    if not (table.game and me in table.game.leaving and table.has_cup(me)):
        return False
    return table.has_other_laptops(me) and not table.members[me].at and view.link != "ended"


def leaving_warning(view: View) -> str:
    """Empty if nobody depends on this laptop."""
    if not (phones := phones_served(view)):
        return CUP_NEEDED if cup_is_needed(view) else ""
    table = view.table
    text = f"{listed(phones)} cannot play until this laptop is back. Resume to bring them back."
    others = any(view.me not in (m.name, m.at) and table.in_game(m.name) for m in table.people)
    at_risk = others and any(map(table.in_game, phones))
    return f"{text} If the others play on, they may lose this game." if at_risk else text


def screen_warning(phones: Sequence[str]) -> str:
    """The same for `watch --seats`, whose phones may sit at several tables."""
    if not phones:
        return ""
    return (
        f"{listed(phones)} cannot play until watch --web --seats runs here again. "
        "If their tables play on, they may lose their games."
    )
