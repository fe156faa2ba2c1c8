"""A tournament or a night, as its events have left it.

Times are on the tournament's clock: seconds for which it has run and not been paused.
"""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, Literal, NamedTuple, Self

from msgspec import Struct, structs

from ..awards import Feats, NightTally
from ..errors import IllegalMove
from ..games import AnyRules
from ..text import RENAMES
from .events import Decision, Ending, Places, Result
from .plan import Plan

Phase = Literal["signup", "round", "break", "final", "over"]  # a night has one long round
Status = Literal["playing", "waiting", "withdrawn"]  # waiting: to be admitted


class _EventPart(Struct, frozen=True):
    def but(self, **changes: Any) -> Self:
        return structs.replace(self, **changes)


class Entrant(_EventPart, frozen=True):
    number: int  # from 1, in the order of entering
    key: bytes
    name: str
    phone: bool = False
    status: Status = "playing"
    muted: bool = False
    former: tuple[str, ...] = ()  # nobody else may take these, since tables still use them
    struck: bool = False  # withdrawn, and out of the standings too
    resting: bool = False  # N5
    left: Literal["", "quit", "silent"] = ""  # how they left a night, if they may come back
    name_fixed: bool = False  # the organiser has set it
    merged_into: int = 0  # at a night, the entry that was given this one's points

    @property
    def may_choose_name(self) -> bool:
        return not (self.muted or self.name_fixed) and len(self.former) < RENAMES


class MatchSeat(NamedTuple):
    """An entrant as their table knows them."""

    entrant: int
    name: str
    key: bytes


class Exit(NamedTuple):
    """Of a seat that went out while its game went on."""

    place: int
    at: float


class Match(_EventPart, frozen=True):
    """One table of one round."""

    id: str
    round: int  # 0 at a night
    number: int
    final: bool
    seats: tuple[MatchSeat, ...]
    opened: float  # its game begins no sooner
    rules: AnyRules
    limit: float | None = None  # P6: seconds from then to its last hand
    out: dict[int, Exit] = {}  # by entrant
    present: tuple[int, ...] | None = None  # None until the game begins
    last_hand: float | None = None  # when it was called
    places: Places | None = None
    ended: float = 0
    ending: Ending = "played"
    fingerprint: str = ""
    left_out: bool = False
    reopened: bool = False  # after its game had begun
    source: str = ""  # if reopened, the table whose log it went on from
    reached: int = 0  # the length of its log, as last stored

    @property
    def entrants(self) -> tuple[int, ...]:
        return tuple(seat.entrant for seat in self.seats)

    @property
    def done(self) -> bool:
        return self.places is not None

    def has(self, entrant: int) -> bool:
        """Whether someone is sure of a place in the result, having come to the table (P7)."""
        return entrant in (self.out if self.present is None else self.present)

    def beaten_by(self, entrant: int) -> int:
        """How many rivals someone is already certain to finish above, while the game goes on."""
        place = self.out[entrant].place if entrant in self.out else 0
        beaten = (who for who, each in self.out.items() if each.place > place and self.has(who))
        return len([*beaten]) if self.has(entrant) else 0


class NightScore(_EventPart, frozen=True, array_like=True):
    """One person's night."""

    tally: NightTally = NightTally()
    feats: Feats = Feats()
    marked: bool = False  # P8: it holds a result that was not played out
    first: float = 0  # when their first game opened
    last: float = 0  # when their latest game ended for them


class NightState(_EventPart, frozen=True):
    """What only a night has."""

    started: float | None = None
    closing: bool = False
    tables: int = 0  # that have opened
    scores: dict[int, NightScore] = {}  # by entrant: all feats, and results not in `matches`
    guessers: tuple[tuple[str, int, int], ...] = ()
    at_laptop: str = ""  # see `PlaysHere`


class Correction(NamedTuple):
    """A change that the organiser made to a result."""

    kind: Literal["corrected", "replayed", "undone"]
    round: int
    number: int
    before: Places | None
    after: Places | None


class UndoStep(NamedTuple):
    """What `Undone` takes back."""

    decision: Decision | Result
    before: "Tournament"


class Tournament(_EventPart, frozen=True, dict=True):
    plan: Plan
    seed: str
    clock: float = 0  # at the latest event
    entrants: dict[int, Entrant] = {}
    entered: int = 0  # the latest entrant's number
    replaced: dict[bytes, int] = {}  # the keys that entrants were moved from, with their numbers
    matches: tuple[Match, ...] = ()
    paused: bool = False
    entries_closed: bool = False
    announcement: str = ""
    corrections: tuple[Correction, ...] = ()
    steps: tuple[UndoStep, ...] = ()
    longer_break: float = 0  # seconds that were added to this break
    night: NightState = NightState()

    @property
    def round(self) -> int:
        """The latest to be seated. The final is the round after the last."""
        return self.matches[-1].round if self.matches else 0

    @property
    def final(self) -> Match | None:
        return self.matches[-1] if self.matches and self.matches[-1].final else None

    @property
    def rounds_left(self) -> int:
        """That are still to be seated, not counting the final."""
        return max(self.plan.rounds - self.round, 0)

    @cached_property
    def running(self) -> list[Match]:
        return [match for match in self.matches if not match.done]

    @property
    def phase(self) -> Phase:
        if self.plan.night:
            if self.night.closing and not self.running:
                return "over"
            return "signup" if self.night.started is None else "round"
        if not self.matches:
            return "signup"
        if running := self.running:
            return "final" if running[-1].final else "round"
        return "break" if self.rounds_left or (self.plan.final and not self.final) else "over"

    @property
    def playing(self) -> list[int]:
        """Those whom the next round would seat."""
        return [e.number for e in self.entrants.values() if e.status == "playing"]

    @property
    def field(self) -> list[Entrant]:
        """Those who are in the standings."""
        seated = {seat.entrant for match in self.matches for seat in match.seats}
        seated.update(self.night.scores)
        listed = (each for each in self.entrants.values() if not each.struck)
        return [e for e in listed if e.status == "playing" or e.number in seated]

    def sitting(self, match: Match) -> tuple[MatchSeat, ...]:
        """The seats that a table holds. At a night, those who are out are free to go (N3)."""
        if self.plan.night and match.out:
            return tuple(seat for seat in match.seats if seat.entrant not in match.out)
        return match.seats

    @property
    def seated(self) -> list[MatchSeat]:
        """All that the running tables hold."""
        return [seat for match in self.running for seat in self.sitting(match)]

    def seats(self, numbers: Iterable[int]) -> tuple[MatchSeat, ...]:
        return tuple(MatchSeat(e.number, e.name, e.key) for e in map(self.entrant, numbers))

    def check_new(self, tables: Iterable[str]) -> None:
        if {"", *(match.id for match in self.matches)}.intersection(tables):
            raise IllegalMove("That table has been used already.")

    def entrant(self, number: int) -> Entrant:
        if number not in self.entrants:
            raise IllegalMove(f"There is no entrant number {number}: check the list.")
        return self.entrants[number]

    def with_key(self, key: bytes) -> Entrant | None:
        return next((each for each in self.entrants.values() if each.key == key), None)

    def match(self, table: str) -> Match:
        for match in self.matches:
            if match.id == table:
                return match
        raise IllegalMove(f"That table is no longer part of the {self.plan.kind}.")

    def match_at(self, round_: int, number: int) -> Match:
        tables = [match for match in self.matches if match.round == round_]
        if found := next((match for match in tables if match.number == number), None):
            return found
        if self.plan.night:
            raise IllegalMove(f"Table {number} is not among those in play or lately finished.")
        if not tables:
            raise IllegalMove(f"Round {round_} has not been seated: give one that has.")
        raise IllegalMove(f"Round {round_} has no table {number}: give 1 to {len(tables)}.")

    def with_entrant(self, number: int, /, **changes: Any) -> Self:
        return self.but(entrants={**self.entrants, number: self.entrant(number).but(**changes)})

    def with_match(self, match: Match) -> Self:
        """Replaces the match of the same round and number."""
        old = self.match_at(match.round, match.number)
        return self.but(matches=tuple(match if each is old else each for each in self.matches))
