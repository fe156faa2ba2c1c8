"""The bottom of the screen: the bid picker, the buttons, and any passing note."""

from textual.geometry import Region

from raider_tui.engine.moves import FACES

from ..keys import KEYS
from ..present.table import odds
from ..present.words import bid_of, why_higher
from ..widgets.canvas import Canvas, Span, width_of, wrap
from ..widgets.dice import SMALL
from .art import Sprite, centred, draw_die, ink_of
from .key_bar import draw_key_bar
from .picker import Picker
from .scene import Button, TableScene

_CHANCE, _DICE_LEFT = 11, 12  # columns


def draw_controls(canvas: Canvas, scene: TableScene) -> None:
    layout, note, prompt = scene.layout, scene.note, scene.controls.prompt
    row, free = layout.picker, layout.picker.height + layout.buttons.height
    if prompt and width_of(prompt) <= row.width:
        canvas.line(row, prompt)
    elif prompt and not scene.controls.buttons and len(rows := wrap(prompt[0], row.width)) <= free:
        for y, text in enumerate(rows, row.y):
            centred(canvas, row, y, (text, prompt[1]))
    elif prompt:
        note = note or prompt
    elif scene.input.picker:
        _draw_picker(canvas, scene, scene.input.picker)
    if layout.buttons.height:
        _draw_buttons(canvas, scene)
        _draw_explanation(canvas, scene)
    draw_key_bar(canvas, scene)
    trouble = scene.status if scene.view.legal else None
    if (warning := trouble or scene.hurry) and (not note or note[1] == "talk"):
        note = (warning, "notice" if trouble else "bad")
    if note:
        _draw_note(canvas, scene, note)


def _draw_explanation(canvas: Canvas, scene: TableScene) -> None:
    """In the border of the player's cup: why a lower bid is a raise, or what a call does."""
    model, picker, panel = scene.model, scene.input.bidding, scene.layout.seats[0]
    call, meaning = scene.input.action("call"), model.meanings.get("call")
    if scene.covered or scene.frame.step or scene.input.picks is not None:
        return  # that border has other words
    text = why_higher(picker.claim, model.bid, model.lower_raise) or model.barred if picker else ""
    if not text and call and meaning and scene.view.legal:
        text = f"{call.label} = {', '.join(filter(None, [meaning.does, meaning.risk]))}"
    if text and width_of(text) + 4 <= panel.width:
        if width_of(text) + _DICE_LEFT > panel.width:  # it takes the whole border
            text = text.ljust(panel.width - 4)
        canvas.write(panel.x + 1, panel.bottom - 1, f" {text} ", "plain")


def _draw_note(canvas: Canvas, scene: TableScene, note: Span) -> None:
    """Over the keys if one row will do, or else over the header, so that it hides no dice."""
    rows = wrap(note[0], canvas.box.width - 2)[:3]
    beside_keys = scene.layout.picker.y - 1 if scene.typing else scene.layout.keys.y
    area = Region(0, 0 if rows[1:] else beside_keys, canvas.box.width, len(rows))
    canvas.fill(area, "note")
    for y, row in enumerate(rows, area.y):
        centred(canvas, area, y, (row, note[1]))
    canvas.spot(area, "dismiss_note")


def _pad(canvas: Canvas, area: Region, look: str, label: str, flat: bool) -> None:
    """A key to press, one row or three tall."""
    middle = area.y + area.height // 2
    canvas.fill(Region(area.x, middle, area.width, 1), look)
    if flat:
        canvas.write(area.x, middle, "[", look)
        canvas.write(area.right - 1, middle, "]", look)
    elif area.height == 3:
        canvas.write(area.x, area.y, "▄" * area.width, ink_of(look))
        canvas.write(area.x, area.y + 2, "▀" * area.width, ink_of(look))
    canvas.line(area.shrink((0, 1, 0, 1)), (label, look))


def _draw_buttons(canvas: Canvas, scene: TableScene) -> None:
    area, every = scene.layout.buttons, scene.controls.buttons
    fewer = tuple(each for each in every if each.action != "leave")  # the key bar has that too
    ways = ((every, True, 4), (every, True, 2), (fewer, True, 2), (every, False, 2))
    for buttons, with_keys, padding in ways:
        labels = [_label(scene, button, with_keys) for button in buttons]
        widths = [width_of(label) + padding for label in labels]
        if sum(widths) + 2 * len(widths) - 2 <= area.width:
            break
    x = area.x + max(area.width - sum(widths) - 2 * len(widths) + 2, 0) // 2
    for button, label, width in zip(buttons, labels, widths, strict=True):
        place = Region(x, area.y, width, area.height)
        _pad(canvas, place, button.look, label, scene.flat)
        canvas.spot(place, button.action)
        x += width + 2


def _label(scene: TableScene, button: Button, with_key: bool) -> str:
    label = f"{button.label} · {button.price}" if button.price else button.label
    key = scene.key_for(button.key) if button.key in KEYS else button.key
    return f"{key}: {label}" if key and with_key else label


def _draw_picker(canvas: Canvas, scene: TableScene, picker: Picker) -> None:
    area, claim = scene.layout.picker, picker.claim
    middle = area.y + area.height // 2
    key, face_width = (5, SMALL.width + 1) if area.height == 3 else (3, 4)
    count = f"{claim.number:^5}" if claim.face else f" total {claim.number:<2} "
    bet = f" bet {picker.bet:<{len(str(picker.bets[-1]))}} " if len(picker.bets) > 1 else ""
    strides, chance = picker.stride > 1, _chance(scene, picker)
    width = 2 * key + len(count) + len(chance) + (3 + 6 * face_width if claim.face else 0)
    if bet:
        width += 2 + 2 * key + len(bet) + (8 if strides else 0)
    if width > area.width:
        width, chance = width - len(chance), ""
    x = area.x + max(area.width - width, 0) // 2

    def stepper(sign: str, action: str, live: object, across: int = key) -> None:
        nonlocal x
        place = Region(x, area.y, across, area.height)
        _pad(canvas, place, "button" if live else "button-off", sign, scene.flat and bool(live))
        canvas.spot(place, action)
        x += across

    stepper("▼", "count(-1)", picker.neighbour(-1))
    x = canvas.write(x, middle, count, "notice")
    stepper("▲", "count(1)", picker.neighbour(1))
    if claim.face:
        x = canvas.write(x, middle, " × ", "strong")
        for face in FACES:
            _draw_face(canvas, scene, picker, face, Region(x, area.y, face_width - 1, area.height))
            x += face_width
    x = canvas.write(x, middle, chance, "plain")
    if bet:
        x += 2
        higher = picker.bet < picker.bets[-1]
        if strides:
            stepper("«", "stride(-1)", picker.raised, 3)
            x += 1
        stepper("−", "bet(-1)", picker.raised)
        x = canvas.write(x, middle, bet, "strong")
        stepper("+", "bet(1)", higher)
        if strides:
            x += 1
            stepper("»", "stride(1)", higher, 3)


def _chance(scene: TableScene, picker: Picker) -> str:
    if not scene.shows_odds:
        return " " * _CHANCE if scene.coach else ""
    percent = odds(scene.view, bid_of(picker.claim), scene.covered).percent
    return {"0%": "  a bluff  ", "100%": "  certain  "}.get(percent, f"  {percent:>4} true")


def _draw_face(canvas: Canvas, scene: TableScene, picker: Picker, face: int, place: Region) -> None:
    if face not in picker.faces:
        canvas.line(place, ("·", "muted"))
        return
    chosen = face == picker.claim.face
    if place.height == 3:
        draw_die(canvas, place.x, place.y, Sprite(face, "die-lit" if chosen else scene.dim), SMALL)
        if chosen:
            centred(canvas, place, place.y - 1, ("▼", "notice"))
    else:
        look = "die-lit" if chosen else "die-dim"
        canvas.write(place.x, place.y, f"[{face}]" if chosen else f" {face} ", look, look)
    canvas.spot(place, f"turn_to({face})")
