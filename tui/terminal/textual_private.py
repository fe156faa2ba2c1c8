"""Every use of Textual's private parts. pyproject.toml allows only the release that has them."""

import sys

from textual.app import App
from textual.worker import WorkerFailed

from raider_tui.engine.decoding import text_decoder


class PatchedApp(App[None]):
    def __init__(self) -> None:
        super().__init__()
        # Textual's own decoder ends the app at the first byte that is not UTF-8.
        if driver := sys.modules.get("textual.drivers.linux_driver"):
            vars(driver)["getincrementaldecoder"] = lambda _: text_decoder

    def _fatal_error(self) -> None:
        """Reports a crash without the local variables, which could hold a cup."""
        from rich.traceback import Traceback  # slow to import

        error: BaseException = self._exception or RuntimeError("unknown")
        if isinstance(error, WorkerFailed):
            error = error.error
        self.panic(Traceback.from_exception(type(error), error, error.__traceback__, width=None))
