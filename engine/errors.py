"""Errors whose message is one sentence for the player: the cause and the way out."""

from collections.abc import Iterable
from difflib import get_close_matches


class RaiderError(Exception):
    """The base of every error that is meant to be shown."""


class UnreadableMove(RaiderError):
    """The text is not a move in any game."""


class IllegalMove(RaiderError):
    """The rules do not allow this now."""


class BadSetting(RaiderError, ValueError):
    """A game, preset, house rule or name that cannot be used.

    It is a ValueError so that msgspec reports bad rules in a message as any other bad field.
    """


class BadTranscript(RaiderError):
    """A transcript that cannot be read."""


def suggest(word: str, known: Iterable[str]) -> str:
    """The end of a sentence that points from a misspelt word to the right one."""
    words = {right.lower(): right for right in known}
    if close := get_close_matches(word.lower(), words, n=1):
        return f'did you mean "{words[close[0]]}"?'
    return f"choose from {', '.join(words.values())}."
