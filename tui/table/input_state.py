"""What the player is in the middle of: a bid being picked, dice to reroll, a move to confirm."""

from time import monotonic

from raider_tui.net.view import View

from ..actions.buttons import offered
from ..present.model import Action
from ..present.table import true_bid
from .picker import Picker

REACTION = 0.3  # seconds; a key that comes sooner after a change was meant for what went before
_REPEAT = 0.1  # a key that is held down repeats faster than this


class InputState:
    def __init__(self, view: View) -> None:
        self.view, self.offer = view, offered(view)  # as drawn
        self.picker: Picker | None = None
        self.picks: set[int] | None = None  # the places to reroll, while they are being picked
        self.confirming: Action | None = None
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

    def follow(self, view: View, covered: bool = False) -> bool:
        """Catch up with the table. Returns whether it has moved on to another turn."""
        if view is not self.view:
            self.view, self.offer = view, offered(view)
        turn = (view.table.id, view.table.step)
        if moved := turn != self._turn:
            self._turn, self.picker = turn, None
            self.unsettle()
        if moved or not view.legal:
            self.picks = None
        if moved or self.confirming not in self.offer.actions:
            self.confirming = None
        if self.offer.bidding and not self.picker:
            # A covered cup must not be readable from where the picker opens.
            self.picker = Picker(self.offer.bidding, "" if covered else true_bid(view))
        return moved

    def cancel(self) -> None:
        self.picks = self.confirming = None

    def action(self, id: str) -> Action | None:
        """The action of that name, if it can be taken now."""
        return next((each for each in self.offer.actions if each.id == id and each.enabled), None)

    @property
    def picking(self) -> Action | None:
        """The move for which dice can be picked now."""
        return next((each for each in self.offer.actions if each.picks_dice), None)

    @property
    def bidding(self) -> Picker | None:
        """The picker, while it is what the keys work."""
        free = self.offer.bidding and self.picks is None and not self.confirming
        return self.picker if free else None

    def pick(self, place: int) -> None:
        if self.picking and 1 <= place <= len(self.view.cup or ()):
            self.picks = (self.picks or set()) ^ {place}
