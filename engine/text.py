"""Text from other people, made safe to print."""

import unicodedata
from collections.abc import Iterable

from .errors import BadSetting

NAME_LENGTH = 16
RENAMES = 8  # times that one person may change their name at a table or an event
TABLE_NAME_LENGTH = 32
CHAT_LENGTH = 200

# Controls, direction changes and other invisibles, surrogates, and line breaks.
_UNPRINTABLE = {"Cc", "Cf", "Cs", "Zl", "Zp"}
# Invisibles that Python 3.11 does not know. Every machine at a table must clean text alike.
_NEWER = dict.fromkeys(range(0x13439, 0x13440))


def clean(text: str, limit: int = CHAT_LENGTH) -> str:
    """One line of at most `limit` characters, with nothing that a terminal would obey."""
    spaced = " ".join(text[: limit * 8].translate(_NEWER).split())
    kept = ""
    for c in spaced:
        kind = unicodedata.category(c)
        if kind not in _UNPRINTABLE or (kind == "Cf" and kept[-1:].strip() and _joins(c)):
            kept += c
    return " ".join(unicodedata.normalize("NFC", kept).split())[:limit].rstrip()


def _joins(character: str) -> bool:
    """Whether an invisible character shapes the one before it, as in Persian or a family emoji."""
    import regex  # kept off the app's start-up

    return bool(regex.match(r"\p{Grapheme_Cluster_Break=Extend}|\p{Join_Control}", character))


def keyword(text: str) -> str:
    """One of the app's own words, whatever its case, its width or a full stop after it."""
    seen = "".join(c for c in clean(text) if unicodedata.category(c) != "Cf")
    return unicodedata.normalize("NFKC", clean(seen)).lower().rstrip(".! ")


def clean_name(text: str, limit: int = NAME_LENGTH) -> str:
    """A name as the table will show it."""
    name = clean(text)
    if not 1 <= len(name) <= limit:
        raise BadSetting(f"A name needs 1 to {limit} visible characters: choose another.")
    return name


def is_name(text: str) -> bool:
    """Whether text can name a seat as it stands."""
    return text != "" and text == clean(text)


def same_name(one: str, other: str) -> bool:
    return one.casefold() == other.casefold()


def listed(words: Iterable[str], last: str = "and") -> str:
    """`Ann, Bo and Cy`."""
    *rest, final = [*words] or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def counted(count: int, word: str, plural: str = "") -> str:
    return f"{count:,} {word if count == 1 else plural or word + 's'}"


def ordinal(number: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{'th' if 11 <= number % 100 <= 13 else ending}"


def percent(chance: float) -> str:
    """Never rounded to a certainty that is not one."""
    if 0 < chance < 0.01 or 0.99 < chance < 1:
        return "<1%" if chance < 0.5 else ">99%"
    return f"{chance:.0%}"
