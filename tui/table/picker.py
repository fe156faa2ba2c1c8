"""Choosing a bid. Every choice is one of the legal bids that it was given."""

from collections.abc import Sequence
from functools import cached_property

from msgspec import structs

from raider_tui.engine.moves import Bid, Claim, Total


class Picker:
    def __init__(self, bids: Sequence[Claim], start: Claim, bets: range = range(1)) -> None:
        self.bids, self.bets = tuple(bids), bets
        self.claim = start
        self.bet = bets[0]
        # A face may force the count up; the next face goes back to the count that was asked for.
        self._wanted = _height(start)

    @property
    def move(self) -> Claim:
        return structs.replace(self.claim, bet=self.bet) if self.bet > self.bets[0] else self.claim

    @cached_property
    def faces(self) -> list[int]:
        """The faces that have a legal bid. None in a duel."""
        return sorted({bid.face for bid in self.bids if isinstance(bid, Bid)})

    @property
    def stride(self) -> int:
        """A long step of the bet, or 1 where the range is too short to need one."""
        span = len(self.bets)
        return 1 if span <= 12 else 5 if span <= 60 else int(10 ** (len(str(span - 2)) - 1))

    def neighbour(self, step: int) -> Claim | None:
        """The bid one count up or down, or in a duel one total."""
        claim = self.claim
        other = (
            Bid(claim.count + step, claim.face)
            if isinstance(claim, Bid)
            else Total(claim.total + step)
        )
        return other if other in self.bids else None

    def step_count(self, step: int) -> None:
        self.choose(self.neighbour(step) or self.claim)

    def step_face(self, step: int) -> None:
        if isinstance(self.claim, Total):
            self.step_count(step)
            return
        faces = self.faces
        self.turn_to(faces[(faces.index(self.claim.face) + step) % len(faces)])

    def turn_to(self, face: int) -> None:
        """Another face, at the same count if that is legal."""
        if on_face := self._on(face):
            self.claim = next((bid for bid in on_face if bid.count >= self._wanted), on_face[-1])

    def lowest_on(self, face: int) -> None:
        if on_face := self._on(face):
            self.choose(on_face[0])

    def choose(self, claim: Claim) -> None:
        bare = structs.replace(claim, bet=None)
        if bare in self.bids:
            self.claim, self._wanted = bare, _height(bare)

    def step_bet(self, step: int) -> None:
        self.bet = min(max(self.bet + step, self.bets[0]), self.bets[-1])

    def stride_bet(self, step: int) -> None:
        """To the next round figure."""
        whole = (self.bet + (0 if step > 0 else self.stride - 1)) // self.stride
        self.step_bet((whole + step) * self.stride - self.bet)

    def _on(self, face: int) -> list[Bid]:
        return [bid for bid in self.bids if isinstance(bid, Bid) and bid.face == face]


def _height(claim: Claim) -> int:
    return claim.count if isinstance(claim, Bid) else claim.total
