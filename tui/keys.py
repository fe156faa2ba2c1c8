"""The keys that a player may change. A binding takes part by giving one of these as its `id`."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from raider_tui.engine.errors import BadSetting, suggest
from raider_tui.engine.text import clean


class Key(NamedTuple):
    default: str
    about: str
    spare: str = ""  # of an action that is newer than some settings files, which may use its key


KEYS = {
    "bid": Key("enter", "Bid, take the cup, or confirm"),
    "call": Key("r", "Call the bid a lie"),
    "calza": Key("c", "Say calza: the bid is exactly right", "f8"),
    "fold": Key("f", "Fold, and lose a die"),
    "reroll": Key("x", "Pick dice to reroll"),
    "sit": Key("s", "Take a seat, or queue for one", "f9"),
    "truth": Key("y", "When you are not in the hand, guess that the bid is true", "f5"),
    "bluff": Key("n", "Or guess that it is a bluff", "f6"),
    "hide": Key("space", "Hide or show your cup"),
    "hint": Key("h", "Ask the coach for a hint"),
    "practise": Key("w", "While you wait, practise or play a bot", "f7"),
    "talk": Key("t", "Talk to the table"),
    "type": Key("/", "Type a move or a command"),
    "rules": Key("?", "Show the rules"),
    "menu": Key("m", "Open the table menu"),
    "leave": Key("q", "Leave the table"),
}
# These move the picker and the focus, close dialogs and quit.
FIXED = {
    *"123456+-=[]",
    *("up", "down", "left", "right", "pageup", "pagedown", "tab", "escape", "ctrl+c", "ctrl+q"),
}
_NAMED = re.compile(
    r"enter|space|backspace|delete|insert|home|end|f([1-9]|1[0-2])"
    r"|ctrl\+[a-gk-ln-z]"  # a terminal sends ctrl+h, i, j and m as backspace, tab and enter
)


def read_key(action: str, typed: str) -> str:
    """A key for an action, spelt as bindings spell it. Raises `BadSetting`."""
    if action not in KEYS:
        raise BadSetting(f'There is no key action "{clean(action, 40)}": {suggest(action, KEYS)}')
    key = "space" if typed == " " else clean(typed, 40)
    key = key if len(key) == 1 else key.lower().replace(" ", "")
    if key in FIXED:
        raise BadSetting(f"The key {key} has a job that cannot be moved: choose another.")
    if len(key) != 1 and not _NAMED.fullmatch(key):
        raise BadSetting(
            f'"{key}" is not a key: use one character, or a name such as space, f2 or ctrl+b.'
        )
    return key


def keys_in_use(changed: Mapping[str, str]) -> dict[str, str]:
    """The key of every action."""
    keys = {action: changed.get(action, key.default) for action, key in KEYS.items()}
    for action, key in KEYS.items():
        if key.spare and action not in changed and key.default in changed.values():
            keys[action] = key.spare
    return keys


def check_clash(action: str, changed: Mapping[str, str]) -> None:
    keys = keys_in_use(changed)
    for other, key in keys.items():
        if other != action and key == keys[action]:
            raise BadSetting(f'The key {key} is already used for "{other}": choose another.')
