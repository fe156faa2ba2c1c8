"""Makes the player's moves and requests, and says why when one cannot be made."""

from collections.abc import Callable

from raider_tui.engine.bots.coach import hint
from raider_tui.engine.errors import RaiderError
from raider_tui.engine.moves import Claim, Move, Reroll, parse_move
from raider_tui.net.table import acts

from ..actions.command import Actor, Order
from ..actions.parse import COMMAND_IDS, read
from ..present.crowd import guess_text
from ..present.model import Action
from ..present.words import claim
from .view import TableView

_JUST_CHANGED = "The table has just changed, so that key did nothing: look, then press it again."


class Actions:
    def __init__(self, table: TableView) -> None:
        self.table, self.source, self.input = table, table.source, table.input

    def play(self, move: Move) -> bool:
        """Returns whether the move is on its way."""
        view = self.source.view
        # A late call goes through to be refused, which tells the player that it cost nothing.
        late = view.table.game and view.table.game.caller and not isinstance(move, Claim)
        if not late and not self._meant():
            return False
        return self._attempt(lambda: self.source.play(move, view.table.step))

    def ask(self, request: acts.Request) -> bool:
        return self._attempt(lambda: self.source.ask(request))

    def guess(self, truth: bool) -> None:
        """At the bid that is on the screen."""
        guessing, seen = self.table.guessing, self.input.view
        if not guessing:
            self._explain("That key is for the crowd's game, which is not played here.")
        elif self._attempt(lambda: guessing.guess(self.source, seen, truth)):
            self.table.tell(
                f"{guess_text(seen.table, truth)} It counts at the reveal.", "notice", 3
            )

    def main(self) -> None:
        """What the main key does."""
        state = self.input
        main = next((action for action in state.offer.actions if action.look == "main"), None)
        if state.confirming:
            self.press(state.confirming.id)
        elif state.picks:
            self.play(Reroll(tuple(sorted(state.picks))))
        elif state.picks is not None:
            self._explain("No dice are picked: press their numbers, or esc to keep them all.")
        elif state.bidding:
            self.play(state.bidding.move)
        elif main:
            self.press(main.id)
        elif state.view.legal:
            self._explain("There is no bid for you to make: call, or choose another button.")

    def press(self, id: str) -> None:
        """A button, or its key. `id` is an `Action`'s, though it may not be on offer now."""
        action = self.input.action(id)
        if action and action.confirm and self.input.confirming != action:
            self.confirm(action)
        elif id == "hurry":
            if self.input.meant(self.source.view):
                self.source.hurry()
        elif action and id in COMMAND_IDS:
            self._give(action)
        elif action and action.picks_dice:
            every = set(range(1, len(self.input.view.cup or ()) + 1))
            self.input.picks = set() if self.input.picks in (None, every) else every
            self.table.draw()
        elif id == "sit":
            self._explain("That key takes a seat, and there is none for you to take now.")
        elif id not in COMMAND_IDS and self.input.view.me and self.source.view.table.running:
            self._move(parse_move(id), offered=bool(action))

    def confirm(self, action: Action) -> None:
        if self._meant():
            self.input.confirming = action
            self.input.unsettle()  # a double press is not an answer
            self.table.draw()

    def hint(self) -> None:
        view = self.input.view
        if not view.legal or not view.sight:
            self._explain("The coach has a hint when you have a move.")
            return
        advice = hint(view.sight)
        self.input.cancel()
        if isinstance(advice.move, Claim) and self.input.picker:
            self.input.picker.choose(claim(advice.move))
        elif isinstance(advice.move, Reroll):
            self.input.picks = set(advice.move.places or range(1, len(view.cup or ()) + 1))
        self.table.tell(f"Coach: {advice.why}", "good", 10)

    def _move(self, move: Move, offered: bool) -> None:
        game, me = self.source.view.table.game, self.source.view.me
        assert game and me
        if offered or game.caller:
            self.play(move)
            return
        try:
            game.play(me, move)
        except RaiderError as error:
            self.table.tell(str(error), "notice", 4)
        else:  # the game allows it, so the table says why it must wait
            self.play(move)

    def _give(self, action: Action) -> None:
        """A button that is a command's."""
        if action.look == "main" and not self.input.meant(self.source.view):
            return
        try:
            if isinstance(order := read(Actor(self.source), action.typed), Order):
                order.do()
                self.table.tell(order.done or None, "notice")
        except RaiderError as error:
            self.table.tell(str(error))
        self.input.unsettle()

    def _meant(self) -> bool:
        if not (meant := self.input.meant(self.source.view)):
            self.table.tell(_JUST_CHANGED, "notice", 2)
        return meant

    def _explain(self, text: str) -> None:
        self.table.tell(text, "notice")

    def _attempt(self, deed: Callable[[], None]) -> bool:
        try:
            deed()
        except RaiderError as error:
            self.table.tell(str(error))
            return False
        self.table.await_answer()
        return True
