"""What a game that has just ended did to a player's rating, for every front end."""

from typing import TYPE_CHECKING, NamedTuple

from raider_tui.net.season.reader import ask_season
from raider_tui.net.view import View

if TYPE_CHECKING:
    from raider_tui.net.season.ratings import Ratings


class AfterGame(NamedTuple):
    rating: str = ""  # empty if the game did not count
    habit: str = ""  # the clearest one, after a game alone


async def after_game(view: View) -> AfterGame:
    """Raises a `RaiderError`. At an event's table it is the organiser who tells each entrant."""
    table, me = view.table, view.me or ""

    def read(ratings: "Ratings") -> AfterGame:
        from .present.season import habit_news, rating_news  # slow to import

        return AfterGame(
            *(f(ratings, table.id, table.number, me) for f in (rating_news, habit_news))
        )

    return AfterGame() if table.reserved else await ask_season(read, [view])
