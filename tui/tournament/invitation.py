"""How to enter a tournament, with the phones' QR code where there is room for it."""

from collections.abc import Callable
from time import monotonic

from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Size
from textual.widgets import Static

from raider_tui.net.event.tournament.feed import EventFeed

from ..terminal.base_app import BaseApp
from ..web.qr import TURN, fitting_codes
from ..widgets.dialog import Dialog
from ..widgets.rows import muted


def invitation(feed: EventFeed, room: Size, app: BaseApp, problem: str = "") -> Content:
    """In a small room it is the QR code alone, and the frame must give the link and command.

    `problem` is why no other machine can reach this one.
    """
    if problem:
        return Content.styled(f"\n{problem}", "$error")
    code = f" --code {feed.code}" if feed.code else ""
    command = Content.styled(f"raider-tui join{code}", "bold $primary")
    by_address = Content(f"raider-tui join {feed.addresses[0]}{code}")
    gap = Content()
    laptops = [
        muted("On a laptop, run"),
        command,
        gap,
        muted("or if that finds nothing"),
        by_address,
    ]
    wall = [gap, muted("For the projector, run"), Content(f"raider-tui watch{code}")]
    if not feed.web_url:
        return Content("\n").join([gap, *laptops, *wall, gap, muted("m turns phones on")])
    link = Content.styled(feed.web_url, "bold $primary")
    picture = _qr_codes(feed.web_url, room, app)
    for lines in ([*picture, link, gap, *laptops, *wall], [*picture, link, command], picture):
        if picture and len(lines) <= room.height:
            return Content("\n").join(lines)
    phones = [muted("On a phone, open"), link, muted("m shows its QR code"), gap]
    return Content("\n").join([*phones, *laptops, *wall])


def _qr_codes(url: str, room: Size, app: BaseApp) -> list[Content]:
    drawn = fitting_codes(url, app.wifi.code, room, app.ascii, int(monotonic() // TURN))
    lines = [Content.styled(line, "#000000 on #ffffff") for line in drawn]
    return [line.highlight_regex("#+", style="#000000 on #000000") for line in lines]


class ShowInvitation(Dialog[None]):
    DEFAULT_CSS = """
    ShowInvitation #frame { padding-top: 0; }
    ShowInvitation #frame Footer { margin-top: 0; }
    ShowInvitation Static { text-align: center; }
    """

    def __init__(self, title: str, content: Callable[[], Content]) -> None:
        super().__init__(title, "close")
        self._content, self._shown = content, Static(content())

    def body(self) -> ComposeResult:
        yield self._shown

    def on_mount(self) -> None:
        self.set_interval(1, lambda: self._shown.update(self._content()))
