"""An event's standings in words: the points already certain, the cut, and its tie-break."""

from raider_tui.net.event.tournament.board import BoardRow, EventBoard


def points_text(points: float) -> str:
    return f"{points:.1f}".removesuffix(".0")


def points_so_far(row: BoardRow) -> str:
    """`100`, or `100+66.7` while a game is certain to add to them."""
    return points_text(row.points) + (f"+{points_text(row.certain)}" if row.certain else "")


def final_places(board: EventBoard) -> dict[str, str] | None:
    """By finalist, for a column that says why they come first. None until the final is seated."""
    final = next((table for table in board.tables if table.final), None)
    if not final:
        return None
    if final.places is None:
        return dict.fromkeys(final.seats, "in")
    return {name: str(final.places.get(name, "missed")) for name in final.seats}


def cut_text(board: EventBoard) -> str:
    """Who plays the final, and what put the last of them there if it was not points (P4)."""
    if not board.cut:
        return ""
    seated = final_places(board) is not None
    rule = "The final's places come first." if seated else f"The top {board.final} play the final."
    return f"{rule} {tie_break_text(board)}".strip()


def tie_break_text(board: EventBoard) -> str:
    """`Di is in ahead of Ed on wins.`, or nothing if their points differ."""
    cut = board.cut
    if not cut or cut.by == "points":
        return ""
    rows = (board.row_of(name) for name in (cut.last_in, cut.first_out))
    figures = " to ".join(f"{row.rivals:g}" for row in rows if row)
    how = {"wins": "on wins", "rivals": f"on their rivals' points, {figures}", "lot": "by lot"}
    tense = "went" if final_places(board) else "is"
    return f"{cut.last_in} {tense} in ahead of {cut.first_out} {how[cut.by]}."


def certain_text(board: EventBoard) -> str:
    """The key to `points_so_far`, while it is needed."""
    needed = any(row.certain for row in board.standings)
    return "+ is already certain this round." if needed else ""
