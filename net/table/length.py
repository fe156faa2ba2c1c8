"""A table that gives each game so many minutes: the dice that fit, and the time that is left."""

from functools import lru_cache

from msgspec import structs

from raider_tui.engine.games import AnyRules, game_of, new_game
from raider_tui.engine.rules import MAX_SEATS, MIN_SEATS

from .state import Table

_DICE = range(1, 7)


def usual_minutes(rules: AnyRules, seats: int) -> float | None:
    """About how long a whole game takes, or None if it has no set end."""
    seats = min(max(seats, MIN_SEATS), MAX_SEATS)
    return new_game(rules, [str(seat) for seat in range(seats)]).minutes()


def chooses_dice(rules: AnyRules) -> bool:
    """Whether a time limit does. Where dice are not lost, their number changes no game's length."""
    return not game_of(rules).open_seats


@lru_cache(32)
def fitted(rules: AnyRules, seats: int, minutes: int) -> AnyRules:
    """With the dice whose game comes nearest to that long. Stored logs depend on the choice."""
    if not minutes or not chooses_dice(rules):
        return rules

    def seconds_off(each: AnyRules) -> int:
        return abs(round(60 * (usual_minutes(each, seats) or 0)) - 60 * minutes)

    return min((structs.replace(rules, dice=dice) for dice in _DICE), key=seconds_off)


def next_rules(table: Table) -> AnyRules:
    """Of the running game, or of one that started now."""
    if table.running or not table.minutes:
        return table.rules
    return fitted(table.rules, len(table.names("seated")), table.minutes)


def minutes_left(table: Table) -> int | None:
    """Until the last hand is called, rounded up. None if no game is being timed."""
    return max(table.minutes - table.elapsed, 0) if table.minutes and table.running else None


def minutes_to_go(table: Table) -> float | None:
    """About how much longer the running game lasts, or None if nobody can say."""
    usual = table.game.minutes() if table.game and table.running else None
    return min((each for each in (usual, minutes_left(table)) if each is not None), default=None)
