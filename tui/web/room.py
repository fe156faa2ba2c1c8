"""The parts of a scene that every phone shares: standings, the ways in, and a tournament."""

import time

from raider_tui.net.event.standings import Board, Row
from raider_tui.net.event.tournament.board import Board as TournamentBoard
from raider_tui.net.event.tournament.feed import Feed

from ..present.tournament import (
    absent_text,
    final_mark,
    format_text,
    marked_names,
    marks_text,
    points_text,
    stage,
    wait_text,
)
from .scene import rules_in_short
from .scene_stream import Scene
from .showing import Showing
from .venues import Venue

_DRIFT = 0.5  # seconds by which a deadline must move before it is sent again


def room_scene(showing: Showing, venue: Venue, before: Scene) -> Scene:
    scene: Scene = {"join": showing.join_help()}
    if showing.feed and (board := showing.tournament):
        scene |= _tournament(showing.feed, board, before.get("event", {}))
    else:
        scene["boards"] = [_event_board(each) for each in showing.standings()]
    if choices := venue.choices():
        tables = [{"id": choice.id, "text": choice.text} for choice in choices]
        scene["entry"] = {"verb": venue.verb, "trust": venue.trust, "tables": tables}
    best = enumerate(showing.crowd.best, 1)
    rows = [(place, each.name, f"{each.right} of {each.guesses}") for place, each in best]
    scene["crowd"] = {"board": {"title": "Best guessers", "heads": ["Right"], "rows": rows}}
    return scene


def _event_board(board: Board) -> Scene:
    money = any(row.net for row in board.rows)
    rows = [
        (row.place, row.name, str(row.points), str(row.wins), *([_unbroken(row)] if money else []))
        for row in board.rows
    ]
    heads = ["Points", "Won", "Net"] if money else ["Points", "Won"]
    return {"title": f"Standings · {board.title}", "heads": heads, "rows": rows}


def _unbroken(row: Row) -> str:
    """A narrow screen may wrap winnings only between kinds of money."""
    return ", ".join(part.replace(" ", "\N{NO-BREAK SPACE}") for part in row.winnings.split(", "))


def _tournament(feed: Feed, board: TournamentBoard, before: Scene) -> Scene:
    sent = {group["title"]: group.get("deadline") for group in before.get("groups", ())}

    def deadline(on_its_clock: float | None, as_sent: float | None) -> float | None:
        left = feed.seconds_left(on_its_clock)
        if left is None or board.paused or board.clock_stopped:
            return None
        ends = time.monotonic() + left
        return as_sent if as_sent and abs(ends - as_sent) < _DRIFT else ends

    groups: list[Scene] = [
        {
            "title": table.title,
            "names": table.seats,
            "waiting": wait_text(table, None),
            "deadline": deadline(table.awaited_until, sent.get(table.title)),
        }
        for table in board.current
        if table.places is None and not table.hidden
    ]
    if board.phase == "signup":
        names = [entrant.name for entrant in board.entrants]
        groups = [{"title": f"{len(names)} entered", "names": names}]
    stopped = "paused" if board.paused else "waiting for the room" if board.waiting_for_room else ""
    return {
        "event": {
            "title": board.title,
            "headline": ", ".join(filter(None, [stage(board), stopped])),
            "format": format_text(board),
            "announcement": board.announcement,
            "signing_up": board.phase == "signup",
            "champion": board.champion,
            "mark": final_mark(board),
            "absent": absent_text(board),
            "deadline": deadline(board.deadline, before.get("deadline")),
            "groups": groups,
        },
        "rules": rules_in_short(board.rules),
        "boards": [_standings(board)] if any(t.places is not None for t in board.tables) else [],
    }


def _standings(board: TournamentBoard) -> Scene:
    """P8: a star marks the points that hold a result which was not played out."""
    marked, marks = marked_names(board), marks_text(board.tables)
    rows = [
        (r.place, r.name, points_text(r.points) + "*" * (r.name in marked), str(r.wins))
        for r in board.standings
    ]
    note = marks and f"* {marks}"
    return {"title": "Standings", "heads": ["Points", "Wins"], "rows": rows, "note": note}
