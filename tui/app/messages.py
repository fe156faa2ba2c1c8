"""What screens ask of the shell."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from textual.message import Message

if TYPE_CHECKING:
    from raider_tui.net.lan.listing import Listing


@dataclass
class HomeChoice(Message):
    """A line of the home screen's menu was chosen, with the cursor perhaps on a table."""

    action: str
    table: "Listing | None" = None


@dataclass
class LeaveTable(Message):
    go_home: bool = False  # even if the app was started for this table alone


class BecameNight(Message):
    """The table has closed, to go on as a night."""
