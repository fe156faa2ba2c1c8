"""Every command and flag. This is on the way to the first paint, so it imports little."""

import argparse
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from textwrap import fill
from typing import Any

from raider_tui.engine.games import GAMES
from raider_tui.engine.rules import MAX_SEATS, MIN_SEATS
from raider_tui.engine.text import NAME_LENGTH, TABLE_NAME_LENGTH
from raider_tui.net.limits import MINUTES

from ..app.destination import Serving
from ..web.limits import DEFAULT_PORT as WEB_PORT
from ..wifi import PASSWORD_VARIABLE
from . import arguments
from .arguments import Parser, number, one_of
from .history_flags import (
    add_export_flags,
    add_history_flags,
    add_replay_flags,
    add_season_flags,
    add_verify_flags,
)
from .tournament_flags import add_night_flags, add_results_flags, add_tournament_flags

_ABOUT = """Liar's Dice for people in one room. With no command, the home screen opens.

  raider-tui host      one person opens a table; with --web, phones can play
  raider-tui join      the others, on the same network, sit down at it
  raider-tui night     or put one QR code on the TV, for any number of people
  raider-tui solo      or play against bots"""
_STATUSES = """Each command has a --help of its own.
The exit status is 0 if all went well, 1 if it failed, and 2 for wrong usage."""


def parse(words: Sequence[str]) -> argparse.Namespace:
    """The arguments, with `run` set to the command. Raises `UsageError`."""
    parser, commands = build()
    words = list(words)
    if words[:1] == ["help"]:
        words = [*words[1:2], "--help"]
    flags = ("-h", "--help", "--version")
    if words and not words[0].startswith("-"):
        words[0] = one_of("command", commands)(words[0])
    elif words and not set(flags) & set(words):
        named = [at for at, w in enumerate(words) if w in commands and words[at - 1] != "--name"]
        if named:  # its flags came first
            words.insert(0, words.pop(named[0]))
        elif words[0] in ("--plain", "--json"):
            raise arguments.UsageError(
                f"That needs a command: try raider-tui solo {words[0]}, or host or join."
            )
    args, extra = parser.parse_known_args(words)
    if extra:
        commands.get(args.command, parser).refuse(extra[0])
    # A big screen may be showing a link that another laptop serves.
    if vars(args).get("wifi") and args.web is None and args.command != "watch":
        args = parser.parse_args([words[0], "--web", f"--wifi={args.wifi}", *words[1:]])
    return args


def build() -> tuple[Parser, dict[str, Parser]]:
    parser = Parser(prog="raider-tui", description=_ABOUT, epilog=_STATUSES)
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    _add_name(parser)
    _add_interface(parser)
    parser.set_defaults(run=_later("play", "home"))
    commands = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND")

    def command(name: str, module: str, about: str, **options: Any) -> Parser:
        made = commands.add_parser(
            name, help=about, description=f"{about[0].upper()}{about[1:]}.", **options
        )
        made.set_defaults(run=_later(module, name))
        return made

    _host(command("host", "play", "open a table on this network", more_help=_house_rules))
    _join(command("join", "play", "sit down at a table, or wait for people to open one with"))
    _watch(command("watch", "watch", "follow the tables on a big screen, and on phones"))
    _solo(command("solo", "play", "play against bots, with no network", more_help=_house_rules))
    about = "run a game night: one QR code, and people come and go"
    _night(command("night", "tournament", about, more_help=_house_rules))
    about = "run a tournament, from sign-up to champion"
    _tournament(command("tournament", "tournament", about, more_help=_house_rules))
    add_results_flags(command("results", "results", "print a night's or a tournament's results"))
    _tables(command("tables", "network", "list the live tables on this network"))
    _check(command("check", "check", "referee transcripts"))
    about = "list the games by evening, and each player's record"
    add_history_flags(command("history", "history", about))
    add_season_flags(command("season", "season", "print everyone's rating, or one person's form"))
    add_replay_flags(command("replay", "history", "step or play through a stored game"))
    add_verify_flags(
        command("verify", "history", "check a game's signatures, commitments and rules")
    )
    add_export_flags(command("export", "history", "print a stored game as a transcript"))
    _resume(command("resume", "play", "reopen an unfinished game"))
    _add_interface(
        command("doctor", "network", "find out why no table is seen, or no phone gets in")
    )
    for name in ("host", "join", "resume", "watch", "night", "tournament"):
        _add_wifi(commands.choices[name])
    return parser, commands.choices


def _later(module: str, function: str) -> Callable[[argparse.Namespace], int]:
    def run(args: argparse.Namespace) -> int:
        return int(getattr(import_module(f".{module}", __package__), function)(args))

    return run


class _Version(argparse.Action):
    def __call__(self, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"raider-tui {version('raider-tui')}")
        sys.exit(0)


def _host(parser: Parser) -> None:
    add = parser.add_argument
    add("--table", type=arguments.name(TABLE_NAME_LENGTH), metavar="NAME", help="the table's name")
    _add_game(parser, fewest_bots=0, most_bots=MAX_SEATS, bots=0)
    add(
        "--start-at",
        type=number("--start-at", MIN_SEATS, MAX_SEATS),
        default=0,
        metavar="SEATS",
        help="start when this many seats are filled, bots included",
    )
    add("--port", type=number("--port", 0, 65535), help="the port to listen on; 0 for any")
    add("--private", action="store_true", help="admit only those who have the table's code")
    add("--spectate", action="store_true", help="run the table without playing")
    _add_web(parser)
    _add_interface(parser)
    _add_modes(parser)


def _join(parser: Parser) -> None:
    _add_target(parser, "the only table with room")
    parser.add_argument("--spectate", action="store_true", help="come in without taking a seat")
    _add_web(parser)
    _add_interface(parser)
    _add_modes(parser)


def _watch(parser: Parser) -> None:
    add = parser.add_argument
    _add_target(parser, "wherever the action is")
    add("--behind", action="store_true", help="play each finished hand with its cups face up")
    about = f"serve a live page for phones (port {WEB_PORT} by default; 0 for any)"
    arguments.add_web(parser, about, WEB_PORT)
    add("--seats", action="store_true", help="with --web: let phones sit at the tables, and play")
    add("--new-event", action="store_true", help="start the event's standings afresh")
    add("--no-chat", dest="chat", action="store_false", help="keep the players' chat out of view")
    _add_interface(parser)
    _add_modes(parser, "your name among the best guessers")


def _solo(parser: Parser) -> None:
    _add_game(parser, fewest_bots=1, most_bots=MAX_SEATS - 1, bots=3)
    parser.add_argument(
        "--seed",
        type=number("--seed", 0, 2**63 - 1),
        metavar="N",
        help="make the dice and the bots repeatable",
    )
    _add_modes(parser)


def _night(parser: Parser) -> None:
    add_night_flags(parser)
    _add_interface(parser)
    _add_modes(parser, "your name, if you choose to play on this laptop")


def _tournament(parser: Parser) -> None:
    add_tournament_flags(parser)
    _add_interface(parser)
    _add_modes(parser, "accepted, but unused: the organiser is not named")


def _tables(parser: Parser) -> None:
    parser.add_argument("--json", action="store_true", help="print a JSON line for each table")
    _add_interface(parser)


def _check(parser: Parser) -> None:
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="a transcript; - for standard input"
    )
    parser.add_argument("--json", action="store_true", help="print a JSON line for each file")


def _resume(parser: Parser) -> None:
    parser.add_argument(
        "game", nargs="?", metavar="GAME", help="an id from history (default: the latest)"
    )
    _add_web(parser)
    _add_interface(parser)
    _add_modes(parser)


def _add_game(parser: Parser, fewest_bots: int, most_bots: int, bots: int) -> None:
    add = parser.add_argument
    add("--game", default="raider", metavar="|".join(GAMES), help="the game (default: raider)")
    add("--preset", default="standard", help="a set of house rules, listed below")
    add("--rule", action="append", default=[], metavar="KEY=VALUE", help="change a house rule")
    add(
        "--minutes",
        type=number("--minutes", 1, MINUTES),
        default=0,
        metavar="M",
        help="choose the dice so that a game takes about this long, and end it on time",
    )
    add(
        "--bots",
        type=number("--bots", fewest_bots, most_bots),
        default=bots,
        metavar="N",
        help=f"how many bots sit down (default: {bots})",
    )
    add("--level", default="normal", metavar="easy|normal|hard", help="how well the bots play")


def _add_target(parser: Parser, default: str) -> None:
    parser.add_argument(
        "target",
        nargs="?",
        metavar="TABLE|ADDRESS[:PORT]",
        help=f"a table's name or address (default: {default})",
    )
    parser.add_argument("--code", help="a private table's code")


def _add_web(parser: Parser) -> None:
    about = f"let phones play at this table (port {WEB_PORT} or the next by default; 0 for any)"
    arguments.add_web(parser, about, Serving(), Serving)


def _add_wifi(parser: Parser) -> None:
    parser.add_argument(
        "--wifi",
        type=arguments.wifi_name,
        metavar="NAME",
        help="also show phones a QR code that joins this Wi-Fi; "
        f"its password is asked for, or taken from {PASSWORD_VARIABLE}",
    )


def _add_name(parser: Parser, about: str = "what the table calls you, for this run") -> None:
    parser.add_argument("--name", type=arguments.name(NAME_LENGTH), help=about)


def _add_interface(parser: Parser) -> None:
    parser.add_argument(
        "--interface",
        type=arguments.interface,
        metavar="ADDRESS",
        help="use only the network on which this machine has that address",
    )


def _add_modes(parser: Parser, *about_name: str) -> None:
    _add_name(parser, *about_name)
    mode = parser.add_mutually_exclusive_group().add_argument
    mode("--plain", action="store_true", help="sentences and a prompt, for screen readers")
    mode("--json", action="store_true", help="typed moves in and JSON lines out, for programs")


def _house_rules() -> str:
    from ..present.rules import setting_text

    def row(left: str, right: str) -> str:
        return fill(right, 79, initial_indent=f"  {left:<22}", subsequent_indent=" " * 24)

    lines = []
    for key, game in GAMES.items():
        lines.append(f"presets of {game.title} (--game {key}):")
        for preset, changes in game.rules_type.presets.items():
            pairs = " ".join(f"{rule}={setting_text(value)}" for rule, value in changes.items())
            lines.append(row(preset, pairs or "the defaults below"))
        lines.append(f"\nhouse rules of {game.title}, with their defaults:")
        for setting in game.rules_type.settings().values():
            worded = any(isinstance(choice, str) for choice in setting.choices)
            choices = f" Use {setting.allowed}." if worded else ""
            default = f"{setting.key}={setting_text(setting.default)}"
            lines.append(row(default, setting.about + choices))
        lines.append("")
    lines.append("solo has clock=0 and rounds=12, unless a --rule sets them.")
    return "\n".join([*lines, "night has clock=30, and tournament has coach=false."])
