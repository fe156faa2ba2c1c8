"""All of a transcript but its moves: the game, the rules and the starting position."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct, structs

from ..errors import BadTranscript
from ..game import Game
from ..games import GAMES, AnyGame, AnyRules, make_rules, new_game
from ..games.cup import Cup
from ..games.dudo import Dudo
from ..games.knockout import Knockout
from ..games.raider import Raider
from ..rules import MAX_PURSE
from ..text import clean_name
from .document import refuse_unknown, tidy_keys
from .notation import LONGEST_NAME, find_seat

VERSION = 1

_K = TypeVar("_K", bound=Knockout)
_Amount = Annotated[int, Meta(ge=0, le=MAX_PURSE)]
_Balance = Annotated[int, Meta(ge=-MAX_PURSE, le=MAX_PURSE)]


class _Header(Struct):
    game: str
    seats: list[str]
    moves: str
    version: Annotated[int, Meta(ge=1)] = VERSION
    dice: list[int] | None = None
    purses: list[int] | None = None
    rules: dict[str, Any] = {}
    start: dict[str, Any] = {}
    expect: Any = None


class _Start(Struct, omit_defaults=True):
    """What a game that is picked up part-way carries, beyond dice and purses."""

    hand: _Amount = 0
    turn: str | None = None
    pot: _Amount = 0
    rake: _Amount = 0
    last_hand: bool = False
    out: list[str] = []
    claims: dict[str, _Amount] = {}
    left: dict[str, _Amount] = {}
    brought: dict[str, _Balance] = {}
    dropped: list[str] = []
    palifico: list[str] = []


_EXAMPLES = {
    "game": '"raider"',
    "seats": '["Ann", "Bo"]',
    "moves": '"""...""" with one move a line',
    "version": str(VERSION),
    "dice": "[6, 6], one number for each seat",
    "purses": "[50, 50], one amount for each seat",
    "rules": "{ ante = 2 }",
    "start": "{ pot = 10 }",
    "hand": "3",
    "turn": '"Ann"',
    "pot": "10",
    "rake": "0",
    "last_hand": "true",
    **dict.fromkeys(("out", "dropped", "palifico"), '["Ann"]'),
    **dict.fromkeys(("claims", "left", "brought"), "{ Ann = 10 }"),
}
_START_KEYS = {
    Raider.key: ("out", "claims"),
    Dudo.key: ("out", "dropped", "palifico"),
    Cup.key: ("left", "brought"),
}
_NUMBERS = ("version", "dice", "purses", "hand", "pot", "rake", "claims", "left", "brought")


def read_header(document: Mapping[str, Any]) -> tuple[AnyGame, str]:
    """The starting position, and the text of the moves."""
    top = tidy_keys(document)
    version = _unquoted(top.get("version"))
    if isinstance(version, int) and version > VERSION:
        raise BadTranscript("This transcript is in a newer format: upgrade raider-tui to read it.")
    _refuse_misplaced(top)
    header = _Header(**_typed(top, _Header, "A transcript"))
    game = new_game(
        _read_rules(header), [clean_name(s, LONGEST_NAME) for s in header.seats], header.purses
    )
    start = _Start(**_typed(tidy_keys(header.start), _Start, "[start]"))
    return _pick_up(game, header.dice, start), header.moves


def _refuse_misplaced(top: Mapping[str, Any]) -> None:
    for key in sorted(top.keys() - _Header.__struct_fields__):
        if key == "preset" or any(key in game.rules_type.settings() for game in GAMES.values()):
            raise BadTranscript(f'"{key}" is a house rule: put it under [rules].')
    for name, table in top.items():
        for key in ("game", "seats", "moves"):
            if key not in top and isinstance(table, dict) and key in map(str.lower, table):
                raise BadTranscript(f'"{key}" is under [{name}]: move it above that line.')


def _typed(table: Mapping[str, Any], shape: type[Struct], where: str) -> dict[str, Any]:
    """A table's values, checked one by one so that a refusal names the key."""
    refuse_unknown(table, shape.__struct_fields__, where)
    values = {}
    for field in structs.fields(shape):
        key = field.name
        if key in table:
            try:
                value = _unquoted(table[key]) if key in _NUMBERS else table[key]
                values[key] = msgspec.convert(value, field.type)
            except msgspec.ValidationError:
                raise BadTranscript(
                    f'The value of "{key}" cannot be used: write it like {key} = {_EXAMPLES[key]}.'
                ) from None
        elif field.required:
            raise BadTranscript(f'{where} needs "{key}": add a line like {key} = {_EXAMPLES[key]}.')
    return values


def _unquoted(value: object) -> object:
    """A whole number, or a list or table of them, that may have been typed in quotes."""

    def number(item: object) -> object:
        quoted = isinstance(item, str) and re.fullmatch(r" *-?\d{1,15} *", item)
        return int(quoted[0]) if quoted else item

    if isinstance(value, dict):
        return {name: number(item) for name, item in value.items()}
    return [*map(number, value)] if isinstance(value, list) else number(value)


def _read_rules(header: _Header) -> AnyRules:
    changes = tidy_keys(header.rules)
    known = ["preset", *make_rules(header.game).settings()]
    refuse_unknown(changes, known, "This game's [rules]")
    preset = changes.pop("preset", "standard")
    if not isinstance(preset, str):
        raise BadTranscript('A preset is a name in quotes: write it like preset = "standard".')
    return make_rules(header.game, preset, changes)


def _pick_up(new: AnyGame, dice: list[int] | None, start: _Start) -> AnyGame:
    _refuse_keys(new, start)
    game: Any = structs.replace(
        new, hand=start.hand, pot=start.pot, rake=start.rake, last_hand=start.last_hand
    )
    if isinstance(game, Knockout):
        game = _pick_up_dice(game, dice, start)
    elif dice is not None:
        raise BadTranscript(f"{game.title} has one cup: give its dice under [rules].")
    if isinstance(game, Raider):
        game = _pick_up_raider(game, start)
    elif isinstance(game, Dudo):
        game = _pick_up_dudo(game, start)
    elif isinstance(game, Cup):
        game = _pick_up_cup(game, start)
    turn = game.turn
    if start.turn is not None and not game.over:
        turn = find_seat(start.turn, filter(game.in_game, game.seats))
    if isinstance(game, Dudo) and game.next_palifico not in (None, turn):
        raise BadTranscript(f'{game.next_palifico} opens the palifico hand: correct "turn".')
    picked_up: AnyGame = structs.replace(game, turn=turn)
    return picked_up


def _refuse_keys(game: AnyGame, start: _Start) -> None:
    known = ["hand", "turn", "last_hand", *_START_KEYS.get(game.key, ())]
    known += ["pot", "rake"] if game.rules.money else []
    for key in start.__struct_fields__:
        if getattr(start, key) and key not in known:
            raise BadTranscript(f'{game.title} has no "{key}" under [start]: remove it.')


def _pick_up_dudo(game: Dudo, start: _Start) -> Dudo:
    due = tuple(dict.fromkeys(find_seat(name, game.seats) for name in start.palifico))
    dropped = tuple(dict.fromkeys([*(find_seat(s, game.seats) for s in start.dropped), *due]))
    game = structs.replace(game, dropped=dropped, due=due)
    return structs.replace(game, turn=game.next_palifico or game.turn)


def _pick_up_cup(game: Cup, start: _Start) -> Cup:
    left = {clean_name(name, LONGEST_NAME): purse for name, purse in start.left.items()}
    if left.keys() & game.seats:
        raise BadTranscript('A name is in both "seats" and "left": keep one.')
    purses = game.purses | left
    brought = {find_seat(name, purses): amount for name, amount in start.brought.items()}
    if 0 < game.rules.rounds <= start.hand:
        raise BadTranscript('The game has played all its "rounds": lower "hand" under [start].')
    return structs.replace(game, purses=purses, brought=purses | brought)


def _pick_up_dice(game: _K, dice: list[int] | None, start: _Start) -> _K:
    out = tuple(dict.fromkeys(find_seat(name, game.seats) for name in start.out))
    if dice is not None:
        spent = {game.seats.index(seat) for seat in out}
        game = game.with_dice([1 if at in spent else count for at, count in enumerate(dice)])
        if any(dice[at] for at in spent):
            raise BadTranscript('A seat in "out" has dice: give it 0 in "dice".')
    game = structs.replace(game, dice=game.dice | dict.fromkeys(out, 0), out=out)
    if len(game.alive) < 2:
        raise BadTranscript('A game needs two seats with dice: take some from "out".')
    return structs.replace(game, turn=game.alive[0])


def _pick_up_raider(game: Raider, start: _Start) -> Raider:
    claims = {find_seat(name, game.seats): claim for name, claim in start.claims.items()}
    if max(claims.get(seat, game.pot) for seat in game.seats) != game.pot:
        raise BadTranscript('No claim may exceed the pot, and one must reach it: correct "claims".')
    return structs.replace(game, claims=claims)


def write_header(game: Game, moves: str) -> str:
    """The whole document, for a game that starts from this position."""
    top: dict[str, object] = {"version": VERSION, "game": game.key, "seats": game.seats}
    start = _Start(hand=game.hand, pot=game.pot, rake=game.rake, last_hand=game.last_hand)
    start.turn = None if game.turn == game.seats[0] else game.turn
    if isinstance(game, Knockout):
        start.out = list(game.out)
        if set(game.dice.values()) != {game.rules.dice}:
            top["dice"] = [game.dice[seat] for seat in game.seats]
    if isinstance(game, Raider):
        start.claims = game.claims
    elif isinstance(game, Dudo):
        start.dropped, start.palifico = list(game.dropped), list(game.due)
    elif isinstance(game, Cup):
        start.left = {s: purse for s, purse in game.purses.items() if s not in game.seats}
        start.brought = {s: had for s, had in game.brought.items() if had != game.purses[s]}
    if {game.purses[seat] for seat in game.seats} != {game.rules.purse}:
        top["purses"] = [game.purses[seat] for seat in game.seats]
    quotes = "'''" if '"' in moves else '"""'  # a literal string keeps a quoted name as it is
    lines = [*_pairs(top), f"moves = {quotes}\n{moves}{quotes}"]
    for name, table in (("rules", game.rules.changes()), ("start", msgspec.to_builtins(start))):
        lines += ["", f"[{name}]", *_pairs(table)] if table else []
    return "\n".join(lines) + "\n"


def _pairs(table: Mapping[str, object]) -> Iterable[str]:
    return (f"{key} = {_toml(value)}" for key, value in table.items())


def _toml(value: object) -> str:
    """JSON is TOML for the values that a header holds, but for a table's punctuation."""
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{_toml(name)} = {n}' for name, n in value.items())} }}"
    return json.dumps(value, ensure_ascii=False)
