"""The commands that lead to a seat: home, `host`, `join`, `solo` and `resume`."""

from argparse import Namespace
from functools import partial
from typing import TYPE_CHECKING

from raider_tui.engine.bots import Level
from raider_tui.engine.errors import RaiderError
from raider_tui.engine.games import AnyRules, make_rules
from raider_tui.engine.names import new_name
from raider_tui.engine.rules import MAX_SEATS
from raider_tui.engine.text import keyword

from ..app.destination import Joining, Opener
from .arguments import UsageError, as_usage
from .screens import need_terminal, show

if TYPE_CHECKING:
    from raider_tui.net.source import Source

    from ..actions.command import StoredNight
    from ..lines.terminal import Terminal
    from ..web.phones import Phones


def home(args: Namespace) -> int:
    need_terminal("solo")
    from ..app.shell import RaiderApp

    return show(RaiderApp(name=args.name, interface=args.interface))


def host(args: Namespace) -> int:
    _check_name(args.name)
    rules, level = _game(args, {})
    if args.bots == MAX_SEATS and not args.spectate:
        raise UsageError(f"{MAX_SEATS} bots leave you no seat: ask for fewer, or add --spectate.")

    async def open_table(name: str) -> "Source":
        from raider_tui.net.session import connect

        source = await connect.host(
            name,
            rules,
            table_name=args.table,
            bots=args.bots,
            level=level,
            minutes=args.minutes,
            start_at=args.start_at,
            port=args.port,
            private=args.private,
            spectate=args.spectate,
            interface=args.interface,
        )
        if not (args.json or args.plain):
            from ..last_time import LastTable, remember

            flags = args.private, not args.spectate, bool(args.web), args.minutes or 0
            last = LastTable(rules, args.bots, level, args.table or "", *flags)
            remember("table", last, args.wifi or "")
        return source

    return _play(args, open_table)


def solo(args: Namespace) -> int:
    _check_name(args.name)
    from ..present.rules import solo_ending

    with as_usage():
        ending = {} if args.minutes else solo_ending(args.game)
    rules, level = _game(args, {"clock": 0, **ending})

    async def open_table(name: str) -> "Source":
        from raider_tui.net.session import connect

        return await connect.solo(
            name, rules, bots=args.bots, level=level, minutes=args.minutes, seed=args.seed
        )

    return _play(args, open_table)


def resume(args: Namespace) -> int:
    table = _table_of(args.game)
    args.name = args.name or _played_as(table)

    async def open_table(name: str) -> "Source":
        from raider_tui.net.session import connect

        return await connect.resume(name, table, interface=args.interface)

    return _play(args, open_table)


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
    if args.json or args.plain:
        from ..lines import modes

        return modes.join(args, partial(_phones, args), partial(_run_night, args))
    need_terminal("join")
    from ..app.shell import RaiderApp

    joining = Joining(args.target, args.code, args.spectate)
    return show(
        RaiderApp(name=args.name, interface=args.interface, joining=joining, serving=args.web),
        args.wifi,
    )


async def _phones(args: Namespace, source: "Source") -> "Phones":
    """Serves phones if --web asks for it, or if they had seats here when this laptop stopped."""
    from ..web.phones import Phones

    phones = Phones(source, args.interface)
    await (phones.start(args.web.port) if args.web else phones.resume())
    return phones


async def _run_night(args: Namespace, terminal: "Terminal", night: "StoredNight") -> None:
    from ..tournament.venue import EventOptions
    from .tournament import organise

    await organise(args, EventOptions.of(night), terminal)


def _check_name(name: str | None) -> None:
    """Only at a new table: at an old one, the player may have a seat under such a name."""
    if name:
        with as_usage():
            new_name(name)


def _game(args: Namespace, defaults: dict[str, object]) -> tuple[AnyRules, Level]:
    from ..typed_settings import read_level, read_settings

    with as_usage():
        changes = {**defaults, **read_settings(args.rule)}
        rules, level = make_rules(args.game, args.preset, changes), read_level(args.level)
    if args.minutes and "dice" in map(keyword, changes):
        from raider_tui.net.table.length import chooses_dice

        if chooses_dice(rules):
            raise UsageError("--minutes chooses the dice: leave it out, or the rule for dice.")
    return rules, level


def _play(args: Namespace, opener: Opener) -> int:
    if args.json or args.plain:
        from ..lines import modes

        return modes.play(args, opener, partial(_phones, args), partial(_run_night, args))
    need_terminal(args.command)
    from ..app.shell import RaiderApp

    return show(
        RaiderApp(opener, name=args.name, interface=args.interface, serving=args.web), args.wifi
    )
