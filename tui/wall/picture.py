"""One whole picture of the wall, at any size."""

from raider_tui.engine.text import listed

from ..present.absence import absent_text
from ..present.model import TableModel
from ..present.tournament import stage
from ..present.words import amount
from ..widgets.canvas import Box, Canvas, Colour, Span, width_of
from ..widgets.lettering import headline, shout
from .between import draw_between
from .centre import Centre
from .crowd import crowd_split, draw_split, draw_split_line
from .ending import draw_winner
from .ladder import draw_ladder, draw_ladder_line
from .night import draw_call, draw_leaders_line
from .panels import draw_side, qr_code
from .rankings import rankings
from .scene import EventInfo, WallScene
from .seats import draw_seats, seat_height

_SMALLEST = (60, 20)  # under the app's own limit, to leave room for a replay's controls
_SIDE = 33  # columns
_GRAND = 172  # columns that the table keeps for itself, before the QR code may grow
_BAND = ((60, 5), (45, 4), (44, 3), (0, 1))  # the wall's height, and the commentary's


def picture(
    scene: WallScene, info: EventInfo, width: int, height: int, ascii: bool = False
) -> Canvas:
    canvas = Canvas(width, height, ascii)
    if width < _SMALLEST[0] or height < _SMALLEST[1]:
        return canvas
    _draw(canvas, scene, info)
    if info.call and (scene.moment != "between" or rankings(info)):  # or the seating is on show
        draw_call(canvas, info.call)
    return canvas


def _draw(canvas: Canvas, scene: WallScene, info: EventInfo) -> None:
    width, height, ascii = canvas.box.width, canvas.box.height, canvas.ascii
    header, body = canvas.box.split_top(1)
    body, footer = body.split_top(body.height - 1)
    _header(canvas, header, scene, info)
    _footer(canvas, footer, scene, info)
    if scene.moment == "between" or not scene.table:
        return draw_between(canvas, body, scene, info)
    body, line = body.split_top(body.height - next(n for least, n in _BAND if height >= least))
    counted_below = scene.table.petition and _prompt(scene, info)  # and a TV's count is shorter
    _commentary(canvas, line, absent_text(scene.table) if counted_below else scene.line)
    if ending := scene.model.ending:
        deed = "share it" if len(ending.winners) > 1 else "wins"
        return draw_winner(canvas, body, scene.beat, listed(ending.winners) or "Nobody", deed)
    ranked, board = False, info.tournament
    spare = max(_SIDE, width - _GRAND, width // 4 + 6 if ascii else 0)
    qr = qr_code(info, body._replace(width=spare), ascii)
    if qr or (width >= 140 and (info.tournament or rankings(info))):
        margin = width >= 100
        side_width = max(len(qr[0]) if qr else 0, _SIDE - 4 if margin else 0) + (3 if margin else 0)
        body, side = body.split_left(width - side_width)
        side = side.inset(margin, body.height > 21)
        ranked = draw_side(canvas, side, info, qr, scene.table.id)
    _table(canvas, body, scene, info)
    spare_line = info.page % 2 and not (scene.talk or info.problem or _prompt(scene, info))
    if board and board.night and board.has_results and spare_line and not ranked:
        canvas.fill(footer, "background")
        draw_leaders_line(canvas, footer.inset(1), board)


def _commentary(canvas: Canvas, box: Box, line: str) -> None:
    if box.height > 3:
        rim, box = box.split_top(1)
        if not canvas.ascii:  # block letters end half a row early, so this centres them
            canvas.write(rim.x, rim.y, "▄" * rim.width, "panel")
    canvas.fill(box, "panel")
    headline(canvas, box.inset(1), (line, "foreground"))


def _table(canvas: Canvas, box: Box, scene: WallScene, info: EventInfo) -> None:
    split, seat = crowd_split(scene, info), seat_height(box.height)
    felt = box.inset(box.width >= 70, seat // 2)
    _oval(canvas, felt, "panel")
    _oval(canvas, felt.inset(2, 1), "felt")
    draw_seats(canvas, box, scene)
    middle = box.inset(3 + box.width // 40, seat + (box.height >= 39))
    if middle.width >= 100:
        width = 27 if middle.width < 150 else 32
        ladder, middle = middle.split_left(width)
        if split:
            draw_split(canvas, ladder, scene, split)
        else:
            draw_ladder(canvas, ladder, scene)
        if middle.width >= 130:
            middle, pot = middle.split_left(middle.width - width + 6)
            _pot(canvas, pot, scene.model)
        middle = middle.inset(1)
    else:
        middle, ladder = middle.split_top(middle.height - 1)
        if split:
            draw_split_line(canvas, ladder, scene, split)
        else:
            draw_ladder_line(canvas, ladder, scene)
    Centre(canvas, middle, scene).draw()


def _oval(canvas: Canvas, box: Box, paper: Colour) -> None:
    """Only a background, so that a terminal with no colour shows nothing in its place."""
    radius = min(box.height / 2, 9)
    for down in range(box.height):
        rise = max(radius - min(down, box.height - 1 - down) - 0.5, 0)
        canvas.fill(box.row(down).inset(round(2 * (radius - (radius**2 - rise**2) ** 0.5))), paper)


def _pot(canvas: Canvas, box: Box, model: TableModel) -> None:
    if model.pot:
        box = box.centre(box.width, 9)
        shout(canvas, box.row(0, 3), ("Pot", "text-muted"))
        shout(canvas, box.row(3, 5), (f"{model.pot:,}", "primary"))
        canvas.line(box.row(-1), (model.money, "text-muted"))


def _header(canvas: Canvas, box: Box, scene: WallScene, info: EventInfo) -> None:
    canvas.fill(box, "panel")
    table, board, between = scene.table, info.tournament, scene.moment == "between"
    if board and between:
        _two_ends(
            canvas, box, board.title, [], [] if board.champion else [stage(board), info.timing]
        )
    elif not table or (between and info.boards):  # they are of every table
        left, right = box.inset(1).split_left(12)
        canvas.line(left, ("raider-tui", "primary"), align=0)
        if table:
            name = f"{table.name} (pinned)" if info.pinned else table.name
            news = scene.line and f": {scene.line}"
            canvas.line(right, (name, "foreground"), (news, "text-muted"), align=1)
    else:
        if info.behind and not between:
            badge: Span = (" LIVE ", "success") if scene.marks is None else (" REPLAY ", "error")
            left, box = box.split_left(len(badge[0]))
            canvas.line(left, (badge[0], "background"), paper=badge[1])
        model = scene.model
        facts = [] if between or model.ending else _facts(scene)
        facts += [info.timing, "pinned" if info.pinned else ""]
        wild = model.wild or (between and table.rules.wild_ones)
        about = [model.title, "ones wild" if wild else ""]
        _two_ends(canvas, box, table.name, about, facts)


def _two_ends(canvas: Canvas, box: Box, name: str, about: list[str], facts: list[str]) -> None:
    """A name and what fits of `about` on the left, and the facts on the right."""
    box = box.inset(1)
    used = canvas.line(box, (" · ".join(filter(None, facts)), "foreground"), align=1)
    box = box.split_left(box.width - used - 2)[0]
    parts = [f" · {part}" if part else "" for part in about]
    more = "".join(parts if width_of(name, *parts) <= box.width else parts[1:])
    used = canvas.line(box.split_left(box.width - len(more))[0], (name, "primary"), align=0)
    canvas.write(box.x + used, box.y, more, "text-muted")


def _facts(scene: WallScene) -> list[str]:
    model = scene.model
    facts = [model.hand_text if model.hand else "", model.special.title if model.special else ""]
    if model.clock and model.clock.kind == "window" and scene.seconds:
        facts.append(f"open to calls {scene.seconds}")
    elif model.one_cup:  # elsewhere the seats show the dice that are left
        facts += [fact.text for fact in model.facts]
    facts.append(f"bet {model.bet}" if model.bet and model.bet > 1 else "")
    return [*facts, f"pot {amount(model.pot, model.money)}" if model.pot else ""]


def _prompt(scene: WallScene, info: EventInfo) -> str:
    """A countdown stays up. Otherwise it takes turns with the link, and gives way to talk."""
    table = scene.table
    due = bool(table and table.petition) or not (scene.talk or info.page % 2)
    due |= bool(info.tournament and scene.moment == "between")  # the link is under the QR code
    if not due or scene.suspense:  # it would tell that the game is over
        return ""
    in_lobby = table and not (table.running or table.closed or info.tournament)
    return info.prompt or (absent_text(table) if table and in_lobby else "")


def _footer(canvas: Canvas, box: Box, scene: WallScene, info: EventInfo) -> None:
    if prompt := _prompt(scene, info):
        canvas.fill(box, "primary")
        canvas.line(box, (prompt, "background"))
        return
    box = box.inset(1)
    problem = info.problem if scene.moment != "between" else None  # where it is told in full
    board = info.tournament
    news = scene.talk or (board.announcement if board and scene.moment != "between" else "")
    if news or problem:
        canvas.line(box, (news, "accent") if news else (problem or "", "error"))
        return
    if not info.join:
        return
    parts = [] if scene.moment == "between" or board else [("Play: ", info.join[0])]
    parts += [("Phones: " if info.seats else "Watch: ", info.url)] if info.url else []
    parts += [("or ", other) for other in info.join[1:2] if parts and not info.url]
    spans: list[Span] = []
    for label, value in parts:
        if sum(len(text) for text, _ in spans) + len(label + value) <= box.width:
            spans += [(label, "text-muted"), (value + "   ", "foreground")]
    if spans:
        spans[-1] = (spans[-1][0].rstrip(), "foreground")
    if canvas.line(box, *spans, align=0) + 8 <= box.width:
        canvas.line(box, ("? keys", "text-muted"), align=1)
