"""What can happen in a tournament or a night. These are stored, so tags and fields are fixed.

Entrants are given by number, and tables by id.
"""

from typing import Literal

from msgspec import Struct

from ..awards import Feats
from ..games import AnyRules

Places = dict[int, int]  # by entrant. 1 is best, ties share a place, and the absent have none
# P8: how a result came about. Any ending but the first is marked wherever the result is shown.
Ending = Literal[
    "played",
    "stopped",  # cut short by the organiser's laptop
    "walkover",  # fewer than two were left to begin the game
    "defaulted",  # decided by the clock, for seats that were away
    "no result",  # nobody moved, so nobody has a place
    "corrected",  # set by the organiser
    "reopened",  # played to its end, but not on one unbroken log
]
VERSION = 2  # of the events, and of the rules by which they are folded


class _Decision(Struct, frozen=True, tag_field="type", forbid_unknown_fields=True):
    pass


class Entered(_Decision, frozen=True, tag="entered"):
    key: bytes
    name: str
    phone: bool = False


class ChoseName(_Decision, frozen=True, tag="chose name"):
    """An entrant's own change of name, which is not the organiser's to undo."""

    entrant: int
    name: str


class Withdrew(_Decision, frozen=True, tag="withdrew"):
    """P7. During sign-up it frees the name."""

    entrant: int


class WentHome(_Decision, frozen=True, tag="went home"):
    """T9, at a night: they make room for others until they are in touch again."""

    entrant: int


class Returned(_Decision, frozen=True, tag="returned"):
    """Someone who left a night is back, with the points that they had."""

    entrant: int


class Rested(_Decision, frozen=True, tag="rested"):
    """Someone rests from the next game, or comes back (N5)."""

    entrant: int
    on: bool = True


class Started(_Decision, frozen=True, tag="started"):
    """A night's tables may open, or a round's games need wait no longer for people to sit."""


class Ended(_Decision, frozen=True, tag="ended"):
    """No more tables open, and each plays its last hand (N6)."""


class PlaysHere(_Decision, frozen=True, tag="plays here"):
    """The name under which someone entered at the night's own laptop, so that a restart can too."""

    name: str


class Guessed(_Decision, frozen=True, tag="guessed"):
    """The crowd's best at the end of a night: a name, how often right, and how many guesses."""

    best: tuple[tuple[str, int, int], ...]


class Seated(_Decision, frozen=True, tag="seated"):
    """The next round, the final, or a night's next tables. Each one's first seat bids first."""

    tables: dict[str, tuple[int, ...]]


class Reopened(_Decision, frozen=True, tag="reopened"):
    """A table with no result gets a new id.

    One that has not begun is seated again, with its entrants' present keys. One that has begun
    is marked, and goes on from what is left of its log, or else starts over.
    """

    table: str
    new_table: str
    starts_over: bool = False
    source: str = ""  # the table whose stored log it goes on from


class Swapped(_Decision, frozen=True, tag="swapped"):
    """Two entrants change tables, each of which is opened afresh under a new id."""

    entrant: int
    other: int
    new_tables: tuple[str, str]


class Began(_Decision, frozen=True, tag="began"):
    table: str
    present: tuple[int, ...]


class WentOut(_Decision, frozen=True, tag="went out"):
    """Seats that are out of a game which goes on, with their places."""

    table: str
    places: Places
    away: tuple[int, ...] = ()  # N5


class LastHandCalled(_Decision, frozen=True, tag="last hand"):
    table: str


class Result(_Decision, frozen=True, tag="result"):
    table: str
    places: Places
    ending: Ending = "played"
    fingerprint: str = ""  # of the table's log at the game's end
    away: tuple[int, ...] = ()  # at a night (N5)
    feats: dict[int, Feats] = {}  # at a night, for its awards


class Paused(_Decision, frozen=True, tag="paused"):
    on: bool


class Tick(_Decision, frozen=True, tag="tick"):
    """Stores the clock, so that a round has the right time left after a crash."""

    reached: dict[str, int] = {}  # each table's length of log, so that a loss of it is noticed


class Undone(_Decision, frozen=True, tag="undone"):
    """Takes back the latest `Decision`, or `Result` that was not played out, that still stands."""

    new_table: str = ""  # at which a table whose result is taken back plays again


class Admitted(_Decision, frozen=True, tag="admitted"):
    entrant: int


class Dropped(_Decision, frozen=True, tag="dropped"):
    entrant: int


class Renamed(_Decision, frozen=True, tag="renamed"):
    entrant: int
    name: str


class Muted(_Decision, frozen=True, tag="muted"):
    entrant: int
    on: bool = True


class Moved(_Decision, frozen=True, tag="moved"):
    """`entrant` takes over the key of `device`, a newcomer who has never been seated."""

    entrant: int
    device: int


class Merged(_Decision, frozen=True, tag="merged"):
    """One person entered twice. `entrant` stays, with one result for each round."""

    entrant: int
    other: int
    takes_device: bool = True  # whether they play on with the device of `other`


class Struck(_Decision, frozen=True, tag="struck"):
    """An entry leaves the standings. Its rivals keep what they won."""

    entrant: int


class Corrected(_Decision, frozen=True, tag="corrected"):
    table: str
    places: Places


class Replayed(_Decision, frozen=True, tag="replayed"):
    table: str
    new_table: str
    finalists: tuple[int, ...] = ()  # to seat a final afresh; otherwise the same entrants sit


class LeftOut(_Decision, frozen=True, tag="left out"):
    """A table is kept off the wall and the public page. Its result counts."""

    table: str
    on: bool = True


class Announced(_Decision, frozen=True, tag="announced"):
    text: str  # empty to take it down


class EntriesClosed(_Decision, frozen=True, tag="entries closed"):
    on: bool = True


class Shortened(_Decision, frozen=True, tag="shortened"):
    """No more rounds are seated."""

    final: bool  # whether the final is still played


class Extended(_Decision, frozen=True, tag="extended"):
    minutes: float


class RoundAdded(_Decision, frozen=True, tag="round added"):
    pass


class RulesChanged(_Decision, frozen=True, tag="rules changed"):
    rules: AnyRules


AboutEntrant = Admitted | Dropped | Renamed | Muted | Moved | Merged | Struck
AboutPlan = Shortened | Extended | RoundAdded | RulesChanged
Decision = AboutEntrant | AboutPlan | Corrected | Replayed | LeftOut | Announced | EntriesClosed
Progress = Started | Seated | Reopened | Swapped | Began | WentOut | LastHandCalled | Result
AtNight = WentHome | Returned | Rested | Ended | PlaysHere | Guessed
Event = Entered | Withdrew | ChoseName | AtNight | Paused | Tick | Progress | Decision | Undone
