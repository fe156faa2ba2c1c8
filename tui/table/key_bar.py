"""The table's key bindings, and the row that lists those that do something now.

Textual's `Footer` is not used here, because it rebuilds its widgets whenever the list changes,
which is twice a turn, and that delays a move on its way to the screen.
"""

from textual.binding import Binding
from textual.geometry import Region

from ..keys import KEYS
from ..widgets.canvas import Canvas
from .scene import TableScene

_OWN_ACTIONS = ("bid", "hint", "hide", "practise", "talk", "type", "rules", "menu", "leave")
GUESSES = {"truth": True, "bluff": False}

# Those with a description are listed, most needed first.
BINDINGS = [
    Binding("up", "count(1)", "count", key_display="↑↓"),
    Binding("right", "face(1)", "face", key_display="←→ 1-6"),
    Binding("plus,equals_sign", "bet(1)", "bet", key_display="+-"),
    Binding(KEYS["bid"].default, "bid", id="bid"),
    *(Binding(KEYS[name].default, name, name, id=name) for name in _OWN_ACTIONS[1:]),
    *(
        Binding(key.default, f"press('{name}')", name if name in GUESSES else "", id=name)
        for name, key in KEYS.items()
        if name not in _OWN_ACTIONS
    ),
    *(Binding(str(number), f"number({number})") for number in range(1, 7)),
    Binding("down", "count(-1)"),
    Binding("left", "face(-1)"),
    Binding("minus", "bet(-1)"),
    Binding("right_square_bracket", "stride(1)"),
    Binding("left_square_bracket", "stride(-1)"),
    Binding("pageup", "scroll_log(3)"),
    Binding("pagedown", "scroll_log(-3)"),
    Binding("escape", "back"),
]


def draw_key_bar(canvas: Canvas, scene: TableScene) -> None:
    area, words = scene.layout.keys, _in_use(scene)
    hints = [
        (each.key_display or scene.key_for(each.id or ""), word, each.id and each.action)
        for each in BINDINGS
        if (word := words.get(each.description))
    ]
    in_menu = ["leave"] if scene.controls.menu else []
    for spare in (*in_menu, "type", None, None, None):  # then the picker's, which are old news
        if sum(len(key) + len(word) + 3 for key, word, _ in hints) > area.width:
            hints.remove(next((hint for hint in hints if hint[2] == spare), hints[0]))
    gap = 3 if sum(len(key) + len(word) + 4 for key, word, _ in hints) <= area.width else 2
    x = 1
    for key, word, action in hints:
        end = canvas.write(canvas.write(x, area.y, key, "notice"), area.y, f" {word}", "muted")
        if action:
            canvas.spot(Region(x, area.y, end - x, 1), action)
        x = end + gap


def _in_use(scene: TableScene) -> dict[str, str]:
    """By a binding's description, the word to list it with."""
    view, picker = scene.view, None if scene.controls.prompt else scene.input.bidding
    live = {
        "count": picker,
        "face": picker and picker.faces,
        "bet": picker and len(picker.bets) > 1,
        "hint": scene.coach and view.legal,
        "hide": view.cup and not scene.model.ending,
        "practise": scene.controls.practice,
        **dict.fromkeys(GUESSES, scene.controls.guesses and not scene.layout.buttons.height),
        "talk": view.me,
        "type": view.me,
        "rules": True,
        "menu": scene.controls.menu,
        "leave": True,
    }
    other = {
        "count": "count" if live["face"] else "total",
        "hide": "look" if scene.covered else "hide",
    }
    return {name: other.get(name, name) for name, on in live.items() if on}
