"""Each command's flags. This is on the way to the first paint, so it imports little."""

from textwrap import fill

from raider_tui.engine.games import GAMES
from raider_tui.engine.rules import MAX_SEATS, MIN_SEATS
from raider_tui.engine.text import NAME_LENGTH, TABLE_NAME_LENGTH
from raider_tui.engine.tournament import limits
from raider_tui.net.limits import MINUTES

from ..app.destination import Serving
from ..web.limits import DEFAULT_PORT as WEB_PORT
from ..wifi import PASSWORD_VARIABLE
from . import arguments
from .arguments import Parser

_GAME = 'an id from "raider-tui history", the start of one, or "last"'
_PLAYER = "what the table calls you, for this run"
_MOST = 999_999  # hands in a game, or seasons
_PORT = 0, 65535
_title = arguments.name(TABLE_NAME_LENGTH)
_web_port = arguments.number("--web's port", *_PORT)


def home(parser: Parser) -> None:
    _name(parser, _PLAYER)
    _interface(parser)


def host(parser: Parser) -> None:
    parser.add_argument("--table", type=_title, metavar="NAME", help="the table's name")
    _table(parser, fewest_bots=0, most_bots=MAX_SEATS, bots=0)
    about = "start when this many seats are filled, bots included"
    parser.add_number("--start-at", MIN_SEATS, MAX_SEATS, about, "SEATS", default=0)
    parser.add_number("--port", *_PORT, "the port to listen on; 0 for any", "PORT")
    parser.add_switch("--private", "admit only those who have the table's code")
    parser.add_switch("--spectate", "run the table without playing")
    _serving(parser)


def join(parser: Parser) -> None:
    _target(parser, "the only table with room")
    parser.add_switch("--spectate", "come in without taking a seat")
    _serving(parser)


def watch(parser: Parser) -> None:
    add = parser.add_argument
    _target(parser, "wherever the action is")
    parser.add_switch("--behind", "play each finished hand with its cups face up")
    about = f"serve a live page for phones (port {WEB_PORT} by default; 0 for any)"
    add("--web", nargs="?", type=_web_port, const=WEB_PORT, metavar="PORT", help=about)
    parser.add_switch("--seats", "with --web: let phones sit at the tables, and play")
    parser.add_switch("--new-event", "start the event's standings afresh")
    add("--no-chat", dest="chat", action="store_false", help="keep the players' chat out of view")
    _on_the_network(parser, "your name among the best guessers")


def solo(parser: Parser) -> None:
    _table(parser, fewest_bots=1, most_bots=MAX_SEATS - 1, bots=3)
    parser.add_number("--seed", 0, 2**63 - 1, "make the dice and the bots repeatable")
    _modes(parser, _PLAYER)
    parser.set_defaults(web=None, wifi=None)


def night(parser: Parser) -> None:
    _event_game(parser, "quick, if the game has it")
    about = "seats at a table, with over 6 people (default: 4)"
    parser.add_number("--table-size", MIN_SEATS, MAX_SEATS, about)
    parser.add_number("--start-at", MIN_SEATS, limits.MAX_ENTRANTS, "start when N have come")
    about = "end the night this long after its start"
    parser.add_length("--minutes", limits.MAX_NIGHT, about, "M")
    _event(parser, "night")
    about = "your name, if you choose to play on this laptop"
    _serving(parser, "the port for phones, which are always served", about)


def tournament(parser: Parser) -> None:
    """A setting that is not given is None, so that `--resume` can refuse those that are."""
    number, length = parser.add_number, parser.add_length
    _event_game(parser, "standard")
    number("--rounds", 1, limits.MAX_ROUNDS, "rounds before the final (default: 3)")
    number("--table-size", MIN_SEATS, MAX_SEATS, "the most at one table (default: 4)")
    number("--final", 0, MAX_SEATS, "seats in the final; 0 for none (default: 4)")
    number("--start-at", limits.MIN_ENTRANTS, limits.MAX_ENTRANTS, "start when N have entered")
    about = "a round's time limit, after which every table plays its last hand"
    length("--minutes", limits.MAX_MINUTES, about, "M")
    about = "start each later round by itself, after this long"
    length("--break", limits.MAX_BREAK, about, "SECONDS", dest="break_seconds")
    about = "give people this long to find their tables, before each round's games begin"
    length("--wait", limits.MAX_WAIT, about, "SECONDS")
    _event(parser, "tournament")
    about = "accepted, but unused: the organiser is not named"
    _serving(parser, "let phones enter and play", about)


def results(parser: Parser) -> None:
    parser.add_either(
        csv="a row for each entrant, for a spreadsheet",
        html="one page to print",
        json="one JSON line, or with --list one for each",
    )
    about = "a night's or a tournament's id from --list, or its start (default: the latest)"
    parser.add_argument("id", nargs="?", metavar="ID", help=about)
    parser.add_switch("--list", "list this machine's nights and tournaments")
    parser.add_switch("--event", "the standings that watch has kept, even if there is a tournament")


def tables(parser: Parser) -> None:
    parser.add_switch("--json", "print a JSON line for each table")
    _interface(parser)


def check(parser: Parser) -> None:
    about = "a transcript; - for standard input"
    parser.add_argument("files", nargs="+", metavar="FILE", help=about)
    parser.add_switch("--json", "print a JSON line for each file")


def history(parser: Parser) -> None:
    parser.add_switch("--json", "print one JSON object a line")


def season(parser: Parser) -> None:
    about = "one person: form, best game and head to head"
    parser.add_argument("person", nargs="?", metavar="NAME", help=about)
    parser.add_number("--number", 1, _MOST, "an earlier season; the first is 1")
    parser.add_either(json="print one JSON object", csv="print a spreadsheet", html="print a page")
    add = parser.add_mutually_exclusive_group().add_argument
    about = "start a new season, and keep the old one"
    add("--new", nargs="?", const=True, type=_title, metavar="TITLE", help=about)
    add("--same", metavar="OLD=NEW", help="two names are one person; OLD=OLD parts them again")


def replay(parser: Parser) -> None:
    parser.add_argument("game", metavar="GAME", help=_GAME)
    parser.add_number("--hand", 1, _MOST, "start at this hand or round")
    parser.add_either(
        wall="play it on the big screen",
        plain="print the game as sentences",
        json="print a spectator's state lines",
    )


def verify(parser: Parser) -> None:
    parser.add_argument("game", metavar="GAME", help=f"{_GAME}; or the path of a log file")
    parser.add_switch("--json", "print one JSON object for each log")


def export(parser: Parser) -> None:
    parser.add_argument("game", metavar="GAME", help=_GAME)


def resume(parser: Parser) -> None:
    about = "an id from history (default: the latest)"
    parser.add_argument("game", nargs="?", metavar="GAME", help=about)
    _serving(parser)


def doctor(parser: Parser) -> None:
    _interface(parser)


def _game(parser: Parser, about_preset: str = "") -> None:
    add = parser.add_argument
    add("--game", metavar="|".join(GAMES), help="the game (default: raider)")
    add("--preset", help=f"a set of house rules, listed below{about_preset}")
    add("--rule", action="append", default=[], metavar="KEY=VALUE", help="change a house rule")
    parser.more_help = _house_rules


def _table(parser: Parser, fewest_bots: int, most_bots: int, bots: int) -> None:
    _game(parser)
    parser.set_defaults(game="raider", preset="standard")
    about = "choose the dice so that a game takes about this long, and end it on time"
    parser.add_number("--minutes", 1, MINUTES, about, "M", default=0)
    about = f"how many bots sit down (default: {bots})"
    parser.add_number("--bots", fewest_bots, most_bots, about, default=bots)
    about = "how well the bots play"
    parser.add_argument("--level", default="normal", metavar="easy|normal|hard", help=about)


def _event_game(parser: Parser, preset: str) -> None:
    parser.add_argument("--title", type=_title, metavar="TEXT", help="the event's name")
    _game(parser, f" (default: {preset})")


def _event(parser: Parser, kind: str) -> None:
    parser.add_switch("--private", f"admit only those who have the {kind}'s code")
    parser.add_number("--port", *_PORT, "the port for laptops; 0 for any", "PORT")
    about = f"go on with the latest {kind} on this machine, or one from results --list"
    parser.add_argument("--resume", nargs="?", const="", metavar="ID", help=about)


def _target(parser: Parser, default: str) -> None:
    about = f"a table's name or address (default: {default})"
    parser.add_argument("target", nargs="?", metavar="TABLE|ADDRESS[:PORT]", help=about)
    parser.add_argument("--code", help="a private table's code")


def _serving(
    parser: Parser, about_web: str = "let phones play at this table", about_name: str = _PLAYER
) -> None:
    parser.add_argument(
        "--web",
        nargs="?",
        type=lambda text: Serving(_web_port(text)),
        const=Serving(),
        metavar="PORT",
        help=f"{about_web} (port {WEB_PORT} or the next by default; 0 for any)",
    )
    _on_the_network(parser, about_name)


def _on_the_network(parser: Parser, about_name: str) -> None:
    _interface(parser)
    _modes(parser, about_name)
    about = (
        "also show phones a QR code that joins this Wi-Fi; "
        f"its password is asked for, or taken from {PASSWORD_VARIABLE}"
    )
    parser.add_argument("--wifi", type=arguments.wifi_name, metavar="NAME", help=about)


def _interface(parser: Parser) -> None:
    about = "use only the network on which this machine has that address"
    parser.add_argument("--interface", type=arguments.interface, metavar="ADDRESS", help=about)


def _modes(parser: Parser, about_name: str) -> None:
    _name(parser, about_name)
    parser.add_either(
        plain="sentences and a prompt, for screen readers",
        json="typed moves in and JSON lines out, for programs",
    )


def _name(parser: Parser, about: str) -> None:
    parser.add_argument("--name", type=arguments.name(NAME_LENGTH), help=about)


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
