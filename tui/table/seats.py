"""The seats round the table, and the large one at the bottom."""

from math import ceil

from textual.geometry import Region

from raider_tui.engine.moves import UNKNOWN

from ..present.model import SeatModel
from ..present.words import amount, dice_count
from ..widgets.canvas import Canvas, Span, width_of
from ..widgets.cells import shorten
from ..widgets.dice import MEDIUM, SMALL, Size
from . import art
from .animation import Frame
from .art import Sprite, centred
from .scene import WARNING, TableScene
from .seat_dice import dice_of

_STARTING_COINS = 12  # how many are drawn for a starting purse
_RESULTS = {"good": "✓ {}", "bad": "✗ {}", "notice": "★ {} ★"}  # by tone


def draw_seats(
    canvas: Canvas, scene: TableScene, last: TableScene | None, last_canvas: Canvas
) -> None:
    """A move changes few seats, so the rest are copied from the last frame."""
    settled = last.seats[1:] if last and _at_rest(last) == _at_rest(scene) != () else ()
    places = dict(zip((seat.name for seat in scene.seats), scene.layout.seats, strict=False))
    for at, seat in enumerate(scene.seats):
        area, lit = places[seat.name], _in_the_light(scene, seat)
        if at and not lit and seat in settled[at - 1 : at]:
            canvas.paste(last_canvas, area)
            continue
        canvas.fill(area, "plaque")
        canvas.frame(area, "notice" if lit else "line", double=lit)
        (_plaque if at else _panel)(canvas, scene, seat, area)
    _draw_flights(canvas, scene, places)


def _at_rest(scene: TableScene) -> tuple[object, ...]:
    """All else that a plaque's look depends on. Empty during an animation."""
    if scene.frame != Frame():
        return ()
    return scene.layout, scene.flat, scene.ascii, scene.view.table.rules, scene.model.moment


def _in_the_light(scene: TableScene, seat: SeatModel) -> bool:
    step, ending = scene.frame.step, scene.model.ending
    if step and scene.frame.suspense:
        return step.lifted[-1:] == (seat.name,)
    return seat.name in ending.winners if ending else seat.to_move


def _plaque(canvas: Canvas, scene: TableScene, seat: SeatModel, area: Region) -> None:
    inside, size = area.shrink((1, 1, 1, 1)), scene.layout.seat_dice
    _label(canvas, area, area.y, _name(seat, area.width - 4), _clock(scene, seat))
    if not _draw_held(canvas, scene, seat, inside, dice_of(scene, seat), size):
        _draw_purse(canvas, scene, seat, Region(inside.x, inside.y, inside.width, size.height))
    centred(canvas, inside, inside.bottom - 1, _caption(scene, seat))
    purse = _purse(scene, seat, in_full=area.width >= 26)
    _label(canvas, area, area.bottom - 1, (purse, "muted"), _standing(seat))


def _panel(canvas: Canvas, scene: TableScene, seat: SeatModel, area: Region) -> None:
    inside, mine = area.shrink((1, 1, 1, 1)), seat.name == scene.model.you
    (name, ink), right = _name(seat, 24), _clock(scene, seat)
    if mine and seat.to_move:
        right = (f"your turn {right[0]}".strip(), right[1] if right[0] else "notice")
    elif not right[0]:
        right = _caption(scene, seat)
    in_full = width_of(name, _purse(scene, seat, in_full=True), right) + 11 <= area.width
    title = " · ".join(filter(None, [name, _purse(scene, seat, in_full)]))
    _label(canvas, area, area.y, (title, ink), right)
    dice = dice_of(scene, seat)
    if not any(die.mark for die in dice):
        covered = mine and scene.covered and scene.view.cup and not seat.face_up
        hint = f"covered: {scene.key_for('hide')} to look" if covered else ""
        _label(canvas, area, area.bottom - 1, (hint, "plain"), _standing(seat))
    places = _draw_held(canvas, scene, seat, inside, dice, scene.layout.own_dice)
    if not dice:
        _draw_empty_hands(canvas, scene, seat, inside)
    elif mine and scene.input.picking and not scene.covered:
        for place, spot in enumerate(places, 1):
            canvas.spot(spot, f"pick({place})")
    elif mine:
        canvas.spot(area, "hide")


def _draw_held(
    canvas: Canvas, scene: TableScene, seat: SeatModel, area: Region, dice: list[Sprite], size: Size
) -> list[Region]:
    draw = art.draw_cup_and_dice if scene.model.one_cup else art.draw_dice
    places = draw(canvas, area, area.y, dice, size)
    seen = seat.name == scene.model.you and not scene.covered
    if scene.frame.rising(seat.name) and not seen:
        art.draw_lid(canvas, places, scene.frame.far, size)
    return places


def _draw_purse(canvas: Canvas, scene: TableScene, seat: SeatModel, area: Region) -> None:
    """Where one cup goes round, a seat without it has only its coins before it."""
    if scene.model.one_cup and seat.purse:
        coins = ceil(_STARTING_COINS * seat.purse / scene.view.table.rules.purse)
        art.draw_coins(canvas, area, coins, scene.metal)


def _label(canvas: Canvas, area: Region, y: int, left: Span, right: Span) -> None:
    """Words set into a border. The right-hand ones are short, and go first."""
    room = area.width - 2
    if right[0]:
        text = f" {shorten(right[0], room * 3 // 5)} "
        room -= width_of(text)
        canvas.write(area.x + 1 + room, y, text, right[1])
    if left[0]:
        canvas.write(area.x + 1, y, f" {shorten(left[0], room - 2)} ", left[1])


def _name(seat: SeatModel, room: int) -> Span:
    if seat.to_move:
        return f"▶ {seat.label}", "notice"
    tag = "bot" if seat.bot else f"at {seat.at}" if seat.at else ""
    tagged = f"{seat.label} ({tag})" if tag else seat.label
    name = tagged if width_of(tagged) <= room else seat.label
    return name, "strong" if seat.in_game else "muted"


def _purse(scene: TableScene, seat: SeatModel, in_full: bool) -> str:
    if seat.purse is None:
        return ""
    return amount(seat.purse, scene.model.money, grouped=True) if in_full else f"{seat.purse:,}"


def _clock(scene: TableScene, seat: SeatModel) -> Span:
    seconds = scene.clock if seat.to_move else None
    if seconds is None:
        return "", "plain"
    time = f"{seconds // 60}:{seconds % 60:02}"
    return (f"{time}!", "bad") if seconds <= WARNING else (time, "notice")


def _standing(seat: SeatModel) -> Span:
    if seat.presence:
        return seat.presence, "bad"
    if seat.dice_left is None:
        return seat.role, "muted"
    return dice_count(seat.dice_left) if seat.dice_left else "out", "muted"


def _caption(scene: TableScene, seat: SeatModel) -> Span:
    text, tone = seat.note.text, seat.note.tone
    if seat.name in scene.frame.cocked:
        return "cocked! again", "bad"
    if seat.result:
        return _RESULTS.get(tone, "{}").format(text), tone
    if seat.dice_left == 0 and text == "out":  # its border says "out" already
        return "" if seat is scene.seats[0] else "no dice left", tone
    return text, tone


def _draw_empty_hands(canvas: Canvas, scene: TableScene, seat: SeatModel, inside: Region) -> None:
    """Someone without the cup gets a close look at what can be seen of it."""
    model, holder = scene.model, scene.model.seat(scene.model.holder)
    if not model.one_cup:
        news = "No dice left" if seat.dice_left == 0 else f"No cup in this {model.hand_word}"
        canvas.line(inside, (news, "muted"))
    elif scene.frame.travel:
        news = "The cup comes to you…" if model.holder == model.you else "The cup moves on…"
        canvas.line(inside, (news, "muted"))
    elif holder and not model.verdict and not model.call:
        line = [(" has the cup", "plain")]
        if model.holding:
            rerolled = any(die.rerolled for die in holder.dice)
            line.append((f", and {model.holding}", "notice" if rerolled else "muted"))
        name = (shorten(holder.name, max(inside.width - width_of(*line), 8)), "plain")
        if inside.height < 5:
            canvas.line(inside, name, *line)
            return
        centred(canvas, inside, inside.y, name, *line)
        dice = [
            Sprite(UNKNOWN, scene.dim, f"↻ {place}" if die.mark == "↻" else "", die.nudge)
            for place, die in enumerate(dice_of(scene, holder), 1)
        ]
        art.draw_dice(canvas, inside, inside.y + 1, dice, MEDIUM if inside.height >= 7 else SMALL)
    else:
        _draw_purse(canvas, scene, seat, inside)


def _draw_flights(canvas: Canvas, scene: TableScene, places: dict[str, Region]) -> None:
    frame, far = scene.frame, scene.frame.far
    if frame.travel and set(frame.travel) <= set(places):
        (x0, y0), (x1, y1) = (places[name].center for name in frame.travel)
        eased = far * far * (3 - 2 * far)
        x, y = x0 + (x1 - x0) * eased - art.CUP_WIDTH / 2, y0 + (y1 - y0) * eased - 1.5
        art.draw_cup(canvas, round(x), round(y))
    for seat in scene.seats if frame.flying else ():
        if seat.dice_left is not None and seat.result and seat.result.tone == "bad":
            x0, y0 = places[seat.name].center
            size = scene.layout.own_dice if seat is scene.seats[0] else scene.layout.seat_dice
            # It is flung off the nearer end of the table, tumbling.
            x1 = -size.width if x0 < scene.layout.centre.center[0] else scene.layout.picker.right
            x, y = x0 + (x1 - x0) * far**2, y0 - size.height / 2 - 6 * far * (1 - far)
            die = Sprite(int(far * 9) % 6 + 1, "button-risk")
            art.draw_die(canvas, round(x), round(y), die, size)
