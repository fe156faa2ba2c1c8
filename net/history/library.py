"""Every game stored on this machine: listing them, finding one, and loading it."""

import signal
import threading
from collections import Counter
from collections.abc import Callable, Collection, Generator, Iterable, Sequence
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct, structs

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.text import clean, keyword, listed

from ..codec import pack, unpack
from ..errors import MISFIT, BadData, StorageError
from ..protocol.log import start_from
from ..storage.catalog import StoredTable, logs_of, stored_tables
from ..storage.journal import read_journal
from ..storage.paths import data_folder, write_whole
from ..table.acts import Checkpoint
from ..view import Change
from .reading import Copies, Suspect
from .summary import Summary, short_id, split_games, summary_of

_CACHE_VERSION = 6  # raise it when a summary's shape or meaning changes
_SUGGESTED = 4
_ID_LENGTH = 20
_TABLES_A_WORKER = 8  # fewer take less time to read than a process takes to start
_CACHE_LOCK = threading.Lock()  # an organiser leaves many tables at once, each in a thread

_Logs = tuple[str, Sequence[Path]]  # a table, and its copies


class NoSuchGame(RaiderError):
    pass


class Damage(Struct, frozen=True):
    log: str
    message: str

    def __str__(self) -> str:
        return self.message

    @property
    def table(self) -> str:
        return id_of(Path(self.log).parent.name)


class Library(NamedTuple):
    games: list[Summary]  # newest first
    damage: list[Damage]


class StoredGame(NamedTuple):
    summary: Summary
    changes: list[Change]  # each one checked; `before` is None after a gap
    damage: list[Damage]


class _Read(Struct, frozen=True):
    """What was found in one table's logs, and the state of those files at the time."""

    stamps: list[tuple[str, int, int]]
    games: list[Summary]
    damage: list[Damage]


class _Cache(Struct, frozen=True):
    version: int
    tables: dict[str, _Read]


def read_library(progress: Callable[[int, int], None] | None = None, cores: int = 1) -> Library:
    """`progress` hears how many tables have been read, of those that have changed."""
    cached, logs = _load_cache(), logs_by_table()
    stamps = {table: _stamps(paths) for table, paths in logs.items()}
    reads = {t: cached[t] for t in logs if t in cached and cached[t].stamps == stamps[t]}
    changed = [(table, paths) for table, paths in logs.items() if table not in reads]
    try:
        with closing(_read_each(changed, cores)) as each:
            for done, (table, _) in enumerate(changed):
                if progress:
                    progress(done, len(changed))
                reads[table] = next(each)
    finally:  # an interrupted first reading is not wasted
        if reads != cached:
            with _CACHE_LOCK:
                _save_cache(reads)
    # Hosts' calendars are in whole seconds: among equals, the table stored last comes first.
    games = [game for table in logs for game in reversed(reads[table].games)]
    games.sort(key=lambda game: -game.time)
    return Library(games, [damage for table in logs for damage in reads[table].damage])


def cache_tables(table_ids: Collection[str]) -> None:
    """Summarise tables that have just been left, so that no list has to wait for them."""
    left = {table: logs for table, logs in logs_by_table().items() if id_of(table) in table_ids}
    if reads := {table: _read(table, logs) for table, logs in left.items()}:
        with _CACHE_LOCK:
            _save_cache(_load_cache() | reads)


def read_table(table_id: str, shown: int) -> Library:
    """One table that is still open. Its log may not yet say that entry `shown` is confirmed."""
    read = _read(table_id, logs_of(table_id), shown)
    return Library(read.games[::-1], read.damage)


def logs_by_table() -> dict[str, list[Path]]:
    """Games alone with one seed share an id. All but the first get a longer one here."""
    stored = stored_tables()
    alone = Counter(each.id for each in stored if each.solo)
    twins = sorted((each for each in stored if each.solo and alone[each.id] > 1), key=_began)
    first = {each.id: each for each in reversed(twins)}
    logs: dict[str, list[Path]] = {}
    for each in stored:
        later = each.solo and first.get(each.id, each) != each
        logs.setdefault(each.id + (each.log.parent.name[-4:] if later else ""), []).append(each.log)
    return logs


def id_of(table: str) -> str:
    """The id that a table of `logs_by_table` has in its own log."""
    return table[:_ID_LENGTH]


def _began(stored: StoredTable) -> tuple[int, Path]:
    with suppress(RaiderError, IndexError):
        first = start_from(read_journal(stored.log).entries[0]).act
        return first.time if isinstance(first, Checkpoint) else 0, stored.log
    return 0, stored.log


def tables_named(typed: str, tables: Iterable[str]) -> list[str]:
    """Those that a game's id, the start of one, or a table's whole id could mean."""
    start = keyword(typed).partition("-")[0]
    return [t for t in tables if start and (t == start or short_id(t).startswith(start))]


def find_game(typed: str) -> Summary:
    """The game with this id, or the only one whose id starts so, or the `last` to be stored."""
    text = keyword(typed)
    number = text.partition("-")[2]
    # Only the tables that could match are read, so that one game never waits for hundreds.
    cached, logs = _load_cache(), logs_by_table()
    tables = list(logs) if text == "last" else tables_named(text, logs)
    each = (game for t in tables for game in _current(cached.get(t), t, logs[t]).games[::-1])
    if text == "last":
        games = list(islice(each, 1))
    else:
        games = [game for game in each if not number or str(game.number) == number]
    if len(games) == 1:
        return games[0]
    if not games:
        if not logs or text == "last":
            raise NoSuchGame('No game is stored yet: play one, such as with "raider-tui solo".')
        raise NoSuchGame(f'No stored game is "{clean(typed, 40)}": see "raider-tui history".')
    ids = [game.id for game in games]
    if len(set(ids)) < len(ids):
        ids = [f"{game.table}-{game.number}" for game in games]
    some = [*ids[:_SUGGESTED], *(["another"] if ids[_SUGGESTED:] else [])]
    raise NoSuchGame(f'"{clean(typed, 40)}" fits {len(ids)} games: choose {listed(some, "or")}.')


def load_game(summary: Summary) -> StoredGame:
    copies = Copies(id_of(summary.table), logs_by_table().get(summary.table, []))
    for changes, _ in split_games(copies.check(summary.first, summary.last)):
        if changes[0].after.number == summary.number:
            return StoredGame(summary, changes, _damage(copies))
    raise StorageError(
        f'The log of game {summary.id} is gone or damaged: try "raider-tui verify {summary.id}".'
    )


def _current(cached: _Read | None, table: str, logs: Sequence[Path]) -> _Read:
    return cached if cached and cached.stamps == _stamps(logs) else _read(table, logs)


def _read_each(tables: Sequence[_Logs], cores: int) -> Generator[_Read, None, None]:
    workers = min(cores, len(tables) // _TABLES_A_WORKER)
    if workers < 2:
        yield from map(_read_one, tables)
        return
    import multiprocessing

    ignore_ctrl_c = (signal.SIGINT, signal.SIG_IGN)  # this process hears it, and ends them
    with multiprocessing.get_context("spawn").Pool(workers, signal.signal, ignore_ctrl_c) as pool:
        yield from pool.imap(_read_one, tables)


def _read_one(table: _Logs) -> _Read:
    return _read(*table)


def _read(table: str, logs: Sequence[Path], confirmed: int = 0) -> _Read:
    stamps = _stamps(logs)  # first, so that a log which grows meanwhile is read again
    copies = Copies(id_of(table), logs, confirmed)
    try:
        games = [summary_of(changes, time) for changes, time in split_games(copies.skim())]
    except (Suspect, *MISFIT):
        games = []
        for changes, time in split_games(copies.check()):
            try:
                games.append(summary_of(changes, time))
            except MISFIT:  # one bad game never hides the rest
                copies.blame(logs[0], f"the game at entry {changes[0].seq} makes no sense")
    return _Read(stamps, [structs.replace(game, table=table) for game in games], _damage(copies))


def _damage(copies: Copies) -> list[Damage]:
    return [Damage(printable(log), printable(message)) for log, message in copies.damage.items()]


def printable(path: Path | str) -> str:
    """A path with nothing in it that a terminal would obey or an encoder refuse."""
    return "".join(c if c.isprintable() else "?" for c in str(path))


def _stamps(logs: Sequence[Path]) -> list[tuple[str, int, int]]:
    stamps = []
    for log in logs:
        with suppress(OSError):
            status = log.stat()
            stamps.append((printable(log), status.st_size, status.st_mtime_ns ^ status.st_ctime_ns))
    return sorted(stamps)


def _cache_path() -> Path:
    return data_folder() / "history.cache"


def _load_cache() -> dict[str, _Read]:
    with suppress(OSError, BadData):
        cache = unpack(_cache_path().read_bytes(), _Cache)
        if cache.version == _CACHE_VERSION:
            return cache.tables
    return {}


def _save_cache(reads: dict[str, _Read]) -> None:
    with suppress(StorageError):
        write_whole(_cache_path(), pack(_Cache(_CACHE_VERSION, reads)))
