"""What the game that has just ended did to a player's rating."""

import threading
from collections.abc import Callable
from typing import NamedTuple
from weakref import WeakKeyDictionary

from raider_tui.net.season.ratings import Ratings
from raider_tui.net.source import Source
from raider_tui.net.view import View

from ..present.alone import solo_model
from ..present.season import rating_news

_ratings: WeakKeyDictionary[Source, Ratings] = WeakKeyDictionary()  # read once for each table
_lock = threading.Lock()  # a quick rematch can end while the first reading goes on


class AfterGame(NamedTuple):
    rating: str  # empty if the game did not count
    habit: str  # the clearest one, after a game alone


def after_game(source: Source, view: View, progress: Callable[[int, int], None]) -> AfterGame:
    """It reads the disk, so call it in a thread."""
    table, me = view.table, view.me or ""
    with _lock:
        ratings = _ratings[source] = _ratings.get(source) or Ratings(progress)
        ratings.add_table(table.id, view.seq)
        careers = (c for c in ratings.alone(me).values() if (table.id, table.number) in c.changes)
        habit = next((each for career in careers for each in solo_model(career).habits), "")
        news = rating_news(ratings, table.id, table.number, me)
    return AfterGame(news, habit and f"Hard reads: {habit}")
