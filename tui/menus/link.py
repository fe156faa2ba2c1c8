"""A question with a link and its QR code beside it."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.geometry import Size

from ..widgets.dialog import Choice, QuestionDialog
from .qr_code import QrCode

_WORDS = 33  # cells that the text needs beside the code
_EDGES = 6  # cells of frame and margins


class LinkDialog(QuestionDialog):
    DEFAULT_CSS = """
    LinkDialog #frame { width: 80; padding: 0 1; }
    LinkDialog QrCode { dock: left; }
    LinkDialog #frame #text { margin: 1 0 1 2; }
    LinkDialog #frame Rows { margin: 0 0 0 2; }
    LinkDialog #frame Footer { margin: 1 0 0 2; }
    """

    def __init__(
        self, title: str, url: str, text: str, choices: Sequence[Choice], with_wifi: bool = False
    ) -> None:
        super().__init__(title, f"{url}\n\n{text}", choices)
        self._url, self._code = url, QrCode(with_wifi)

    def body(self) -> ComposeResult:
        yield self._code
        yield from super().body()

    def on_mount(self) -> None:
        self.app.clear_notifications()  # a toast may lie on the code

    def on_resize(self) -> None:
        width, height = self.app.size
        size = self._code.show(self._url, Size(width - _WORDS - _EDGES, height - 2))
        frame = self.query_one("#frame").styles
        wanted = size.width + max(len(self._url) + _EDGES, 50)  # a link that wraps cannot be copied
        frame.min_height, frame.width = size.height + 2, min(max(wanted, 80), width)
