"""What the room sees of names, chat and tables, and this machine's file of such choices.

They change only what is shown. Logs and stored scores keep the names that people signed with.
"""

import re
from collections.abc import Callable
from typing import Self

from msgspec import Struct, structs

from raider_tui.engine.errors import BadSetting
from raider_tui.engine.text import clean_name, same_name

from ..storage.paths import data_folder
from .shared_file import SharedFile, Versioned

VERSION = 1


class Moderation(Struct, frozen=True):
    """Methods that take a `name` accept a person's own name or the one shown for it."""

    names: dict[str, str] = {}  # what to show, by a person's own name in folded case
    muted: tuple[str, ...] = ()  # own names, in folded case
    left_out: tuple[str, ...] = ()  # table ids

    def shown(self, own_name: str) -> str:
        return self.names.get(own_name.casefold(), own_name)

    def is_muted(self, own_name: str) -> bool:
        return own_name.casefold() in self.muted

    def censored(self, text: str) -> str:
        """Chat or a table's name, with each changed name in it replaced."""
        if not self.names:
            return text
        names = "|".join(map(re.escape, sorted(self.names, key=len, reverse=True)))
        return re.sub(rf"(?i)(?<!\w)(?:{names})(?!\w)", lambda found: self.shown(found[0]), text)

    def renamed(self, name: str, new: str) -> Self:
        """Raises `BadSetting`. Renaming someone to their own name undoes a change."""
        own, new = self.own_name(name), clean_name(new)
        others = {key: shown for key, shown in self.names.items() if key != own}
        if any(same_name(new, shown) for shown in others.values()):
            raise BadSetting(f'Someone else is shown as "{new}": choose another name.')
        return structs.replace(self, names=others if same_name(new, own) else {**others, own: new})

    def muting(self, name: str, on: bool = True) -> Self:
        return structs.replace(self, muted=_with(self.muted, self.own_name(name), on))

    def leaving_out(self, table_id: str, on: bool = True) -> Self:
        return structs.replace(self, left_out=_with(self.left_out, table_id, on))

    def with_own(self, own: "Moderation") -> "Moderation":
        """An event's choices, with a screen's own added. Those go by the event's latest names."""
        former_muted = (old for old, new in self.names.items() if own.is_muted(new))
        return Moderation(
            own.names | {old: own.shown(new) for old, new in self.names.items()},
            (*own.muted, *self.muted, *former_muted),
            (*own.left_out, *self.left_out),
        )

    def own_name(self, name: str) -> str:
        """In folded case."""
        owners = (own for own, shown in self.names.items() if same_name(shown, name))
        return next(owners, name.casefold())


def _with(items: tuple[str, ...], item: str, present: bool) -> tuple[str, ...]:
    if present:
        return items if item in items else (*items, item)
    return tuple(each for each in items if each != item)


class _ModerationFile(Versioned):
    moderation: Moderation = Moderation()


def moderation_file() -> SharedFile[_ModerationFile]:
    """Every big screen and web server on this machine shares it."""
    return SharedFile(
        data_folder() / "moderation.json", "changes to names", _ModerationFile(VERSION)
    )


def stored_moderation() -> Moderation:
    return moderation_file().content.moderation


def store_moderation(change: Callable[[Moderation], Moderation]) -> None:
    """Every screen and page on this machine follows within a second. Raises `StorageError`."""
    with moderation_file().changing() as stored:
        stored.moderation = change(stored.moderation)
