"""What every game is: a public, immutable position that events move on.

A position holds no hidden dice. It asks for them with `need`, so it can be sent to anyone.
"""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Literal, Self

from msgspec import Struct, structs

from .errors import BadSetting, IllegalMove
from .events import (
    BoughtIn,
    Cast,
    Done,
    Event,
    Forfeit,
    Joined,
    LastHand,
    Need,
    NeedCast,
    NeedHandOver,
    NeedMove,
    NeedRoll,
    NeedShow,
    Played,
    Recast,
    Resigned,
    Shown,
)
from .moves import FACES, Bid, Claim, Faces, Move, parse_move
from .odds import matches
from .points import ranked
from .rules import MAX_PURSE, MAX_SEATS, MIN_SEATS, Rules
from .text import clean, is_name


class Outcome(Struct, frozen=True, kw_only=True):
    """How a hand ended."""

    how: Literal["call", "folds", "void", "forfeit", "calza"]
    losers: tuple[str, ...] = ()
    winner: str | None = None  # of the call, or of the pot
    shown: dict[str, Faces] = {}
    missing: tuple[str, ...] = ()  # seats that failed to show
    found: int | None = None  # matching dice in the open cups, or a duel's total
    true: bool | None = None  # whether the called bid held, or after a calza was spot on
    won: int = 0  # what the winner took from the pot
    penalty: int = 0  # what a wrong call out of turn cost
    regained: bool = False  # whether a calza won a die back


class Game(Struct, frozen=True, kw_only=True):
    key: ClassVar[str]  # as typed after --game
    aliases: ClassVar[tuple[str, ...]] = ()  # also accepted for the key
    title: ClassVar[str]
    hand_word: ClassVar[str]  # what this game calls a hand
    call_word: ClassVar[str]
    raise_rule: ClassVar[str]  # the order of bids, in a line
    rules_type: ClassVar[type[Rules]]
    open_seats: ClassVar[bool] = False  # whether people come and go between hands

    rules: Rules
    seats: tuple[str, ...]  # in playing order
    purses: dict[str, int]
    turn: str | None  # between hands, the next to open
    pot: int = 0
    rake: int = 0
    hand: int = 0
    history: tuple[Played, ...] = ()  # this hand's moves; they stay until the next cast
    bid: Claim | None = None
    bidder: str | None = None
    caller: str | None = None
    outcome: Outcome | None = None  # of the hand just finished
    leaving: tuple[str, ...] = ()  # resigned during this hand
    last_hand: bool = False
    winners: tuple[str, ...] = ()
    before: "Game | None" = None  # the position before this hand's antes

    @classmethod
    def start(
        cls,
        seats: Sequence[str],
        rules: Rules | None = None,
        purses: Sequence[int] | None = None,
    ) -> Self:
        """A new game. The first seat opens."""
        if not MIN_SEATS <= len(seats) <= MAX_SEATS:
            raise BadSetting(f"A table seats {MIN_SEATS} to {MAX_SEATS}, not {len(seats)}.")
        if not all(map(is_name, seats)):
            raise BadSetting("A seat's name is blank or cannot be shown: choose another.")
        if len({seat.casefold() for seat in seats}) < len(seats):
            raise BadSetting("Two seats have the same name: give each its own.")
        rules = rules or cls.rules_type()
        if not isinstance(rules, cls.rules_type):
            raise BadSetting(f"These are not rules for {cls.title}: use {cls.rules_type.__name__}.")
        rules.check()
        purses = [rules.purse] * len(seats) if purses is None else purses
        if not rules.money and any(purses):
            raise BadSetting(f"{cls.title} is not played for money: leave the purses out.")
        if len(purses) != len(seats) or not all(0 <= purse <= MAX_PURSE for purse in purses):
            raise BadSetting(
                f"purses needs {len(seats)} amounts from 0 to {MAX_PURSE:,}, one for each seat."
            )
        held = dict(zip(seats, purses, strict=True))
        return cls(rules=rules, seats=tuple(seats), purses=held, turn=seats[0])._set_up()

    @property
    def winner(self) -> str | None:
        """The winner, or the first of several who tied."""
        return self.winners[0] if self.winners else None

    @property
    def over(self) -> bool:
        return self.need is None

    @property
    def places(self) -> dict[str, int]:
        """P1: each seat's place, from 1, if the game ended now. Ties share a place."""
        return ranked({seat: (self._stayed(seat), self._score(seat)) for seat in self.purses})

    @property
    def places_by_score(self) -> dict[str, int]:
        """The places with no regard to who left, as logs before version 3 count them."""
        return ranked({seat: (self._score(seat),) for seat in self.purses})

    @property
    def wild(self) -> bool:
        """Whether ones count for other faces in this hand."""
        return self.rules.wild_ones

    def counts(self, die: int) -> bool:
        """Whether a die with this face counts towards the standing bid."""
        if isinstance(self.bid, Bid):
            return matches(die, self.bid.face, self.wild)
        return self.bid is not None

    def play(self, seat: str, move: Move | str) -> Self:
        """The position after a move, or `IllegalMove` saying what would be legal."""
        return self.apply(Played(seat, parse_move(move) if isinstance(move, str) else move))

    def apply(self, event: Event) -> Self:
        """The position after an event, or `IllegalMove`."""
        need = self.need
        if need is None:
            raise IllegalMove("The game is over: start another.")
        if isinstance(event, Played | Forfeit | BoughtIn | Resigned):
            self._check_seated(event.seat)
        match event, need:
            case Played(seat, move), NeedMove():
                return self._play(seat, move)
            case Cast(absent), NeedCast() if self.can_cast(absent):
                fresh = self._with(outcome=None, history=(), bid=None, bidder=None, caller=None)
                return fresh._with(hand=self.hand + 1, before=fresh)._cast(absent)
            case Cast(), NeedCast():
                raise IllegalMove("Too few seats are here to cast: wait for the others.")
            case Done(), NeedRoll() | NeedHandOver():
                return self._done()
            case Shown(cups, excused), NeedShow(seats):
                for seat, faces in cups.items():
                    self._check_cup(seat, faces, seats)
                return self._show(cups, excused)
            case Forfeit(seat, to), NeedRoll() | NeedHandOver() | NeedMove():
                return self._forfeit(seat, to)
            case Recast(), _ if self.before:
                return self._recast()
            case Joined(seat, purse), NeedCast():
                if not is_name(seat) or not 0 <= purse <= MAX_PURSE:
                    raise IllegalMove(f"A newcomer needs a name and a purse of 0 to {MAX_PURSE:,}.")
                return self._join(seat, purse)
            case BoughtIn(seat), NeedCast():
                return self._buy_in(seat)
            case Resigned(seat), _:
                if seat in self.leaving or not self.in_game(seat):
                    raise IllegalMove(f"{seat} is already out of the game.")
                return self._let_go([seat]) if isinstance(need, NeedCast) else self._resign(seat)
            case LastHand(), NeedCast():
                return self._with(last_hand=True)._finish()
            case LastHand(), _:
                return self._with(last_hand=True)
        raise IllegalMove(f"That cannot happen now: {self._waiting_for()}.")

    def right_of(self, seat: str, among: Sequence[str]) -> str:
        """The first of `among` to the right of `seat`, which is itself if there is no other."""
        at = self.seats.index(seat) + 1
        return next(s for s in self.seats[at:] + self.seats[:at] if s in among)

    def _with(self, **changes: Any) -> Self:
        return structs.replace(self, **changes)

    def _pay(self, seat: str, amount: int) -> Self:
        purses = {**self.purses, seat: self.purses[seat] - amount}
        return self._with(purses=purses, pot=self.pot + amount)

    def _pay_out(self, seat: str, amount: int) -> Self:
        kept = amount * self.rules.rake // 100  # R13
        purses = {**self.purses, seat: self.purses[seat] + amount - kept}
        return self._with(purses=purses, pot=self.pot - amount, rake=self.rake + kept)

    def _recast(self) -> Self:
        assert isinstance(self.before, type(self))
        return self.before._with(last_hand=self.last_hand)._let_go(self.leaving)

    def _let_go(self, seats: Sequence[str]) -> Self:
        """Seats leave between hands. A last hand that was recast is still to be played."""
        if not seats:
            return self
        game = self._with(leaving=tuple(seats), last_hand=False)._clear_leavers()
        return game._with(last_hand=self.last_hand)

    def _check_seated(self, seat: str) -> None:
        if seat not in self.seats:
            raise IllegalMove(f"{clean(seat, 40)} has no seat in this game: wait for the next.")

    def _check_cup(self, seat: str, faces: Faces, wanted: Sequence[str]) -> None:
        if seat not in wanted:
            raise IllegalMove(f"{clean(seat, 40)} has no cup to show.")
        if len(faces) != self.cup_size(seat) or not all(face in FACES for face in faces):
            raise IllegalMove(f"{seat}'s cup needs {self.cup_size(seat)} faces from 1 to 6.")

    def _waiting_for(self) -> str:
        match self.need:
            case NeedCast():
                return f"the next {self.hand_word} has not been cast"
            case NeedMove(seat):
                return f"the table is waiting for {seat} to move"
            case NeedHandOver():
                return "the cup is changing hands"
            case NeedShow():
                return "the bid was called and the cups are being shown"
        return "the dice are still rolling"

    # What each game defines.

    @property
    def need(self) -> Need:
        """What must happen next."""
        raise NotImplementedError

    def legal_moves(self, seat: str) -> list[Move]:
        """Every move open to a seat, bids first and lowest first, at the current bet."""
        raise NotImplementedError

    def price(self, seat: str, move: Move) -> int:
        """The most that a legal move can cost."""
        raise NotImplementedError

    def timeout_move(self) -> Move:
        """T1: the move made for the seat whose clock runs out."""
        raise NotImplementedError

    def waits(self, move: Move) -> bool:
        """Whether a move is held back during `NeedMove.window`."""
        return False

    def in_game(self, seat: str) -> bool:
        """Whether a seat still plays, in this hand or a later one."""
        raise NotImplementedError

    def can_cast(self, absent: Sequence[str]) -> bool:
        raise NotImplementedError

    def cup_size(self, seat: str) -> int:
        """How many of a seat's dice count towards a bid in this hand."""
        raise NotImplementedError

    def chance(self, claim: Claim, known: Faces = ()) -> float:
        """The chance that a claim is true, given some of the dice that count."""
        raise NotImplementedError

    def settled_by(self, known: Faces) -> bool:
        """Whether these dice decide the standing bid, whatever the others show."""
        raise NotImplementedError

    def dice_left(self, seat: str) -> int:
        """How many dice a seat has yet to lose, in a game where they are lost."""
        return 0

    def minutes(self) -> float | None:
        """About how long a game from this position takes, or None if it has no set end."""
        return None

    def _stayed(self, seat: str) -> bool:
        """False for a seat that ranks below all who stayed, whatever its score (P1)."""
        return True

    def _score(self, seat: str) -> int:
        """What places are ranked by, highest first."""
        return int(seat in self.winners)

    def _set_up(self) -> Self:
        raise NotImplementedError

    def _cast(self, absent: Sequence[str]) -> Self:
        raise NotImplementedError

    def _done(self) -> Self:
        raise NotImplementedError

    def _play(self, seat: str, move: Move) -> Self:
        raise NotImplementedError

    def _show(self, cups: Mapping[str, Faces], excused: Sequence[str]) -> Self:
        raise NotImplementedError

    def _forfeit(self, seat: str, to: str | None) -> Self:
        raise NotImplementedError

    def _resign(self, seat: str) -> Self:
        """A seat resigns during a hand."""
        raise NotImplementedError

    def _clear_leavers(self) -> Self:
        """The seats in `leaving` go, between hands."""
        raise NotImplementedError

    def _finish(self) -> Self:
        raise NotImplementedError

    def _join(self, seat: str, purse: int) -> Self:
        raise IllegalMove(f"Nobody joins {self.title} once it has started: queue for the next.")

    def _buy_in(self, seat: str) -> Self:
        raise IllegalMove(f"Purses are topped up between games of {self.title}, not during one.")


class Sight(Struct, frozen=True):
    """All that one seat can know: the public position and its own dice. Bots get only this."""

    game: Game
    seat: str
    cup: Faces | None  # the dice that it holds now
    passed: Faces | None = None  # the cup as it last handed it on, in this hand

    def __repr__(self) -> str:
        return f"Sight(seat={self.seat!r})"  # keeps a cup out of logs and crash reports
