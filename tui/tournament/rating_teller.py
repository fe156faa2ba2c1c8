"""Tells each entrant how a game moved their rating in the organiser's season.

An entrant's own laptop knows only the tables at which it sat, so it would give another figure.
"""

import asyncio
from contextlib import suppress
from functools import partial

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.tournament.events import Places
from raider_tui.net.event.tournament.organiser import Organiser
from raider_tui.net.season.ratings import Ratings
from raider_tui.net.season.reader import ask_season
from raider_tui.net.tasks import Owner

from ..present.season import rating_news


class RatingTeller(Owner):
    def __init__(self, organiser: Organiser) -> None:
        super().__init__()
        self._organiser = organiser
        self._told = self._results()

    async def _open(self) -> None:
        self.keep_running(self._tell)

    def _results(self) -> dict[str, Places]:
        matches = sorted(self._organiser.state.matches, key=lambda match: match.ended)
        return {match.id: match.places for match in matches if match.places}

    async def _tell(self) -> None:
        organiser = self._organiser
        while await organiser.until(lambda: self._results() != self._told):
            told, self._told = self._told, self._results()
            await asyncio.sleep(organiser.board.rules.pause)  # or it would give the reveal away
            entrants = organiser.state.entrants
            seats = [
                (table, entrants[number].name, entrants[number].key)
                for table, places in self._told.items()
                for number in (() if places == told.get(table) else places)
                if number in entrants
            ]
            with suppress(RaiderError):  # the season's own screen says what is wrong with the files
                organiser.tell_ratings(await ask_season(partial(_news, seats)) if seats else {})


def _news(seats: list[tuple[str, str, bytes]], ratings: Ratings) -> dict[bytes, str]:
    return {key: rating_news(ratings, table, 1, name) for table, name, key in seats}
