"""An option list whose cursor is a mark, so that it needs no colour."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from textwrap import wrap

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.css.styles import RulesMap
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual
from textual.widgets import OptionList
from textual.widgets.option_list import Option

_CURSOR = 2  # cells
_NOTHING = Content()


def fitted(text: Content | str, width: int) -> Content:
    """Exactly `width` cells, cut with an ellipsis if need be."""
    text = Content(text) if isinstance(text, str) else text
    return text.truncate(max(width, 1), ellipsis=True, pad=True)


def centred(text: Content, width: int) -> Content:
    return fitted(text.pad_left(max(width - text.cell_length, 0) // 2), width)


def muted(text: str) -> Content:
    return Content.styled(text, "$text-muted")


def labelled(word: str, text: str, margin: int, width: int) -> Iterator[Content]:
    """A paragraph with a word in its margin."""
    for n, line in enumerate(wrap(text, max(width - margin, 10))):
        yield Content.styled(("" if n else word).ljust(margin), "bold $secondary") + line


@dataclass
class Row(Visual):
    id: str | None  # None for a heading or a gap, which the cursor skips
    text: Content = _NOTHING
    aside: Content = _NOTHING  # at the right edge
    under: tuple[Content, ...] = ()

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return container_width

    def get_height(self, rules: RulesMap, width: int) -> int:
        return 1 + len(self.under)

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        room = width - _CURSOR - 1
        mark = "▸ " if style.bold else "  "  # only the highlighted row is bold
        text = fitted(self.text, room - self.aside.cell_length)
        lines = [Content.assemble((mark, "$primary"), text, self.aside)]
        lines += ["  " + fitted(line, room).stylize_before("not bold") for line in self.under]
        return Content("\n").join(lines).render_strips(width, height, style, options)


class Rows(OptionList):
    DEFAULT_CSS = """
    Rows, Rows:focus {
        border: none; padding: 0; scrollbar-size: 1 1; text-wrap: nowrap;
        background: transparent; background-tint: transparent;
    }
    Rows > .option-list--option-disabled { color: $foreground; }
    Rows > .option-list--option-hover { background: $panel; }
    Rows > .option-list--option-highlighted {
        color: $foreground; background: transparent; text-style: none;
    }
    Rows:focus > .option-list--option-highlighted {
        color: $foreground; background: $panel; text-style: bold;
    }
    """
    BINDINGS = [
        Binding("down", "cursor_down", "move", key_display="↑↓"),
        Binding("enter", "select", "choose"),
    ]

    @property
    def current(self) -> str | None:
        """The id of the row under the cursor."""
        return self.highlighted_option.id if self.highlighted_option else None

    def show(self, rows: Sequence[Row]) -> None:
        """Replaces the rows. The cursor stays with its row, if that is still there."""
        places = {row.id: at for at, row in enumerate(rows) if row.id}
        place = places.get(self.current or "", min(places.values(), default=None))
        scrolled = self.scroll_y
        with self.prevent(self.OptionHighlighted):
            self.set_options(Option(row, row.id, disabled=not row.id) for row in rows)
            self.scroll_y, self.highlighted = scrolled, place

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        place = event.style.meta.get("option")
        if place is not None and place < self.option_count and self.options[place].id:
            self.highlighted = place
            self.clicked(event.x - self.gutter.left - _CURSOR)

    def clicked(self, x: int) -> None:
        """The row under the cursor was clicked, `x` cells into its text."""
        self.action_select()
