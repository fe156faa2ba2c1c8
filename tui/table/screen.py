"""The table screen: what each key, click and typed line does."""

from collections.abc import Callable
from random import Random
from time import monotonic
from typing import TYPE_CHECKING

from textual import events
from textual.binding import Binding
from textual.content import Content

from raider_tui.engine.bots.coach import hint
from raider_tui.engine.errors import RaiderError
from raider_tui.engine.moves import Call, Claim, Fold, Move, Reroll, Take
from raider_tui.engine.text import clean
from raider_tui.net.source import Source
from raider_tui.net.table import acts
from raider_tui.net.view import Update

from ..keys import KEYS
from .board import Board
from .offers import next_step
from .picker import Picker
from .showing import Showing

if TYPE_CHECKING:
    from textual.widgets import Input

    from .command_box import CommandBox

PEEK = 3  # seconds
_JUST_CHANGED = "The table has just changed, so that key did nothing: look, then press it again."


class TableScreen(Showing):
    BINDINGS = [
        *(Binding(key.default, action, key.about, id=action) for action, key in KEYS.items()),
        *(Binding(str(number), f"number({number})") for number in range(1, 7)),
        Binding("up", "count(1)"),
        Binding("down", "count(-1)"),
        Binding("left", "face(-1)"),
        Binding("right", "face(1)"),
        Binding("plus,equals_sign", "bet(1)"),
        Binding("minus", "bet(-1)"),
        Binding("right_square_bracket", "stride(1)"),
        Binding("left_square_bracket", "stride(-1)"),
        Binding("pageup", "scroll_log(3)"),
        Binding("pagedown", "scroll_log(-3)"),
        Binding("escape", "back"),
    ]

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self._box: CommandBox | None = None
        self._topping_up = False

    # Any key or click.

    def on_key(self, event: events.Key) -> None:
        if self._stir() and not self._box:
            event.stop()
            event.prevent_default()

    async def on_board_pressed(self, press: Board.Pressed) -> None:
        self._close_box()
        if not self._stir() and press.action:
            await self.run_action(press.action)

    def on_board_wheeled(self, wheel: Board.Wheeled) -> None:
        step = 1 if wheel.up else -1
        if self.scene and self.scene.layout.log.contains(wheel.x, wheel.y):
            self.action_scroll_log(step)
        else:
            self.action_count(step)

    def _stir(self) -> bool:
        """Skip the show and wake an away seat. Returns whether that has used the key up."""
        view, now = self.source.view, monotonic()
        revealing = self.stage.frame(now).reveal is not None
        if self.stage.busy(now):
            self.stage.skip()
            self.redraw()
        if revealing:
            self.desk.unsettle()  # or a second key to skip would start the rematch
        member = view.table.members.get(view.me or "")
        if member and member.timeouts >= 2 and view.table.running:
            self.ask(acts.Wake())
            self.desk.unsettle()
        return revealing

    # Moves and requests.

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
        self.tell(None)
        try:
            deed()
        except RaiderError as error:
            self.tell(str(error))
            return False
        return True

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

    def action_reroll(self) -> None:
        desk = self.desk
        if desk.may(Reroll()):
            every = set(range(1, len(desk.view.cup or ()) + 1))
            desk.picks = set() if desk.picks in (None, every) else every
            self.draw()

    def action_pick(self, place: int) -> None:
        self.desk.pick(place)
        self.draw()

    def action_rematch(self) -> None:
        if self.desk.meant(self.source.view):
            self.ask(acts.Start())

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

    # The rest of the keys.

    async def action_back(self) -> None:
        if self._box:
            self._close_box()
        elif self.desk.folding or self.desk.picks is not None:
            self.desk.folding, self.desk.picks = False, None
            self.draw()
        else:
            await self.action_menu()

    def action_hide(self) -> None:
        if self.base.settings.hidden_cup:
            self.peek_until = monotonic() + PEEK if self.covered else 0
        else:
            self.covering = not self.covering
        self.tell(None)  # a hint may speak of the cup
        self.draw()

    def action_hint(self) -> None:
        view = self.desk.view
        if not view.me:
            return
        if not self.coaching:
            why = "in your settings" if view.table.rules.coach else "at this table"
            self.tell(f"The coach is turned off {why}.", "lamp")
        elif not view.table.running:
            from .pages import review

            self.app.push_screen(review(self.decisions))
        elif view.legal and view.sight:
            advice = hint(view.sight, Random())
            self.desk.folding, self.desk.picks = False, None
            if isinstance(advice.move, Claim) and self.desk.picker:
                self.desk.picker.choose(advice.move)
            elif isinstance(advice.move, Reroll):
                self.desk.picks = set(advice.move.places or range(1, len(view.cup or ()) + 1))
            self.tell(f"Coach: {advice.why}", "good", 10)
        else:
            self.tell("The coach has a hint when you have a move.", "lamp")

    def action_scroll_log(self, back: int) -> None:
        self.talk.scroll(back)
        self.draw()

    def action_dismiss_note(self) -> None:
        self.tell(None)

    async def action_rules(self) -> None:
        await self.app.run_action("rules")

    async def action_menu(self) -> None:
        await self.app.run_action("table_menu")

    async def action_leave(self) -> None:
        await self.app.run_action("leave_table")

    # The command box.

    async def action_talk(self) -> None:
        await self._open_box(talking=True)

    async def action_type(self) -> None:
        await self._open_box(talking=False)

    async def _open_box(self, talking: bool) -> None:
        from .command_box import CommandBox

        if self.source.view.me and not self._box:
            self._box = CommandBox(talking)
            await self.mount(self._box)
            self.set_focus(self._box.query_one("Input"))

    def _close_box(self) -> None:
        if self._box:
            self.set_focus(None)
            self._box.remove()
            self._box = None
            self.desk.unsettle()

    async def on_input_submitted(self, event: "Input.Submitted") -> None:
        text = clean(event.value)
        if not self._box:
            return
        done = not text or (
            self.ask(acts.Say(text)) if self._box.talking else await self._obey(text)
        )
        if done:
            self._close_box()

    async def _obey(self, text: str) -> bool:
        from ..lines.answers import answer
        from ..typed import CarryOn, Quit, Show, read_command
        from .pages import Page

        try:
            command = read_command(text, self.source.view.table.rules)
        except RaiderError as error:
            self.tell(str(error))
            return False
        match command:
            case Quit():
                await self.action_leave()
            case CarryOn():
                self.run_worker(self._carry_on())
            case Show("hint"):
                self.action_hint()
            case Show("rules"):
                await self.action_rules()
            case Show(topic):
                lines = answer(topic, self.source.view)
                self.app.push_screen(Page(topic.capitalize(), Content("\n".join(lines))))
            case Fold() if self.desk.may(Fold()):
                self.action_fold()
                return self.desk.folding
            case _:
                return self.play(command) if isinstance(command, Move) else self.ask(command)
        return True

    async def _carry_on(self) -> None:
        try:
            await self.source.carry_on()
        except RaiderError as error:
            self.tell(str(error))
