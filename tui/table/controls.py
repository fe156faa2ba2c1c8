"""The bottom of the screen: the bid picker, the buttons, the keys, and any passing note."""

from textual.geometry import Region

from raider_tui.engine.games.raider import Raider
from raider_tui.engine.moves import FACES, Bid

from ..widgets.dice import SMALL
from .art import Die, draw_die
from .canvas import Canvas, Span, ink_of, width_of, wrap
from .offers import Button, Offer, hurry
from .picker import Picker
from .scene import Scene


def draw_controls(canvas: Canvas, scene: Scene, offer: Offer) -> None:
    layout, note = scene.layout, scene.note
    row = layout.picker
    if offer.prompt and width_of(offer.prompt) <= row.width:
        canvas.centre(row, row.y + row.height // 2, offer.prompt)
    elif offer.prompt:
        note = note or offer.prompt
    elif scene.desk.picker:
        _draw_picker(canvas, scene, scene.desk.picker)
    if layout.buttons.height:
        _draw_buttons(canvas, scene, offer.buttons)
    _draw_keys(canvas, scene, offer)
    trouble = scene.status if scene.view.legal else None
    if (warning := trouble or hurry(scene)) and (not note or note[1] == "talk"):
        note = (warning, "lamp" if warning == trouble else "bad")
    if note:
        _draw_note(canvas, scene, note)


def _draw_note(canvas: Canvas, scene: Scene, note: Span) -> None:
    """Over the keys if one row will do, since that hides nothing of the game."""
    rows = wrap(note[0], canvas.width - 2)[:3]
    over_keys = len(rows) == 1 and not scene.typing
    top = scene.layout.keys.y if over_keys else scene.layout.picker.y - len(rows)
    area = Region(0, top, canvas.width, len(rows))
    canvas.fill(area, "note")
    for y, row in enumerate(rows, top):
        canvas.centre(area, y, (row, note[1]))
    canvas.spot(area, "dismiss_note")


def _pad(canvas: Canvas, area: Region, look: str, *spans: Span, flat: bool) -> None:
    """A key to press, one row or three tall."""
    middle = area.y + area.height // 2
    canvas.fill(Region(area.x, middle, area.width, 1), look)
    if flat:
        canvas.put(area.x, middle, "[", look)
        canvas.put(area.right - 1, middle, "]", look)
    elif area.height == 3:
        canvas.put(area.x, area.y, "▄" * area.width, ink_of(look))
        canvas.put(area.x, area.y + 2, "▀" * area.width, ink_of(look))
    canvas.centre(area.shrink((0, 1, 0, 1)), middle, *spans)


def _draw_buttons(canvas: Canvas, scene: Scene, buttons: list[Button]) -> None:
    area = scene.layout.buttons
    for with_keys, padding in ((True, 4), (True, 2), (False, 2)):
        labels = [_label(scene, button, with_keys) for button in buttons]
        widths = [width_of((label, "")) + padding for label in labels]
        if sum(widths) + 2 * len(widths) - 2 <= area.width:
            break
    x = area.x + max(area.width - sum(widths) - 2 * len(widths) + 2, 0) // 2
    for button, label, width in zip(buttons, labels, widths, strict=True):
        place = Region(x, area.y, width, area.height)
        _pad(canvas, place, button.look, (label, button.look), flat=scene.flat)
        canvas.spot(place, button.action)
        x += width + 2


def _label(scene: Scene, button: Button, with_key: bool) -> str:
    key = _key(scene, button.key or button.action) if with_key else ""
    return f"{key}: " * bool(key) + button.label + f" · {button.price}" * bool(button.price)


def _key(scene: Scene, action: str) -> str:
    return {"escape": "esc", "top_up": "+"}.get(action) or scene.key_for(action)


def _draw_picker(canvas: Canvas, scene: Scene, picker: Picker) -> None:
    area, claim = scene.layout.picker, picker.claim
    tall, middle = area.height == 3, area.y + area.height // 2
    key, face_width = (5, SMALL.width + 1) if tall else (3, 4)
    count = f"{claim.count:^5}" if isinstance(claim, Bid) else f" total {claim.total:<2} "
    bet = f" bet {picker.bet:<{len(str(picker.bets[-1]))}} " if len(picker.bets) > 1 else ""
    strides = bet and picker.stride > 1
    odds = scene.chance(claim)
    chance = f"  {odds[0]:>4} true" if odds else " " * 11 * scene.coach
    if odds and odds[0] in ("0%", "100%"):
        chance = "  a bluff  " if odds[0] == "0%" else "  certain  "
    width = 2 * key + len(count) + (3 + 6 * face_width) * bool(picker.faces) + len(chance)
    width += (2 + 2 * key + len(bet) + 8 * bool(strides)) * bool(bet)
    if width > area.width:
        width, chance = width - len(chance), ""
    x = area.x + max(area.width - width, 0) // 2

    def stepper(sign: str, action: str, live: object, across: int = key) -> None:
        nonlocal x
        look, place = "button" if live else "button-off", Region(x, area.y, across, area.height)
        _pad(canvas, place, look, (sign, look), flat=scene.flat and bool(live))
        canvas.spot(place, action)
        x += across

    stepper("▼", "count(-1)", picker.neighbour(-1))
    x = canvas.put(x, middle, count, "lamp")
    stepper("▲", "count(1)", picker.neighbour(1))
    if isinstance(claim, Bid):
        x = canvas.put(x, middle, " × ", "strong")
        for face in FACES:
            _draw_face(canvas, scene, picker, face, Region(x, area.y, face_width - 1, area.height))
            x += face_width
    x = canvas.put(x, middle, chance, "text")
    if bet:
        x += 2
        lower, higher = picker.bet > picker.bets[0], picker.bet < picker.bets[-1]
        if strides:
            stepper("«", "stride(-1)", lower, 3)
            x += 1
        stepper("−", "bet(-1)", lower)
        x = canvas.put(x, middle, bet, "strong")
        stepper("+", "bet(1)", higher)
        if strides:
            x += 1
            stepper("»", "stride(1)", higher, 3)


def _draw_face(canvas: Canvas, scene: Scene, picker: Picker, face: int, place: Region) -> None:
    chosen = isinstance(picker.claim, Bid) and face == picker.claim.face
    if face not in picker.faces:
        canvas.centre(place, place.y + place.height // 2, ("·", "muted"))
        return
    look = "die-lit" if chosen else "die-dim"
    if place.height == 3:
        draw_die(canvas, place.x, place.y, Die(face, look), SMALL, scene.ascii)
        if chosen:
            canvas.centre(place, place.y - 1, ("▼", "lamp"))
    else:
        canvas.put(place.x, place.y, f"[{face}]" if chosen else f" {face} ", look, look)
    canvas.spot(place, f"turn_to({face})")


def _draw_keys(canvas: Canvas, scene: Scene, offer: Offer) -> None:
    """The keys that no button names, most needed first."""
    view, game = scene.view, scene.game
    picker = None if offer.prompt else scene.desk.bidding
    hints: list[tuple[str, str, str]] = []  # key, meaning, action
    if picker:
        hints.append(("↑↓", "count" if picker.faces else "total", ""))
        hints += [("←→ 1-6", "face", "")] * bool(picker.faces)
        hints += [("+-", "bet", "")] * (isinstance(game, Raider) and len(picker.bets) > 1)
    actions = [("hint", "hint")] * (scene.coach and bool(view.legal))
    if view.cup and not scene.won:
        actions.append(("hide", "look" if scene.covered else "hide"))
    actions += [("talk", "talk"), ("type", "type")] * bool(view.me)
    actions += [("rules", "rules"), *[("menu", "menu")] * offer.menu, ("leave", "leave")]
    hints += [(scene.key_for(action), word, action) for action, word in actions]
    area = scene.layout.keys
    for spare in ("leave",) * offer.menu + ("type", "", "", ""):  # in the menu, or old news
        if sum(len(key) + len(word) + 3 for key, word, _ in hints) > area.width:
            hints.remove(next((hint for hint in hints if hint[2] == spare), hints[0]))
    gap = 3 if sum(len(key) + len(word) + 4 for key, word, _ in hints) <= area.width else 2
    x = 1
    for key, word, action in hints:
        end = canvas.write(x, area.y, area.width - x, (key, "lamp"), (f" {word}", "muted"))
        if action:
            canvas.spot(Region(x, area.y, end - x, 1), action)
        x = end + gap
