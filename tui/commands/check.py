"""`check`: referee transcripts."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator, Mapping
from glob import glob
from os.path import isdir, lexists

from raider_tui.engine.games import AnyGame
from raider_tui.engine.text import clean, listed
from raider_tui.engine.transcript import Verdict
from raider_tui.engine.transcript import check as referee
from raider_tui.engine.transcript.document import MAX_SIZE

from ..present.games import presenter


def check(args: Namespace) -> int:
    failed = False
    for path in _expanded(args.files):
        verdict = _verdict(path)
        failed = failed or not verdict.ok
        print(json.dumps(verdict.as_json()) if args.json else _report(path, verdict), flush=True)
    return int(failed)


def _expanded(paths: list[str]) -> Iterator[str]:
    """Windows' shells leave `*.toml` for the program to expand."""
    for path in paths:
        yield from [path] if lexists(path) else sorted(glob(path)) or [path]


def _verdict(path: str) -> Verdict:
    if isdir(path):
        return Verdict(error="This is a folder: name the transcripts in it.")
    try:
        with open(sys.stdin.fileno() if path == "-" else path, "rb", closefd=path != "-") as file:
            return referee(file.read(MAX_SIZE + 1))
    except FileNotFoundError:
        return Verdict(error="There is no such file: check its name and folder.")
    except OSError as error:
        return Verdict(error=f"This file cannot be read ({error.strerror}): check a copy of it.")


def _report(path: str, verdict: Verdict) -> str:
    name = clean(path, 1000)
    if verdict.game:
        return f"{name}: ok. {_position(verdict.game)}"
    return f"{name}{f', move {verdict.move}' if verdict.move else ''}: {verdict.error}"


def _position(game: AnyGame) -> str:
    def each(label: str, counts: Mapping[str, int | None]) -> str:
        return f"{label}: {', '.join(f'{seat} {count}' for seat, count in counts.items())}."

    pot = f", with {game.pot} in the pot" if game.rules.money else ""
    facts = [
        f"Won by {listed(game.winners) or 'nobody'}." if game.over else f"{game.turn} is next{pot}."
    ]
    dice = {seat: presenter(game).dice_left(seat) for seat in game.seats}
    if None not in dice.values():
        facts.append(each("Dice", dice))
    if game.rules.money:
        facts.append(each("Purses", game.purses))
    return " ".join([*facts, f"Rake: {game.rake}."] if game.rake else facts)
