"""The public state of a tournament or a night, as the wall, the page and entrants see it."""

from functools import cached_property
from typing import Annotated, Any, Literal, Self

from msgspec import Meta, Struct, structs

from raider_tui.engine.games import AnyRules
from raider_tui.engine.text import CHAT_LENGTH
from raider_tui.engine.tournament.events import Ending
from raider_tui.engine.tournament.ranking import TieBreak
from raider_tui.engine.tournament.state import Phase, Status

from ...keys import Key
from ...table.state import Count, TableId
from ..moderation import Moderation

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
    resting: bool = False  # N5
    may_return: bool = False  # they left a night, and were not dropped
    may_choose_name: bool = True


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
    game: Text = ""  # its key
    opened: Seconds = 0  # its game begins no sooner
    released: tuple[Text, ...] = ()  # at a night: out of its game, and so free of it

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
    certain: Count | Annotated[float, Meta(ge=0, le=2**32)] = 0  # still to be added to `points`
    marked: bool = False  # P8: it holds a result that was not played out


class BoardCut(Struct, frozen=True, array_like=True):
    """Where the standings divide into finalists and the rest."""

    place: Count  # the line is under this row
    last_in: Text
    first_out: Text
    by: TieBreak


class BoardAward(Struct, frozen=True, array_like=True):
    title: Text
    names: tuple[Text, ...]
    figure: Text


class BoardNight(Struct, frozen=True, array_like=True):
    closing: bool = False
    winners: tuple[Text, ...] = ()
    awards: tuple[BoardAward, ...] = ()


class EventBoard(Struct, frozen=True, dict=True):  # each of 128 entrants asks it the same things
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
    tables: tuple[BoardTable, ...] = ()  # of every round; of a night, only the latest
    standings: tuple[BoardRow, ...] = ()
    waiting_for_room: bool = False  # T8
    clock_stopped: bool = False  # by a pause, by T8 or by a full disk
    cut: BoardCut | None = None
    night: BoardNight | None = None  # None for a tournament

    def but(self, **changes: Any) -> Self:
        return structs.replace(self, **changes)

    @property
    def kind(self) -> str:
        return "night" if self.night else "tournament"

    @cached_property
    def has_results(self) -> bool:
        """Whether the standings say anything yet."""
        return any(row.games or row.certain for row in self.standings) or any(
            table.places for table in self.tables
        )

    @cached_property
    def absent(self) -> tuple[str, ...]:
        """The entrants who are out of touch, and neither out of the event nor resting from it."""
        gone = (e for e in self.entrants if e.status == "playing" and not e.connected)
        return tuple(e.name for e in gone if not e.resting or self.table_of(e.name))

    @cached_property
    def current(self) -> tuple[BoardTable, ...]:
        """The latest round's tables, and any earlier one that is being replayed."""
        if self.night:
            return tuple(table for table in self.tables if table.places is None)
        return tuple(t for t in self.tables if t.round == self.round or t.places is None)

    @property
    def in_play(self) -> list[BoardTable]:
        return [table for table in self.current if table.state not in ("seating", "done")]

    @cached_property
    def moderation(self) -> Moderation:
        """The organiser's choices, for tables, which go on using the names that they began with."""
        muted = (name for e in self.entrants if e.muted for name in (e.name, *e.former))
        return Moderation(
            {old.casefold(): each.name for each in self.entrants for old in each.former},
            tuple(name.casefold() for name in muted),
            tuple(table.id for table in self.tables if table.hidden),
        )

    @property
    def linger(self) -> float:
        return linger(self.rules)

    def with_key(self, key: bytes) -> BoardEntrant | None:
        return self._by_key.get(key)

    @cached_property
    def _by_key(self) -> dict[bytes, BoardEntrant]:
        return {each.key: each for each in (*self.outside, *self.entrants)}

    def table_of(self, name: str) -> BoardTable | None:
        """Where someone is to play now, or else where they played in the latest round."""
        return self._seated_at.get(name)

    @cached_property
    def _seated_at(self) -> dict[str, BoardTable]:
        running_last = sorted(self.current, key=lambda table: table.places is None)
        return {name: t for t in running_last for name in t.seats if name not in t.released}

    def row_of(self, name: str) -> BoardRow | None:
        return next((row for row in self.standings if row.name == name), None)


def linger(rules: AnyRules) -> float:
    """Seconds for which a finished game stays up, so that its last reveal is seen."""
    return 2.5 * rules.pause
