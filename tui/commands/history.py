"""`history`, `replay`, `verify` and `export`."""

import json
import os
import sys
from argparse import Namespace
from collections.abc import Iterable
from itertools import islice
from typing import Any

from raider_tui.net.history.evenings import by_evening
from raider_tui.net.history.export import export_game
from raider_tui.net.history.library import find_game, load_game, read_library
from raider_tui.net.history.replay import Replay
from raider_tui.net.history.summary import player_records
from raider_tui.net.history.verify import verify as verify_logs
from raider_tui.net.season.events import read_events
from raider_tui.net.view import Update

from ..app.history import wording
from ..lines.state_line import state_line
from ..present.columns import lined_up
from ..present.narration import narrate
from ..present.rules import rules_text
from .reading import explain_wait, warn
from .screens import need_terminal, show


def history(args: Namespace) -> int:
    library = read_library(explain_wait, cores=os.cpu_count() or 1)
    records = player_records(library.games)
    if args.json:
        _print_json(map(wording.game_line, library.games))
        _print_json(map(wording.record_line, records))
        _print_json({"type": "damage", "log": d.log, "message": str(d)} for d in library.damage)
        return 0
    if library.games:  # the latest last, nearest the prompt
        games = library.games[::-1]
        lines = lined_up([wording.GAME_HEADINGS, *map(wording.game_row, games)])
        print(next(lines))
        events = read_events()[0]
        for day, played in by_evening(games):
            heading = wording.evening_text(day, played), wording.events_text(played, events)
            print("", ". ".join(filter(None, heading)), *islice(lines, len(played)), sep="\n")
        print("", *lined_up([wording.RECORD_HEADINGS, *map(wording.record_row, records)]), sep="\n")
    elif not library.damage:
        print(wording.NOTHING_YET)
    warn(library.damage)
    return 0


def verify(args: Namespace) -> int:
    reports = verify_logs(args.game)
    if args.json:
        _print_json(map(wording.report_line, reports))
    for report in [] if args.json else reports:
        prints = [f"Fingerprint of game {game}: {of}" for game, of in report.fingerprints.items()]
        lines = [wording.verdict(report), *wording.remarks(report), *prints]
        print(report.log, *lines, sep="\n  ")
    return 0 if all(report.ok for report in reports) else 1


def export(args: Namespace) -> int:
    stored = load_game(find_game(args.game))
    transcript = export_game(stored)
    sys.stdout.flush()
    sys.stdout.buffer.write(transcript.text.encode())  # TOML is UTF-8, whatever the console speaks
    sys.stdout.buffer.flush()
    warn([*transcript.caveats, *stored.damage])
    return 0


def replay(args: Namespace) -> int:
    if not (args.plain or args.json):
        from ..app.history.replay import ReplayApp

        app = ReplayApp(args.game, hand=args.hand, wall=args.wall)
        need_terminal("replay")
        return show(app)
    stored = load_game(find_game(args.game))
    replay = Replay(stored)
    if args.hand is not None:
        replay.go_to_hand(args.hand)
    if args.json:
        _print_json([state_line(replay.view)])
        replay.subscribe(lambda update: _print_json([state_line(update.view)]))
    else:
        _introduce(replay)
        replay.subscribe(_tell)
    while not replay.at_end:
        replay.forward()
    if not args.json and replay.view.table.running:
        print("The game is stored only this far.")
    warn(stored.damage)
    return 0


def _introduce(replay: Replay) -> None:
    summary, table = replay.summary, replay.view.table
    assert table.game
    print(f"Game {summary.id} at {summary.table_name}: {rules_text(table.game.rules)}.")
    print(f"Seats, in playing order: {', '.join(table.game.seats)}.")
    for change in replay.this_hand:
        _tell(Update(replay.view, change))


def _tell(update: Update) -> None:
    if change := update.change:
        if change.before is None:
            print("Part of the game is not stored here. It goes on from a later position.")
        for line in narrate(change):
            print(line.text)


def _print_json(lines: Iterable[dict[str, Any]]) -> None:
    for line in lines:
        print(json.dumps(line))
