"""The flags of `night`, `tournament` and `results`. It is on the way to the first paint."""

from collections.abc import Callable
from contextlib import suppress

from raider_tui.engine.games import GAMES
from raider_tui.engine.rules import MAX_SEATS, MIN_SEATS
from raider_tui.engine.text import TABLE_NAME_LENGTH, clean
from raider_tui.engine.tournament import limits

from ..web.limits import DEFAULT_PORT as WEB_PORT
from . import arguments
from .arguments import Parser, UsageError, number


def add_tournament_flags(parser: Parser) -> None:
    """A setting that is not given is None, so that `--resume` can refuse those that are."""
    _add_game(parser, "standard")
    _add_numbers(
        parser,
        ("--rounds", 1, limits.MAX_ROUNDS, "rounds before the final (default: 3)"),
        ("--table-size", MIN_SEATS, MAX_SEATS, "the most at one table (default: 4)"),
        ("--final", 0, MAX_SEATS, "seats in the final; 0 for none (default: 4)"),
        ("--start-at", limits.MIN_ENTRANTS, limits.MAX_ENTRANTS, "start when N have entered"),
    )
    add = parser.add_argument
    add(
        "--minutes",
        type=_length("--minutes", limits.MAX_MINUTES),
        metavar="M",
        help="a round's time limit, after which every table plays its last hand",
    )
    add(
        "--break",
        dest="break_seconds",
        type=_length("--break", limits.MAX_BREAK),
        metavar="SECONDS",
        help="start each later round by itself, after this long",
    )
    add(
        "--wait",
        type=_length("--wait", limits.MAX_WAIT),
        metavar="SECONDS",
        help="give people this long to find their tables, before each round's games begin",
    )
    _add_network(parser, "tournament", "let phones enter and play")


def add_night_flags(parser: Parser) -> None:
    _add_game(parser, "quick, if the game has it")
    _add_numbers(
        parser,
        ("--table-size", MIN_SEATS, MAX_SEATS, "seats at a table, with over 6 people (default: 4)"),
        ("--start-at", MIN_SEATS, limits.MAX_ENTRANTS, "start when N have come"),
    )
    parser.add_argument(
        "--minutes",
        type=_length("--minutes", limits.MAX_NIGHT),
        metavar="M",
        help="end the night this long after its start",
    )
    _add_network(parser, "night", "the port for phones, which are always served")


def _add_game(parser: Parser, preset: str) -> None:
    add = parser.add_argument
    add("--title", type=arguments.name(TABLE_NAME_LENGTH), metavar="TEXT", help="the event's name")
    add("--game", metavar="|".join(GAMES), help="the game (default: raider)")
    add("--preset", help=f"a set of house rules, listed below (default: {preset})")
    add("--rule", action="append", default=[], metavar="KEY=VALUE", help="change a house rule")


def _add_numbers(parser: Parser, *flags: tuple[str, int, int, str]) -> None:
    for flag, low, high, about in flags:
        parser.add_argument(flag, type=number(flag, low, high), metavar="N", help=about)


def _add_network(parser: Parser, kind: str, about_web: str) -> None:
    add = parser.add_argument
    about = f"{about_web} (port {WEB_PORT} or the next by default; 0 for any)"
    arguments.add_web(parser, about, True)
    add("--private", action="store_true", help=f"admit only those who have the {kind}'s code")
    add("--port", type=number("--port", 0, 65535), help="the port for laptops; 0 for any")
    add(
        "--resume",
        nargs="?",
        const="",
        metavar="ID",
        help=f"go on with the latest {kind} on this machine, or one from results --list",
    )


def add_results_flags(parser: Parser) -> None:
    form = parser.add_mutually_exclusive_group().add_argument
    form("--csv", action="store_true", help="a row for each entrant, for a spreadsheet")
    form("--html", action="store_true", help="one page to print")
    form("--json", action="store_true", help="one JSON line, or with --list one for each")
    about = "a night's or a tournament's id from --list, or its start (default: the latest)"
    parser.add_argument("id", nargs="?", metavar="ID", help=about)
    parser.add_argument(
        "--list", action="store_true", help="list this machine's nights and tournaments"
    )
    about = "the standings that watch has kept, even if there is a tournament"
    parser.add_argument("--event", action="store_true", help=about)


def _length(flag: str, most: int) -> Callable[[str], float]:
    def read(text: str) -> float:
        with suppress(ValueError):
            if 0 <= float(text) <= most:
                return float(text)
        raise UsageError(f'{flag} cannot be "{clean(text, 40)}": use a number from 0 to {most}.')

    return read
