"""A table's log cut into games, and what a list shows of each."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, pairwise

from msgspec import Struct

from raider_tui.engine.games import GAMES

from ..table.acts import Checkpoint
from ..table.state import Table
from ..view import Change
from .rated import SoloGame, rated_places, solo_game
from .records import PlayerRecord, Tally, tally_game

_ID_LENGTH = 7


class Summary(Struct, frozen=True):
    table: str
    number: int
    table_name: str
    game: str
    time: int  # when it began, by the host's calendar
    first: int  # its entries in the log
    last: int
    hands: int
    over: bool
    winners: tuple[str, ...]
    tallies: dict[str, Tally]  # by player, in playing order
    bots: tuple[str, ...]
    partial: bool  # some of it is not stored here
    forked: bool
    places: dict[str, int] = {}  # of the people for whom it is rated; empty if it is not
    defaulted: bool = False  # absence decided it, and not play
    organiser: bytes = b""  # the key of the event that seated it
    alone: SoloGame | None = None  # if one person met only bots, and has a result
    renamed: dict[str, tuple[str, ...]] = {}  # all the names of those who changed theirs
    private: bool = False

    @property
    def id(self) -> str:
        return game_id(self.table, self.number)

    @property
    def title(self) -> str:
        return GAMES[self.game].title


def short_id(table: str) -> str:
    """The random end of a table's id. Its start is the time, which an event's tables share."""
    return table[-_ID_LENGTH:]


def game_id(table: str, number: int) -> str:
    return f"{short_id(table)}-{number}"


def number_at(table: Table) -> int | None:
    """The game that is on the table, once its opener is known."""
    return table.number if table.game and not table.lot else None


def split_games(changes: Iterable[Change]) -> Iterator[tuple[list[Change], int]]:
    """Each game that was seen running and not cancelled, with the last checkpoint's time.

    A game keeps what follows its end, since open cups may still come.
    """
    time = 0
    parts = (list(group) for _, group in groupby(changes, lambda change: number_at(change.after)))
    for part, following in pairwise(chain(parts, [[]])):
        cancelled = part[-1].after.running and following and following[0].before
        seen = number_at(part[0].after) is not None and (part[0].before or part[0].after.running)
        if seen and not cancelled:
            yield part, time
        time = next(_times(reversed(part)), time)


def player_records(games: Iterable[Summary]) -> list[PlayerRecord]:
    """People and then bots, most wins first. A name is one player, whatever its letter case."""
    found: dict[tuple[str, bool], PlayerRecord] = {}
    for game in games:
        for name, tally in game.tallies.items():
            bot = name in game.bots
            known = found.get((name.casefold(), bot), PlayerRecord(name, bot, Tally()))
            found[name.casefold(), bot] = known._replace(tally=known.tally + tally)
    return sorted(found.values(), key=lambda r: (r.bot, -r.tally.wins, r.tally.games, r.name))


def _times(changes: Iterable[Change]) -> Iterator[int]:
    return (change.act.time for change in changes if isinstance(change.act, Checkpoint))


def summary_of(changes: Sequence[Change], time: int) -> Summary:
    end = next((change for change in changes if not change.after.running), changes[-1])
    table, game = end.after, end.after.game
    assert game
    played = [change for change in changes if change.seq <= end.seq]
    # A fork's log is whole although it starts in mid-game: the rest is its parent's.
    partial = any(change.before is None and change.seq > 1 for change in played)
    places, defaulted = rated_places(played, partial)
    return Summary(
        table=table.id,
        number=table.number,
        table_name=table.name,
        game=game.key,
        time=next(_times(played), time),
        first=changes[0].seq,
        last=changes[-1].seq,
        hands=game.hand,
        over=game.over,
        winners=game.winners,
        tallies=tally_game(changes),
        bots=tuple(name for name in table.bots if name in game.purses),
        partial=partial,
        forked=table.forked,
        places=places,
        defaulted=defaulted,
        organiser=table.members[table.owner].key if table.reserved else b"",
        alone=solo_game(played),
        renamed={m.name: m.names for m in changes[-1].after.members.values() if m.renamed},
        private=table.private,
    )
