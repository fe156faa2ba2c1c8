"""Bots' levels and house rules, as typed on the command line or at a table."""

from collections.abc import Iterable

from raider_tui.engine.bots import LEVELS, Level
from raider_tui.engine.errors import BadSetting, suggest
from raider_tui.engine.text import clean, keyword


def read_level(text: str) -> Level:
    for level in LEVELS:
        if keyword(text) == level:
            return level
    raise BadSetting(f'There is no level "{clean(text, 40)}": {suggest(keyword(text), LEVELS)}')


def read_settings(pairs: Iterable[str]) -> dict[str, object]:
    """House rules from `KEY=VALUE` pairs."""
    settings: dict[str, object] = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not equals or not key.strip():
            raise BadSetting(f'"{clean(pair, 40)}" is not a house rule: write it like dice=3.')
        settings[keyword(key).replace("-", "_")] = value.strip()
    return settings
