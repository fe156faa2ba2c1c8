"""Every command. This is on the way to the first paint, so it imports little."""

import argparse
import sys
from collections.abc import Callable, Sequence
from importlib import import_module

from . import flags
from .arguments import Parser, UsageError, one_of

_ABOUT = """Liar's Dice for people in one room. With no command, the home screen opens.

  raider-tui host      one person opens a table; with --web, phones can play
  raider-tui join      the others, on the same network, sit down at it
  raider-tui night     or put one QR code on the TV, for any number of people
  raider-tui solo      or play against bots"""
_STATUSES = """Each command has a --help of its own.
The exit status is 0 if all went well, 1 if it failed, and 2 for wrong usage."""
# A command's name is that of a function in its module, and of another in flags.py.
_COMMANDS = {
    "host": ("play", "open a table on this network"),
    "join": ("play", "sit down at a table, or wait for people to open one with"),
    "watch": ("watch", "follow the tables on a big screen, and on phones"),
    "solo": ("play", "play against bots, with no network"),
    "night": ("tournament", "run a game night: one QR code, and people come and go"),
    "tournament": ("tournament", "run a tournament, from sign-up to champion"),
    "results": ("results", "print a night's or a tournament's results"),
    "tables": ("network", "list the live tables on this network"),
    "check": ("check", "referee transcripts"),
    "history": ("history", "list the games by evening, and each player's record"),
    "season": ("season", "print everyone's rating, or one person's form"),
    "replay": ("history", "step or play through a stored game"),
    "verify": ("history", "check a game's signatures, commitments and rules"),
    "export": ("history", "print a stored game as a transcript"),
    "resume": ("play", "reopen an unfinished game"),
    "doctor": ("network", "find out why no table is seen, or no phone gets in"),
}


def parse(words: Sequence[str]) -> argparse.Namespace:
    """The arguments, with `run` set to the command. Raises `UsageError`."""
    parser, commands = build()
    words = list(words)
    if words[:1] == ["help"]:
        words = [*words[1:2], "--help"]
    if words and not words[0].startswith("-"):
        words[0] = one_of("command", commands)(words[0])
    elif words and not {"-h", "--help", "--version"} & set(words):
        named = [at for at, w in enumerate(words) if w in commands and words[at - 1] != "--name"]
        if named:  # its flags came first
            words.insert(0, words.pop(named[0]))
        elif words[0] in ("--plain", "--json"):
            raise UsageError(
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
    flags.home(parser)
    parser.set_defaults(run=_later("play", "home"))
    commands = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND")
    for name, (module, about) in _COMMANDS.items():
        description = f"{about[0].upper()}{about[1:]}."
        command = commands.add_parser(name, help=about, description=description)
        command.set_defaults(run=_later(module, name))
        getattr(flags, name)(command)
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
