"""Moves and requests, and the bid picker. `screen.py` binds keys and clicks to them."""

from collections.abc import Callable

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.moves import Call, Fold, Move, Reroll, Take
from raider_tui.net.source import Source
from raider_tui.net.table import acts
from raider_tui.net.view import Update

from .offers import next_step
from .picker import Picker
from .showing import Showing

_JUST_CHANGED = "The table has just changed, so that key did nothing: look, then press it again."


class Playing(Showing):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self._topping_up = False

    def play(self, move: Move) -> bool:
        """Returns whether the move is on its way."""
        view = self.source.view
        late_call = isinstance(move, Call) and view.table.game and view.table.game.caller
        # A late call goes through to be refused, which tells the player that it cost nothing.
        if not late_call and not self.desk.meant(view):
            self.tell(_JUST_CHANGED, "lamp", 2)
            return False
        return self._attempt(lambda: self.source.play(move, view.table.step))

    def ask(self, request: acts.Request) -> bool:
        return self._attempt(lambda: self.source.ask(request))

    def _attempt(self, deed: Callable[[], None]) -> bool:
        try:
            deed()
        except RaiderError as error:
            self.tell(str(error))
            return False
        self.tell(None)  # afterwards, so that the move leaves before the screen is drawn
        return True

    def _object_to(self, move: Move) -> None:
        """Say why a key does nothing just now, and what would."""
        view = self.desk.view
        if view.me and view.table.game and view.table.running:
            try:
                view.table.game.play(view.me, move)
            except RaiderError as error:
                self.tell(str(error), "lamp", 4)

    async def action_bid(self) -> None:
        desk, view = self.desk, self.desk.view
        game = view.table.game
        if desk.folding:
            self.play(Fold())
        elif desk.picks:
            self.play(Reroll(tuple(sorted(desk.picks))))
        elif desk.picks is not None:
            self.tell("No dice are picked: press their numbers, or esc to keep them all.", "lamp")
        elif desk.bidding:
            self.play(desk.bidding.move)
        elif step := next_step(view):
            await self.run_action(step.action)
        elif game and view.me and Take() in game.legal_moves(view.me):
            self.play(Take())
        elif view.legal:
            self.tell("There is no bid for you to make: call, or choose another button.", "lamp")

    def action_call(self) -> None:
        if self.desk.view.me and self.source.view.table.running:
            self.play(Call())

    def action_fold(self) -> None:
        if self.desk.folding:
            self.play(Fold())
        elif self.desk.may(Fold()) and self.desk.meant(self.source.view):
            self.desk.folding = True
            self.desk.unsettle()  # a double press is not an answer
            self.draw()
        elif self.desk.may(Fold()):
            self.tell(_JUST_CHANGED, "lamp", 2)
        else:
            self._object_to(Fold())

    def action_reroll(self) -> None:
        desk = self.desk
        if desk.may(Reroll()):
            every = set(range(1, len(desk.view.cup or ()) + 1))
            desk.picks = set() if desk.picks in (None, every) else every
            self.draw()
        else:
            self._object_to(Reroll())

    def action_pick(self, place: int) -> None:
        self.desk.pick(place)
        self.draw()

    def action_rematch(self) -> None:
        if self.desk.meant(self.source.view):
            self.ask(acts.Start())

    def action_hurry(self) -> None:
        if self.desk.meant(self.source.view):
            self.source.hurry()

    def action_go_on(self) -> None:
        self.ask(acts.Pause(False))
        self.desk.unsettle()

    def action_sit(self) -> None:
        self.ask(acts.Sit())

    def action_top_up(self) -> None:
        table = self.source.view.table
        self._topping_up = table.running and table.in_hand
        if self._topping_up:
            self.tell("Your purse will be topped up when this round ends.", "lamp")
        else:
            self.ask(acts.TopUp())

    def hear(self, update: Update) -> None:
        super().hear(update)
        if self._topping_up and not update.view.table.in_hand:
            self._topping_up = False
            self.call_later(self.action_top_up)

    # The bid picker.

    def _adjust(self, change: Callable[[Picker], None]) -> None:
        if picker := self.desk.bidding:
            change(picker)
            self.draw()

    def action_count(self, step: int) -> None:
        self._adjust(lambda picker: picker.step_count(step))

    def action_face(self, step: int) -> None:
        self._adjust(lambda picker: picker.step_face(step))

    def action_turn_to(self, face: int) -> None:
        self._adjust(lambda picker: picker.turn_to(face))

    def action_bet(self, step: int) -> None:
        if step > 0 and self.scene and any(b.action == "top_up" for b in self.offer(self.scene)[1]):
            self.action_top_up()
        self._adjust(lambda picker: picker.step_bet(step))

    def action_stride(self, step: int) -> None:
        self._adjust(lambda picker: picker.stride_bet(step))

    def action_number(self, number: int) -> None:
        if self.desk.picks is not None:
            self.action_pick(number)
        self._adjust(lambda picker: picker.lowest_on(number))
