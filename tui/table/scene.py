"""All that one frame is drawn from."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from math import ceil

from raider_tui.engine.game import Outcome
from raider_tui.engine.games import AnyGame
from raider_tui.engine.moves import Claim, Faces
from raider_tui.engine.text import percent
from raider_tui.net.view import View

from ..widgets.cells import shorten
from .canvas import Span
from .desk import Desk
from .layout import Layout
from .stage import Frame, counting

WARNING = 10  # seconds left on the clock


@dataclass(frozen=True, repr=False)
class Scene:
    view: View
    latest: AnyGame
    desk: Desk
    frame: Frame
    layout: Layout
    seats: tuple[str, ...]  # in the order of `layout.seats`
    now: float
    key_for: Callable[[str], str]
    ascii: bool
    flat: bool  # the terminal cannot shade, so shapes need outlines
    covered: bool  # this player's cup
    coach: bool
    status: str | None
    note: Span | None
    last_verdict: str | None  # of the hand before
    prize: int  # what the winner of the game took from the pot
    typing: bool  # the command box lies over the keys

    @property
    def game(self) -> AnyGame:
        """The game as far as the show has got."""
        reveal = self.frame.reveal
        return reveal.before if reveal and not reveal.verdict else self.latest

    @property
    def outcome(self) -> Outcome | None:
        return self.game.outcome

    @property
    def won(self) -> bool:
        """Whether it is time to show the winner."""
        return self.latest.over and not self.frame.reveal

    @cached_property
    def turn(self) -> str | None:
        """The seat that is to move."""
        wait = self.view.wait
        moving = self.view.table.in_hand and not self.view.table.lot and not self.game.caller
        return self.game.turn if moving and not (wait and wait.kind == "roll") else None

    @cached_property
    def lit(self) -> list[tuple[str, int]]:
        dice = counting(self.latest)
        return dice[: self.frame.reveal.counted] if self.frame.reveal else dice

    def lifted(self, seat: str) -> Faces | None:
        """A cup that a call has opened."""
        reveal, outcome = self.frame.reveal, self.latest.outcome
        return (
            outcome.shown.get(seat) if outcome and (not reveal or seat in reveal.lifted) else None
        )

    def left(self, kind: str) -> float | None:
        """Seconds until the table stops waiting, if it is this kind of wait."""
        wait, deadline = self.view.wait, self.view.deadline
        if not wait or wait.kind != kind or deadline is None or self.view.link != "ok":
            return None
        return max(deadline - self.now, 0)

    @cached_property
    def clock(self) -> int | None:
        left = self.left("turn")
        return None if left is None else ceil(left)

    def chance(self, claim: Claim) -> tuple[str, bool] | None:
        """How often a claim is true, and whether that takes this player's dice into account."""
        if not self.coach or self.frame.shaking:
            return None
        me, cup = self.view.me, self.view.cup
        # With the cup covered, the odds must not give it away to a neighbour.
        known = cup if me and cup and self.game.cup_size(me) and not self.covered else ()
        return percent(self.game.chance(claim, known)), bool(known)

    def called(self, seat: str | None) -> str:
        return "You" if seat == self.view.me else seat or ""

    def does(self, seat: str | None, verb: str) -> str:
        """`Ann wins` or `You win`, with a long name cut short."""
        return f"You {verb}" if seat == self.view.me else f"{shorten(seat or '', 16)} {verb}s"

    @property
    def metal(self) -> str:
        """The ink of this table's money."""
        kind = self.game.rules.money
        return kind if kind in ("copper", "silver", "gold") else "lamp"

    def money(self, amount: int) -> str:
        kind = self.game.rules.money
        return f"{amount:,} {kind.removesuffix('s') if amount == 1 else kind}"
