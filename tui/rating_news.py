"""What a player is told of their rating, before and after a game, on every front end."""

from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from raider_tui.engine.errors import RaiderError
from raider_tui.net.season.reader import ask_season
from raider_tui.net.view import View

if TYPE_CHECKING:
    from raider_tui.net.season.ratings import Ratings


class AfterGame(NamedTuple):
    rating: str = ""  # empty if the game did not count
    habit: str = ""  # the clearest one, after a game alone


async def after_game(view: View) -> AfterGame:
    """At an event's table it is the organiser who tells each entrant."""
    table, me = view.table, view.me or ""

    def read(ratings: "Ratings") -> AfterGame:
        from .present.season import habit_news, rating_news  # slow to import

        return AfterGame(
            *(f(ratings, table.id, table.number, me) for f in (rating_news, habit_news))
        )

    with suppress(RaiderError):  # the season's own screen says what is wrong with the files
        return AfterGame() if table.reserved else await ask_season(read, [view])
    return AfterGame()


async def levels_to_play(name: str) -> dict[str, str]:
    """A sentence for each game in which a person has a rating against bots."""

    def read(ratings: "Ratings") -> dict[str, str]:
        careers = ratings.alone(name).items()
        return {
            g: f"You are rated {c.rating.points}: play {c.next_level} next." for g, c in careers
        }

    with suppress(RaiderError):
        return await ask_season(read)
    return {}
