"""Dialogs that ask for a line of text: a name, an address or a code."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Input, Static

from raider_tui.engine.errors import BadSetting, RaiderError
from raider_tui.engine.text import NAME_LENGTH, clean, clean_name

from ...widgets.dialog import Dialog
from ...widgets.hints import Hint, Hints


class Prompt(Dialog[str]):
    """`read` turns what was typed into the answer, or raises a `RaiderError` to show."""

    DEFAULT_CSS = """
    Prompt #frame { width: 64; }
    Prompt Input, Prompt Input:focus {
        border: round $line; background: $background; background-tint: transparent; padding: 0 1;
    }
    Prompt #fault { color: $error; }
    Prompt #frame Hints { margin-top: 0; }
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
        self._words, self._read, self._verb = text, read, verb
        self._input = Input(value, placeholder=example, max_length=length)
        self._input.cursor_blink = False
        self._fault = Static(id="fault")

    def body(self) -> ComposeResult:
        yield Static(Content(self._words), id="text")
        yield self._input
        yield self._fault
        yield Hints(Hint("enter", self._verb, "submit", main=True), Hint("esc", "back", "close"))

    def on_input_submitted(self) -> None:
        self.action_submit()

    def action_submit(self) -> None:
        try:
            self.answer(self._read(self._input.value))
        except RaiderError as error:
            self._fault.update(Content(str(error)))


def name_prompt(
    text: str = "What should the table call you?", value: str = "", title: str = "Your name"
) -> Prompt:
    return Prompt(title, text, clean_name, value=value, length=NAME_LENGTH)


def address_prompt(verb: str, value: str = "") -> Prompt:
    return Prompt(
        f"{verb} by address",
        "The host's lobby shows the address. A table's name works too.",
        _needed("Type the address, or press Escape to go back."),
        value=value,
        example="192.168.1.20:4747",
        verb=verb,
    )


def code_prompt(wrong: str | None) -> Prompt:
    return Prompt(
        "A private table",
        wrong or "This table needs its code. Anyone at it can read it to you.",
        _needed("Type the code, or press Escape to go back."),
        example="the code",
        verb="Knock",
    )


def _needed(fault: str) -> Callable[[str], str]:
    def read(text: str) -> str:
        if not clean(text):
            raise BadSetting(fault)
        return clean(text)

    return read
