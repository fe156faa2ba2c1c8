"""A form as a list: each line has a label, a value to turn or type, and what it means."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Static

from raider_tui.engine.text import clean

from .footer import Footer
from .rows import Row, Rows, centred, fitted, muted

T = TypeVar("T")


class Dial(NamedTuple):
    id: str
    label: str
    value: str
    about: str
    turns: bool = True  # by the arrows
    length: int = 0  # the most that can be typed into it
    changed: bool = False
    blank: str = ""  # shown for an empty value
    width: int = 18  # of the value and its arrows
    numbers: range | None = None  # those that can be typed in place of turning it


class Dials(Rows):
    BINDINGS = [
        Binding("left", "turn(-1)", show=False),
        Binding("right,space", "turn(1)", "change", key_display="←→"),
    ]

    @dataclass
    class Turned(Message):
        id: str
        by: int

    @dataclass
    class Typed(Message):
        id: str
        text: str

    @dataclass
    class Counted(Message):
        """One of a dial's `numbers` was typed."""

        id: str
        number: int

    def __init__(self, *, label: int = 12) -> None:
        super().__init__()
        self._label = label
        self._parts: Sequence[Dial | str] = ()
        self._typing: dict[str | None, str] = {}  # what was typed since the cursor came to a dial

    def set(self, parts: Sequence[Dial | str]) -> None:
        """Shows dials, and headings between them. An empty heading is a gap."""
        self._parts = parts
        here = self.current or next(part.id for part in parts if isinstance(part, Dial))
        self.show([row for part in parts for row in self._rows(part, here)])

    @property
    def dial(self) -> Dial | None:
        dials = (part for part in self._parts if isinstance(part, Dial))
        return next((dial for dial in dials if dial.id == self.current), None)

    def on_option_list_option_highlighted(self) -> None:
        self._typing = {id: text for id, text in self._typing.items() if id == self.current}
        self.set(self._parts)

    def _rows(self, part: Dial | str, current: str) -> list[Row]:
        if isinstance(part, str):
            heading = Row(None, Content.styled(part, "bold $secondary"))
            return [Row(None), heading] if part else [heading]
        here = part.id == current
        left, right = "‹›" if part.turns else "  "
        value = Content.styled(part.value, "$primary" if part.changed else "$foreground")
        about, typed = muted(part.about), self._typing.get(part.id)
        if here and part.numbers and typed:
            value = Content.assemble(typed, ("_", "$primary"))
            if self._mistyped:
                allowed = f"Type a whole number from {part.numbers[0]} to {part.numbers[-1]}."
                about = Content.styled(allowed, "bold $error")
        elif here and value and part.length and (not part.turns or part.id in self._typing):
            value = Content.assemble(value[3 - part.width :], ("_", "$primary"))
        arrows = "$primary" if here else "$line"
        line = Content.assemble(
            fitted(f"{part.label}*" if part.changed else part.label, self._label),
            (left, arrows),
            centred(value or muted(part.blank), part.width - 2),
            (right, arrows),
            " ",
            about,
        )
        return [Row(part.id, line)]

    @property
    def _mistyped(self) -> bool:
        dial, typed = self.dial, self._typing.get(self.current)
        if not (dial and dial.numbers and typed):
            return False
        return not (typed.isdecimal() and int(typed) in dial.numbers)

    def action_select(self) -> None:
        if self._mistyped:
            self.app.bell()
        else:
            super().action_select()

    def action_turn(self, by: int) -> None:
        self._typing = {}
        if self.dial and self.dial.turns:
            self.post_message(self.Turned(self.dial.id, by))

    def clicked(self, x: int) -> None:
        if self.dial and 0 <= x - self._label < self.dial.width:
            if self.dial.turns:
                self.action_turn(-1 if x - self._label < 3 else 1)
            elif not self.dial.length:
                self.action_select()

    def on_key(self, event: events.Key) -> None:
        dial, character = self.dial, event.character or ""
        if not dial or not (dial.length or dial.numbers):
            return
        if event.key == "backspace":
            text = self._typing.get(dial.id, "" if dial.numbers else dial.value)[:-1]
        elif dial.turns and character and character in "0123456789.":
            text = self._typing.get(dial.id, "") + character  # a number is typed afresh
        elif not dial.turns and (character == " " or clean(character)):
            text = self._typing.get(dial.id, dial.value) + character
        else:
            return
        event.stop()
        event.prevent_default()
        self._type(dial, text)

    def on_paste(self, event: events.Paste) -> None:
        if (dial := self.dial) and dial.length and not dial.turns:
            event.stop()
            pasted = "".join(c for c in event.text if unicodedata.category(c) != "Cc")
            self._type(dial, self._typing.get(dial.id, dial.value) + pasted)

    def _type(self, dial: Dial, text: str) -> None:
        text = text[: len(str(dial.numbers[-1])) + 1 if dial.numbers else dial.length]
        self._typing = {dial.id: text}
        if not dial.numbers:
            self.post_message(self.Typed(dial.id, text))
        elif text and not self._mistyped:
            self.post_message(self.Counted(dial.id, int(text)))
        else:
            self.set(self._parts)


class Form(Screen[T]):
    """A screen of dials, with a summary and the keys under them."""

    DEFAULT_CSS = """
    Form { align: center middle; background: $background; }
    Form #sheet {
        width: 100%; max-width: 104; height: 100%; max-height: 35;
        border: round $primary; border-title-color: $primary; border-title-style: bold;
    }
    Form.-narrow.-short #sheet { border: none; border-top: solid $primary; }
    Form.-roomy #sheet, Form.-tall #sheet { padding: 1 2 0 2; }
    Form #sheet Dials { height: 1fr; }
    Form #summary { height: auto; min-height: 3; padding: 0 2; border-top: solid $line; }
    Form #sheet Footer { padding: 0 1; }
    """
    BINDINGS = [Binding("escape", "dismiss", "back")]

    def __init__(self, title: str, footer: Footer, *above: Widget, label: int = 12) -> None:
        super().__init__()
        self.dials, self.summary = Dials(label=label), Static(id="summary")
        self._sheet = Vertical(*above, self.dials, self.summary, footer, id="sheet")
        self._sheet.border_title = Content(title)

    def compose(self) -> ComposeResult:
        self.draw()
        yield self._sheet

    def draw(self) -> None:
        """Sets the dials and the summary."""
        raise NotImplementedError


def turned(choices: Sequence[T], value: T, by: int) -> T:
    """The next choice, going round."""
    at = choices.index(value) if value in choices else -(by > 0)
    return choices[(at + by) % len(choices)]


def stepped(stops: Iterable[float], value: float, by: int) -> float:
    """The next stop above or below a value, which may lie between two. It stays at each end."""
    return next((stop for stop in sorted(stops)[::by] if (stop - value) * by > 0), value)
