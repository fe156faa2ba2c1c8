"""What an organiser chooses before sign-up, and how long it will take."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Self

from msgspec import Struct, structs

from ..errors import BadSetting
from ..games import GAMES, AnyRules, game_key, make_rules, new_game
from ..rules import MAX_SEATS, MIN_SEATS
from ..text import TABLE_NAME_LENGTH, clean
from .limits import (
    MAX_BREAK,
    MAX_ENTRANTS,
    MAX_MINUTES,
    MAX_NIGHT,
    MAX_ROUNDS,
    MAX_WAIT,
    MIN_ENTRANTS,
    SMALL_ROOM,
)
from .seating import table_sizes

ENDLESS_MINUTES = 15  # the limit for a game that has no end of its own, if none is chosen
_USUAL_BREAK = 120  # seconds, when the organiser starts each round
_SLOWEST = 1.25  # a round lasts as long as its slowest table


class Plan(Struct, frozen=True, kw_only=True):
    rules: AnyRules
    title: str = "Tournament"
    rounds: int = 3
    table_size: int = 4
    final: int = 4  # seats; 0 for no final
    minutes: float = 0  # the time limit of a round, or of a whole night; 0 for none
    start_at: int = 0  # entrants; 0 if the organiser starts it
    break_seconds: float | None = None  # None if the organiser starts each round
    wait: float = 0  # seconds for people to find their tables, before a round's games begin
    night: bool = False  # no rounds and no final: tables open as people come free

    @classmethod
    def usual(cls, rules: AnyRules, night: bool) -> Self:
        return cls(rules=rules, title="Game night", night=True) if night else cls(rules=rules)

    def but(self, **changes: Any) -> Self:
        return structs.replace(self, **changes)

    def check(self) -> None:
        """Raises `BadSetting`."""
        self.check_rules()
        fewest = MIN_SEATS if self.night else MIN_ENTRANTS
        if not self.title or self.title != clean(self.title, TABLE_NAME_LENGTH):
            raise BadSetting(f"A title needs 1 to {TABLE_NAME_LENGTH} visible characters.")
        for what, value, low, high in (
            ("The number of rounds", self.rounds, 1, MAX_ROUNDS),
            ("A table's size", self.table_size, MIN_SEATS, MAX_SEATS),
            ("The final's size", self.final or MIN_SEATS, MIN_SEATS, MAX_SEATS),
            ("The limit in minutes", self.minutes, 0, MAX_NIGHT if self.night else MAX_MINUTES),
            ("The wait in seconds", self.wait, 0, MAX_WAIT),
            ("The number to start at", self.start_at or fewest, fewest, MAX_ENTRANTS),
            ("A break in seconds", self.break_seconds or 0, 0, MAX_BREAK),
        ):
            if not low <= value <= high:
                raise BadSetting(f"{what} cannot be {value}: use {low} to {high}.")

    def check_rules(self) -> None:
        self.rules.check()
        if self.rules.opener:
            raise BadSetting(
                f"A {self.kind} passes the first bid round: leave out the opener rule."
            )

    @property
    def kind(self) -> str:
        return "night" if self.night else "tournament"

    @property
    def limit(self) -> float | None:
        """P6: seconds from a table's opening to its last hand."""
        if self.night:
            return None
        endless = _game_minutes(self.rules, MIN_SEATS) is None
        return 60 * (self.minutes or (ENDLESS_MINUTES if endless else 0)) or None

    @property
    def overtime(self) -> float:
        """Seconds that a last hand may take before the game is stopped."""
        return min(max(self.limit / 4, 10), 180) if self.limit else 180

    def seats_for(self, people: int) -> int:
        """The most at one table."""
        return SMALL_ROOM if self.night and people <= SMALL_ROOM else self.table_size

    def estimate(self, entrants: int) -> float:
        """About how many minutes it takes from the first round to the champion."""
        size = max(table_sizes(entrants, self.table_size))
        games = [self._round_minutes(size, _SLOWEST)] * self.rounds
        if self.final:
            games.append(self._round_minutes(min(self.final, entrants), 1))
        rest = _USUAL_BREAK if self.break_seconds is None else self.break_seconds
        return sum(games) + ((len(games) - 1) * rest + len(games) * self.wait) / 60

    def _round_minutes(self, seats: int, slowest: float) -> float:
        natural = _game_minutes(self.rules, seats)
        lengths = [natural * slowest] if natural is not None else []
        if self.limit:
            lengths.append((self.limit + self.overtime / 3) / 60)
        return min(lengths)


def usual_settings(night: bool) -> dict[str, str]:
    """Where an event's house rules start out unlike an ordinary table's."""
    return {"clock": "30"} if night else {"coach": "no"}


def usual_preset(night: bool, game: str) -> str:
    quick = night and "quick" in GAMES[game_key(game)].rules_type.presets
    return "quick" if quick else "standard"


def event_rules(
    night: bool, game: str, preset: str | None, changes: Mapping[str, object]
) -> AnyRules:
    """Raises `BadSetting`."""
    return make_rules(
        game, preset or usual_preset(night, game), {**usual_settings(night), **changes}
    )


@lru_cache(maxsize=32)  # every table asks for the limit several times a second
def _game_minutes(rules: AnyRules, seats: int) -> float | None:
    return new_game(rules, [str(seat) for seat in range(seats)]).minutes()
