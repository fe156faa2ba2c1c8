"""A tournament as its events have left it.

Times are on the tournament's clock: seconds for which it has run and not been paused.
"""

from typing import Any, Literal, NamedTuple, Self

from msgspec import Struct, structs

from ..errors import IllegalMove
from .events import Decision, Ending, Places, Result
from .plan import Plan

Phase = Literal["signup", "round", "break", "final", "over"]
Status = Literal["playing", "waiting", "withdrawn"]  # waiting: to be admitted


class _Part(Struct, frozen=True):
    def but(self, **changes: Any) -> Self:
        return structs.replace(self, **changes)


class Entrant(_Part, frozen=True):
    number: int  # from 1, in the order of entering
    key: bytes
    name: str
    phone: bool = False
    status: Status = "playing"
    muted: bool = False
    former: tuple[str, ...] = ()  # nobody else may take these, since tables still use them
    struck: bool = False  # withdrawn, and out of the standings too


class Seat(NamedTuple):
    """An entrant as their table knows them."""

    entrant: int
    name: str
    key: bytes


class Match(_Part, frozen=True):
    """One table of one round."""

    id: str
    round: int
    number: int
    final: bool
    seats: tuple[Seat, ...]
    opened: float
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


class Correction(NamedTuple):
    """A change that the organiser made to a result."""

    kind: Literal["corrected", "replayed", "undone"]
    round: int
    number: int
    before: Places | None
    after: Places | None


class Step(NamedTuple):
    """What `Undone` takes back."""

    decision: Decision | Result
    before: "Tournament"


class Tournament(_Part, frozen=True):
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
    steps: tuple[Step, ...] = ()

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

    @property
    def running(self) -> list[Match]:
        return [match for match in self.matches if not match.done]

    @property
    def phase(self) -> Phase:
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
        listed = (each for each in self.entrants.values() if not each.struck)
        return [e for e in listed if e.status == "playing" or e.number in seated]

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
        raise IllegalMove("That table is no longer part of the tournament.")

    def match_at(self, round_: int, number: int) -> Match:
        tables = [match for match in self.matches if match.round == round_]
        if not tables:
            raise IllegalMove(f"Round {round_} has not been seated: give one that has.")
        if not 1 <= number <= len(tables):
            raise IllegalMove(f"Round {round_} has no table {number}: give 1 to {len(tables)}.")
        return tables[number - 1]

    def with_entrant(self, number: int, /, **changes: Any) -> Self:
        return self.but(entrants={**self.entrants, number: self.entrant(number).but(**changes)})

    def with_match(self, match: Match) -> Self:
        """Replaces the match of the same round and number."""
        old = self.match_at(match.round, match.number)
        return self.but(matches=tuple(match if each is old else each for each in self.matches))
