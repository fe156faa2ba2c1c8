"""A link as a QR code, for a phone's camera."""

from textual import getters
from textual.content import Content
from textual.geometry import Size
from textual.widgets import Static

from ..terminal.base_app import BaseApp


class QrCode(Static):
    app = getters.app(BaseApp)
    DEFAULT_CSS = "QrCode { width: auto; height: auto; color: #000000; background: #ffffff; }"
    ALLOW_SELECT = False

    def show(self, url: str | None, room: Size) -> Size:
        """Returns the size that it takes. Half a code is no use, so it hides if it cannot fit."""
        size = Size()
        if url:
            from ..web.qr import qr_lines

            lines = qr_lines(url, self.app.ascii)
            size = Size(len(lines[0]), len(lines))
            self.update(Content("\n".join(lines)).highlight_regex("#+", style="on #000000"))
        self.display = bool(size) and size.width <= room.width and size.height <= room.height
        return size if self.display else Size()
