"""A form as a list: each line has a label, a value to turn or type, and what it means."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.message import Message

from raider_tui.engine.text import clean

from .rows import Row, Rows, centred, fitted, muted


class Dial(NamedTuple):
    id: str
    label: str
    value: str
    about: str
    turns: bool = True  # by the arrows
    length: int = 0  # the most that can be typed into it
    changed: bool = False
    blank: str = ""  # shown for an empty value
    width: int = 10  # of the value and its arrows


class Dials(Rows):
    BINDINGS = [Binding("left", "turn(-1)"), Binding("right,space", "turn(1)")]

    @dataclass
    class Turned(Message):
        id: str
        by: int

    @dataclass
    class Typed(Message):
        id: str
        text: str

    def __init__(self, *, label: int = 12) -> None:
        super().__init__()
        self._label = label
        self._parts: Sequence[Dial | str] = ()
        self._typing: str | None = None  # what has been typed since the cursor came here

    def set(self, parts: Sequence[Dial | str]) -> None:
        """Dials, and headings between them."""
        self._parts = parts
        self.current = self.current or next(part.id for part in parts if isinstance(part, Dial))
        self.show([row for part in parts for row in self._rows(part)])

    @property
    def dial(self) -> Dial | None:
        dials = (part for part in self._parts if isinstance(part, Dial))
        return next((dial for dial in dials if dial.id == self.current), None)

    def point_at(self, id: str) -> None:
        self._typing = None
        super().point_at(id)
        self.set(self._parts)

    def _rows(self, part: Dial | str) -> list[Row]:
        if isinstance(part, str):
            return [Row(None), Row(None, Content.styled(part, "bold $secondary"))]
        here = part.id == self.current
        left, right = "‹›" if part.turns else "  "
        value = Content.styled(part.value, "$primary" if part.changed else "$foreground")
        if here and part.length and (not part.turns or self._typing is not None):
            value = Content.assemble(value[3 - part.width :], ("_", "$primary")) if value else value
        arrows = "$primary" if here else "$line"
        line = Content.assemble(
            fitted(part.label + "*" * part.changed, self._label),
            (left, arrows),
            centred(value or muted(part.blank), part.width - 2),
            (right, arrows),
            " ",
            muted(part.about),
        )
        return [Row(part.id, line)]

    def action_turn(self, by: int) -> None:
        self._typing = None
        if self.dial and self.dial.turns:
            self.post_message(self.Turned(self.dial.id, by))

    def clicked(self, x: int) -> None:
        if self.dial and 0 <= x - self._label < self.dial.width:
            if self.dial.turns:
                self.action_turn(-1 if x - self._label < 3 else 1)
            elif not self.dial.length:
                self.action_choose()

    def on_key(self, event: events.Key) -> None:
        dial, character = self.dial, event.character or ""
        if not dial or not dial.length:
            return
        if event.key == "backspace":
            text = (dial.value if self._typing is None else self._typing)[:-1]
        elif dial.turns and character and character in "0123456789.":
            text = (self._typing or "") + character  # a number is typed afresh
        elif not dial.turns and (character == " " or clean(character)):
            text = (dial.value if self._typing is None else self._typing) + character
        else:
            return
        event.stop()
        event.prevent_default()
        self._typing = text[: dial.length]
        self.post_message(self.Typed(dial.id, self._typing))


def turned(choices: Sequence[str], value: str, by: int) -> str:
    """The next choice, going round."""
    at = choices.index(value) if value in choices else -(by > 0)
    return choices[(at + by) % len(choices)]
