"""The event's standings, over all its tables, kept in a file.

Each table's log carries its own running totals. The file remembers how much of them has been
counted, so no game counts twice, and games that ended while the screen was off still count.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec
from filelock import FileLock
from msgspec import Struct

from raider_tui.engine.games import GAMES
from raider_tui.engine.text import NAME_LENGTH, clean
from raider_tui.net.errors import StorageError
from raider_tui.net.storage.paths import data_folder, write_whole
from raider_tui.net.table.state import Table

VERSION = 1
_TABLES = 256  # remembered, latest first: far more than a LAN has open at once
_LOCK_WAIT = 1  # seconds


class Row(NamedTuple):
    place: int  # people who tie share one
    name: str
    wins: int
    games: int
    net: dict[str, int]  # by money, dearest first

    @property
    def winnings(self) -> str:
        """`+12 shells`, or `+3 gold, -8 copper`."""
        return ", ".join(f"{'+' * (net > 0)}{net:,} {money}" for money, net in self.net.items())


class Board(NamedTuple):
    game: str  # as typed after --game
    title: str
    rows: list[Row]  # best first


class _Score(Struct, frozen=True):
    games: int = 0
    wins: int = 0
    net: int = 0


_Scores = dict[str, dict[str, _Score]]  # by money, then by name


class _Counted(Struct, frozen=True):
    """One table's totals, as far as they have been dealt with."""

    games: int
    scores: _Scores
    forked: bool = False  # the next game to end there is to be left out


class _File(Struct):
    version: int
    scores: _Scores = {}
    tables: dict[str, _Counted] = {}


class _Versioned(Struct):
    version: int


class Standings:
    """Trouble with the file is told in `problem`, and counting goes on in memory."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or data_folder() / "standings.json"
        self.problem: str | None = None
        self._file = _File(VERSION)
        self._unsaved = False
        self._boards: list[Board] | None = None
        try:
            self._load()
        except StorageError as error:
            self.problem = str(error)

    def boards(self) -> list[Board]:
        """One for each game that has been played: by games won, then by net winnings."""
        if self._boards is None:
            boards = [Board(key, game.title, self._rows(key)) for key, game in GAMES.items()]
            self._boards = [board for board in boards if board.rows]
        return self._boards

    def count(self, table: Table, earlier: bool = True) -> bool:
        """Add a table's newly finished games. Returns whether there was anything to note.

        Without `earlier`, the games of a table that is seen for the first time are passed over.
        """
        games = table.number - table.running
        if not self._is_news(table, games):
            return False
        with self._editing():
            if self._is_news(table, games):  # another screen on this machine may have been first
                tables, now = self._file.tables, _scores_at(table)
                known = tables.pop(table.id, None)
                if known is None and earlier and not table.parent:
                    known = _Counted(0, {})
                if known and not known.forked and not table.forked:
                    self._add(now, known.scores)
                tables[table.id] = _Counted(games, now, table.forked and table.running)
                self._file.tables = dict(list(tables.items())[-_TABLES:])
        return True

    def begin_event(self) -> None:
        """Start from nothing. The old standings stay in a numbered file beside the new."""
        with self._editing():
            if self._file.scores:
                names = (self.path.with_stem(f"{self.path.stem}-{n}") for n in range(1, 10**6))
                write_whole(next(n for n in names if not n.exists()), self._encoded())
            self._file.scores = {}

    def _is_news(self, table: Table, games: int) -> bool:
        known = self._file.tables.get(table.id)
        return games > known.games if known else table.number > 0

    def _add(self, now: _Scores, before: _Scores) -> None:
        for money, scores in now.items():
            for name, score in scores.items():
                old = before.get(money, {}).get(name, _Score())
                if score == old:
                    continue
                totals = self._file.scores.setdefault(money, {})
                total = totals.get(name, _Score())
                totals[name] = _Score(
                    total.games + score.games - old.games,
                    total.wins + score.wins - old.wins,
                    total.net + score.net - old.net,
                )

    def _rows(self, game: str) -> list[Row]:
        people: dict[str, Row] = {}
        for money in _monies(game):
            for name, score in self._file.scores.get(money, {}).items():
                row = people.get(name.casefold(), Row(0, clean(name, NAME_LENGTH), 0, 0, {}))
                net = {**row.net, money: row.net.get(money, 0) + score.net}
                people[name.casefold()] = Row(
                    0, row.name, row.wins + score.wins, row.games + score.games, net
                )

        def merit(row: Row) -> tuple[int, ...]:
            return row.wins, *(row.net.get(money, 0) for money in _monies(game))

        rows = sorted((row for row in people.values() if row.games), key=merit, reverse=True)
        merits = [merit(row) for row in rows]
        return [row._replace(place=merits.index(merit(row)) + 1) for row in rows]

    @contextmanager
    def _editing(self) -> Iterator[None]:
        """Read, change and write under a lock. A file that cannot be read is never replaced."""
        lock = FileLock(self.path.with_suffix(".lock"), timeout=_LOCK_WAIT)
        self.problem = self._boards = None
        try:
            lock.acquire()
            if not self._unsaved:
                self._load()
            elif self.path.exists():
                _read(self.path)
        except StorageError as error:
            self.problem = str(error)
        except OSError as error:
            self.problem = (
                f"The standings cannot be saved in {self.path.parent} "
                f"({error.strerror or 'it is in use'}): they last until this screen closes."
            )
        try:
            yield
            if not self.problem:
                write_whole(self.path, self._encoded())
        except StorageError as error:
            self.problem = str(error)
        finally:
            self._unsaved = self.problem is not None
            lock.release()

    def _load(self) -> None:
        if self.path.exists():
            self._file = _read(self.path)

    def _encoded(self) -> bytes:
        return msgspec.json.format(msgspec.json.encode(self._file), indent=1) + b"\n"


def _read(path: Path) -> _File:
    try:
        data = path.read_bytes()
        if msgspec.json.decode(data, type=_Versioned).version > VERSION:
            raise StorageError(f"{path} is from a newer raider-tui: upgrade to keep standings.")
        return msgspec.json.decode(data, type=_File)
    except (OSError, ValueError, RecursionError, msgspec.DecodeError):
        raise StorageError(f"{path} cannot be read: move it away to keep standings.") from None


def _scores_at(table: Table) -> _Scores:
    people = {name for name, member in table.members.items() if not member.level}
    return {
        money: {
            name: _Score(account.games, account.wins, account.purse - account.brought)
            for name, account in accounts.items()
            if name in people
        }
        for money, accounts in table.accounts.items()
    }


@cache
def _monies(game: str) -> tuple[str, ...]:
    """What a game can be played for. Settings list the cheapest first."""
    rules = GAMES[game].rules_type
    changes = [{s.key: choice} for s in rules.settings().values() for choice in s.choices]
    monies = dict.fromkeys(rules.make(changes=change).money for change in [{}, *changes])
    return tuple(reversed(monies))
