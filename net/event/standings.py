"""An event's standings over all its tables, kept in a file.

Scores are kept by table, so that a table can be left out later. Each table's record says how far
its log has been counted, so no game counts twice, and a restarted screen knows where to go on.
"""

import hashlib
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct

from raider_tui.engine.games import GAMES, game_of
from raider_tui.engine.points import ranked
from raider_tui.engine.text import NAME_LENGTH, clean

from ..history.scoring import GameRecord, Score
from ..lan.code import tidy_code
from ..storage.paths import data_folder, write_whole
from ..table.acts import Rename
from ..table.state import Table
from ..view import Change
from .moderated_source import shown_name
from .moderation import Moderation
from .shared_file import SharedFile, Versioned

VERSION = 2
EARLIER = "earlier"  # in place of a table's id, for totals from a version 1 file
_UNSCORED = 256  # tables with no scores that are remembered: far more than a LAN has open


class RankingRow(NamedTuple):
    place: int  # people who tie share one
    name: str
    wins: int
    games: int
    net: dict[str, int]  # by money, dearest first
    points: int = 0

    @property
    def winnings(self) -> str:
        """`+12 shells`, or `+3 gold, -8 copper`. Empty in a game with no money."""
        return ", ".join(
            f"{n:+,} {money.removesuffix('s') if abs(n) == 1 else money}" if n else f"0 {money}"
            for money, n in self.net.items()
        )


class GameRanking(NamedTuple):
    game: str  # as typed after --game
    title: str
    rows: list[RankingRow]  # best first


class _Table(Struct):
    name: str = ""
    audience: str = ""  # for a private table, a digest of its code
    games: int = 0  # the number of the last game that was dealt with
    seq: int = 0  # the entry that ended it
    scores: dict[str, dict[str, Score]] = {}  # by game, then by name
    renamed: dict[str, tuple[str, ...]] = {}  # the later names of those who have changed theirs


class _StandingsFile(Versioned):
    tables: dict[str, _Table] = {}


class Standings:
    """A private table's scores are shown only to a screen that was given its `code`."""

    def __init__(self, path: Path | None = None, code: str | None = None) -> None:
        self.path = path or data_folder() / "standings.json"
        self._file = SharedFile(self.path, "standings", _StandingsFile(VERSION), _from_version_1)
        self._audience = hashlib.sha256(tidy_code(code).encode()).hexdigest() if code else None
        self._playing: dict[str, GameRecord] = {}  # by table id
        self._boards: tuple[Moderation | None, list[GameRanking]] | None = None

    @property
    def problem(self) -> str | None:
        return self._file.problem

    def boards(self, moderation: Moderation | None = None) -> list[GameRanking]:
        """One for each game that has been played: by points, then wins, then net winnings."""
        if not self._boards or self._boards[0] != moderation:
            rows = {key: self._rows(key, moderation or Moderation()) for key in GAMES}
            self._boards = (
                moderation,
                [GameRanking(k, GAMES[k].title, r) for k, r in rows.items() if r],
            )
        return self._boards[1]

    def tables(self) -> dict[str, str]:
        """The names of the tables that have scores to show, by id."""
        return {id: clean(table.name) for id, table in self._visible().items() if table.scores}

    def counted_up_to(self, table_id: str) -> int:
        """The index in a table's log after which no game has been counted."""
        return self._file.content.tables.get(table_id, _Table()).seq

    def count(self, change: Change) -> bool:
        """Take a table's next change. Returns whether the standings may have changed."""
        table, before = change.after, change.before
        record = self._playing.pop(table.id, None)
        if not record or record.number != table.number:
            record = GameRecord(table.number)
        record.see(change)
        if table.running:
            self._playing[table.id] = record
        elif table.game and before and before.running:
            return self._note(table, change.seq, record.scores(table))
        if isinstance(change.act, Rename) and table.id in self._file.content.tables:
            self._boards = None
            with self._file.editing():
                self._file.content.tables.get(table.id, _Table()).renamed = _renamed(table)
            return True
        return False

    def skip_finished(self, table: Table) -> None:
        """Never count the games that have already ended at a table."""
        self._note(table, self.counted_up_to(table.id), {})

    def forget_game(self, table_id: str) -> None:
        """Free what is held of a running game, when its table is no longer followed."""
        self._playing.pop(table_id, None)

    def begin_event(self) -> None:
        """Start from nothing. The old standings stay in a numbered file beside the new."""
        self._boards = None
        with self._file.editing():
            tables = self._file.content.tables.values()
            if any(table.scores for table in tables):
                names = (self.path.with_stem(f"{self.path.stem}-{n}") for n in range(1, 10**6))
                write_whole(next(n for n in names if not n.exists()), self._file.encoded())
            for table in tables:
                table.scores = {}

    def _note(self, table: Table, seq: int, scores: dict[str, Score]) -> bool:
        finished = table.number - table.running
        if finished <= self._file.content.tables.get(table.id, _Table()).games:
            return False
        self._boards = None
        with self._file.editing():
            tables = self._file.content.tables
            stored = tables[table.id] = tables.pop(table.id, _Table())
            if finished > stored.games:  # another screen on this machine may have been first
                stored.name, stored.games, stored.seq = table.name, finished, seq
                stored.renamed = _renamed(table)
                if table.private:
                    stored.audience = self._audience or "nobody"
                for name, score in scores.items():
                    totals = stored.scores.setdefault(game_of(table.rules).key, {})
                    totals[name] = totals.get(name, Score()) + score
            for id in [id for id, each in tables.items() if not each.scores][:-_UNSCORED]:
                del tables[id]
        return True

    def _visible(self) -> dict[str, _Table]:
        tables = self._file.content.tables
        return {id: t for id, t in tables.items() if t.audience in ("", self._audience)}

    def _rows(self, game: str, moderation: Moderation) -> list[RankingRow]:
        people: dict[str, tuple[str, Score]] = {}
        renamed: dict[str, tuple[str, ...]] = {}
        for id, table in self._visible().items():
            renamed |= {name.casefold(): later for name, later in table.renamed.items()}
            for name, score in (
                () if id in moderation.left_out else table.scores.get(game, {}).items()
            ):
                first, total = people.get(name.casefold(), (name, Score()))
                people[name.casefold()] = first, total + score
        monies, rows = _monies(game), []
        for name, score in people.values():
            net = {money: score.net[money] for money in monies if money in score.net}
            names = name, *renamed.get(name.casefold(), ())
            shown = clean(shown_name(names, moderation), NAME_LENGTH)
            rows.append(RankingRow(0, shown, score.wins, score.games, net, round(score.points)))
        merits = {
            at: (row.points, row.wins, *(row.net.get(money, 0) for money in monies))
            for at, row in enumerate(rows)
        }
        return [rows[at]._replace(place=place) for at, place in ranked(merits).items()]


def _renamed(table: Table) -> dict[str, tuple[str, ...]]:
    return {member.name: member.renamed for member in table.members.values() if member.renamed}


@cache
def _monies(game: str) -> tuple[str, ...]:
    """What a game can be played for, dearest first. Settings list the cheapest first."""
    rules = GAMES[game].rules_type
    changes = [{s.key: choice} for s in rules.settings().values() for choice in s.choices]
    monies = dict.fromkeys(rules.make(changes=change).money for change in [{}, *changes])
    return tuple(reversed(monies))


class _ScoreV1(Struct):
    games: int = 0
    wins: int = 0
    net: int = 0


class _TableV1(Struct):
    games: int


class _FileV1(Struct):
    scores: dict[str, dict[str, _ScoreV1]] = {}  # by money, then by name
    tables: dict[str, _TableV1] = {}


def _from_version_1(data: bytes) -> _StandingsFile:
    """It kept no places, so a win gets 100 points and any other game none."""
    old, earlier = msgspec.json.decode(data, type=_FileV1), _Table("Earlier games")
    for money, game in {
        "shells": "raider",
        "gold": "cup",
        "silver": "cup",
        "copper": "cup",
    }.items():
        for name, was in old.scores.get(money, {}).items():
            if was.games:
                totals = earlier.scores.setdefault(game, {})
                score = Score(was.games, was.wins, 100 * was.wins, {money: was.net})
                totals[name] = totals.get(name, Score()) + score
    tables = {id: _Table(games=table.games) for id, table in old.tables.items()}
    return _StandingsFile(VERSION, {EARLIER: earlier, **tables})
