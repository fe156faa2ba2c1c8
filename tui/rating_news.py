"""What a player is told of their rating, before and after a game, on every front end."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.text import ordinal
from raider_tui.net.season.reader import ask_season
from raider_tui.net.source import Source
from raider_tui.net.view import View

if TYPE_CHECKING:
    from raider_tui.net.season.ratings import Ratings


class AfterGame(NamedTuple):
    rating: str = ""  # empty if the game did not count
    habit: str = ""  # the clearest one, after a game alone


async def after_game(view: View) -> AfterGame:
    """At an event's table it is the organiser who tells each entrant."""
    table, me = view.table, view.me or ""
    places = table.game.places if table.game and table.game.over and not view.owns else {}
    came = f"{ordinal(places[me])} of {len(places)}" if me in places else ""

    def read(ratings: "Ratings") -> AfterGame:
        from .present.season import habit_news, rating_news  # slow to import

        game = (ratings, table.id, table.number, me)
        return AfterGame(rating_news(*game, came), habit_news(*game))

    with suppress(RaiderError):  # the season's own screen says what is wrong with the files
        return AfterGame() if table.reserved else await ask_season(read, [view])
    return AfterGame()


def finished_game(view: View) -> tuple[str, int] | None:
    """The table and number of the game on show, if it is over and its viewer played in it."""
    table, game = view.table, view.table.game
    return (table.id, table.number) if game and game.over and view.me in game.purses else None


async def tell_ratings(source: Source, say: Callable[[str], object]) -> None:
    """After each game, until it is cancelled."""
    told = finished_game(source.view)
    while await source.until(lambda: finished_game(source.view) not in (None, told)):  # noqa: B023
        told = finished_game(source.view)
        for sentence in filter(None, await after_game(source.view)):
            say(sentence)


async def season_answer(name: str, view: View | None, private: bool) -> list[str]:
    """The season in sentences, for someone who types `season`. Raises a `RaiderError`."""

    def read(ratings: "Ratings") -> list[str]:
        from .present.season import season_lines  # slow to import

        return season_lines(ratings if private else ratings.for_anyone(), name)

    return await ask_season(read, filter(None, [view]))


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
