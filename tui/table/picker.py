"""Choosing a bid. Every choice is one of the legal bids that it was given."""

from raider_tui.engine.moves import Move

from ..present.model import Bidding, Claim
from ..present.words import bid_of


class Picker:
    def __init__(self, bidding: Bidding, start: str = "") -> None:
        """`start` is a bid, as typed, to open on in place of the usual one."""
        self.bidding, self.bets = bidding, range(bidding.min_bet, bidding.max_bet + 1)
        usual = bidding.choices[bidding.start]
        self.claim = next((each for each in bidding.choices if each.typed == start), usual)
        self.bet = bidding.min_bet
        self._on: dict[int | None, list[Claim]] = {}  # by face, lowest first
        for choice in bidding.choices:
            self._on.setdefault(choice.face, []).append(choice)
        self.faces = sorted(filter(None, self._on))  # none when totals are bid
        # A face may force the count up; the next face goes back to the count that was asked for.
        self._wanted, self._wanted_on = self.claim.number, self.claim.face

    @property
    def raised(self) -> bool:
        return self.bet > self.bets[0]

    @property
    def move(self) -> Move:
        return bid_of(self.claim, self.bet if self.raised else None)

    @property
    def stride(self) -> int:
        """A long step of the bet, or 1 where the range is too short to need one."""
        span = len(self.bets)
        return 1 if span <= 12 else 5 if span <= 60 else int(10 ** (len(str(span - 2)) - 1))

    def neighbour(self, step: int) -> Claim | None:
        """The bid one count up or down, or one total."""
        wanted = self.claim.number + step
        return next((bid for bid in self._on[self.claim.face] if bid.number == wanted), None)

    def step_count(self, step: int) -> None:
        self.choose(self.neighbour(step) or self.claim)

    def step_face(self, step: int) -> None:
        if self.claim.face is None:
            self.step_count(step)
        else:
            self.turn_to(self.faces[(self.faces.index(self.claim.face) + step) % len(self.faces)])

    def turn_to(self, face: int) -> None:
        """Another face, at the same count if that is legal."""
        if not (on_face := self._on.get(face)):
            return
        # Ones that can be bid for less than any other face count double, as in Dudo.
        others = [bids[0].number for each, bids in self._on.items() if each != face]
        halved = face == 1 != self._wanted_on and on_face[0].number < min(others, default=0)
        wanted = (self._wanted + 1) // 2 if halved else self._wanted
        self.claim = next((bid for bid in on_face if bid.number >= wanted), on_face[-1])

    def lowest_on(self, face: int) -> None:
        if on_face := self._on.get(face):
            self.choose(on_face[0])

    def choose(self, claim: Claim) -> None:
        if claim in self.bidding.choices:
            self.claim, self._wanted, self._wanted_on = claim, claim.number, claim.face

    def step_bet(self, step: int) -> None:
        self.bet = min(max(self.bet + step, self.bets[0]), self.bets[-1])

    def stride_bet(self, step: int) -> None:
        """To the next round figure."""
        whole = (self.bet + (0 if step > 0 else self.stride - 1)) // self.stride
        self.step_bet((whole + step) * self.stride - self.bet)
