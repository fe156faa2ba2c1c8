"""The season on the page: its tab, and what each game did to a seat's rating."""

import re
from collections.abc import Callable

from aiohttp import web

from raider_tui.engine.text import NAME_LENGTH, clean, same_name
from raider_tui.net.season.ratings import Ratings
from raider_tui.net.season.reader import ask_season
from raider_tui.net.tasks import Owner
from raider_tui.net.view import View

from ..present.season import form_levels, person_model, season_model
from ..present.words import signed
from ..rating_news import after_game, finished_game
from . import limits
from .guards import Throttle
from .guest import Guest
from .responses import json_response
from .scene_stream import Scene
from .showing import Showing

_FORM = 30  # bars


class PhoneSeason(Owner):
    """The tab is fetched when it is opened, so no stream carries it."""

    def __init__(self, showing: Showing, guests: Callable[[], list[Guest]]) -> None:
        super().__init__()
        self._showing, self._guests = showing, guests
        self._looks = Throttle(limits.SEASON_LOOKS, "looks at the season")
        self._rated: dict[Guest, tuple[str, int] | None] = {}  # the game that each has just played

    async def tab(self, request: web.Request) -> web.Response:
        """The standings, and the form and rivals of the person who is shown by `name`."""
        self._looks.spend(request.remote or "")
        name, private = clean(request.query.get("name", ""), NAME_LENGTH), self._showing.code
        shown = [source.view for source in [self._showing.source] if source]
        tab = await ask_season(lambda r: _tab(r if private else r.for_anyone(), name), shown)
        return json_response(tab)

    def tick(self) -> None:
        before, self._rated = self._rated, {}
        for guest in self._guests():
            if guest.entry:
                _show(guest, guest.entry.rating)
            elif guest.source:
                view = guest.source.original.view
                game = self._rated[guest] = finished_game(view)
                if game != before.get(guest):
                    _show(guest, "")
                    if game:
                        self.spawn(self._tell(guest, view))

    async def _tell(self, guest: Guest, view: View) -> None:
        news = await after_game(view)
        if self._rated.get(guest) == finished_game(view):
            _show(guest, news.rating)


def _show(guest: Guest, rating: str) -> None:
    if rating != guest.rating:
        guest.rating = rating
        guest.scenes.wake()


def _tab(ratings: Ratings, name: str) -> Scene:
    season = season_model(ratings)
    rows = [
        [row.place, row.name, row.rating, "" if row.change is None else signed(row.change)]
        for row in season.rows
    ]
    board = {"title": season.title, "heads": ["Rating", "Latest"], "rows": rows}
    tab: Scene = {"news": season.news, "board": {**board, "note": season.facts}}
    # Only by the name that is shown, or asking would tell whose name was hidden.
    if row := next((row for row in season.rows if same_name(row.name, name)), None):
        person = person_model(ratings, row.key)
        tab["person"] = {
            "name": person.name,
            "lines": [person.facts, re.sub(r" \(\S+\)\.$", ".", person.best_game)],  # less its id
            "form": form_levels(row.form, _FORM),
            "rivals": [[each.name, each.ahead, each.behind] for each in person.rivals],
        }
    return tab
