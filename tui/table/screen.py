"""The table screen: what each key, click and typed line does."""

from collections.abc import Callable
from time import monotonic
from typing import TYPE_CHECKING

from textual import events, getters
from textual.app import ComposeResult
from textual.screen import Screen

from raider_tui.engine.moves import face_name
from raider_tui.engine.text import clean
from raider_tui.net.source import Source
from raider_tui.net.table import acts

from ..actions.command import Actor
from ..keys import FIXED, KEYS
from ..menus.command_menu import CommandMenu
from ..terminal.base_app import BaseApp
from . import key_bar
from .actions import Actions
from .board import Board
from .input_state import REACTION
from .pages import review
from .picker import Picker
from .view import STYLESHEET, Overlay, TableView

if TYPE_CHECKING:
    from textual.widgets import Input

    from .command_box import CommandBox

_RACE = 1.2  # seconds after a call in which another is taken to have raced it
_ASIDES = ("talk", "type", "rules", "menu", "leave")  # these skip a reveal, and still do their job


class TableScreen(Screen[None]):
    app = getters.app(BaseApp)
    CSS_PATH = STYLESHEET
    AUTO_FOCUS = ""
    BLANK = True  # the board covers it
    BINDINGS = [*key_bar.BINDINGS]

    def __init__(
        self, source: Source, overlay: Overlay | None = None, menu: CommandMenu | None = None
    ) -> None:
        """Typed lines go to the `menu`, which may reach more than this table."""
        super().__init__()
        guessing = menu.actor().guessing if menu else None
        self.source, self.table = source, TableView(source, overlay, guessing)
        self.input, self.actions = self.table.input, Actions(self.table)
        self._menu = menu
        self._box: CommandBox | None = None

    def compose(self) -> ComposeResult:
        yield self.table

    def on_screen_resume(self) -> None:
        self.input.unsettle()  # the key that closed a dialog may come twice
        self.table.redraw()

    # Any key or click.

    async def on_key(self, event: events.Key) -> None:
        pressed = (event.key, event.character)
        action = next((each for each in KEYS if self.app.key_for(each) in pressed), None)
        if self._box and event.is_printable:
            # It was typed before the box had the focus, and must not be taken for a move.
            self._box.append(event.character or "")
        elif self._box:
            return
        elif not self._interrupt(action):
            if action not in ("talk", "type"):
                if not action and event.is_printable and event.character not in FIXED:
                    self._nothing(f"The key {event.character}")
                return
            await self._open_box(talking=action == "talk")  # now, ahead of the keys that follow
        event.stop()
        event.prevent_default()

    async def on_board_pressed(self, press: Board.Pressed) -> None:
        self._close_box()
        scene, action = self.table.scene, press.action
        # The call button has gone by the time that a beaten caller's click arrives.
        missed = not action and scene and scene.layout.buttons.contains(*press.at)
        name = action and action.removeprefix("press('").removesuffix("')")
        if not self._interrupt(self.table.follower.beaten[0] if missed else name) and action:
            await self.run_action(action)

    def on_board_wheeled(self, wheel: Board.Wheeled) -> None:
        step, scene = 1 if wheel.up else -1, self.table.scene
        if scene and scene.layout.log.contains(wheel.x, wheel.y):
            self.table.scroll_log(step)
        elif self.input.bidding:
            self.action_count(step)

    def _interrupt(self, action: str | None) -> bool:
        """Skip an animation and wake an away seat. Returns whether that has used the key up."""
        view, now, animation = self.source.view, monotonic(), self.table.follower.animation
        revealing = animation.frame(now).step is not None
        raced, when = self.table.follower.beaten
        if action == raced and now < when + _RACE:
            self.actions.press(raced)
            return True
        if revealing and now < animation.started + REACTION:
            return action not in _ASIDES  # it was pressed before there was anything to skip
        if animation.busy(now):
            animation.skip()
            self.table.redraw()
        if revealing:
            self.input.unsettle()  # or a second key to skip would start the rematch
        member = view.table.members.get(view.me or "")
        if member and member.away and view.table.running:
            self.actions.ask(acts.Wake())
            self.input.unsettle()
        return revealing and action not in _ASIDES

    def _nothing(self, what: str = "That key") -> None:
        """While the player's clock runs, no key fails in silence."""
        if self.input.offer.timeout:
            keys = f"{self.app.key_for('rules')} lists the keys"
            self.table.tell(f"{what} does nothing here: use a button, or {keys}.", "notice", 3)

    # Moves, and the bid picker.

    async def action_bid(self) -> None:
        self.actions.main()

    def action_press(self, id: str) -> None:
        if id in key_bar.GUESSES:
            self.actions.guess(key_bar.GUESSES[id])
        else:
            self.actions.press(id)

    def action_pick(self, place: int) -> None:
        self.input.pick(place)
        self.table.draw()

    def _adjust(self, change: Callable[[Picker], None]) -> None:
        if picker := self.input.bidding:
            change(picker)
            self.table.draw_controls()
        else:
            self._nothing()

    def action_count(self, step: int) -> None:
        self._adjust(lambda picker: picker.step_count(step))

    def action_face(self, step: int) -> None:
        self._adjust(lambda picker: picker.step_face(step))

    def action_turn_to(self, face: int) -> None:
        self._adjust(lambda picker: picker.turn_to(face))

    def action_bet(self, step: int) -> None:
        picker = self.input.bidding
        if step > 0 and self.input.action("top_up"):
            self.actions.press("top_up")
        elif picker and len(picker.bets) == 1:
            self._nothing()
        else:
            self._adjust(lambda picker: picker.step_bet(step))

    def action_stride(self, step: int) -> None:
        self._adjust(lambda picker: picker.stride_bet(step))

    def action_number(self, number: int) -> None:
        picker = self.input.bidding
        if self.input.picks is not None:
            self.action_pick(number)
        elif picker and picker.faces and number not in picker.faces:
            self.table.tell(f"No bid on {face_name(number)} is open to you.", "notice", 3)
        elif picker and not picker.faces:
            self._nothing()
        else:
            self._adjust(lambda picker: picker.lowest_on(number))

    # The rest of the keys.

    async def action_back(self) -> None:
        if self._box:
            self._close_box()
        elif self.input.confirming or self.input.picks is not None:
            self.input.cancel()
            self.table.draw()
        elif self.input.action("refuse"):
            self.actions.press("refuse")
        else:
            await self.action_menu()

    def action_hide(self) -> None:
        self.table.toggle_cover()

    def action_hint(self) -> None:
        view = self.input.view
        if not view.me:
            return
        if not self.table.coaching:
            why = "in your settings" if view.table.rules.coach else "at this table"
            self.table.tell(f"The coach is turned off {why}.", "notice")
        elif view.table.in_game(view.me):
            self.actions.hint()
        else:
            self.app.push_screen(review(self.table.follower.decisions))

    def action_scroll_log(self, back: int) -> None:
        self.table.scroll_log(back)

    def action_dismiss_note(self) -> None:
        self.table.tell(None)

    async def action_rules(self) -> None:
        await self.app.run_action("rules")

    async def action_practise(self) -> None:
        if self.table.scene and self.table.scene.controls.practice:
            await self.app.run_action("practise")
        else:
            self._nothing()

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
            self.input.unsettle()

    async def on_input_submitted(self, event: "Input.Submitted") -> None:
        from .typed_lines import obey

        text, box = clean(event.value), self._box
        menu = self._menu or CommandMenu(self.app, lambda: Actor(self.source))
        line = f"say {text}" if box and box.talking else text
        if box and (not text or await obey(self, self.actions, menu, line)):
            self._close_box()
