"""T4 in words: who waits for a seat, and where someone stands."""

from raider_tui.engine.rules import MAX_SEATS
from raider_tui.engine.text import counted, listed, ordinal
from raider_tui.net.table.line import games_to_wait, in_line, overflow
from raider_tui.net.table.state import Table

_NAMED = 4  # of those in line


def place_text(table: Table, me: str | None) -> str:
    """For someone who waits for a seat: when they play. Otherwise nothing."""
    line = in_line(table)
    if not me or me not in line or table.closed:
        return ""
    if table.game and table.running and not overflow(table):
        when = table.game.hand_word if table.game.open_seats else "game"
        return f"You are in: you play from the next {when}."
    games = games_to_wait(table, me) + table.running
    when = "play in the next game" if table.running else "play in the game after this"
    when = when if games == 1 else f"play after {counted(games, 'game')}"
    return f"You are {ordinal(line.index(me) + 1)} in line, and {when}."


def line_text(table: Table) -> str:
    """`In line: Ivy and Jo`, or nothing."""
    line = in_line(table)
    named = line if len(line) <= _NAMED + 1 else [*line[:_NAMED], f"{len(line) - _NAMED} more"]
    return f"In line: {listed(named)}" if line else ""


def next_game_text(table: Table, me: str) -> str:
    """For someone who is out of the running game."""
    if games_to_wait(table, me):
        return "Others are waiting, so you sit out the next game."
    return "You keep your seat for the next game."


def night_offer(table: Table) -> str:
    """For the owner of a table that takes turns. Otherwise nothing."""
    if not overflow(table) or table.closed:
        return ""
    return f"{MAX_SEATS + overflow(table)} want to play. At a night nobody sits out."
