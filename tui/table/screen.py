"""The table screen: what each key, click and typed line does."""

from random import Random
from time import monotonic
from typing import TYPE_CHECKING

from textual import events
from textual.binding import Binding
from textual.content import Content

from raider_tui.engine.bots.coach import hint
from raider_tui.engine.errors import RaiderError
from raider_tui.engine.moves import Claim, Fold, Move, Reroll
from raider_tui.engine.text import clean
from raider_tui.net.source import Source
from raider_tui.net.table import acts

from ..keys import KEYS
from .board import Board
from .desk import REACTION
from .playing import Playing

if TYPE_CHECKING:
    from textual.widgets import Input

    from .command_box import CommandBox

PEEK = 3  # seconds
_RACE = 1.2  # seconds after a call in which another is taken to have raced it
_ASIDES = ("talk", "type", "rules", "menu", "leave")  # these skip a reveal, and still do their job


class TableScreen(Playing):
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

    # Any key or click.

    async def on_key(self, event: events.Key) -> None:
        pressed = (event.key, event.character)
        action = next((each for each in KEYS if self.base.key_for(each) in pressed), None)
        if self._box and event.is_printable:
            # It was typed before the box had the focus, and must not be taken for a move.
            self._box.append(event.character or "")
        elif self._box or not self._stir(action):
            if self._box or action not in ("talk", "type"):
                return
            await self._open_box(talking=action == "talk")  # now, ahead of the keys that follow
        event.stop()
        event.prevent_default()

    async def on_board_pressed(self, press: Board.Pressed) -> None:
        self._close_box()
        # The call button has gone by the time that a beaten caller's click arrives.
        missed = not press.action and self.scene and self.scene.layout.buttons.contains(*press.at)
        if not self._stir("call" if missed else press.action) and press.action:
            await self.run_action(press.action)

    def on_board_wheeled(self, wheel: Board.Wheeled) -> None:
        step = 1 if wheel.up else -1
        if self.scene and self.scene.layout.log.contains(wheel.x, wheel.y):
            self.action_scroll_log(step)
        else:
            self.action_count(step)

    def _stir(self, action: str | None) -> bool:
        """Skip the show and wake an away seat. Returns whether that has used the key up."""
        view, now = self.source.view, monotonic()
        revealing = self.stage.frame(now).reveal is not None
        if action == "call" and now < self.beaten_at + _RACE:
            self.action_call()
            return True
        if revealing and now < self.stage.started + REACTION:
            return action not in _ASIDES  # it was pressed before there was anything to skip
        if self.stage.busy(now):
            self.stage.skip()
            self.redraw()
        if revealing:
            self.desk.unsettle()  # or a second key to skip would start the rematch
        member = view.table.members.get(view.me or "")
        if member and member.timeouts >= 2 and view.table.running:
            self.ask(acts.Wake())
            self.desk.unsettle()
        return revealing and action not in _ASIDES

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
        elif not view.table.in_game(view.me):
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
        from .pages import Page, typed_help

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
            case Show("help"):
                self.app.push_screen(typed_help())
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
