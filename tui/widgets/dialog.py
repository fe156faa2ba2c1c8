"""The frame that every dialog shares, and the plain kinds: ask, tell and wait."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from .footer import Footer
from .rows import Row, Rows, fitted, muted

Answer = TypeVar("Answer")


class Dialog(ModalScreen[Answer | None]):
    """Escape, or a click outside, answers None. `escape` is what the footer calls that."""

    DEFAULT_CSS = """
    Dialog { align: center middle; background: $background 75%; }
    Dialog #frame {
        width: 72; height: auto; max-height: 100%; padding: 1 2 0 2;
        background: $background; border: round $primary;
        border-title-color: $primary; border-title-style: bold;
    }
    Dialog #text { margin: 0 0 1 0; }
    Dialog #frame Rows { max-height: 15; }
    Dialog VerticalScroll { height: auto; max-height: 18; scrollbar-size: 1 1; }
    Dialog #frame Footer { margin-top: 1; }
    """
    BINDINGS = [Binding("escape", "close", "back")]

    def __init__(self, title: str, escape: str = "back") -> None:
        super().__init__()
        self.heading, self.footer = title, Footer(labels={"close": escape})

    def compose(self) -> ComposeResult:
        with Vertical(id="frame") as frame:
            frame.border_title = Content(self.heading)
            yield from self.body()
            yield self.footer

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


class Scroller(VerticalScroll):
    """Offers its key in the footer only while there is something to scroll to."""

    BINDINGS = [Binding("down", "scroll_down", "scroll", key_display="↑↓")]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.max_scroll_y > 0

    def on_resize(self) -> None:
        self.refresh_bindings()


class TextDialog(Dialog[None]):
    BINDINGS = [Binding("enter,space,q", "close")]
    DEFAULT_CSS = "TextDialog #frame { width: 76; }"

    def __init__(self, title: str, lines: Iterable[Content | str]) -> None:
        super().__init__(title, "close")
        self.text = Content("\n").join(lines)

    def body(self) -> ComposeResult:
        yield Scroller(Static(self.text))


class Choice(NamedTuple):
    id: str
    label: str
    about: str = ""
    key: str = ""


class QuestionDialog(Dialog[str]):
    """Answers with the id of a choice. The first should be the one that does no harm."""

    def __init__(
        self, title: str, text: str, choices: Sequence[Choice], escape: str = "back"
    ) -> None:
        super().__init__(title, escape)
        self.choices, self._words = choices, text
        self._text, self._rows = Static(id="text"), Rows()

    def body(self) -> ComposeResult:
        self.update(self._words, self.choices)
        yield self._text
        yield self._rows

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
                    Content.styled(f" {choice.key}".rstrip(), "bold $primary"),
                )
                for choice in choices
            ]
        )

    def on_option_list_option_selected(self, event: Rows.OptionSelected) -> None:
        self.answer(event.option_id)

    def on_key(self, event: events.Key) -> None:
        for choice in self.choices:
            if choice.key == event.key:
                event.stop()
                self.answer(choice.id)


class MessageDialog(QuestionDialog):
    def __init__(self, title: str, text: str) -> None:
        super().__init__(title, text, [Choice("ok", "OK")], "close")


class Waiting(Dialog[None]):
    """Says what is taking time. Escape gives up."""

    def __init__(self, title: str, text: str, give_up: Callable[[], object]) -> None:
        super().__init__(title, "give up")
        self._text, self._give_up = Static(Content(text), id="text"), give_up

    def body(self) -> ComposeResult:
        yield self._text

    def say(self, text: str) -> None:
        self._text.update(Content(text))

    def action_close(self) -> None:
        self._give_up()
