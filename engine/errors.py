"""Errors whose message is one sentence for the player: the cause and the way out."""

from collections.abc import Iterable


class RaiderError(Exception):
    """The base of every error that is meant to be shown."""


class UnreadableMove(RaiderError):
    """The text is not a move in any game."""


class IllegalMove(RaiderError):
    """The rules do not allow this now."""


class BadSetting(RaiderError):
    """A game, preset, house rule or name that cannot be used."""


def suggest(word: str, known: Iterable[str]) -> str:
    """The end of a sentence that points from a misspelt word to the right one."""
    from difflib import get_close_matches

    known = list(known)
    close = get_close_matches(word.lower(), known, n=1)
    return f'did you mean "{close[0]}"?' if close else f"choose from {', '.join(known)}."
