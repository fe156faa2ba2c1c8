"""The frame that every dialog shares, and the plain kinds: ask, tell and wait."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from .hints import Hint, Hints
from .rows import Row, Rows, fitted, muted

Answer = TypeVar("Answer")


class Dialog(ModalScreen[Answer | None]):
    """Escape, or a click outside, answers None."""

    DEFAULT_CSS = """
    Dialog { align: center middle; background: $background 75%; }
    Dialog #frame {
        width: 72; height: auto; max-height: 100%; padding: 1 2 0 2;
        background: $background; border: round $primary;
        border-title-color: $primary; border-title-style: bold;
    }
    Dialog #text { margin: 0 0 1 0; }
    Dialog Rows { max-height: 14; }
    Dialog Hints { margin-top: 1; }
    """
    BINDINGS = [Binding("escape", "close")]

    def __init__(self, title: str) -> None:
        super().__init__()
        self.heading = title

    def compose(self) -> ComposeResult:
        with Vertical(id="frame") as frame:
            frame.border_title = Content(self.heading)
            yield from self.body()

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def answer(self, answer: Answer | None) -> None:
        if self.app.screen is self:  # a second key may already be on its way
            self.dismiss(answer)

    def action_close(self) -> None:
        self.answer(None)

    def on_click(self, event: events.Click) -> None:
        if not self.query_one("#frame").region.contains_point(event.screen_offset):
            self.action_close()


class Choice(NamedTuple):
    id: str
    label: str
    about: str = ""
    key: str = ""


class Ask(Dialog[str]):
    """Answers with the id of a choice. The first should be the one that does no harm."""

    def __init__(
        self, title: str, text: str, choices: Sequence[Choice], escape: str = "back"
    ) -> None:
        super().__init__(title)
        self.choices, self._escape = choices, escape
        self._text, self._rows = Static(id="text"), Rows()
        self._words = text

    def body(self) -> ComposeResult:
        self.update(self._words, self.choices)
        yield self._text
        yield self._rows
        yield Hints(Hint("↑↓", "move"), Hint("enter", "choose"), Hint("esc", self._escape, "close"))

    def update(self, text: str, choices: Sequence[Choice]) -> None:
        self._words, self.choices = text, choices
        self._text.update(Content(text))
        self._text.display = bool(text)
        width = max((Content(choice.label).cell_length for choice in choices), default=0)
        self._rows.show(
            [
                Row(
                    choice.id,
                    fitted(choice.label, min(width, 32) + 2) + muted(choice.about),
                    Content.styled(f" {choice.key}" * bool(choice.key), "bold $primary"),
                )
                for choice in choices
            ]
        )

    def on_rows_chosen(self, event: Rows.Chosen) -> None:
        self.answer(event.id)

    def on_key(self, event: events.Key) -> None:
        for choice in self.choices:
            if choice.key and choice.key == event.character:
                event.stop()
                self.answer(choice.id)


class Tell(Ask):
    def __init__(self, title: str, text: str) -> None:
        super().__init__(title, text, [Choice("ok", "OK")], "close")


class Waiting(Dialog[None]):
    """Says what is taking time. Escape gives up."""

    def __init__(self, title: str, text: str, give_up: Callable[[], object]) -> None:
        super().__init__(title)
        self._text, self._give_up = Static(Content(text), id="text"), give_up

    def body(self) -> ComposeResult:
        yield self._text
        yield Hints(Hint("esc", "give up", "close"))

    def say(self, text: str) -> None:
        self._text.update(Content(text))

    def action_close(self) -> None:
        self._give_up()
