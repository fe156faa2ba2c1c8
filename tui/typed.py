"""One grammar for all that can be typed at a table: in its command box, `--plain` and `--json`."""

import re
from difflib import get_close_matches
from typing import Literal, get_args

from msgspec import Struct

from raider_tui.engine.errors import BadSetting, UnreadableMove
from raider_tui.engine.games import GAMES, AnyRules, game_of, make_rules
from raider_tui.engine.moves import Move, parse_move, unreadable
from raider_tui.engine.text import CHAT_LENGTH, clean, keyword
from raider_tui.net.table import acts
from raider_tui.net.table.presence import waits_for_room
from raider_tui.net.table.state import Table

from .present.games import PRESENTERS
from .present.rules import guide, solo_ending
from .typed_settings import read_level, read_settings

Topic = Literal["help", "table", "cup", "rules", "standings", "odds", "hint"]


class Quit(Struct, frozen=True):
    """Leave the table."""


class CarryOn(Struct, frozen=True):
    """Leave a stalled table for a fork of it."""


class SkipToResult(Struct, frozen=True):
    """Let the bots finish at once a game that one is out of."""


class Show(Struct, frozen=True):
    """A question, which this machine answers without troubling the table."""

    topic: Topic


Command = Move | acts.Request | Quit | CarryOn | SkipToResult | Show

HELP: tuple[tuple[str, str], ...] = (
    ("3x5, three fives, 3x5 bet 10", "Bid, and raise the bet if you like."),
    ("call", "Say that the standing bid is false."),
    *(
        (typed, f"{GAMES[key].title}: {meaning}")
        for key, shows in PRESENTERS.items()
        for typed, meaning in shows.guide.typed.items()
    ),
    ("say TEXT", "Talk to the table."),
    ("table, cup, rules, standings", "See how things stand."),
    ("odds, hint", "Ask the coach."),
    ("sit, stand, resign, top up", "Take a seat, give it up, give up the game, refill your purse."),
    ("back", "Be waited for again after running out of time."),
    ("start, pause, go on, last hand, close", "Owner: run the table."),
    ("cancel", "Owner: call off a game that has no move yet."),
    ("ask to start, refuse", "Ask the owner to start; as the owner, say no to what is asked."),
    ("add bot [easy|normal|hard], remove NAME, let back NAME", "Owner: change who plays."),
    ("skip NAME, stand up NAME", "Owner: stop waiting for someone absent, or free their seat."),
    ("go on", "While the table waits for the room: play on without those who are out of touch."),
    ("owner NAME", "Owner: give the table to someone else."),
    (f"game {'|'.join(GAMES)} [PRESET], rules KEY=VALUE", "Owner: change the next game."),
    ("carry on", "Play on without those who cannot be reached."),
    ("result", "Out of a game against bots: skip to its result."),
    ("quit", "Leave. A seat in a running game is kept."),
)

_WORDS: dict[str, Command] = {
    **{topic: Show(topic) for topic in get_args(Topic)},
    "?": Show("help"),
    "quit": Quit(),
    "exit": Quit(),
    "carry on": CarryOn(),
    "result": SkipToResult(),
    "start": acts.Start(),
    "rematch": acts.Start(),
    "pause": acts.Pause(),
    "go on": acts.Pause(False),
    "resume": acts.Pause(False),
    "last hand": acts.CallLastHand(),
    "last round": acts.CallLastHand(),
    "close": acts.Close(),
    "cancel": acts.Cancel(),
    "ask to start": acts.Ask("start"),
    "refuse": acts.Refuse(),
    "top up": acts.TopUp(),
    "sit": acts.Sit(),
    "stand": acts.Sit(False),
    "stand up": acts.Sit(False),
    "resign": acts.Resign(),
    "back": acts.Wake(),
}
_OTHER_WORDS = ("call", "fold", "take", "reroll", "add bot")
# How the table is run, rather than what is played on it, so a change of game keeps them.
_TABLE_SETTINGS = ("clock", "grace", "pause", "open_cups", "coach", "opener", "bot_talk")
_NEXT_SETTING = re.compile(r"[\s,]+(?=[\w-]+\s*=)")


def read_command(text: str, rules: AnyRules | None = None, solo: bool = False) -> Command:
    """Raises a `RaiderError`. `rules` are the table's, for `rules KEY=VALUE` to change."""
    plain = keyword(text)
    if command := _WORDS.get(plain.replace("-", " ")):
        return command
    first, _, rest = clean(text, 2 * CHAT_LENGTH).partition(" ")
    match keyword(first).rstrip(":"):
        case "say":
            return _say(rest)
        case "remove":
            return acts.Remove(_name(rest, "remove"))
        case "owner":
            return acts.Appoint(_name(rest, "owner"))
        case "skip":
            return acts.Skip(_name(rest, "skip"))
        case "stand" if plain.split()[1:2] == ["up"]:
            return acts.StandUp(_name(rest.partition(" ")[2], "stand up"))
        case "let" if plain.split()[1:2] == ["back"]:
            return acts.Readmit(_name(rest.partition(" ")[2], "let back"))
        case "add" if plain.split()[1:2] == ["bot"]:
            return acts.AddBot(read_level(" ".join(plain.split()[2:]) or "normal"))
        case "rule" | "rules":
            return acts.Configure(_changed(rules or make_rules(), rest))
        case "game":
            return acts.Configure(_other_game(rules or make_rules(), rest, solo))
    try:
        return parse_move(text)
    except UnreadableMove:
        if near := get_close_matches(plain, [*_WORDS, *_OTHER_WORDS], n=1, cutoff=0.75):
            raise UnreadableMove(
                f'"{clean(text, 40)}" is not a move: did you mean "{near[0]}"?'
            ) from None
        if rules:
            raise unreadable(text, guide(rules).moves) from None
        raise


def read_at_table(text: str, table: Table) -> Command:
    """As `read_command`, but `go on` ends whichever wait the table is in."""
    command = read_command(text, table.rules, table.solo)
    for_room = command == acts.Pause(False) and waits_for_room(table) and not table.paused
    return acts.GoOn() if for_room else command


def _name(text: str, words: str) -> str:
    if not text:
        raise UnreadableMove(f"Nobody was named: type {words} and a name.")
    return clean(text, 40)


def _say(text: str) -> acts.Say:
    if not 1 <= len(text) <= CHAT_LENGTH:
        raise UnreadableMove(f"A message has 1 to {CHAT_LENGTH} characters: type say and the text.")
    return acts.Say(text)


def _changed(rules: AnyRules, text: str) -> AnyRules:
    changes = read_settings(_NEXT_SETTING.split(text))
    return make_rules(game_of(rules).key, changes={**rules.changes(), **changes})


def _other_game(rules: AnyRules, text: str, solo: bool) -> AnyRules:
    names, *pairs = _NEXT_SETTING.split(text)
    if not 1 <= len(names.split()) <= 2:
        raise BadSetting('A game is needed: type "game cup", or with a preset "game raider quick".')
    game, preset = [*names.split(), "standard"][:2]
    kept = {key: value for key, value in rules.changes().items() if key in _TABLE_SETTINGS}
    ending = solo_ending(game) if solo else {}
    return make_rules(game, preset, {**ending, **kept, **read_settings(pairs)})
