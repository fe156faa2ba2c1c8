"""What the history's and the season's screens share: their tables, and reading in a thread."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from rich.cells import cell_len
from rich.text import Text
from textual import getters
from textual.content import Content
from textual.screen import Screen
from textual.widgets import DataTable, Static

from raider_tui.engine.errors import RaiderError

from ...terminal.base_app import BaseApp

T = TypeVar("T")


class _Closed(Exception):
    """Stops the reading thread, which would otherwise keep the app from exiting."""


class ListingScreen(Screen[None]):
    app = getters.app(BaseApp)
    DEFAULT_CSS = """
    ListingScreen {
        padding: 0 1;
        DataTable {
            background: $surface; border: round $line; overflow-x: hidden; scrollbar-size: 0 1;
            border-title-color: $secondary; border-title-style: bold;
            border-subtitle-color: $text-muted;
        }
        DataTable:focus {
            border: round $primary; border-title-color: $primary; background-tint: transparent;
        }
        DataTable > .datatable--header, DataTable:focus > .datatable--header {
            background: $surface; background-tint: transparent; color: $text-muted;
        }
        #about { height: auto; max-height: 6; padding: 0 2; }
        #damage { height: auto; max-height: 4; padding: 0 2; color: $warning; }
    }
    """

    def __init__(self) -> None:
        super().__init__()
        self.about = Static("Reading the stored games...", id="about", markup=False)
        self.damage = Static(id="damage", markup=False)
        self.damage.display = False
        self._gone = False

    def on_unmount(self) -> None:
        self._gone = True

    def action_back(self) -> None:
        if self.app.screen is self:  # a second key may already be on its way
            self.dismiss()

    def show_damage(self, sentences: Sequence[object]) -> None:
        self.damage.update("\n".join(map(str, sentences)))
        self.damage.display = bool(sentences)

    async def read_all(self, read: Callable[[Callable[[int, int], None]], T]) -> T | None:
        """Runs something that reads every stored game, and shows how far it has got."""
        loop = asyncio.get_running_loop()

        def progress(done: int, tables: int) -> None:
            if self._gone:
                raise _Closed
            loop.call_soon_threadsafe(self.about.update, f"Reading table {done + 1} of {tables}...")

        return await self.in_thread(lambda: read(progress))

    async def in_thread(self, job: Callable[[], T]) -> T | None:
        try:
            return await asyncio.to_thread(job)
        except RaiderError as error:
            self.about.update(Content.styled(str(error), "$error"))
            return None


def lay_out(
    table: DataTable[Text],
    headings: Sequence[str],
    cells: Iterable[Sequence[str | Text]],
    width: int,
) -> None:
    """Fill the width: the widest columns give way first, and the last takes what is left."""
    rows = [[Text(cell) if isinstance(cell, str) else cell for cell in row] for row in cells]
    widths = [
        max(cell_len(str(cell)) for cell in column) for column in zip(headings, *rows, strict=True)
    ]
    room = width - 2 * len(widths)
    while sum(widths) > room and max(widths) > 1:
        widths[widths.index(max(widths))] -= 1
    widths[-1] += max(room - sum(widths), 0)
    table.clear(columns=True)
    for heading, wide in zip(headings, widths, strict=True):
        table.add_column(heading.capitalize(), width=wide)
    for cell in (cell for row in rows for cell in row):
        cell.no_wrap, cell.overflow = True, "ellipsis"
    table.add_rows(rows)
