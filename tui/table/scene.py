"""All that one frame is drawn from."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from raider_tui.net.view import View

from ..present.model import Deed, SeatModel, TableModel
from ..present.status import status
from ..widgets.canvas import Span, width_of
from ..widgets.cells import shorten
from .animation import Frame
from .art import OUTLINED
from .input_state import InputState
from .layout import Layout

WARNING = 10  # seconds left on the clock


class Button(NamedTuple):
    label: str
    action: str  # of the screen
    key: str = ""  # an action of `keys.KEYS`, or else a key's name
    look: str = "button"
    price: str = ""


class ButtonRow(NamedTuple):
    prompt: Span | None = ("", "plain")  # None leaves the row to the bid picker
    buttons: tuple[Button, ...] = ()
    menu: bool = True  # whether the table has one
    practice: bool = False  # whether the player may practise meanwhile
    guesses: bool = False  # whether the player may guess at the bid


@dataclass(repr=False)
class TableScene:
    view: View
    model: TableModel
    input: InputState
    frame: Frame
    layout: Layout
    seats: tuple[SeatModel, ...]  # in the order of `layout.seats`
    now: float
    key_for: Callable[[str], str]
    ascii: bool
    flat: bool  # the terminal cannot shade, so shapes need outlines
    covered: bool  # this player's cup
    coach: bool
    note: Span | None
    last_verdict: str | None  # of the hand before
    prize: int  # what the winner of the game took from the pot
    typing: bool  # the command box lies over the keys
    controls: ButtonRow = ButtonRow()  # noqa: RUF009

    def left(self, kind: str) -> float | None:
        """Seconds until the table stops waiting, if it is this kind of wait."""
        clock = self.model.clock
        return max(clock.deadline - self.now, 0) if clock and clock.kind == kind else None

    def fits(self, prompt: str) -> bool:
        return width_of(prompt) <= self.layout.picker.width

    @property
    def countdown(self) -> float | None:
        """Seconds until the table stops waiting for its owner, or for someone absent."""
        clock = self.model.clock
        return self.left(clock.kind) if clock and self.model.awaited else self.left("owner")

    @property
    def status(self) -> str | None:
        return self.model.status if self.countdown is None else status(self.view, self.countdown)

    @property
    def clock(self) -> int | None:
        left = self.left("turn")
        return None if left is None else ceil(left)

    @property
    def hurry(self) -> str | None:
        """The clock's warning, with what happens when it runs out."""
        seconds, timeout = self.clock, self.input.offer.timeout
        if seconds is None or seconds > WARNING or not timeout:
            return None
        return f"{seconds} s left, and then you {timeout}"

    @property
    def shows_odds(self) -> bool:
        return self.coach and not self.frame.shaking

    @property
    def dim(self) -> str:
        """The look of a die that does not count."""
        return OUTLINED if self.flat else "die-dim"

    @property
    def metal(self) -> str:
        """The ink of this table's money."""
        money = self.model.money
        return money if money in ("copper", "silver", "gold") else "notice"


def said(deed: Deed) -> str:
    """With a long name cut short, so that the rest of the sentence shows."""
    return f"{shorten(deed.who, 16)} {deed.what}"
