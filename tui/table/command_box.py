"""One line to type in, over the keys: talk, or a move."""

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Input, Label

from raider_tui.engine.text import CHAT_LENGTH


class CommandBox(Horizontal):
    def __init__(self, talking: bool) -> None:
        super().__init__()
        self.talking = talking

    def compose(self) -> ComposeResult:
        yield Label("Say" if self.talking else "Move")
        example = "to the table" if self.talking else "a move such as 3 fives or call, or help"
        yield Input(
            placeholder=f"{example}, then enter (esc closes)",
            max_length=CHAT_LENGTH,
            compact=True,
            select_on_focus=False,
        )

    def append(self, text: str) -> None:
        self.query_one(Input).insert_text_at_cursor(text)

    def on_click(self, event: events.Click) -> None:
        self.query_one(Input).focus()
