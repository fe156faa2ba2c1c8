"""`results`."""

import json
import sys
from argparse import Namespace

from raider_tui.engine.errors import RaiderError
from raider_tui.net.event.moderation import stored_moderation
from raider_tui.net.event.standings import Standings
from raider_tui.net.event.tournament import store

from ..tournament.results import Results, as_csv, as_html, as_text, of_event, of_tournament


def results(args: Namespace) -> int:
    found = _latest(args.event)
    if args.csv or args.html:  # files, which have an encoding of their own
        sys.stdout.buffer.write((as_csv if args.csv else as_html)(found))
    else:
        print(json.dumps(found.line) + "\n" if args.json else as_text(found), end="")
    return 0


def _latest(event: bool) -> Results:
    if not event and (stored := store.latest()):
        return of_tournament(stored)
    if boards := [board for board in Standings().boards(stored_moderation()) if board.rows]:
        return of_event(boards)
    raise RaiderError(
        "This machine has no results: ask on the one that ran raider-tui tournament or watch."
    )
