"""What someone who is at a table, but not in its game, is waiting for."""

from raider_tui.engine.text import counted
from raider_tui.net.table.length import minutes_to_go
from raider_tui.net.table.line import LAST_ROUND, overflow
from raider_tui.net.view import View


def is_waiting(view: View) -> bool:
    """Whether nothing can be asked of this person until a game starts, or deals them in."""
    table = view.table
    return bool(view.me) and not table.closed and not table.in_game(view.me or "")


def time_left_text(view: View) -> str:
    """About how long the game that is being played will last, if that can be told."""
    game = view.table.game
    if not (game and view.table.running):
        return ""
    if game.last_hand:
        return f"This game ends after this {game.hand_word}."
    member = view.table.members.get(view.me or "")
    if game.open_seats and member and member.role == "queued" and not overflow(view.table):
        return f"A {game.hand_word} takes about a minute."
    if (minutes := minutes_to_go(view.table)) is None:
        end = f"ends after {game.hand_word} {LAST_ROUND}"
        return f"This game {end if overflow(view.table) else 'has no set end'}."
    return f"This game has about {counted(max(round(minutes), 1), 'minute')} left."
