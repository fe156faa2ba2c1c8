"""The list of stored games, with each player's record under it."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TypeVar

from rich.cells import cell_len
from rich.text import Text
from textual import getters, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.screen import Screen
from textual.widgets import DataTable, Static

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.text import counted, listed
from raider_tui.net.errors import StorageError
from raider_tui.net.history.export import export_game
from raider_tui.net.history.library import Library, load_game, printable, read_library
from raider_tui.net.history.replay import Replay
from raider_tui.net.history.summary import Summary, player_records
from raider_tui.net.history.verify import verify

from ...terminal.base_app import BaseApp
from ...widgets.footer import Footer
from . import wording
from .controls import Playback
from .replay import show_replay

T = TypeVar("T")
_ROOMY = 96  # columns; below this, dates drop the year and games go by their short names


class _Closed(Exception):
    """Stops the reading thread, which would otherwise keep the app from exiting."""


class HistoryScreen(Screen[None]):
    app = getters.app(BaseApp)
    DEFAULT_CSS = """
    HistoryScreen {
        padding: 0 1;
        DataTable {
            background: $surface; border: round $line; overflow-x: hidden; scrollbar-size: 0 1;
            border-title-color: $secondary; border-title-style: bold;
        }
        DataTable:focus {
            border: round $primary; border-title-color: $primary; background-tint: transparent;
        }
        DataTable > .datatable--header, DataTable:focus > .datatable--header {
            background: $surface; background-tint: transparent; color: $text-muted;
        }
        #games { height: 1fr; }
        #records { max-height: 35%; }
        #about { height: auto; min-height: 2; max-height: 6; padding: 0 2; }
        #damage { height: auto; max-height: 4; padding: 0 2; color: $warning; }
    }
    """
    BINDINGS = [
        Binding("enter", "replay", "Replay", priority=True),
        Binding("w", "replay(True)", "on the wall"),
        Binding("v", "verify", "verify"),
        Binding("e", "export", "export"),
        Binding("tab", "app.focus_next", "records"),
        Binding("escape,q", "back", "back"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.library: Library | None = None
        self._games: DataTable[Text] = DataTable(id="games", cursor_type="row")
        self._records: DataTable[Text] = DataTable(id="records", show_cursor=False)
        self._about = Static("Reading the stored games...", id="about", markup=False)
        self._damage = Static(id="damage", markup=False)
        self._gone = False

    def compose(self) -> ComposeResult:
        self._games.border_title, self._records.border_title = "History", "Records"
        self._damage.display = self._records.display = False
        yield from (self._games, self._about, self._damage, self._records)
        yield Footer("replay")

    def on_mount(self) -> None:
        self._read()

    def on_unmount(self) -> None:
        self._gone = True

    def on_resize(self) -> None:
        self._fill()

    def on_data_table_row_highlighted(self) -> None:
        if game := self._chosen:
            players = listed(
                f"{name} (bot)" if name in game.bots else name for name in game.tallies
            )
            self._about.update(f"{wording.describe(game)}\n{players} played.")

    def on_data_table_row_selected(self) -> None:
        self.action_replay()

    def action_replay(self, wall: bool = False) -> None:
        if game := self._chosen:
            self._replay(game, wall)

    def action_back(self) -> None:
        if self.app.screen is self:  # a second key may already be on its way
            self.dismiss()

    def action_verify(self) -> None:
        if game := self._chosen:
            self._verify(game)

    def action_export(self) -> None:
        if game := self._chosen:
            self._export(game)

    @property
    def _chosen(self) -> Summary | None:
        games = self.library.games if self.library else []
        return games[self._games.cursor_row] if games else None

    @work
    async def _read(self) -> None:
        loop = asyncio.get_running_loop()

        def progress(done: int, tables: int) -> None:
            if self._gone:
                raise _Closed
            loop.call_soon_threadsafe(
                self._about.update, f"Reading table {done + 1} of {tables}..."
            )

        self.library = await self._in_thread(lambda: read_library(progress))
        if self.library:
            self._about.update(wording.NOTHING_YET)
            self._damage.update("\n".join(map(str, self.library.damage)))
            self._damage.display = bool(self.library.damage)
            self._records.display = bool(self.library.games)
            self._fill()

    @work(exclusive=True, group="game")
    async def _replay(self, game: Summary, wall: bool) -> None:
        if stored := await self._in_thread(lambda: load_game(game)):
            show_replay(self.app, Playback(Replay(stored), playing=wall, wall=wall))

    @work(exclusive=True, group="game")
    async def _verify(self, game: Summary) -> None:
        self._about.update(f"Checking the log of game {game.id}...")
        reports = await self._in_thread(lambda: verify(f"{game.table}-{game.number}"))
        if reports:
            report = min(reports, key=lambda each: (each.ok, -each.entries))
            text = " ".join([wording.verdict(report), *wording.remarks(report)])
            self._about.update(Content.styled(text, "$success" if report.ok else "$error"))

    @work(exclusive=True, group="game")
    async def _export(self, game: Summary) -> None:
        if told := await self._in_thread(lambda: _save_transcript(game)):
            self._about.update(told)

    async def _in_thread(self, job: Callable[[], T]) -> T | None:
        try:
            return await asyncio.to_thread(job)
        except RaiderError as error:
            self._about.update(Content.styled(str(error), "$error"))
            return None

    def _fill(self) -> None:
        if not self.library or not self.library.games:
            return
        games, cursor, width = self.library.games, self._games.cursor_row, self.size.width - 3
        roomy = width >= _ROOMY
        dates = "%d %b %Y %H:%M" if roomy else "%d %b %H:%M"
        rows = [wording.game_row(game, dates, titled=roomy) for game in games]
        _lay_out(self._games, wording.GAME_HEADINGS, rows, width)
        records = [*map(wording.record_row, player_records(games))]
        # An automatic height is sometimes measured before the rows are in, and stays at nothing.
        self._records.styles.height = len(records) + 3  # with the headings and the border
        _lay_out(self._records, wording.RECORD_HEADINGS, records, width)
        self._games.border_title = f"History · {counted(len(games), 'game')}"
        self._games.move_cursor(row=cursor)
        self.on_data_table_row_highlighted()


def _lay_out(
    table: DataTable[Text], headings: Sequence[str], cells: Iterable[Sequence[str]], width: int
) -> None:
    """Fill the width: the widest columns give way first, and the last takes what is left."""
    rows = list(cells)
    widths = [max(map(cell_len, column)) for column in zip(headings, *rows, strict=True)]
    room = width - 2 * len(widths)
    while sum(widths) > room and max(widths) > 1:
        widths[widths.index(max(widths))] -= 1
    widths[-1] += max(room - sum(widths), 0)
    table.clear(columns=True)
    for heading, wide in zip(headings, widths, strict=True):
        table.add_column(heading.capitalize(), width=wide)
    table.add_rows([Text(cell, no_wrap=True, overflow="ellipsis") for cell in row] for row in rows)


def _save_transcript(game: Summary) -> str:
    """In the current folder, and never over a file that says something else."""
    export = export_game(load_game(game))
    path, data = Path(f"{game.id}.toml"), export.text.encode()
    try:
        if not (path.exists() and path.read_bytes() == data):
            with path.open("xb") as file:
                file.write(data)
        return " ".join([f"Saved the transcript as {printable(path.resolve())}.", *export.caveats])
    except FileExistsError:
        raise StorageError(
            f"{path} is already in this folder: move it, and export again."
        ) from None
    except OSError as error:
        raise StorageError(
            f'{path} cannot be written here ({error.strerror}): run "raider-tui export {game.id}".'
        ) from None
