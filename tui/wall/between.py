"""Between games: the winner, then the standings or the tournament, and how to join."""

from dataclasses import replace
from textwrap import wrap

from raider_tui.engine.text import listed
from raider_tui.net.event.tournament.board import EventBoard
from raider_tui.net.table.presence import absent
from raider_tui.net.table.state import Table

from ..present.commentary import vacancy
from ..present.length import table_length_text
from ..present.line import line_text
from ..present.tournament import begins_at, final_mark, next_round, stage
from ..widgets.canvas import Box, Canvas, width_of
from ..widgets.lettering import headline, recite, shout, spell_out
from .dice import draw_dice
from .ending import draw_ending, draw_winner
from .panels import draw_qr, draw_tables, qr_code
from .rankings import draw_rankings, rankings
from .scene import EventInfo, WallScene
from .season import draw_season, take_turns
from .tournament import draw_entrants, draw_notes, draw_seating

_TITLE = ((50, 9), (38, 6), (26, 4), (17, 3), (0, 1))  # the room's height, and the title's


def shows_champion(info: EventInfo) -> bool:
    board = info.tournament
    won = board and (board.night.winners if board.night else board.champion)
    if info.honours and not rankings(info):
        return True
    return bool((won or info.honours) and _alternating(info)[0])


def _alternating(info: EventInfo) -> tuple[bool, int]:
    """Two pages of something else, then two of standings: which is due, and its own page."""
    lap, at = divmod(info.page, 4)
    return (False, info.page) if info.standings_only else (at < 2, 2 * lap + at % 2)


def draw_between(canvas: Canvas, box: Box, scene: WallScene, info: EventInfo) -> None:
    board = info.tournament
    if board and board.announcement:
        box, band = box.split_top(box.height - (3 if box.height >= 30 else 1))
        canvas.fill(band, "panel")
        headline(canvas, band.inset(1), (board.announcement, "accent"))
    if info.honours and shows_champion(info):
        return draw_ending(canvas, box, scene.beat, info.honours.winners, info.honours.awards)
    if board and board.night and shows_champion(info):
        return draw_ending(canvas, box, scene.beat, board.night.winners, board.night.awards)
    if board and board.champion and shows_champion(info):
        if mark := final_mark(board):
            box, note = box.split_top(box.height - 1)
            canvas.line(note, (f"The final was not played out: {mark}.", "accent"))
        return draw_winner(canvas, box, scene.beat, board.champion, "Champion")
    tables = () if board else info.tables
    box = box.inset(1 + box.width // 80, box.height >= 30)
    begun = board and board.phase != "signup"  # then the room is for those who have entered
    room = 41 if begun and not canvas.ascii else max(box.width * 2 // 5, 33)
    qr = qr_code(info, box._replace(width=room), canvas.ascii)
    side_width = max(len(qr[0]) if qr else 0, 34 if box.width >= 120 and tables else 0)
    if side_width:
        box, side = box.split_left(box.width - side_width)
        box = box._replace(width=box.width - 2 - canvas.box.width // 60)
        if qr and info.url:
            side = draw_qr(canvas, side, qr, info)
        draw_tables(canvas, side, info)
    command = next(rows for least, rows in ((50, 7), (20, 4), (0, 1)) if box.height >= least)
    if box.width < 62 or (canvas.ascii and (command < 7 or box.width < 124)):
        command = 1
    air = 2 if command > 4 else int(command > 1 and box.height >= 30)
    if air == 1:  # it takes the margin's row, and none from the standings
        box = box._replace(height=box.height + 1)
    closed = board and (board.entries_closed or board.phase in ("final", "over"))
    if begun:
        command, air = 1, 0
    top, join = box.split_top(box.height - (0 if closed else command + 2 + air))
    for line in reversed(wrap(info.problem or "", top.width)[:4]):
        top, row = top.split_top(top.height - 1)
        canvas.line(row, (line, "error"))
    if not board and (table := scene.table) and not (table.closed or table.running):
        top = _next_game(canvas, top, table)
    seasons_turn = False
    if info.season:
        seasons_turn, page = take_turns(info.page)
        info = replace(info, page=page)
    if info.season and seasons_turn:
        draw_season(canvas, _titled(canvas, top, info.season.title), info.season, info.page)
    elif board:
        _tournament(canvas, draw_notes(canvas, top, board), board, info)
    elif boards := rankings(info):
        rows = sum(len(each.lines) + 2 for each in boards)
        draw_rankings(canvas, _titled(canvas, top, "Standings", rows), boards, info.page)
    else:
        _welcome(canvas, top, scene, info)
    if not closed:
        _how_to_join(canvas, join, info)


def _titled(canvas: Canvas, box: Box, title: str, rows: int = 0) -> Box:
    """Returns the room below, where `rows` are wanted."""
    high = next(high for least, high in _TITLE if box.height >= least)
    if box.y == 1 and high + rows < box.height:
        box = box.split_top(1)[1]  # clear of the header
    band, box = box.split_top(high)
    shout(canvas, band.row(0, band.height - (band.height > 3)), (title, "primary"))
    return box


def _tournament(canvas: Canvas, box: Box, board: EventBoard, info: EventInfo) -> None:
    boards, (first, page) = rankings(info), _alternating(info)
    playing = board.phase in ("round", "final") and not board.night
    if board.phase == "signup" or (board.night and not (boards or board.current)):
        draw_entrants(canvas, _titled(canvas, box, board.title), board, info.page)
    elif not boards or (playing and (first or begins_at(board) is not None)):
        soon = info.timing.startswith("play begins")
        draw_seating(
            canvas,
            _titled(canvas, box, "Find your table" if soon else stage(board)),
            board,
            page if boards else info.page,
            info.waits,
        )
    elif board.phase == "break":
        when = info.timing.removeprefix("starts ") or "is next"
        title = "Paused" if board.paused else f"{next_round(board).capitalize()} {when}"
        title = "Waiting for the room" if board.waiting_for_room and not board.paused else title
        draw_rankings(canvas, _titled(canvas, box, title), boards, info.page)
    else:
        draw_rankings(canvas, _titled(canvas, box, board.title), boards, page)


def _next_game(canvas: Canvas, box: Box, table: Table) -> Box:
    """Its length, and who sits it out. Returns the room above."""
    for words, ink in ((line_text(table), "accent"), (table_length_text(table), "foreground")):
        for line in reversed(wrap(words, box.width, max_lines=2, placeholder="…")):
            box, row = box.split_top(box.height - 1)
            canvas.line(row, (line, ink))
    return box


def _how_to_join(canvas: Canvas, box: Box, info: EventInfo) -> None:
    if not info.join:
        return
    canvas.write(box.x, box.y, "─" * box.width, "line")
    verb = "enter" if info.tournament and not info.tournament.night else "play"
    canvas.line(box.row(0), (f" To {verb}, type this on your laptop ", "foreground"))
    command = box.row(2, box.height - 3) if box.height > 6 else box.inset(0, 1)
    spell_out(canvas, command, (info.join[0], "primary"))
    for other in info.join[1:2]:
        asks_for_code = other.partition(" --code")[0]
        address = asks_for_code.rpartition(" ")[2]
        forms = [("or  ", other), ("or  ", asks_for_code), ("or add  ", address)]
        label, text = next((form for form in forms if width_of(*form) <= box.width), forms[-1])
        canvas.line(box.row(-1), (label, "text-muted"), (text, "foreground"))


def _welcome(canvas: Canvas, box: Box, scene: WallScene, info: EventInfo) -> None:
    title, rest = box.inset(0, box.height // 12).split_top(box.height * 2 // 5)
    shout(canvas, title, ("Liar's Dice", "primary"))
    dice, rest = rest.split_top(max(rest.height * 3 // 5, 4))
    draw_dice(canvas, dice, (5, 1, 5, 3, 5))
    table = scene.table
    if not table or table.closed:
        words = "Waiting for a game" if info.tables else "Waiting for a table"
        recite(canvas, rest.centre(rest.width, min(rest.height, 4)), (words, "foreground"))
        return
    news, names = rest.centre(rest.width, min(rest.height, 6)).split_top(min(rest.height - 2, 4))
    recite(canvas, news, ("On hold" if scene.paused else vacancy(table), "foreground"))
    missing = absent(table)
    seated = [f"{name} (offline)" if name in missing else name for name in table.names("seated")]
    words = scene.line if scene.paused else f"Seated: {listed(seated)}" if seated else ""
    lines = wrap(words, names.width, max_lines=2, placeholder="…")
    for at, line in enumerate(lines):
        canvas.line(names.row(at), (line, "text-muted"))
