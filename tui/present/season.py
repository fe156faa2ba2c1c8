"""A season and its people as plain data and words, for every screen."""

from collections.abc import Sequence
from datetime import date
from time import time

from msgspec import Struct

from raider_tui.engine.games import GAMES
from raider_tui.engine.text import counted, listed, ordinal, same_name
from raider_tui.net.history.evenings import evening_of
from raider_tui.net.season.ratings import Ratings
from raider_tui.net.season.season import Career, Season

from .alone import SoloModel, solo_model, solo_models
from .words import day_text, signed

NOTHING_YET = "No game counts yet. Ratings start when two people play a game to its end."
BARS, PLAIN_BARS = "▁▂▃▄▅▆", "_.-=+#"  # taller ones would touch the row above
_LEADERS = 10
_FLAT = 60  # points; a form that moves less does not fill the line's height


class SeasonRow(Struct, frozen=True):
    place: int
    name: str
    rating: int
    games: int
    wins: int
    evenings: int
    change: int | None  # over the season's latest evening; None if they were not there
    form: tuple[int, ...]  # the rating at the start, and after each game
    key: str  # for `person_model`. It is their own name, so never send it to a crowd


class SeasonModel(Struct, frozen=True):
    title: str
    evenings: int
    facts: str  # "2 evenings · 9 games · 5 people"
    news: str  # who won last time, and who leads tonight
    rows: tuple[SeasonRow, ...]
    headline: str  # "Ann won last time", or nothing


class Rivalry(Struct, frozen=True):
    name: str
    ahead: int
    behind: int
    level: int


class PersonModel(Struct, frozen=True):
    name: str
    row: SeasonRow | None  # None with no game in this season
    facts: str
    best_game: str
    rivals: tuple[Rivalry, ...]
    alone: tuple[SoloModel, ...]


def season_model(ratings: Ratings, number: int | None = None) -> SeasonModel:
    """The present season, or an earlier one."""
    season = ratings.season(number)
    rows = tuple(_row(ratings, season, *each) for each in season.standings())
    counts = [
        counted(len(season.evenings), "evening"),
        counted(len(season.games), "game"),
        counted(len(rows), "person", "people"),
    ]
    news = _news(ratings, season) if rows else NOTHING_YET
    facts, headline = " · ".join(counts), _last_win(ratings, season)
    return SeasonModel(season.title, len(season.evenings), facts, news, rows, headline)


def person_model(ratings: Ratings, name: str, number: int | None = None) -> PersonModel:
    season, alone = ratings.season(number), solo_models(ratings, name)
    person = season.people.get(season.key_of(name))
    if not person:
        facts = f"No game with other people in {season.title}."
        return PersonModel(ratings.shown(name), None, facts, "", (), alone)
    place = next(place for place, each in season.standings() if each is person)
    row = _row(ratings, season, place, person)
    facts = (
        f"Rating {row.rating}, {ordinal(place)} of {len(season.people)}. "
        f"{counted(row.wins, 'win')} in {counted(row.games, 'game')}, "
        f"over {counted(row.evenings, 'evening')}."
    )
    rivals = tuple(
        Rivalry(ratings.shown(season.people[rival].name), *counts)
        for rival, *counts in person.head_to_head()
    )
    return PersonModel(row.name, row, facts, _best_game(ratings, season, person), rivals, alone)


def rating_news(ratings: Ratings, table_id: str, number: int, name: str, came: str = "") -> str:
    """How a game moved the rating of the person shown by that name. Empty if it did not count.

    Where they `came` ("2nd of 3") replaces the advice, for someone who does not pick the bots.
    """
    season, name = ratings.season(), ratings.own_name(name)
    if game := season.games.get((table_id, number)):
        key = season.key_in(game, name)
        if not (change := game.changes.get(key)):
            return ""
        place = next(place for place, each in season.standings() if each.key == key)
        return f"Your rating: {change.after} ({signed(change.by)}), {ordinal(place)} this season."
    for career in ratings.alone(name).values():
        if change := career.changes.get((table_id, number)):
            more = f", for coming {came}." if came else f". {solo_model(career).advice}"
            return f"Your rating against bots: {change.after} ({signed(change.by)}){more}"
    return ""


def habit_news(ratings: Ratings, table_id: str, number: int, name: str) -> str:
    """The clearest habit, after a game alone."""
    careers = (c for c in ratings.alone(name).values() if (table_id, number) in c.changes)
    return next((f"Hard reads: {each}" for c in careers for each in solo_model(c).habits), "")


def season_lines(ratings: Ratings, name: str) -> list[str]:
    """The leaders, and the person who is shown by that name."""
    season = season_model(ratings)
    own = [row for row in season.rows if same_name(row.name, name)]
    leaders = [row for row in season.rows if row.place <= _LEADERS or row in own]
    lines = [f"{season.title}: {season.facts.replace(' · ', ', ')}.", season.news]
    lines += [f"{ordinal(row.place)}: {row.name}, rated {row.rating}." for row in leaders]
    return [*filter(None, lines), *(f"You: {person_model(ratings, r.key).facts}" for r in own)]


def form_levels(form: Sequence[int], width: int) -> list[float]:
    """At most `width` heights from 0 to 1, evenly from the first rating to the latest."""
    steps = min(width, len(form)) - 1
    shown = [form[round(at * (len(form) - 1) / steps)] for at in range(steps)] + [form[-1]]
    span = max(max(shown) - min(shown), _FLAT)
    low = (max(shown) + min(shown) - span) / 2
    return [round((rating - low) / span, 2) for rating in shown]


def form_line(form: Sequence[int], width: int, bars: str = BARS) -> str:
    return "".join(bars[round(level * (len(bars) - 1))] for level in form_levels(form, width))


def last_evening(season: Season) -> list[date | None]:
    """The latest before today's, if there is one."""
    return [each for each in season.evenings if each != evening_of(time())][-1:]


def season_line(model: SeasonModel) -> dict[str, object]:
    """For --json."""
    standings = [standing(row) for row in model.rows]
    return {
        "type": "season",
        "title": model.title,
        "evenings": model.evenings,
        "standings": standings,
    }


def standing(row: SeasonRow) -> dict[str, str | int]:
    keys = ("place", "name", "rating", "games", "wins", "evenings")
    return {key: getattr(row, key) for key in keys}


def _row(ratings: Ratings, season: Season, place: int, person: Career) -> SeasonRow:
    latest, form = next(reversed(season.evenings)), person.form
    played = sum(game.evening == latest for game in person.games)
    return SeasonRow(
        place,
        ratings.shown(person.name),
        person.rating.points,
        len(person.games),
        person.wins,
        len(person.evenings),
        form[-1] - form[-1 - played] if played else None,
        tuple(form),
        person.key,
    )


def _winners(ratings: Ratings, season: Season, evening: date | None) -> list[str]:
    keys = season.winners_of(evening) if evening in season.evenings else []
    return [ratings.shown(season.people[key].name) for key in keys]


def _last_win(ratings: Ratings, season: Season) -> str:
    names = [name for day in last_evening(season) for name in _winners(ratings, season, day)]
    return f"{_few(names)} won last time" if names else ""


def _news(ratings: Ratings, season: Season) -> str:
    sentences = []
    if won := _last_win(ratings, season):
        sentences.append(f"{won}, on {day_text(last_evening(season)[0], short=True)}.")
    if names := _winners(ratings, season, evening_of(time())):
        sentences.append(f"{_few(names)} {'are' if names[1:] else 'is'} top today.")
    return " ".join(sentences)


def _few(names: list[str]) -> str:
    return listed(names if len(names) <= 3 else [*names[:2], f"{len(names) - 2} others"])


def _best_game(ratings: Ratings, season: Season, person: Career) -> str:
    if not (game := person.best_game()):
        return ""
    own, result = game.places[person.key], game.result
    beaten = [ratings.shown(season.people[k].name) for k, at in game.places.items() if at > own]
    deed = "won" if person.key in game.winners else f"came {ordinal(own)} at"
    return (
        f"Best game: {deed} {GAMES[result.game].title} on {day_text(game.evening, short=True)}, "
        f"ahead of {listed(reversed(beaten))} ({result.id})."
    )
