"""A player's wins against each level of bot, from the games stored on this machine."""

from collections.abc import Callable

from raider_tui.engine.bots import LEVELS
from raider_tui.engine.text import same_name
from raider_tui.net.history.library import read_library
from raider_tui.net.table.state import Table


def record_text(table: Table, me: str, progress: Callable[[int, int], None] | None = None) -> str:
    """Counts finished games of this kind in which every rival was a bot, under the best of them.

    The game that has just ended is read from `table`, since its log may not be complete yet.
    """
    game = table.game
    assert game and game.over
    levels = [level for seat in game.purses if (level := table.members[seat].level)]
    results = [(max(levels, key=LEVELS.index), me in game.winners)]
    for past in read_library(progress).games:
        people = [name for name in past.tallies if name not in past.bots]
        alone = len(people) == 1 and same_name(people[0], me) and past.levels
        earlier = (past.table, past.number) != (table.id, table.number)
        if alone and earlier and past.over and past.game == game.key:
            results.append((max(past.levels, key=LEVELS.index), people[0] in past.winners))
    scores = []
    for level in LEVELS:
        wins = [won for against, won in results if against == level]
        scores.append(f"{level} {sum(wins)} of {len(wins)}" if wins else f"{level} not played")
    return f"Your wins against bots: {' · '.join(scores)}"
