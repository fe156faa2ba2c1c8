"""The crowd's game on the table screen."""

from ..crowd.terminal import Guessing
from ..present.crowd import result_text, split_at, split_text
from .scene import Button, ButtonRow, TableScene


def with_guessing(controls: ButtonRow, scene: TableScene, guessing: Guessing) -> ButtonRow:
    """Two buttons while a bid stands, and then how the guess came out."""
    view = scene.view
    if scene.frame.step or scene.input.confirming:
        return controls
    if guessing.is_open(view):
        said = guessing.said(view)
        choices = (_button("Truth", said is True), _button("Bluff", said is False))
        return controls._replace(buttons=(*choices, *controls.buttons), guesses=True)
    if not (result := guessing.result(view)) or scene.model.ending:
        return controls
    words, split = result_text(result, guessing.record), split_at(view.table, guessing.everyones)
    both = f"{words} {split_text(split)}" if split else words
    ink = "good" if 2 * result[0] > result[1] else "notice"
    return controls._replace(prompt=(both if scene.fits(both) else words, ink))


def _button(label: str, chosen: bool) -> Button:
    key = label.lower()
    look = "button-main" if chosen else "button"
    return Button(f"{label} ✓" if chosen else label, f"press('{key}')", key, look)
