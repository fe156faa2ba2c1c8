"""Whether a newcomer's name can be seen, and told from the others.

The answers follow Unicode's tables, which change between releases. So they decide who is let in,
and never whether a stored log is sound: that uses `text.clean_name` and `text.same_name`.
"""

import unicodedata
from functools import cache

from .errors import BadSetting
from .text import clean_name, same_name

# The screens use these for people, as in "You win" and "Nobody calls".
_RESERVED = ("You", "Your", "Nobody", "Everyone", "Someone")
# Unicode has no property for a symbol that is drawn as a gap, but it names each one so.
_GAP_NAMES = (" BLANK", " FILLER", " NULL NOTEHEAD")


def new_name(text: str) -> str:
    """A name as the table will show it, or `BadSetting` saying why it cannot be taken."""
    name = clean_name(text)
    if not any(unicodedata.category(c)[0] in "LNPS" for c in _visible(name)):
        raise BadSetting("That name would look blank: choose one with a letter or a symbol.")
    for word in _RESERVED:
        if look_alike(name, word):
            raise BadSetting(f'The table uses "{word}" in its own sentences: choose another name.')
    return name


def look_alike(one: str, other: str) -> bool:
    """Whether two names differ only in case, width, unseen characters or look-alike letters."""
    if one.isascii() and other.isascii():
        return same_name(one, other)
    one, other = _visible(one), _visible(other)
    return same_name(one, other) or same_name(_shapes(one), _shapes(other))


def _visible(name: str) -> str:
    if name.isascii():
        return name
    import regex  # kept off the app's start-up

    name = regex.sub(r"\p{Default_Ignorable_Code_Point}", "", name)
    name = "".join(" " if unicodedata.name(c, "").endswith(_GAP_NAMES) else c for c in name)
    return " ".join(unicodedata.normalize("NFKC", name).split())


def _shapes(name: str) -> str:
    return "".join(map(_shape, unicodedata.normalize("NFD", name)))


@cache
def _shape(character: str) -> str:
    """One character for all those that Unicode lists as looking the same (UTS 39)."""
    alike = {twin for near in _twins(character) for twin in _twins(near)}
    return min(alike, key=lambda twin: (not twin.isalpha(), twin))


def _twins(character: str) -> list[str]:
    from confusable_homoglyphs import confusables  # its table takes a while to read

    found = confusables.is_confusable(character, greedy=True) or [{"homoglyphs": []}]
    return [character, *(each["c"] for each in found[0]["homoglyphs"] if len(each["c"]) == 1)]
