"""Gives a key the same name whatever Caps Lock, the layout and the terminal make of it."""

import unicodedata

from textual import events

# The kitty keyboard protocol names the keypad's keys apart, and reports modifiers on their own.
_KEYPAD = {
    "add": "plus",
    "subtract": "minus",
    "equal": "equals_sign",
    "divide": "slash",
    "multiply": "asterisk",
    "decimal": "full_stop",
}
_MODIFIERS = ("_shift", "_control", "_alt", "_super", "_hyper", "_meta", "_lock")
# The letters of the usual Cyrillic, Greek, Hebrew and Arabic layouts, and the keys that type them.
_LAYOUTS = {
    "йцукенгшщзфывапролдячсмитьіў": "qwertyuiopasdfghjklzxcvbnmso",
    "ςερτυθιοπασδφγηξκλζχψωβνμ": "wertyuiopasdfghjklzxcvbnm",
    "קראטוןםפשדגכעיחלךזסבהנמצ": "ertyuiopasdfghjklzxcvbnm",
    "ضصثقفغعهخحشسيبلاتنمئءؤرىة": "qwertyuiopasdfghjklzxcvnm",
}
_LATIN = {a: b for letters, keys in _LAYOUTS.items() for a, b in zip(letters, keys, strict=True)}


def is_modifier(event: events.Key) -> bool:
    """Whether this is Shift, Ctrl, Caps Lock or the like, pressed alone."""
    return event.key.endswith(_MODIFIERS)


def unprinted_text(event: events.Key) -> str:
    """Text that Textual's inputs would drop: joiners, wide spaces and emoji newer than Python."""
    typed = event.character or ""
    dropped = len(typed) == 1 and not typed.isprintable() and unicodedata.category(typed) != "Cc"
    return typed if dropped else ""


def plain_key(key: str) -> str:
    """The name that bindings use: `R` and `к` are both `r`, and the keypad's `add` is `plus`."""
    held, plus, name = key.rpartition("+")
    if len(name) == 1:
        name = unicodedata.normalize("NFKC", name).lower()[0]
    return held + plus + (_LATIN.get(name) or _KEYPAD.get(name, name))
