"""`results`."""

import json
import sys
from argparse import Namespace

from raider_tui.engine.errors import RaiderError
from raider_tui.net.event.moderation import stored_moderation
from raider_tui.net.event.standings import Standings
from raider_tui.net.event.tournament import store

from ..tournament.night_results import of_night
from ..tournament.results import Results, as_csv, as_html, as_text, of_all, of_event, of_tournament
from .arguments import UsageError


def results(args: Namespace) -> int:
    if bool(args.id) + args.list + args.event > 1:
        raise UsageError("Give only one of an id, --list and --event.")
    print_results(of_all() if args.list else _chosen(args.id, args.event), args)
    return 0


def print_results(found: Results, args: Namespace) -> None:
    """In the form that the flags ask for."""
    if args.csv or args.html:  # files, which have an encoding of their own
        sys.stdout.buffer.write((as_csv if args.csv else as_html)(found))
    else:
        lines = "".join(f"{json.dumps(line)}\n" for line in found.lines)
        print(lines if args.json else as_text(found), end="")


def _chosen(wanted: str | None, event: bool) -> Results:
    if not event and (stored := store.choose(wanted)):
        return (of_night if stored.founding.plan.night else of_tournament)(stored)
    if boards := [board for board in Standings().boards(stored_moderation()) if board.rows]:
        return of_event(boards)
    raise RaiderError(
        "This machine has no results: ask on the one that ran the night, tournament or watch."
    )
