"""What this player is in the middle of: a bid being picked, dice to reroll, a fold to confirm."""

from time import monotonic

from raider_tui.engine.bots.coach import opening_bid
from raider_tui.engine.games.raider import Raider
from raider_tui.engine.moves import Claim, Move, Reroll
from raider_tui.net.view import View

from .picker import Picker

REACTION = 0.3  # seconds; a key that comes sooner after a change was meant for what went before
_REPEAT = 0.1  # a key that is held down repeats faster than this


class Desk:
    def __init__(self, view: View) -> None:
        self.view = view  # as drawn
        self.picker: Picker | None = None
        self.picks: set[int] | None = None  # the places to reroll, while they are being picked
        self.folding = False
        self._turn: tuple[str, int] | None = None
        self._steady_at = 0.0

    @property
    def steady(self) -> bool:
        """Whether the player has had time to see the table as it is."""
        return monotonic() >= self._steady_at

    def meant(self, view: View) -> bool:
        """Whether a key pressed now can have been meant for this view."""
        if self.steady and self._turn == (view.table.id, view.table.step):
            return True
        self._steady_at = max(self._steady_at, monotonic() + _REPEAT)
        return False

    def unsettle(self) -> None:
        """What the keys do has just changed."""
        self._steady_at = monotonic() + REACTION

    def may(self, move: Move) -> bool:
        return move in self.view.legal

    def follow(self, view: View) -> bool:
        """Catch up with the table. Returns whether it has moved on to another turn."""
        self.view = view
        turn = (view.table.id, view.table.step)
        if moved := turn != self._turn:
            self._turn, self.picker = turn, None
            self.unsettle()
        if moved or not view.legal:
            self.picks, self.folding = None, False
        bids = [move for move in view.legal if isinstance(move, Claim)]
        if bids and not self.picker and view.sight:
            game = view.sight.game
            bets = game.legal_bets(view.sight.seat) if isinstance(game, Raider) else range(1)
            self.picker = Picker(bids, opening_bid(view.sight) or bids[0], bets)
        return moved

    @property
    def bidding(self) -> Picker | None:
        """The picker, while it is what the keys work."""
        return self.picker if self.view.legal and self.picks is None and not self.folding else None

    def pick(self, place: int) -> None:
        if self.may(Reroll()) and 1 <= place <= len(self.view.cup or ()):
            self.picks = (self.picks or set()) ^ {place}
