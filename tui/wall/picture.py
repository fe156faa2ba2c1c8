"""One whole picture of the wall, at any size."""

from raider_tui.engine.games import AnyGame, game_of
from raider_tui.engine.games.cup import Cup
from raider_tui.engine.games.raider import Raider
from raider_tui.net.table.state import Table

from ..narration import amount
from ..widgets.canvas import Box, Canvas, Colour, Span, width_of
from ..widgets.lettering import headline, shout
from .between import draw_between, draw_winner
from .ladder import draw_ladder, draw_ladder_line
from .panels import draw_side, qr_code
from .scene import Scene, Venue
from .seats import draw_seats, seat_height
from .stage import Stage

_SMALLEST = (60, 20)  # under the app's own limit, to leave room for a replay's controls
_SIDE = 33  # columns
_GRAND = 172  # columns that the table keeps for itself, before the QR code may grow
_BAND = ((60, 5), (45, 4), (44, 3), (0, 1))  # the wall's height, and the commentary's


def picture(scene: Scene, venue: Venue, width: int, height: int, ascii: bool = False) -> Canvas:
    canvas = Canvas(width, height, ascii)
    if width < _SMALLEST[0] or height < _SMALLEST[1]:
        return canvas
    table, game = scene.table, scene.table and scene.table.game
    header, body = canvas.box.split_top(1)
    body, footer = body.split_top(body.height - 1)
    _header(canvas, header, scene, venue)
    _footer(canvas, footer, scene, venue)
    if scene.moment == "between" or not table or not game:
        draw_between(canvas, body, scene, venue)
        return canvas
    body, line = body.split_top(body.height - next(n for least, n in _BAND if height >= least))
    _commentary(canvas, line, scene)
    if scene.moment == "winner":
        draw_winner(canvas, body, scene, game)
        return canvas
    spare = max(_SIDE, width - _GRAND, width // 4 * ascii + 6)
    qr = qr_code(venue, body._replace(width=spare), ascii)
    if qr or (width >= 140 and venue.boards):
        margin = width >= 100
        side_width = max(len(qr[0]) if qr else 0, (_SIDE - 4) * margin) + 3 * margin
        body, side = body.split_left(width - side_width)
        side = side.inset(margin, body.height > 21)
        draw_side(canvas, side, venue, qr, table.id)
    _table(canvas, body, scene, table, game)
    return canvas


def _commentary(canvas: Canvas, box: Box, scene: Scene) -> None:
    if box.height > 3:
        rim, box = box.split_top(1)
        if not canvas.ascii:  # block letters end half a row early, so this centres them
            canvas.write(rim.x, rim.y, "▄" * rim.width, "panel")
    canvas.fill(box, "panel")
    headline(canvas, box.inset(1), (scene.line, "foreground"))


def _table(canvas: Canvas, box: Box, scene: Scene, table: Table, game: AnyGame) -> None:
    seat = seat_height(box.height)
    felt = box.inset(box.width >= 70, seat // 2)
    _oval(canvas, felt, "panel")
    _oval(canvas, felt.inset(2, 1), "felt")
    draw_seats(canvas, box, scene, table, game)
    middle = box.inset(3 + box.width // 40, seat + (box.height >= 39))
    if middle.width >= 100:
        width = 27 if middle.width < 150 else 32
        ladder, middle = middle.split_left(width)
        draw_ladder(canvas, ladder, scene, game)
        if middle.width >= 130:
            middle, pot = middle.split_left(middle.width - width + 6)
            _pot(canvas, pot, scene, game)
        middle = middle.inset(1)
    else:
        middle, ladder = middle.split_top(middle.height - 1)
        draw_ladder_line(canvas, ladder, scene, game)
    Stage(canvas, middle, scene, table, game).draw()


def _oval(canvas: Canvas, box: Box, paper: Colour) -> None:
    """Only a background, so that a terminal with no colour shows nothing in its place."""
    radius = min(box.height / 2, 9)
    for down in range(box.height):
        rise = max(radius - min(down, box.height - 1 - down) - 0.5, 0)
        canvas.fill(box.row(down).inset(round(2 * (radius - (radius**2 - rise**2) ** 0.5))), paper)


def _pot(canvas: Canvas, box: Box, scene: Scene, game: AnyGame) -> None:
    if game.pot and not _paid_early(scene, game):
        box = box.centre(box.width, 9)
        shout(canvas, box.row(0, 3), ("Pot", "text-muted"))
        shout(canvas, box.row(3, 5), (f"{game.pot:,}", "primary"))
        canvas.line(box.row(-1), (game.rules.money, "text-muted"))


def _paid_early(scene: Scene, game: AnyGame) -> bool:
    """Whether the table has already paid out a pot that the wall is still counting for."""
    return scene.suspense and bool(game.outcome) and not game.pot


def _header(canvas: Canvas, box: Box, scene: Scene, venue: Venue) -> None:
    canvas.fill(box, "panel")
    table, game = scene.table, scene.table and scene.table.game
    if not table or (scene.moment == "between" and venue.boards):  # they are of every table
        left, right = box.inset(1).split_left(12)
        canvas.line(left, ("raider-tui", "primary"), align=0)
        if table:
            name = table.name + " (pinned)" * venue.pinned
            news = f": {scene.line}" * bool(scene.line)
            canvas.line(right, (name, "foreground"), (news, "text-muted"), align=1)
        return
    if venue.behind and scene.moment != "between":
        badge: Span = (" REPLAY ", "error") if scene.marks is not None else (" LIVE ", "success")
        left, box = box.split_left(len(badge[0]))
        canvas.line(left, (badge[0], "background"), paper=badge[1])
    box = box.inset(1)
    facts = _facts(scene, game) if game and scene.moment not in ("between", "winner") else []
    used = canvas.line(box, (" · ".join(facts + ["pinned"] * venue.pinned), "foreground"), align=1)
    box = box.split_left(box.width - used - 2)[0]
    about = f" · {game_of(table.rules).title}" + " · ones wild" * table.rules.wild_ones
    if width_of(table.name + about) > box.width:
        about = " · ones wild" * table.rules.wild_ones
    used = canvas.line(box.split_left(box.width - len(about))[0], (table.name, "primary"), align=0)
    canvas.write(box.x + used, box.y, about, "text-muted")


def _facts(scene: Scene, game: AnyGame) -> list[str]:
    facts = [f"{'last ' * game.last_hand}{game.hand_word} {game.hand}"] * bool(game.hand)
    if isinstance(game, Cup) and scene.table and scene.table.window and scene.seconds:
        facts.append(f"open to calls {scene.seconds}")
    elif isinstance(game, Cup) and game.lap:
        facts.append(f"lap {game.lap}")
    elif isinstance(game, Raider) and game.bet > game.rules.min_bet:
        facts.append(f"bet {game.bet}")
    if game.pot:
        facts.append(f"pot {amount(game.pot, game.rules.money)}")
    return facts


def _footer(canvas: Canvas, box: Box, scene: Scene, venue: Venue) -> None:
    box = box.inset(1)
    problem = venue.problem if scene.moment != "between" else None  # where it is told in full
    if scene.talk or problem:
        canvas.line(box, (scene.talk, "accent") if scene.talk else (problem or "", "error"))
        return
    if not venue.join:
        return
    parts = [] if scene.moment == "between" else [("Play: ", venue.join[0])]
    parts += [("Watch: ", venue.url)] if venue.url else []
    parts += [("or ", other) for other in venue.join[1:2] if parts and not venue.url]
    spans: list[Span] = []
    for label, value in parts:
        if sum(len(text) for text, _ in spans) + len(label + value) <= box.width:
            spans += [(label, "text-muted"), (value + "   ", "foreground")]
    if spans:
        spans[-1] = (spans[-1][0].rstrip(), "foreground")
    if canvas.line(box, *spans, align=0) + 8 <= box.width:
        canvas.line(box, ("? keys", "text-muted"), align=1)
