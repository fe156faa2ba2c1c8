"""The words between a game and its table: what the game needs, and what then happens."""

from msgspec import Struct

from .moves import Faces, Move


class NeedCast(Struct, frozen=True):
    """Between hands. Answer with `Cast`."""


class NeedRoll(Struct, frozen=True):
    """Dice must be rolled in secret. Answer with `Done`, or `Forfeit` a seat that will not."""

    places: dict[str, tuple[int, ...]]  # by seat, the places in its cup, counting from 1
    seats: tuple[str, ...]  # everyone with a stake in a fair roll
    fresh: bool = True  # False for a reroll, which does not wait for absent seats
    cocked: int = 0  # R3, in percent


class NeedMove(Struct, frozen=True):
    """Answer with `Played`. Other seats may have legal moves too."""

    seat: str
    window: float = 0  # seconds for which the moves that `Game.waits` for are held back


class NeedHandOver(Struct, frozen=True):
    """A cup must change hands in secret. Answer with `Done` or `Forfeit`."""

    giver: str
    taker: str


class NeedShow(Struct, frozen=True):
    """These seats' cups must be opened. Answer with `Shown`."""

    seats: tuple[str, ...]


Need = NeedCast | NeedRoll | NeedMove | NeedHandOver | NeedShow | None  # None: the game is over


class _Event(Struct, frozen=True, array_like=True):
    pass


class Cast(_Event, frozen=True, tag="cast"):
    """A hand starts and antes are paid. `absent` seats are gone (T2)."""

    absent: tuple[str, ...] = ()


class Done(_Event, frozen=True, tag="done"):
    """The roll or hand-over that the game needed has taken place."""


class Played(_Event, frozen=True, tag="played"):
    seat: str
    move: Move


class Shown(_Event, frozen=True, tag="shown"):
    """The cups that were opened. A missing one is T3, with no penalty if it is `excused`."""

    cups: dict[str, Faces]
    excused: tuple[str, ...] = ()


class Forfeit(_Event, frozen=True, tag="forfeit"):
    """A seat failed a roll or a hand-over. `to` names who gains, if not the next seat."""

    seat: str
    to: str | None = None


class Recast(_Event, frozen=True, tag="recast"):
    """The hand is undone, stakes and all, because its dice were lost."""


class Joined(_Event, frozen=True, tag="joined"):
    seat: str
    purse: int


class BoughtIn(_Event, frozen=True, tag="boughtin"):
    """A seat tops up to the starting purse."""

    seat: str


class Resigned(_Event, frozen=True, tag="resigned"):
    seat: str


class LastHand(_Event, frozen=True, tag="lasthand"):
    """T6: the game ends with the hand in play, or at once between hands."""


Event = Cast | Done | Played | Shown | Forfeit | Recast | Joined | BoughtIn | Resigned | LastHand
