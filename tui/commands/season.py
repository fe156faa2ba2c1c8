"""What `season` does and prints."""

import json
import os
import sys
from argparse import Namespace
from collections.abc import Iterator

import msgspec

from raider_tui.engine.errors import BadSetting
from raider_tui.engine.text import clean, clean_name, same_name
from raider_tui.net.season.choices import choices_file
from raider_tui.net.season.ratings import Ratings

from ..present.alone import SoloModel, solo_models, wins_text
from ..present.season import (
    BARS,
    PLAIN_BARS,
    form_line,
    person_model,
    season_line,
    season_model,
    standing,
)
from ..present.words import signed
from ..tournament.results import Cell, Results, Sheet
from .arguments import UsageError
from .reading import explain_wait, warn
from .results import print_results

_STANDINGS = ("place", "name", "rating", "games", "wins", "evenings")
_FORM, _LONG_FORM = 16, 60  # bars


def season(args: Namespace) -> int:
    changes = args.new or args.same is not None
    if changes and (args.person is not None or args.number or args.csv or args.html):
        raise UsageError("--new and --same go by themselves: see raider-tui season --help.")
    ratings = Ratings(explain_wait, cores=os.cpu_count() or 1)
    if (args.number or 0) > len(ratings.titles):
        raise BadSetting(f"There is no season {args.number}: the latest is {len(ratings.titles)}.")
    if changes:
        done = _start(ratings, args.new) if args.new else _join(ratings, args.same)
        print(json.dumps(season_line(season_model(Ratings()))) if args.json else done)
        return 0
    bars = BARS if args.html or _can_print(BARS) else PLAIN_BARS
    if args.person is None:
        found = _of_season(ratings, args.number, bars)
    else:
        found = _of_person(ratings, ratings.known_name(args.person), args.number, bars)
    print_results(found, args)
    warn(ratings.damage)
    return 0


def _start(ratings: Ratings, title: str | bool) -> str:
    number, old = len(ratings.titles), clean(ratings.titles[-1])
    new = ratings.start_season(title if isinstance(title, str) else None)
    return f'{new} has begun. {old} is kept: "raider-tui season --number {number}" shows it.'


def _join(ratings: Ratings, typed: str) -> str:
    """A name may hold an equals sign, so each one is tried until OLD is somebody."""
    pairs = [(typed[:at], typed[at + 1 :]) for at, sign in enumerate(typed) if sign == "="]
    pairs = [(old, new) for old, new in pairs if clean(old) and clean(new)]
    if not pairs:
        raise UsageError(f'--same cannot be "{clean(typed, 60)}": give two names, as in Bob=Bo.')
    old, new = next((pair for pair in pairs if ratings.find_name(pair[0])), pairs[0])
    old, known = ratings.known_name(old), ratings.find_name(new)
    new = known or clean_name(new)
    with choices_file().changing() as choices:
        choices.join(old, new)
    if same_name(old, new):
        return f"{old}'s games count under that name."
    unknown = "" if known else f" Nobody had played as {new}."
    return f"{old}'s games now count as {new}'s.{unknown} To undo: --same \"{old}={old}\"."


def _of_season(ratings: Ratings, number: int | None, bars: str) -> Results:
    model = season_model(ratings, number)
    figures = [list(standing(row).values()) for row in model.rows]
    rows = [
        [*cells, "" if row.change is None else signed(row.change), form_line(row.form, _FORM, bars)]
        for cells, row in zip(figures, model.rows, strict=True)
    ]
    alone: list[list[Cell]] = [
        [ratings.shown(name), each.title, each.rating, len(each.form) - 1, each.next_level]
        for name in ratings.soloists
        for each in solo_models(ratings, name)
    ]
    titles = enumerate(ratings.titles, 1) if ratings.titles[1:] else ()
    sheets = [
        Sheet("Standings", (*_STANDINGS, "latest", "form"), rows),
        Sheet("Against bots", ("name", "game", "rating", "games", "play next"), alone),
        Sheet("Seasons, for --number", ("number", "title"), [(n, clean(t)) for n, t in titles]),
    ]
    facts = [model.facts.replace(" ·", ",") + ".", model.news] if rows else [model.news]
    spreadsheet = Sheet("Standings", _STANDINGS, figures)
    return Results(model.title, facts, _filled(sheets), spreadsheet, [season_line(model)])


def _of_person(ratings: Ratings, name: str, number: int | None, bars: str) -> Results:
    model, title = person_model(ratings, name, number), ratings.season(number).title
    facts = [model.facts]
    if row := model.row:
        line = form_line(row.form, _LONG_FORM, bars)
        facts += [f"Form: {row.form[0]} {line} {row.rating}", model.best_game]
    facts = [*filter(None, facts), *(line for each in model.alone for line in _alone(each, bars))]
    rivals = [msgspec.structs.astuple(rival) for rival in model.rivals]
    sheet = Sheet("Head to head", ("name", "ahead", "behind", "level"), rivals)
    person = {
        "type": "person",
        "title": title,
        "name": model.name,
        "standing": row and standing(row),
        "form": row.form if row else (),
        "best_game": model.best_game or None,
        "head_to_head": model.rivals,
        "alone": model.alone,
    }
    heading = f"{model.name}, {title}"
    return Results(heading, facts, _filled([sheet]), sheet, [msgspec.to_builtins(person)])


def _alone(model: SoloModel, bars: str) -> Iterator[str]:
    line = form_line(model.form, _FORM, bars)
    yield ""
    yield f"{model.title} against bots: {line} {model.rating}. {model.advice}"
    yield wins_text(model).replace(" ·", ",") + "."
    yield from (f"Hard reads: {habit}" for habit in model.habits)


def _filled(sheets: list[Sheet]) -> list[Sheet]:
    return [sheet for sheet in sheets if sheet.rows]


def _can_print(text: str) -> bool:
    return "?" not in text.encode(sys.stdout.encoding or "ascii", "replace").decode("latin-1")
