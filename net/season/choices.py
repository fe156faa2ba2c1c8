"""All that a season stores: where each one starts, and which names are one person."""

from msgspec import Struct

from ..event.shared_file import SharedFile, Versioned
from ..storage.paths import data_folder

VERSION = 1


class SeasonStart(Struct, frozen=True):
    title: str
    time: int
    earlier: tuple[str, ...] = ()  # games that were stored before it, but are dated later


class Choices(Versioned):
    starts: list[SeasonStart] = []  # of every season but the first
    same: dict[str, str] = {}  # the name to use, by another of that person's in folded case

    def name_of(self, name: str) -> str:
        return self.same.get(name.casefold(), name)

    def join(self, old: str, new: str) -> None:
        """Makes `old` and its other names into `new`. Joining a name to itself parts it again."""
        if old.casefold() == new.casefold():
            self.same.pop(old.casefold(), None)
            return
        was, name = self.name_of(old).casefold(), self.name_of(new)
        name = new if name.casefold() == was else name  # they were one already: use this name
        self.same = {key: name if to.casefold() == was else to for key, to in self.same.items()}
        self.same[was] = name
        self.same.pop(name.casefold(), None)

    def season_of(self, game: str, time: int) -> int:
        """Numbered from 1."""
        starts = enumerate(self.starts, 2)
        return max((n for n, s in starts if time >= s.time and game not in s.earlier), default=1)


def choices_file() -> SharedFile[Choices]:
    return SharedFile(data_folder() / "seasons.json", "seasons", Choices(VERSION))
