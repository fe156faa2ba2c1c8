"""Standings at full size: leaders in block letters, and everyone else on pages that turn."""

from collections.abc import Sequence
from typing import NamedTuple

from raider_tui.net.event.tournament.board import EventBoard

from ..present.standings import certain_text, cut_text, final_places, points_so_far
from ..widgets.canvas import Box, Canvas, Colour, width_of, wrap
from ..widgets.lettering import Face, abridged, largest, shout
from .scene import EventInfo

_PLAIN_ROWS = 4  # that block letters must leave room for
_BEST_GUESSERS = 5


class RankingLine(NamedTuple):
    place: int
    name: str
    figure: str  # what it is ranked by
    details: tuple[str, ...]  # the first are the first to be left out for want of room


class Ranking(NamedTuple):
    title: str
    figure: str  # the headings
    details: tuple[str, ...]
    lines: list[RankingLine]
    cut: int = 0  # the place under which the finalists end
    note: str = ""


def rankings(info: EventInfo) -> list[Ranking]:
    """Of a tournament or of each game, and of the crowd."""
    found = []
    for board in info.boards:
        lines = [
            RankingLine(r.place, r.name, str(r.points), (str(r.wins), r.winnings))
            for r in board.rows
        ]
        found.append(
            Ranking(board.title, "points", ("won", "net" if lines[0].details[1] else ""), lines)
        )
    if info.tournament and info.tournament.has_results:
        found.append(_event_ranking(info.tournament))
    if best := info.crowd.best[:_BEST_GUESSERS]:
        merits = [(each.right, each.guesses) for each in best]
        lines = [
            RankingLine(
                merits.index(merit) + 1, each.name, str(each.right), (f"of {each.guesses}",)
            )
            for each, merit in zip(best, merits, strict=True)
        ]
        found.append(Ranking("Best guessers", "right", ("",), lines))
    return [ranking for ranking in found if ranking.lines]


def _event_ranking(board: EventBoard) -> Ranking:
    final = final_places(board)
    lines = []
    for row in board.standings:
        before = [str(row.games)] if board.night else []
        after = [] if final is None else [final.get(row.name, "")]
        details = (*before, str(row.wins), *after)
        lines.append(RankingLine(row.place, row.name, points_so_far(row), details))
    heads = ("games", "won") if board.night else ("won", "final") if final else ("won",)
    note = f"{cut_text(board)} {certain_text(board)}".strip()
    return Ranking("Standings", "points", heads, lines, board.cut.place if board.cut else 0, note)


def draw_cut(canvas: Canvas, row: Box) -> None:
    canvas.write(row.x, row.y, "─" * row.width, "accent")
    canvas.line(row, (" the cut ", "accent"))


def draw_rankings(canvas: Canvas, box: Box, boards: Sequence[Ranking], page: int) -> None:
    if box.height < 4 * len(boards) and box.width < 40 * len(boards):  # they take turns
        boards, page = [boards[page % len(boards)]], page // len(boards)
    gap = 3 + box.width // 30
    side_by_side = box.width // len(boards) >= 56 or box.height < 4 * len(boards)
    needs = [min(len(board.lines), 12) + 3 for board in boards]
    ends = [(box.height + 1) * sum(needs[:at]) // sum(needs) for at in range(len(boards) + 1)]
    for at, board in enumerate(boards):
        if side_by_side:
            width = (box.width + gap) // len(boards)
            share = Box(box.x + at * width, box.y, width - gap, box.height)
        else:
            share = box.row(ends[at], ends[at + 1] - ends[at] - 1)
        alike = [line for b in boards if b.details == board.details for line in b.lines]
        details = [  # so that the columns of such boards line up
            max(len(word), *(len(line.details[at]) for line in alike)) + 2
            for at, word in enumerate(board.details)
        ]
        share = share.centre(min(share.width, box.height + 70), share.height)
        _board(canvas, share, board, details, page)


def _board(canvas: Canvas, box: Box, board: Ranking, details: list[int], page: int) -> None:
    """The first page has the leaders large. Later ones have as many columns as fit."""
    heading, box = box.split_top(4 if box.height >= 36 else 1)
    for text in reversed(wrap(board.note, box.width)[: box.height // 4] if board.note else ()):
        box, note = box.split_top(box.height - 1)
        canvas.line(note, (text, "text-muted"))
    box = box._replace(height=box.height - bool(board.cut))  # a row is kept for its line
    lines, longest = board.lines, max(width_of(line.name) for line in board.lines)
    figure = max(len(board.figure), *(len(line.figure) for line in lines))
    plain = (len(str(len(lines))) + 2, max(figure, 3) + 2)
    for at in range(len(details) - 1):
        if sum(plain) + sum(details) + longest + 3 > box.width:
            details[at] = 0
    details[-1] = min(details[-1], box.width // 2 - 2)
    faces = _faces(canvas, box, len(lines))
    large = plain
    if faces:
        figures = (faces[0].width(line.figure) for line in lines[: len(faces)])
        large = (faces[0].width("8") + 3, max(*figures, len(board.figure)) + 2)
    if not faces or sum(large) + sum(details) + longest + 3 > box.width:
        faces, large = [], plain  # large figures never cost a name
    first = len(faces) + box.height - sum(face.height + 1 for face in faces)
    across = max((box.width + 3) // (sum(plain) + sum(details) + longest + 6), 1)
    later = max(box.height * across, 1)
    pages = 1 + -(-max(len(lines) - first, 0) // later)
    page %= pages
    if page:
        lines, faces, large = lines[first + (page - 1) * later :][:later], [], plain
    else:
        lines = lines[:first]
    across = -(-len(lines) // max(box.height, 1)) if page else 1
    for column in range(across):
        width = (box.width + 3) // across
        room = Box(box.x + column * width, box.y, width - 3, box.height)
        titles = RankingLine(0, "", board.figure, board.details)
        _row(canvas, room.row(0)._replace(y=box.y - 1).inset(1), titles, (*large, *details), False)
        room = room._replace(height=room.height + bool(board.cut))
        shown = lines[column * box.height :][: box.height]
        _rows(canvas, room, shown, faces, (*large, *details), board.cut)
    title = board.title.upper() + (f" {page + 1}/{pages}" if pages > 1 else "")
    shout(canvas, heading.inset(1).split_top(3)[0], (title, "accent"), align=0)


def _faces(canvas: Canvas, box: Box, rows: int) -> list[Face]:
    """For as many of the leaders as leave room for some of the rest in plain letters."""
    faces: list[Face] = []
    room = box.height
    while len(faces) < rows:
        high = 4 if not faces and box.height >= 24 else 3
        face = largest(["A"], box.width, 5 if canvas.ascii else high, canvas.ascii)
        if not face or room - face.height - 1 < min(rows - len(faces) - 1, _PLAIN_ROWS):
            break
        faces.append(face)
        room -= face.height + 1
    return faces


def _rows(
    canvas: Canvas,
    box: Box,
    lines: Sequence[RankingLine],
    faces: list[Face],
    columns: tuple[int, ...],
    cut: int,
) -> None:
    for at, line in enumerate(lines):
        if cut and line.place == cut + 1:
            rule, box = box.split_top(1)
            draw_cut(canvas, rule)
        face = faces[at] if at < len(faces) else None
        band, box = box.split_top(face.height + 1 if face else 1)
        if face:  # a plate that starts half a row above its letters, as it ends half below
            rim, band = band.split_top(1)
            if not canvas.ascii:
                canvas.write(rim.x, rim.y, "▄" * rim.width, "panel")
        if face or (at - len(faces)) % 2:
            canvas.fill(band, "panel" if face else "surface")
        _row(canvas, band.inset(1), line, columns, large=face is not None)


def _row(
    canvas: Canvas, box: Box, line: RankingLine, columns: tuple[int, ...], large: bool
) -> None:
    """With no place, it is the row of headings."""
    plain: Colour = "foreground" if line.place else "text-muted"
    ink = "primary" if line.place == 1 else plain
    place, box = box.split_left(columns[0])
    name, box = box.split_left(box.width - sum(columns[1:]))
    figure, box = box.split_left(columns[1])
    name = name.split_left(name.width - 1)[0]
    shout(canvas, place, (str(line.place or ""), "text-muted"), align=0)
    short = abridged(line.name, name.width, canvas.ascii) if large else line.name
    if shout(canvas, name, (short, ink), align=0) and short != line.name:
        canvas.line(name.row(0)._replace(y=name.y - 1), (f"{line.name} ", "text-muted"), align=0)
    shout(canvas, figure, (line.figure, ink), align=1)
    for width, detail in zip(columns[2:], line.details, strict=True):
        cell, box = box.split_left(width)
        canvas.line(cell, (detail, plain), align=1)
