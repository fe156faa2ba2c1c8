"""The parts of a scene that every phone shares: standings, the ways in, and a tournament."""

import time

from raider_tui.net.event.crowd import CrowdScores
from raider_tui.net.event.standings import Board, Row
from raider_tui.net.event.tournament.board import Board as TournamentBoard

from ..present.tournament import format_text, points_text, stage
from .scene import rules_in_short
from .scene_stream import Scene
from .showing import Showing
from .venues import Venue

_DRIFT = 0.5  # seconds by which a deadline must move before it is sent again


def room_scene(
    showing: Showing, venue: Venue | None, crowd: CrowdScores | None, before: Scene
) -> Scene:
    scene: Scene = {"join": showing.join_help()}
    if showing.feed and (board := showing.tournament):
        left = showing.feed.seconds_left(board.deadline)
        scene |= _tournament(board, left, before.get("event", {}).get("deadline"))
    else:
        scene["boards"] = [_event_board(each) for each in showing.standings()]
    if venue and (choices := venue.choices()):
        tables = [{"id": choice.id, "text": choice.text} for choice in choices]
        scene["entry"] = {"verb": venue.verb, "trust": venue.trust, "tables": tables}
    if crowd is not None:
        shown = showing.moderation.shown
        rows = [
            (place, shown(each.name), f"{each.right} of {each.guesses}")
            for place, each in enumerate(crowd.best, 1)
        ]
        scene["crowd"] = {"board": {"title": "Best guessers", "heads": ["Right"], "rows": rows}}
    return scene


def _event_board(board: Board) -> Scene:
    money = any(row.net for row in board.rows)
    rows = [
        (row.place, row.name, f"{row.wins} of {row.games}", *([_unbroken(row)] if money else []))
        for row in board.rows
    ]
    heads = ["Won", "Net"] if money else ["Won"]
    return {"title": f"Standings · {board.title}", "heads": heads, "rows": rows}


def _unbroken(row: Row) -> str:
    """A narrow screen may wrap winnings only between kinds of money."""
    return ", ".join(part.replace(" ", "\N{NO-BREAK SPACE}") for part in row.winnings.split(", "))


def _tournament(board: TournamentBoard, left: float | None, sent_deadline: float | None) -> Scene:
    deadline = None if left is None or board.paused else time.monotonic() + left
    if deadline and sent_deadline and abs(deadline - sent_deadline) < _DRIFT:
        deadline = sent_deadline
    playing = [table for table in board.current if table.places is None and not table.hidden]
    groups = [{"title": table.title, "names": table.seats} for table in playing]
    if board.phase == "signup":
        names = [entrant.name for entrant in board.entrants]
        groups = [{"title": f"{len(names)} entered", "names": names}]
    rows = [(r.place, r.name, points_text(r.points), str(r.wins)) for r in board.standings]
    played = any(table.places for table in board.tables)
    return {
        "event": {
            "title": board.title,
            "headline": f"{stage(board)}, paused" if board.paused else stage(board),
            "format": format_text(board),
            "announcement": board.announcement,
            "signing_up": board.phase == "signup",
            "champion": board.champion,
            "deadline": deadline,
            "groups": groups,
        },
        "rules": rules_in_short(board.rules),
        "boards": [{"title": "Standings", "heads": ["Points", "Wins"], "rows": rows}]
        if played
        else [],
    }
