"""How long a game takes, in words."""

from raider_tui.engine.games import AnyRules, game_of
from raider_tui.engine.rules import MAX_SEATS, MIN_SEATS
from raider_tui.engine.text import counted
from raider_tui.net.table.length import chooses_dice, fitted, minutes_left, usual_minutes
from raider_tui.net.table.state import Table


def about_minutes(rules: AnyRules, seats: int, limit: int = 0) -> int | None:
    """`limit` is the minutes that a game is given. None if it runs until the table closes."""
    minutes = usual_minutes(fitted(rules, seats, limit), seats)
    if minutes is None:
        return limit or None
    rounded = max(round(minutes), 1) if minutes < 30 else round(minutes / 5) * 5
    return min(rounded, limit or rounded)


def length_text(rules: AnyRules, seats: int, limit: int = 0) -> str:
    """About how long a game takes."""
    seats = min(max(seats, MIN_SEATS), MAX_SEATS)
    if (minutes := about_minutes(rules, seats, limit)) is None:
        return "Runs until the table closes."
    dice = fitted(rules, seats, limit).dice
    each = f", with {counted(dice, 'die', 'dice')} each" if limit and chooses_dice(rules) else ""
    return f"About {counted(minutes, 'minute')} for {seats} seats{each}."


def table_length_text(table: Table) -> str:
    """For the seats that are there."""
    return length_text(table.rules, len(table.names("seated")), table.minutes)


def limit_text(rules: AnyRules, limit: int) -> str:
    """What giving a game so many minutes does."""
    if not limit:
        return "A game runs its course."
    dice = "The dice are chosen to fit, and the" if chooses_dice(rules) else "The"
    return f"{dice} last {game_of(rules).hand_word} is called after {counted(limit, 'minute')}."


def clock_text(table: Table) -> str:
    """`12 min left` while a game is timed, or else nothing."""
    left = minutes_left(table)
    return f"{left} min left" if left and table.game and not table.game.last_hand else ""
