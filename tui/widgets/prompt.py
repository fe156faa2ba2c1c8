"""A dialog that asks for a line of text."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Input, Static

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.names import new_name
from raider_tui.engine.text import NAME_LENGTH

from .dialog import Dialog


class Field(Input):
    """An input whose Enter is shown in the footer, and whose cursor does not blink."""

    BINDINGS = [Binding("enter", "submit", "OK")]

    def on_mount(self) -> None:
        self.cursor_blink = False


class Prompt(Dialog[str]):
    """`read` turns what was typed into the answer, or raises a `RaiderError` to show."""

    DEFAULT_CSS = """
    Prompt #frame { width: 64; }
    Prompt Input, Prompt Input:focus {
        border: round $line; background: $background; background-tint: transparent; padding: 0 1;
    }
    Prompt #fault { color: $error; }
    Prompt #frame Footer { margin-top: 0; }
    """

    def __init__(
        self,
        title: str,
        text: str,
        read: Callable[[str], str],
        *,
        value: str = "",
        example: str = "",
        length: int = 0,
        verb: str = "OK",
    ) -> None:
        super().__init__(title)
        self._words, self._read = text, read
        self._input = Field(value, placeholder=example, max_length=length)
        self._fault = Static(id="fault")
        self.footer.show("submit", {"submit": verb})

    def body(self) -> ComposeResult:
        yield Static(Content(self._words), id="text")
        yield self._input
        yield self._fault

    def on_input_submitted(self) -> None:
        try:
            self.answer(self._read(self._input.value))
        except RaiderError as error:
            self._fault.update(Content(str(error)))


def name_prompt(
    text: str = "What should the table call you?", value: str = "", title: str = "Your name"
) -> Prompt:
    return Prompt(title, text, new_name, value=value, length=NAME_LENGTH)
