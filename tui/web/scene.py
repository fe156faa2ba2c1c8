"""The parts of a scene that show one table to the view's owner, with their own cup covered."""

from functools import lru_cache

from msgspec import to_builtins

from raider_tui.engine.games import AnyRules
from raider_tui.engine.rules import MIN_SEATS
from raider_tui.engine.text import listed
from raider_tui.net.table.line import in_line
from raider_tui.net.table.standings import overall, standings
from raider_tui.net.table.state import Petition, Table, per_table
from raider_tui.net.view import View

from ..crowd.game import standing_bid
from ..present import countdown
from ..present.absence import absent_text
from ..present.closing import honours
from ..present.commentary import vacancy
from ..present.length import table_length_text
from ..present.model import Clock
from ..present.rules import primer, rules_text, stakes_text, variety
from ..present.seats import waiting_seat
from ..present.status import WISHES, status
from ..present.table import present
from ..present.words import deed
from .scene_stream import Scene
from .showing import public


def table_scene(view: View, starts_when_asked: bool = False) -> Scene:
    table = view.table
    model = to_builtins(present(view, covered=True))
    if view.me and not table.rules.coach:
        model.pop("odds", None)
    if view.me and model["status"]:
        # Only the laptop can carry on without the missing, so a phone is told what a watcher is.
        why = status(public(view)) if view.link == "stalled" else model["status"]
        model["status"] = why and why.replace("press a key", "tap anywhere")
    if model["status"] and table.running:  # the seats say who is absent, and room is short
        model["status"] = model["status"].removesuffix(absent_text(table, view.me)).rstrip()
    if table.petition and view.link == "ok" and view.deadline is not None and not view.fork:
        model |= _asked(view, table.petition, view.deadline, starts_when_asked)
    place = {"table": table.id, "game": table.number, "step": table.step, "closed": table.closed}
    scene = {
        "table": model,
        "at": {**place, "bid": standing_bid(table)},
        "rules": rules_in_short(table.rules),
        "evening": _evening(table),
    }
    return (
        scene
        if table.running
        else {**scene, "lobby": _lobby(view, starts_when_asked), **closing_scene(view)}
    )


def closing_scene(view: View | None) -> Scene:
    """The evening's winner and awards, once the table has closed."""
    if not view or not (won := honours(view)):
        return {}
    lead = "The evening is shared by" if won.winners[1:] else "The winner of the evening is"
    awards = [(each.title, listed(each.names), each.figure) for each in won.awards]
    return {"closing": {"won": lead, "winners": listed(won.winners), "awards": awards}}


def _asked(view: View, asked: Petition, deadline: float, starts_when_asked: bool) -> Scene:
    """The page counts down by itself, so the words name no time."""
    grace = view.table.rules.grace
    if starts_when_asked and (soon := countdown.starts_at(view)) is not None:
        wish = "start the game" if asked.wish == "start" else "ask to go on without the others"
        words = str(deed(asked.name, wish, view.me))
        clock = Clock("owner", min(grace, countdown.SECONDS), soon)
    else:
        asks = deed(asked.name, f"ask {WISHES[asked.wish]}", view.me)
        refuses = "you refuse" if view.owns else f"{view.table.acting_owner} refuses"
        words, clock = f"{asks}. Play starts unless {refuses}.", Clock("owner", grace, deadline)
    return {"status": words, "clock": to_builtins(clock)}


@lru_cache(16)
def rules_in_short(rules: AnyRules) -> list[str]:
    return [*primer(rules), f"This table plays {rules_text(rules)}.", f"{stakes_text(rules)}."]


def _lobby(view: View, starts_when_asked: bool) -> Scene:
    table = view.table
    seated = table.names("seated")
    watching = [] if table.reserved else table.names("watching")
    shut = table.reserved or table.closed
    about = [variety(table.rules), *([] if shut else [vacancy(table)])]
    return {
        "seats": to_builtins([waiting_seat(table, name, view.me) for name in seated]),
        "about": " · ".join(about),
        "starter": _starter(view, starts_when_asked),
        "length": "" if shut else table_length_text(table),
        "line": [] if shut else in_line(table),
        "others": f"Looking on: {listed(watching)}" if watching else "",
        "absent": "" if shut else absent_text(table, view.me),
    }


def _starter(view: View, starts_when_asked: bool) -> str:
    table = view.table
    if len(table.names("seated")) < MIN_SEATS and not table.reserved:
        return "Waiting for company"
    if view.owns or (starts_when_asked and view.me):
        return "Start when all are here"
    return "Any player can start" if starts_when_asked else f"{table.acting_owner} will start"


@per_table
def _evening(table: Table) -> list[Scene]:
    """The table's own standings, once it has finished a game."""
    books = {money: rows for money, rows in standings(table).items() if any(r.games for r in rows)}
    parts = [(f"For {money or 'no money'}", money, rows) for money, rows in books.items()]
    if len(parts) > 1:
        parts.insert(0, ("", "", overall(table)))
    boards: list[Scene] = []
    for title, money, rows in parts:
        lines = [
            (r.place, r.name, str(r.points), str(r.wins), *([f"{r.net:+,}"] if money else []))
            for r in rows
        ]
        heads = ["Points", "Won", money.capitalize()] if money else ["Points", "Won"]
        title = title if boards else "This table: 100 points a win"
        boards.append({"title": title, "heads": heads, "rows": lines})
    return boards
