"""The stored evenings, the games of the one that is chosen, and each player's record."""

from datetime import date
from functools import partial
from pathlib import Path

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import DataTable

from raider_tui.engine.text import counted, listed
from raider_tui.net.errors import StorageError
from raider_tui.net.history.evenings import by_evening
from raider_tui.net.history.export import export_game
from raider_tui.net.history.library import Library, load_game, printable, read_library
from raider_tui.net.history.replay import Replay
from raider_tui.net.history.summary import Summary, player_records
from raider_tui.net.history.verify import verify
from raider_tui.net.season.events import EventResults, read_events

from ...widgets.footer import Footer
from . import wording
from .controls import Playback
from .listing import ListingScreen, lay_out
from .replay import show_replay

_ROOMY = 96  # columns; below this, games go by their short names
_EVENINGS = 24  # columns of the list of evenings


class HistoryScreen(ListingScreen):
    DEFAULT_CSS = f"""
    HistoryScreen {{
        #lists {{ height: 1fr; }}
        #evenings {{ width: {_EVENINGS}; height: 100%; }}
        #games {{ width: 1fr; height: 100%; }}
        #records {{ max-height: 35%; }}
        #about {{ min-height: 2; }}
    }}
    """
    AUTO_FOCUS = "#games"
    BINDINGS = [
        Binding("enter", "replay", "Replay", priority=True),
        Binding("left", "focus_on('evenings')", "evenings", priority=True),
        Binding("right", "focus_on('games')", show=False, priority=True),
        Binding("w", "replay(True)", "on the wall"),
        Binding("v", "verify", "verify"),
        Binding("e", "export", "export"),
        Binding("escape,q", "back", "back"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.library: Library | None = None
        self._days: list[tuple[date | None, list[Summary]]] = []  # the latest first
        self._events: list[EventResults] = []
        self._listed: list[Summary] = []
        self._evenings: DataTable[Text] = DataTable(id="evenings", cursor_type="row")
        self._games: DataTable[Text] = DataTable(id="games", cursor_type="row")
        self._records: DataTable[Text] = DataTable(id="records", show_cursor=False)

    def compose(self) -> ComposeResult:
        self._evenings.border_title, self._records.border_title = "History", "Records"
        self._records.display = False
        yield Horizontal(self._evenings, self._games, id="lists")
        yield from (self.about, self.damage, self._records, Footer("replay"))

    def on_mount(self) -> None:
        self._read()

    def on_resize(self) -> None:
        self._fill()

    def on_data_table_row_highlighted(self) -> None:
        if self._days and self._days[self._evenings.cursor_row][1] is not self._listed:
            self._list_games(cursor=0)
        if game := self._chosen:
            players = listed(
                f"{name} (bot)" if name in game.bots else name for name in game.tallies
            )
            self.about.update(f"{wording.describe(game)}\n{players} played.")

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        if event.data_table is self._games:
            self.action_replay()

    @work(exclusive=True, group="game")
    async def action_replay(self, wall: bool = False) -> None:
        if self._evenings.has_focus and not wall:
            self._games.focus()
        elif (game := self._chosen) and (stored := await self.in_thread(partial(load_game, game))):
            show_replay(self.app, Playback(Replay(stored), playing=wall, wall=wall))

    def action_focus_on(self, table: str) -> None:
        self.query_one(f"#{table}").focus()

    @property
    def _chosen(self) -> Summary | None:
        return self._listed[self._games.cursor_row] if self._listed else None

    @work
    async def _read(self) -> None:
        self._events = await self.in_thread(lambda: read_events()[0]) or []
        self.library = await self.read_all(read_library)
        if self.library:
            self._days = by_evening(self.library.games)
            self.about.update(wording.NOTHING_YET)
            self.show_damage(self.library.damage)
            self._records.display = bool(self.library.games)
            self._fill()

    @work(exclusive=True, group="game")
    async def action_verify(self) -> None:
        if not (game := self._chosen):
            return
        self.about.update(f"Checking the log of game {game.id}...")
        reports = await self.in_thread(lambda: verify(f"{game.table}-{game.number}"))
        if reports:
            report = min(reports, key=lambda each: (each.ok, -each.entries))
            text = " ".join([wording.verdict(report), *wording.remarks(report)])
            self.about.update(Content.styled(text, "$success" if report.ok else "$error"))

    @work(exclusive=True, group="game")
    async def action_export(self) -> None:
        if (game := self._chosen) and (
            told := await self.in_thread(partial(_save_transcript, game))
        ):
            self.about.update(told)

    def _fill(self) -> None:
        if not self.library or not self.library.games:
            return
        evening, game = self._evenings.cursor_row, self._games.cursor_row
        days = [(f"{day:%d %b %Y}" if day else "Undated", str(len(g))) for day, g in self._days]
        lay_out(self._evenings, ("Evening", "Games"), days, _EVENINGS - 3)
        self._evenings.border_title = f"History · {counted(len(self.library.games), 'game')}"
        self._evenings.move_cursor(row=evening)
        records = [*map(wording.record_row, player_records(self.library.games))]
        # An automatic height is sometimes measured before the rows are in, and stays at nothing.
        self._records.styles.height = len(records) + 3  # with the headings and the border
        lay_out(self._records, wording.RECORD_HEADINGS, records, self.size.width - 3)
        self._list_games(game)
        self.on_data_table_row_highlighted()

    def _list_games(self, cursor: int) -> None:
        day, self._listed = self._days[self._evenings.cursor_row]
        width = self.size.width - _EVENINGS - 3
        headings = ("ID", "TIME", *wording.GAME_HEADINGS[2:])
        roomy = self.size.width >= _ROOMY
        rows = [wording.game_row(game, "%H:%M", titled=roomy) for game in self._listed]
        columns = len(headings) - (not roomy)  # the players are also named under the list
        lay_out(self._games, headings[:columns], [row[:columns] for row in rows], width)
        self._games.border_title = wording.evening_text(day, self._listed)
        self._games.border_subtitle = Content(wording.events_text(self._listed, self._events))
        self._games.move_cursor(row=cursor)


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
