"""Everything that can happen in a tournament. These are stored, so tags and fields are fixed.

Entrants are given by number, and tables by id.
"""

from typing import Literal

from msgspec import Struct

Places = dict[int, int]  # by entrant. 1 is best, ties share a place, and the absent have none
# stopped: the game was cut short by the organiser's laptop. walkover: fewer than two came.
Ending = Literal["played", "stopped", "walkover"]


class _Event(Struct, frozen=True, tag_field="type", forbid_unknown_fields=True):
    pass


class Entered(_Event, frozen=True, tag="entered"):
    key: bytes
    name: str
    phone: bool = False


class Withdrew(_Event, frozen=True, tag="withdrew"):
    """P7. During sign-up it frees the name."""

    entrant: int


class Seated(_Event, frozen=True, tag="seated"):
    """The next round, or the final. The first seat of each table bids first."""

    tables: dict[str, tuple[int, ...]]


class Reopened(_Event, frozen=True, tag="reopened"):
    """A table that has not begun is replaced, since one of its entrants has another key."""

    table: str
    new_table: str


class Began(_Event, frozen=True, tag="began"):
    table: str
    present: tuple[int, ...]


class LastHandCalled(_Event, frozen=True, tag="last hand"):
    table: str


class Result(_Event, frozen=True, tag="result"):
    table: str
    places: Places
    ending: Ending = "played"
    fingerprint: str = ""  # of the table's log at the game's end


class Paused(_Event, frozen=True, tag="paused"):
    on: bool


class Tick(_Event, frozen=True, tag="tick"):
    """Only stores the clock, so that a round has the right time left after a crash."""


class Undone(_Event, frozen=True, tag="undone"):
    """Takes back the latest `Decision` that still stands."""


class Admitted(_Event, frozen=True, tag="admitted"):
    entrant: int


class Dropped(_Event, frozen=True, tag="dropped"):
    entrant: int


class Renamed(_Event, frozen=True, tag="renamed"):
    entrant: int
    name: str


class Muted(_Event, frozen=True, tag="muted"):
    entrant: int
    on: bool = True


class Moved(_Event, frozen=True, tag="moved"):
    """`entrant` takes over the key of `device`, a newcomer who has never been seated."""

    entrant: int
    device: int


class Corrected(_Event, frozen=True, tag="corrected"):
    table: str
    places: Places


class Replayed(_Event, frozen=True, tag="replayed"):
    table: str
    new_table: str


class LeftOut(_Event, frozen=True, tag="left out"):
    """A table is kept off the wall and the public page. Its result counts."""

    table: str
    on: bool = True


class Announced(_Event, frozen=True, tag="announced"):
    text: str  # empty to take it down


class EntriesClosed(_Event, frozen=True, tag="entries closed"):
    on: bool = True


class Shortened(_Event, frozen=True, tag="shortened"):
    """No more rounds are seated."""

    final: bool  # whether the final is still played


AboutEntrant = Admitted | Dropped | Renamed | Muted | Moved
Decision = AboutEntrant | Corrected | Replayed | LeftOut | Announced | EntriesClosed | Shortened
Progress = Seated | Reopened | Began | LastHandCalled | Result | Paused | Tick
Event = Entered | Withdrew | Progress | Decision | Undone
