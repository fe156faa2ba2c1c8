"""The commands on stored games. Every start imports this, so the work is lazy."""

from argparse import ArgumentParser, Namespace
from typing import Any

from .arguments import number
from .season import add_season_flags

_GAME = 'an id from "raider-tui history", the start of one, or "last"'


def add_parsers(subparsers: Any) -> None:
    def command(name: str, about: str, run: object) -> ArgumentParser:
        parser: ArgumentParser = subparsers.add_parser(
            name, help=about, description=f"{about.capitalize()}."
        )
        parser.set_defaults(run=run)
        return parser

    parser = command("history", "list the games by evening, and each player's record", history)
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")

    add_season_flags(command("season", "print everyone's rating, or one person's form", season))

    parser = command("replay", "step or play through a stored game", replay)
    parser.add_argument("game", metavar="GAME", help=_GAME)
    hand = number("--hand", 1, 999_999)
    parser.add_argument("--hand", type=hand, metavar="N", help="start at this hand or round")
    shape = parser.add_mutually_exclusive_group()
    shape.add_argument("--wall", action="store_true", help="play it on the big screen")
    shape.add_argument("--plain", action="store_true", help="print the game as sentences")
    shape.add_argument("--json", action="store_true", help="print a spectator's state lines")

    parser = command("verify", "check a game's signatures, commitments and rules", verify)
    parser.add_argument("game", metavar="GAME", help=f"{_GAME}; or the path of a log file")
    parser.add_argument("--json", action="store_true", help="print one JSON object for each log")

    parser = command("export", "print a stored game as a transcript", export)
    parser.add_argument("game", metavar="GAME", help=_GAME)


def history(args: Namespace) -> int:
    from .history_output import print_history

    return print_history(as_json=args.json)


def season(args: Namespace) -> int:
    from .season_output import run_season

    return run_season(args)


def replay(args: Namespace) -> int:
    if args.plain or args.json:
        from .history_output import print_replay

        return print_replay(args.game, args.hand, as_json=args.json)
    from ..app.history.replay import ReplayApp
    from .screens import need_terminal, show

    app = ReplayApp(args.game, hand=args.hand, wall=args.wall)
    need_terminal("replay")
    return show(app)


def verify(args: Namespace) -> int:
    from .history_output import print_verdicts

    return print_verdicts(args.game, as_json=args.json)


def export(args: Namespace) -> int:
    from .history_output import print_transcript

    return print_transcript(args.game)
