"""A list with a cursor, for menus and forms. The cursor is a mark, so it needs no colour."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from textwrap import wrap
from typing import NamedTuple

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.visual import Visual

GUTTER = 2  # cells for the cursor
_NOTHING = Content()


class Row(NamedTuple):
    id: str | None  # None for a heading or a gap, which the cursor skips
    text: Content = _NOTHING
    aside: Content = _NOTHING  # at the right edge
    under: tuple[Content, ...] = ()


def fitted(text: Content | str, width: int) -> Content:
    """Exactly `width` cells, cut with an ellipsis if need be."""
    text = Content(text) if isinstance(text, str) else text
    text = text.truncate(max(width, 1), ellipsis=True)
    return text.pad_right(max(width - text.cell_length, 0))


def centred(text: Content, width: int) -> Content:
    return fitted(text.pad_left(max(width - text.cell_length, 0) // 2), width)


def muted(text: str) -> Content:
    return Content.styled(text, "$text-muted")


def labelled(word: str, text: str, margin: int, width: int) -> Iterator[Content]:
    """A paragraph with a word in its margin."""
    for n, line in enumerate(wrap(text, max(width - margin, 10))):
        yield Content.styled(f"{word * (not n):{margin}}", "bold $secondary") + line


class Rows(ScrollView, can_focus=True):
    DEFAULT_CSS = """
    Rows { height: auto; overflow: hidden auto; scrollbar-size: 1 1; background: transparent; }
    """
    ALLOW_SELECT = False
    BINDINGS = [
        Binding("up", "move(-1)"),
        Binding("down", "move(1)"),
        Binding("pageup", "jump(-8)"),
        Binding("pagedown", "jump(8)"),
        Binding("home", "jump(-999)"),
        Binding("end", "jump(999)"),
        Binding("enter", "choose"),
    ]

    @dataclass
    class Chosen(Message):
        rows: "Rows"
        id: str

        @property
        def control(self) -> "Rows":
            return self.rows

    class Moved(Message):
        """The cursor is on another row."""

    def __init__(self, rows: Sequence[Row] = (), *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.current: str | None = None
        self.rows: list[Row] = []
        self._lines: list[tuple[Row, int]] = []
        self._hovered: str | None = None
        self._take(rows)

    def show(self, rows: Sequence[Row]) -> None:
        """New rows. The cursor stays with its row, if that is still there."""
        self._take(rows)
        self.refresh()

    def _take(self, rows: Sequence[Row]) -> None:
        self.rows = list(rows)
        self._lines = [(row, n) for row in rows for n in range(1 + len(row.under))]
        self.virtual_size = Size(1, len(self._lines))
        if self.current not in self._ids:
            self.current = next(iter(self._ids), None)

    @property
    def _ids(self) -> list[str]:
        return [row.id for row in self.rows if row.id]

    def point_at(self, id: str) -> None:
        self.current = id
        at = [y for y, (row, _) in enumerate(self._lines) if row.id == id]
        if at:  # with a line to spare, so that a heading or the next row shows
            self.scroll_to_region(Region(0, at[0] - 1, 1, len(at) + 2), animate=False)
        self.refresh()
        self.post_message(self.Moved())

    def action_move(self, by: int) -> None:
        if self.current:
            ids = self._ids
            self.point_at(ids[(ids.index(self.current) + by) % len(ids)])

    def action_jump(self, by: int) -> None:
        if self.current:
            ids = self._ids
            self.point_at(ids[min(max(ids.index(self.current) + by, 0), len(ids) - 1)])

    def action_choose(self) -> None:
        if self.current:
            self.post_message(self.Chosen(self, self.current))

    def clicked(self, x: int) -> None:
        """The row under the cursor was clicked, `x` cells into its text."""
        self.action_choose()

    def _under(self, event: events.MouseEvent) -> str | None:
        offset = event.get_content_offset(self)
        y = offset.y + self.scroll_offset.y if offset is not None else -1
        return self._lines[y][0].id if 0 <= y < len(self._lines) else None

    def on_click(self, event: events.Click) -> None:
        if id := self._under(event):
            self.point_at(id)
            self.clicked(event.x - self.gutter.left - GUTTER)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._hover(self._under(event))

    def on_leave(self) -> None:
        self._hover(None)

    def _hover(self, id: str | None) -> None:
        if id != self._hovered:
            self._hovered = id
            self.refresh()

    def render_line(self, y: int) -> Strip:
        width, y = self.scrollable_content_region.width, y + self.scroll_offset.y
        if y >= len(self._lines) or width <= GUTTER:
            return Strip.blank(width, self.visual_style.rich_style)
        row, n = self._lines[y]
        text, aside = (row.under[n - 1], _NOTHING) if n else (row.text, row.aside)
        here = row.id is not None and row.id == self.current and self.has_focus
        line = Content.assemble(
            ("▸ " if here and not n else "  ", "$primary"),
            fitted(text, width - GUTTER - aside.cell_length - 1),
            aside,
            " ",
        )
        if here and not n:
            line = line.stylize_before("bold")
        if (here or (row.id and row.id == self._hovered)) and line.plain.strip():
            line = line.stylize_before("on $panel")
        return Visual.to_strips(self, line, width, 1, self.visual_style)[0]
