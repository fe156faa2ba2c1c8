"""The parts of a scene that every phone shares: standings, the ways in, and a tournament."""

import time

from raider_tui.engine.text import listed
from raider_tui.net.event.standings import GameRanking, RankingRow
from raider_tui.net.event.tournament.board import EventBoard
from raider_tui.net.event.tournament.feed import EventFeed

from ..present.standings import certain_text, cut_text, final_places, points_so_far
from ..present.tournament import (
    about_text,
    absent_text,
    begins_at,
    final_mark,
    marks_text,
    stage,
    wait_text,
)
from .scene import rules_in_short
from .scene_stream import Scene
from .showing import Showing
from .venues import Venue

_DRIFT = 0.5  # seconds by which a deadline must move before it is sent again
_UNTIL = {"round": "The round ends in", "final": "The final ends in", "break": "It starts in"}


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


def _event_board(board: GameRanking) -> Scene:
    money = any(row.net for row in board.rows)
    rows = [
        (row.place, row.name, str(row.points), str(row.wins), *([_unbroken(row)] if money else []))
        for row in board.rows
    ]
    heads = ["Points", "Won", "Net"] if money else ["Points", "Won"]
    return {"title": f"Standings · {board.title}", "heads": heads, "rows": rows}


def _unbroken(row: RankingRow) -> str:
    """A narrow screen may wrap winnings only between kinds of money."""
    return ", ".join(part.replace(" ", "\N{NO-BREAK SPACE}") for part in row.winnings.split(", "))


def _tournament(feed: EventFeed, board: EventBoard, before: Scene) -> Scene:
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
            "names": [name for name in table.seats if name not in table.released],
            "waiting": wait_text(table, None),
            "deadline": deadline(table.awaited_until, sent.get(table.title)),
        }
        for table in board.current
        if table.places is None and not table.hidden
    ]
    if board.phase == "signup":
        names = [entrant.name for entrant in board.entrants]
        groups = [{"title": f"{len(names)} entered", "names": names}]
    begins = begins_at(board) if feed.seconds_left(begins_at(board)) else None
    until = "The night ends in" if board.night else _UNTIL.get(board.phase, "")
    stopped = "paused" if board.paused else "waiting for the room" if board.waiting_for_room else ""
    return {
        "event": {
            "title": board.title,
            "headline": ", ".join(filter(None, [stage(board), stopped])),
            "format": about_text(board),
            "announcement": board.announcement,
            "signing_up": board.phase == "signup",
            "over": f"{board.kind.capitalize()} over" if board.phase == "over" else "",
            "champion": listed(board.night.winners) or None if board.night else board.champion,
            **_ending(board),
            "mark": final_mark(board),
            "absent": absent_text(board),
            "until": "Play begins in" if begins else until,
            "deadline": deadline(begins or board.deadline, before.get("deadline")),
            "groups": groups,
        },
        "rules": rules_in_short(board.rules),
        "boards": [_standings(board)] if board.has_results or marks_text(board.tables) else [],
    }


def _ending(board: EventBoard) -> Scene:
    if not board.night:
        return {"won": "The champion is", "awards": []}
    won = "The night is shared by" if board.night.winners[1:] else "The winner of the night is"
    awards = [(each.title, listed(each.names), each.figure) for each in board.night.awards]
    return {"won": won, "awards": awards}


def _standings(board: EventBoard) -> Scene:
    """P8: a star marks the points that hold a result which was not played out."""
    marks, final = marks_text(board.tables), final_places(board) or {}
    last = ["Games"] if board.night else ["Final"] if final else []
    rows = []
    for r in board.standings:
        more = [str(r.games) if board.night else final.get(r.name, "")] * len(last)
        rows.append((r.place, r.name, points_so_far(r) + "*" * r.marked, str(r.wins), *more))
    if not marks and any(r.marked for r in board.standings):
        marks = "Has a game that was not played out."
    notes = [cut_text(board), certain_text(board), marks and f"* {marks}"]
    return {
        "title": "Standings",
        "heads": ["Points", "Wins", *last],
        "rows": rows,
        "note": " ".join(filter(None, notes)),
        "cut": board.cut.place if board.cut else 0,
    }
