"""The names of the guessers that this machine has stored, so that they can be moderated."""

import time
from contextlib import suppress

import msgspec

from raider_tui.engine.text import NAME_LENGTH, clean

from ..storage.paths import data_folder, read_whole


def stored_guessers() -> list[str]:
    """Those who have guessed in the last day at any page that this machine serves."""
    names = []
    for path in (data_folder() / "crowds").glob("*.json"):
        with suppress(OSError, LookupError, TypeError, AttributeError, msgspec.DecodeError):
            if time.time() - path.stat().st_mtime < 24 * 3600:
                scores = msgspec.json.decode(read_whole(path))["scores"].values()
                names += [clean(score["name"], NAME_LENGTH) for score in scores]
    return list(filter(None, names))
