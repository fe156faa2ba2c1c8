"""The commands that lead to a seat: home, `host`, `join`, `solo` and `resume`."""

from argparse import Namespace
from functools import partial
from typing import TYPE_CHECKING

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.games import make_rules
from raider_tui.engine.names import new_name
from raider_tui.engine.rules import MAX_SEATS
from raider_tui.engine.text import keyword

from ..app.destination import Joining, Opener
from ..table_plan import TablePlan
from .arguments import UsageError, as_usage
from .screens import need_terminal, show

if TYPE_CHECKING:
    from raider_tui.net.source import Source


def home(args: Namespace) -> int:
    need_terminal("solo")
    from ..app.shell import RaiderApp

    return show(RaiderApp(name=args.name, interface=args.interface))


def host(args: Namespace) -> int:
    plan = _plan(args, {}).but(
        name=args.table or "",
        private=args.private,
        playing=not args.spectate,
        phones=bool(args.web),
    )
    if args.bots == MAX_SEATS and not args.spectate:
        raise UsageError(f"{MAX_SEATS} bots leave you no seat: ask for fewer, or add --spectate.")

    async def open_table(name: str) -> "Source":
        source = await plan.host(name, args.interface, args.port, args.start_at)
        if not (args.json or args.plain):
            from ..last_time import remember

            remember("table", plan, args.wifi or "", source.view.table.id)
        return source

    return _play(args, open_table)


def solo(args: Namespace) -> int:
    from ..present.rules import solo_ending

    with as_usage():
        ending = {} if args.minutes else solo_ending(args.game)
    plan = _plan(args, {"clock": 0, **ending})
    return _play(args, partial(plan.solo, seed=args.seed))


def resume(args: Namespace) -> int:
    table = _table_of(args.game)
    args.name = args.name or _played_as(table)
    if not table:
        _point_to_an_event(args.name or "")

    async def open_table(name: str) -> "Source":
        from raider_tui.net.session import connect

        return await connect.resume(name, table, interface=args.interface)

    return _play(args, open_table)


def _point_to_an_event(name: str) -> None:
    """For an organiser who has nothing else to resume."""
    from ..resumable import resumable, unfinished_events

    if (events := unfinished_events()) and not resumable(name):
        from ..tournament.unfinished import is_unfinished

        command = f"raider-tui {events[0].founding.plan.kind} --resume"
        raise RaiderError(f"{is_unfinished(events[0])} To go on with it, run {command}.")


def _played_as(table: str | None) -> str | None:
    """The name that the game was played under.

    The saved name comes first if it has such a game, unless phones are waiting for the latest.
    """
    from raider_tui.net.storage.catalog import serves_phones

    from ..resumable import resumable
    from ..settings import load_settings

    try:
        saved = load_settings().name
    except RaiderError:
        saved = ""
    games = [game for game in resumable(saved) if game.table.id.startswith(table or "")]
    if not games:
        return None
    name, latest = games[0]
    return name if serves_phones(latest, name) or all(g.name != saved for g in games) else None


def _table_of(game: str | None) -> str | None:
    """The whole id of the table that a game from `history` was played at."""
    from raider_tui.net.history.library import logs_by_table, tables_named

    if game is None or keyword(game) == "last":
        return None
    tables = tables_named(game, logs_by_table())
    return tables[0] if len(tables) == 1 else game


def join(args: Namespace) -> int:
    return _play(args, Joining(args.target, args.code, args.spectate))


def _plan(args: Namespace, defaults: dict[str, object]) -> TablePlan:
    from ..typed_settings import read_level, read_settings

    with as_usage():
        if args.name:  # only at a new table: at an old one, it may be the name of a seat
            new_name(args.name)
        changes = {**defaults, **read_settings(args.rule)}
        rules, level = make_rules(args.game, args.preset, changes), read_level(args.level)
    if args.minutes and "dice" in map(keyword, changes):
        from raider_tui.net.table.length import chooses_dice

        if chooses_dice(rules):
            raise UsageError("--minutes chooses the dice: leave it out, or the rule for dice.")
    return TablePlan(rules, args.bots, level, minutes=args.minutes)


def _play(args: Namespace, destination: Joining | Opener) -> int:
    if args.json or args.plain:
        from ..lines.terminal import run
        from .line_modes import play

        return run(args, partial(play, args, destination))
    need_terminal(args.command)
    from ..app.shell import RaiderApp

    app = RaiderApp(destination, name=args.name, interface=args.interface, serving=args.web)
    return show(app, args.wifi)
