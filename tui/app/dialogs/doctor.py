"""What the doctor finds about this machine's network."""

from textwrap import wrap

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Static

from raider_tui.engine.errors import RaiderError

from ...widgets.dialog import Dialog, Scroller
from ...widgets.rows import muted
from ..loading import load

_WIDTH = 62  # of a finding's text


class Doctor(Dialog[None]):
    BINDINGS = [Binding("r", "examine", "check again"), Binding("enter", "close")]

    def __init__(self, interface: str | None) -> None:
        super().__init__("The doctor's findings")
        self._interface, self._findings = interface, Static()

    def body(self) -> ComposeResult:
        yield Scroller(self._findings)

    def on_mount(self) -> None:
        self.action_examine()

    def action_examine(self) -> None:
        self._findings.update(muted("Listening to the network for a few seconds…"))
        self.run_worker(self._examine(), exclusive=True)

    async def _examine(self) -> None:
        await load("raider_tui.net.lan.doctor")
        from raider_tui.net.lan.doctor import diagnose

        try:
            findings = [(each.ok, each.text) for each in await diagnose(self._interface)]
        except RaiderError as error:
            findings = [(False, str(error))]
        self._findings.update(Content("\n").join(_finding(ok, text) for ok, text in findings))


def _finding(ok: bool, text: str) -> Content:
    mark = Content.styled("ok " if ok else "!! ", "bold $success" if ok else "bold $warning")
    return mark + Content("\n   ".join(wrap(text, _WIDTH)))
