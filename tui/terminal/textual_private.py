"""Every use of Textual's private parts. pyproject.toml allows only the release that has them."""

import sys

from rich.console import Group
from rich.text import Text
from textual import events
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.await_remove import AwaitRemove
from textual.dom import DOMNode
from textual.keys import Keys
from textual.widget import Widget
from textual.worker import WorkerFailed

from ..failures import record_failure
from ..streams import text_decoder


class _Parser(XTermParser):
    def _sequence_to_key_events(self, sequence: str, alt: bool = False) -> list[events.Key]:
        """Drops a key whose number is no character."""
        try:
            keys = list(super()._sequence_to_key_events(sequence, alt))
            "".join(key.character or "" for key in keys).encode()
        except (ValueError, OverflowError):
            return [events.Key(Keys.Ignore, None)]
        return keys


class PatchedApp(App[None]):
    def __init__(self) -> None:
        super().__init__()
        # Textual's own decoder and parser end the app at the first input that they cannot read.
        for name in ("linux_driver", "win32"):
            if driver := sys.modules.get(f"textual.drivers.{name}"):
                vars(driver)["XTermParser"] = _Parser
                vars(driver)["getincrementaldecoder"] = lambda _: text_decoder

    def _prune(self, *nodes: Widget, parent: DOMNode | None = None) -> AwaitRemove:
        """Textual stops a node's workers only after its children, which they draw on, have gone."""
        for node in nodes:
            self.workers.cancel_node(node)
        return super()._prune(*nodes, parent=parent)

    def _fatal_error(self) -> None:
        """Reports a crash without the local variables, which could hold a cup."""
        from rich.traceback import Traceback  # slow to import

        error: BaseException = self._exception or RuntimeError("unknown")
        if isinstance(error, WorkerFailed):
            error = error.error
        trace = Traceback.from_exception(type(error), error, error.__traceback__, width=None)
        self.panic(Group(trace, Text(record_failure(error))))  # it prints only one
