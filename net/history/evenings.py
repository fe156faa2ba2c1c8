"""Which evening a game belongs to."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta
from itertools import groupby

from .summary import Summary

_DAWN = timedelta(hours=6)  # games before then belong to the evening before


def evening_of(time: float) -> date | None:
    """In this machine's time zone. None if the host's calendar gave no usable time."""
    with suppress(OverflowError, ValueError, OSError):
        return (datetime.fromtimestamp(time) - _DAWN).date() if time else None
    return None


def by_evening(games: Iterable[Summary]) -> list[tuple[date | None, list[Summary]]]:
    """`games` are in order of time, either way, and stay so."""
    return [(day, list(each)) for day, each in groupby(games, lambda game: evening_of(game.time))]
