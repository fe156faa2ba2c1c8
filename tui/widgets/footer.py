"""Textual's footer, with one key drawn as a button and labels that can change."""

from collections.abc import Mapping
from typing import Any

from textual import widgets
from textual.app import ComposeResult
from textual.screen import Screen


class Footer(widgets.Footer):
    """`main` is the button's action. `labels` renames actions, and an empty label hides one."""

    DEFAULT_CSS = """
    Footer { dock: none; }
    Footer FooterKey { margin-right: 1; background: transparent; }
    Footer.-tight FooterKey { margin-right: 0; }
    Footer FooterKey:hover { background: $panel; }
    Footer FooterKey.-main { background: $primary; }
    Footer .-main .footer-key--key, Footer .-main .footer-key--description {
        color: $background; background: $primary; text-style: bold;
    }
    Footer .-main .footer-key--description { padding: 0 1; }
    """

    def __init__(self, main: str = "", labels: Mapping[str, str] | None = None) -> None:
        super().__init__()
        self._main, self._labels = main, labels or {}
        self._drawn: object = None

    def show(self, main: str = "", labels: Mapping[str, str] | None = None) -> None:
        self._main, self._labels = main, labels or {}
        if self.is_attached:
            self.refresh_bindings()

    def compose(self) -> ComposeResult:
        keys: list[Any] = list(super().compose())
        for key in keys:
            key.description = self._labels.get(key.action, key.description)
            key.set_class(key.action == self._main, "-main", update=False)
        keys = [key for key in keys if key.description]
        needed = sum(len(key.key_display + key.description) + 4 for key in keys)
        self.set_class(needed > self.size.width > 0, "-tight")
        yield from sorted(keys, key=lambda key: key.action != self._main)

    def bindings_changed(self, screen: Screen[Any]) -> None:
        super().bindings_changed(screen)
        if not self.app.app_focus:  # Textual leaves the footer of an unfocused window stale
            self.call_after_refresh(self.recompose)

    async def recompose(self) -> None:
        """Rebuilding the keys is slow, so it is skipped unless they have changed."""
        if not self.is_attached:
            return
        shown = [each[1:] for each in self.screen.active_bindings.values() if each.binding.show]
        if (self._main, self._labels, shown) != self._drawn:
            self._drawn = self._main, self._labels, shown
            await super().recompose()
