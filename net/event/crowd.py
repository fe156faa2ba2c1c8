"""What the big screen shows of the crowd's game, in which onlookers guess truth or bluff."""

import time
from contextlib import suppress

import msgspec
from msgspec import Struct, structs

from raider_tui.engine.text import NAME_LENGTH, clean

from ..storage.paths import data_folder, read_whole
from ..table.state import Count
from .moderation import Moderation


class Split(Struct, frozen=True):
    """How many people guessed each way on a bid that was called."""

    hand: Count  # `Table.hand.number`
    truth: Count
    bluff: Count


class Guesser(Struct, frozen=True):
    name: str
    right: Count
    guesses: Count


class CrowdScores(Struct, frozen=True):
    splits: dict[str, Split] = {}  # by table id, for its latest call
    best: tuple[Guesser, ...] = ()  # best first

    def shown_by(self, moderation: Moderation) -> "CrowdScores":
        shown = moderation.shown
        best = (structs.replace(g, name=clean(shown(g.name), NAME_LENGTH)) for g in self.best)
        return CrowdScores(self.splits, tuple(best))


def stored_guessers() -> list[str]:
    """Those who have guessed in the last day at any page that this machine serves."""
    names = []
    for path in (data_folder() / "crowds").glob("*.json"):
        with suppress(OSError, LookupError, TypeError, AttributeError, msgspec.DecodeError):
            if time.time() - path.stat().st_mtime < 24 * 3600:
                scores = msgspec.json.decode(read_whole(path))["scores"].values()
                names += [clean(score["name"], NAME_LENGTH) for score in scores]
    return list(filter(None, names))
