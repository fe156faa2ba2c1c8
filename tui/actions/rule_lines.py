"""Reads and asks for a game and its house rules, for a table and for an event alike."""

import re
from collections.abc import Callable, Mapping

from raider_tui.engine.errors import BadSetting
from raider_tui.engine.games import GAMES, AnyRules, game_of, make_rules
from raider_tui.engine.text import listed

from ..typed_settings import read_settings
from .command import Actor, FollowUp, Option

# How the table is run, rather than what is played on it, so a change of game keeps them.
_TABLE_SETTINGS = ("clock", "grace", "pause", "open_cups", "coach", "opener", "bot_talk")
_NEXT_SETTING = re.compile(r"[\s,]+(?=[\w-]+\s*=)")


def games_form(_: Actor, rest: str) -> FollowUp | None:
    if rest in GAMES:
        return FollowUp(
            "", (Option(f"{rest} {each}", each) for each in GAMES[rest].rules_type.presets)
        )
    return None if rest else FollowUp("", (Option(key, game.title) for key, game in GAMES.items()))


def rules_form(rules: AnyRules) -> FollowUp:
    return FollowUp(f"Write it like dice=3. There are {listed(rules.settings())}.")


def read_game(
    text: str,
    now: AnyRules,
    preset: Callable[[str], str] = lambda game: "standard",
    usual: Callable[[str], Mapping[str, str]] = lambda game: {},
) -> AnyRules:
    """`cup`, or `raider quick ante=2`. `preset` and `usual` give what a game starts from here."""
    names, *pairs = _NEXT_SETTING.split(text)
    if not 1 <= len(names.split()) <= 2:
        raise BadSetting('A game is needed: type "game cup", or with a preset "game raider quick".')
    key, *named = names.split()
    kept = {k: v for k, v in now.changes().items() if k in _TABLE_SETTINGS}
    changes = {**usual(key), **kept, **read_settings(pairs)}
    return make_rules(key, named[0] if named else preset(key), changes)


def read_pairs(text: str) -> Mapping[str, object]:
    return read_settings(_NEXT_SETTING.split(text))


def read_rules(text: str, now: AnyRules) -> AnyRules:
    changes = {**now.changes(), **read_pairs(text)}
    return make_rules(game_of(now).key, changes=changes)
