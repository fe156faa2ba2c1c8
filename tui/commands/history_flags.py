"""The flags of the commands on stored games. It is on the way to the first paint."""

from argparse import ArgumentParser

from raider_tui.engine.text import TABLE_NAME_LENGTH

from . import arguments

_GAME = 'an id from "raider-tui history", the start of one, or "last"'


def add_history_flags(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")


def add_replay_flags(parser: ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help=_GAME)
    hand = arguments.number("--hand", 1, 999_999)
    parser.add_argument("--hand", type=hand, metavar="N", help="start at this hand or round")
    shape = parser.add_mutually_exclusive_group()
    shape.add_argument("--wall", action="store_true", help="play it on the big screen")
    shape.add_argument("--plain", action="store_true", help="print the game as sentences")
    shape.add_argument("--json", action="store_true", help="print a spectator's state lines")


def add_verify_flags(parser: ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help=f"{_GAME}; or the path of a log file")
    parser.add_argument("--json", action="store_true", help="print one JSON object for each log")


def add_export_flags(parser: ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help=_GAME)


def add_season_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("person", nargs="?", metavar="NAME", help="one person: form, best game and head to head")
    earlier = arguments.number("--number", 1, 999_999)
    add("--number", type=earlier, metavar="N", help="an earlier season; the first is 1")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--json", action="store_true", help="print one JSON object")
    add("--csv", action="store_true", help="print a spreadsheet")
    add("--html", action="store_true", help="print a page")
    add = parser.add_mutually_exclusive_group().add_argument
    add(
        "--new",
        nargs="?",
        const=True,
        type=arguments.name(TABLE_NAME_LENGTH),
        metavar="TITLE",
        help="start a new season, and keep the old one",
    )
    add("--same", metavar="OLD=NEW", help="two names are one person; OLD=OLD parts them again")
