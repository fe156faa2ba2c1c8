"""The season's turn on the wall, while people gather."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from math import inf
from textwrap import wrap
from time import monotonic
from typing import TYPE_CHECKING

from textual.screen import Screen

from raider_tui.engine.errors import RaiderError
from raider_tui.net.season.reader import ask_season

from ..present.words import signed
from ..widgets.canvas import Box, Canvas
from ..widgets.lettering import headline
from .rankings import Ranking, RankingLine, draw_rankings
from .scene import EventInfo, WallScene

if TYPE_CHECKING:
    from raider_tui.net.season.ratings import Ratings

    from ..present.season import SeasonModel

_USUAL_PAGES, _SEASON_PAGES = 3, 2  # in each lap
_STALE = 30  # seconds
_FORM = 10  # bars


def gathering(scene: WallScene, info: EventInfo) -> bool:
    """Whether people can join and no game is on, and nothing else has a claim on the screen."""
    if scene.moment != "between" or info.standings_only or not info.join:
        return False
    if info.tournament:
        return info.tournament.phase == "signup"
    busy = scene.table and (scene.table.running or scene.table.closed or scene.table.petition)
    return not busy and all(table.phase != "playing" for table in info.tables)


def take_turns(page: int) -> tuple[bool, int]:
    """Whether the season is due, and the page that it or the usual picture has reached."""
    lap, at = divmod(page, _USUAL_PAGES + _SEASON_PAGES)
    if at < _USUAL_PAGES:
        return False, lap * _USUAL_PAGES + at
    return True, 0 if at == _USUAL_PAGES else lap + 1  # the leaders come round in every lap


class SeasonTurn:
    """Reads the season while a screen may show it."""

    def __init__(self, screen: Screen[None], redraw: Callable[[], None]) -> None:
        self._screen, self._redraw = screen, redraw
        self._model: SeasonModel | None = None
        self._read_for: object = None
        self._read_at = -inf

    def model(self, scene: WallScene, info: EventInfo) -> "SeasonModel | None":
        """None until it has been read, and on a group's first evening."""
        if not gathering(scene, info):
            self._read_for = None
            return None
        wanted = info.moderation, info.boards
        if wanted != self._read_for:
            self._model, self._read_at = None, -inf  # it may hold a name that is now hidden
        if monotonic() > self._read_at + _STALE:
            self._read_for, self._read_at = wanted, monotonic()
            self._screen.run_worker(self._read(scene, info.private), group="season", exclusive=True)
        return self._model

    async def _read(self, scene: WallScene, private: bool) -> None:
        with suppress(RaiderError):  # the season's own screen says what is wrong with the files
            self._model = await ask_season(
                partial(_with_a_past, private), filter(None, [scene.view])
            )
        self._redraw()


def _with_a_past(private: bool, ratings: "Ratings") -> "SeasonModel | None":
    from ..present.season import last_evening, season_model

    ratings = ratings if private else ratings.for_anyone()
    return season_model(ratings) if last_evening(ratings.season()) else None


def draw_season(canvas: Canvas, box: Box, season: "SeasonModel", page: int) -> None:
    from ..present.season import BARS, PLAIN_BARS, form_line

    if box.height >= 24 and box.width >= 80:
        band, box = box.split_top(4)
        headline(canvas, band.row(0, 3), (season.headline, "foreground"))
    else:
        for line in wrap(season.news, max(box.width, 1))[:2]:
            row, box = box.split_top(1)
            canvas.line(row, (line, "foreground"))
    bars = PLAIN_BARS if canvas.ascii else BARS
    lines = [
        RankingLine(
            row.place,
            row.name,
            str(row.rating),
            (form_line(row.form, _FORM, bars), "" if row.change is None else signed(row.change)),
        )
        for row in season.rows
    ]
    draw_rankings(canvas, box, [Ranking("Ratings", "rating", ("form", "latest"), lines)], page)
