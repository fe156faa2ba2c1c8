"""The public state of a tournament: what the wall, the page and every entrant are shown."""

from typing import Annotated, Any, Literal, Self

from msgspec import Meta, Struct, structs

from raider_tui.engine.games import AnyRules
from raider_tui.engine.text import CHAT_LENGTH
from raider_tui.engine.tournament.events import Ending
from raider_tui.engine.tournament.state import Phase, Status

from ...keys import Key
from ...table.state import Count, TableId

MOVED = "The organiser has moved your place to another device: play on there."

# A board comes over the network, so its text may hold no control or change of direction.
_PRINTABLE = r"\A[^\x00-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u206f]*\Z"
Text = Annotated[str, Meta(pattern=_PRINTABLE, max_length=CHAT_LENGTH)]
Seconds = Annotated[float, Meta(ge=0, le=2**32)]  # on the tournament's clock: see Feed.seconds_left
# stalled: the organiser's laptop cannot keep it open, as when its disk is full.
TableState = Literal["seating", "playing", "last hand", "stalled", "done"]


class BoardEntrant(Struct, frozen=True, array_like=True):
    number: Count
    name: Text
    status: Status = "playing"
    connected: bool = True
    phone: bool = False
    muted: bool = False
    former: tuple[Text, ...] = ()  # earlier names, which a running table may still use
    key: bytes = b""


class BoardTable(Struct, frozen=True, array_like=True):
    id: TableId
    round: Count
    number: Count
    seats: tuple[Text, ...]
    places: dict[Text, Count] | None = None
    state: TableState = "seating"
    awaited: tuple[Text, ...] = ()  # whom it waits for: to sit down, or to come back to its game
    missed: tuple[Text, ...] = ()  # who have no place in its result
    hidden: bool = False  # left out by the organiser
    deadline: Seconds | None = None  # of its last hand being called
    open: bool = False  # it can be joined, at the organiser's own address
    reserved: dict[Text, Key] = {}  # until it is done, by the names that the table itself uses
    final: bool = False
    awaited_until: Seconds | None = None  # when the wait for the `awaited` ends, if it does
    ending: Ending = "played"  # P8: any other marks the result
    reopened: bool = False  # its log was lost or damaged in mid-game

    @property
    def title(self) -> str:
        return "The final" if self.final else f"Table {self.number}"


class BoardRow(Struct, frozen=True, array_like=True):
    """The figures leave the final out."""

    place: Count
    name: Text
    points: Count | Annotated[float, Meta(ge=0, le=2**32)]  # to two decimals
    wins: Count
    games: Count
    rivals: Count | Annotated[float, Meta(ge=0, le=2**32)] = 0  # P4: their mean points


class Board(Struct, frozen=True):
    id: TableId
    title: Text
    rules: AnyRules
    phase: Phase = "signup"
    round: Count = 0  # the latest to be seated; the final is the round after the last
    rounds: Count = 3
    final: Count = 4  # its seats; 0 for none
    start_at: Count = 0
    paused: bool = False
    entries_closed: bool = False
    deadline: Seconds | None = None  # the end of the round, or of the break
    announcement: Text = ""
    champion: Text | None = None
    web_url: Text | None = None
    entrants: tuple[BoardEntrant, ...] = ()  # those in the standings
    outside: tuple[BoardEntrant, ...] = ()  # not admitted, or dropped unseated: never on the wall
    tables: tuple[BoardTable, ...] = ()  # of every round
    standings: tuple[BoardRow, ...] = ()
    waiting_for_room: bool = False  # T8
    clock_stopped: bool = False  # by a pause, by T8 or by a full disk

    def but(self, **changes: Any) -> Self:
        return structs.replace(self, **changes)

    @property
    def absent(self) -> tuple[str, ...]:
        """The entrants who are still in the tournament, and out of touch."""
        return tuple(e.name for e in self.entrants if e.status == "playing" and not e.connected)

    @property
    def current(self) -> tuple[BoardTable, ...]:
        """The latest round's tables, and any earlier one that is being replayed."""
        return tuple(t for t in self.tables if t.round == self.round or t.places is None)

    @property
    def renamed(self) -> dict[str, str]:
        return {old: each.name for each in self.entrants for old in each.former}

    @property
    def muted(self) -> set[str]:
        """By every name that they have had."""
        return {name for e in self.entrants if e.muted for name in (e.name, *e.former)}

    @property
    def linger(self) -> float:
        return linger(self.rules)

    def with_key(self, key: bytes) -> BoardEntrant | None:
        return next((each for each in (*self.entrants, *self.outside) if each.key == key), None)

    def table_of(self, name: str) -> BoardTable | None:
        """Where someone is to play now, or else where they played in the latest round."""
        tables = [table for table in self.current if name in table.seats]
        return min(tables, key=lambda table: table.places is not None, default=None)

    def row_of(self, name: str) -> BoardRow | None:
        return next((row for row in self.standings if row.name == name), None)


def linger(rules: AnyRules) -> float:
    """Seconds for which a finished game stays up, so that its last reveal is seen."""
    return 2.5 * rules.pause
