"""`season`'s flags. Every start imports this, so the work is in season_output.py."""

from argparse import ArgumentParser

from raider_tui.engine.text import TABLE_NAME_LENGTH

from . import arguments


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
