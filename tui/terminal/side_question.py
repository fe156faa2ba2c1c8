"""A yes-or-no question along the top of any screen, which takes none of that screen's keys."""

from collections.abc import Callable

from textual.content import Content
from textual.widget import Widget

YES_KEY, NO_KEY = "ctrl+y", "ctrl+n"


class SideQuestion(Widget):
    DEFAULT_CSS = """
    SideQuestion {
        layer: _toastrack; dock: top; width: 100%; height: auto; padding: 0 1;
        background: $primary; color: $background; text-align: center;
        link-color: $background; link-style: bold underline;
    }
    """

    def __init__(self, text: str, answer: Callable[[bool], object]) -> None:
        super().__init__()
        self.text, self.answer = text, answer

    def render(self) -> Content:
        return Content(self.text) + Content.from_markup(
            f"  [@click=app.answer_aside(True)]{YES_KEY}\N{NO-BREAK SPACE}yes[/]"
            f"  [@click=app.answer_aside(False)]{NO_KEY}\N{NO-BREAK SPACE}no[/]"
        )
