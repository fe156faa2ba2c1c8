"""A link as a QR code, for a phone's camera."""

from textual import getters
from textual.content import Content
from textual.geometry import Size
from textual.widgets import Static

from ..terminal.base_app import BaseApp
from ..web.qr import TURN, fitting_codes


class QrCode(Static):
    app = getters.app(BaseApp)
    DEFAULT_CSS = "QrCode { width: auto; height: auto; color: #000000; background: #ffffff; }"
    ALLOW_SELECT = False

    def __init__(self, with_wifi: bool = False) -> None:
        """`with_wifi` adds the code that joins the app's Wi-Fi, if it has one."""
        super().__init__()
        self._with_wifi, self._turn = with_wifi, 0
        self._shown: tuple[str | None, Size] = None, Size()

    def on_mount(self) -> None:
        if self._with_wifi and self.app.wifi.name:
            self.set_interval(TURN, self._take_turns)

    def _take_turns(self) -> None:
        self._turn += 1
        self.show(*self._shown)

    def show(self, url: str | None, room: Size) -> Size:
        """Returns the size that it takes. Half a code is no use, so it hides if it cannot fit."""
        self._shown, lines = (url, room), []
        if url:
            wifi = self.app.wifi.code if self._with_wifi else ""
            lines = fitting_codes(url, wifi, room, self.app.ascii, self._turn)
            self.update(Content("\n".join(lines)).highlight_regex("#+", style="on #000000"))
        self.display = bool(lines)
        return Size(len(lines[0]), len(lines)) if lines else Size()
