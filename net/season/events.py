"""The results in the organiser's files, as corrected, merged and struck."""

from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from raider_tui.engine.games import game_of
from raider_tui.engine.tournament.events import Places
from raider_tui.engine.tournament.ranking import champion, night_winners
from raider_tui.engine.tournament.state import Match, Tournament

from ..codec import pack, unpack
from ..errors import BadData, StorageError
from ..event.tournament import store
from ..history.library import printable
from ..keys import Identity
from ..storage.paths import data_folder, explained, write_whole

_CACHE_VERSION = 3  # raise it when the shape or meaning of `EventResults` changes
_COUNTED = ("played", "reopened", "corrected")  # P8's other endings were not played out


class MatchResult(Struct, frozen=True, array_like=True):
    table: str
    time: int  # less any pauses; the table's log knows better
    game: str
    places: dict[str, int]  # by each entrant's present name, without those who were struck
    corrected: bool


class EventResults(Struct, frozen=True):
    organiser: bytes  # the key that owns all its tables, those that were played again too
    title: str
    matches: list[MatchResult]
    winners: tuple[str, ...]  # a night can be shared
    renamed: dict[str, tuple[str, ...]]  # all the names of those who changed their own
    private: bool


class _EventCache(Struct, frozen=True):
    version: int
    events: dict[str, tuple[int, int, EventResults]]  # by file, with its size and time


class NightsGames:
    """The games of the night that was read last, so that one in play is not folded whole again."""

    def __init__(self) -> None:
        self._as_of: object = None
        self._games: dict[int, Match] = {}

    def of(self, stored: store.StoredEvent) -> list[Match]:
        """In the order in which they ended, so that a new one changes no earlier rating."""
        state = stored.tournament
        merges = [each.merged_into for each in state.entrants.values() if each.merged_into]
        as_of = stored.founding.id, state.corrections, merges
        held = self._games.values() if as_of == self._as_of else ()
        # A reopened game's result can be undone, which leaves no trace in the state.
        games = {m.number: m for m in held if m.done and m.ending != "reopened"}
        games |= {match.number: match for match in state.matches}
        if len(games) < state.night.tables:
            games = {match.number: match for match in store.every_game(stored)}
        self._as_of, self._games = as_of, games
        return sorted(games.values(), key=lambda match: (match.ended, match.number))


def read_events(night: NightsGames | None = None) -> tuple[list[EventResults], list[str]]:
    """Every event that was run on this machine, and a sentence for each that cannot be read."""
    path, cached, damage = data_folder() / "season.cache", {}, []
    with suppress(OSError, BadData):
        cache = unpack(path.read_bytes(), _EventCache)
        cached = cache.events if cache.version == _CACHE_VERSION else {}
    events, night = {}, night or NightsGames()
    for file in store.paths():
        try:
            with explained("read", file):
                status = file.stat()
            name = printable(file.name)
            stamp = status.st_size, status.st_mtime_ns ^ status.st_ctime_ns
            known = cached.get(name)
            events[name] = known if known and known[:2] == stamp else (*stamp, _read(file, night))
        except StorageError as error:
            damage.append(printable(str(error)))
    if events != cached:
        with suppress(StorageError):
            write_whole(path, pack(_EventCache(_CACHE_VERSION, events)))
    return [event for _, _, event in events.values()], damage


def _read(file: Path, night: NightsGames) -> EventResults:
    stored = store.read(file)
    founding, state = stored.founding, stored.tournament
    names = {entrant.number: entrant.name for entrant in state.field}
    merged = {n: kept for n in state.entrants if (kept := _kept(state, n)) != n and kept in names}
    winners = night_winners(state) if state.plan.night else [champion(state) or 0]
    matches = [
        MatchResult(
            match.id,
            founding.time + int(match.opened),
            game_of(match.rules).key,
            _by_name(match.places, names, merged),
            match.ending == "corrected",
        )
        for match in (night.of(stored) if state.plan.night else state.matches)
        if match.places and match.ending in _COUNTED
    ]
    organiser = Identity("", founding.secret).key
    won = tuple(names[number] for number in winners if number in names)
    renamed = {e.name: (*e.former, e.name) for e in state.field if e.former and not e.name_fixed}
    return EventResults(organiser, state.plan.title, matches, won, renamed, bool(founding.code))


def _kept(state: Tournament, number: int) -> int:
    """The entry that one was merged into, perhaps by way of others."""
    into = state.entrants[number].merged_into
    return _kept(state, into) if into in state.entrants else number


def _by_name(places: Places, names: dict[int, str], merged: dict[int, int]) -> dict[str, int]:
    """The game of an entry that was merged is the kept one's, unless both sat in it."""
    taken_over = {names[merged[number]]: at for number, at in places.items() if number in merged}
    return taken_over | {names[number]: at for number, at in places.items() if number in names}
