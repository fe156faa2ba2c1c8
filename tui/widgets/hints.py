"""One line that lists a screen's keys. Each can be clicked instead."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from textual import events
from textual.content import Content
from textual.widget import Widget


class Hint(NamedTuple):
    key: str
    label: str
    action: str = ""  # the screen's
    main: bool = False  # drawn as a button


class Hints(Widget):
    DEFAULT_CSS = "Hints { height: 1; text-wrap: nowrap; text-overflow: clip; }"
    ALLOW_SELECT = False

    def __init__(self, *hints: Hint, id: str | None = None) -> None:
        super().__init__(id=id)
        self.hints: Sequence[Hint] = hints
        self._hovered: Hint | None = None

    def show(self, hints: Sequence[Hint]) -> None:
        if hints != self.hints:
            self.hints = hints
            self.refresh()

    def _pieces(self) -> Iterator[tuple[Hint, Content]]:
        for hint in self.hints:
            if hint.main:
                words = f"{hint.key}  {hint.label}".strip()
                piece = Content.styled(f" {words} ", "bold $background on $primary")
            else:
                key = f" {hint.key}".rstrip()
                piece = Content.assemble((key, "bold $primary"), (f" {hint.label} ", "$text-muted"))
            if hint == self._hovered:
                piece = piece.stylize("underline", 1, len(piece.plain.rstrip()))
            yield hint, piece

    def render(self) -> Content:
        return Content(self._gap).join(piece for _, piece in self._pieces())

    @property
    def _gap(self) -> str:
        needed = sum(piece.cell_length + 1 for _, piece in self._pieces())
        return " " * (needed <= self.size.width + 1)

    def _under(self, event: events.MouseEvent) -> Hint | None:
        x = event.x - self.gutter.left
        for hint, piece in self._pieces():
            if 0 <= x < piece.cell_length and hint.action:
                return hint
            x -= piece.cell_length + len(self._gap)
        return None

    def on_click(self, event: events.Click) -> None:
        if hint := self._under(event):
            self.screen.call_later(self.screen.run_action, hint.action)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if (hint := self._under(event)) != self._hovered:
            self._hovered = hint
            self.refresh()

    def on_leave(self) -> None:
        self._hovered = None
        self.refresh()
