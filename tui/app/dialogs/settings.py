"""The settings screen. Each change takes effect, and is saved, at once."""

from textual import events, getters
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Static

from raider_tui.engine.errors import BadSetting

from ...keys import KEYS, check_clash, keys_in_use, read_key
from ...present.rules import value_text
from ...settings import ABOUT, THEME_NAMES, Settings, settings_path
from ...terminal.base_app import BaseApp
from ...widgets import dice
from ...widgets.dialog import Dialog
from ...widgets.dials import Dial, Dials, turned
from ...widgets.hints import Hint, Hints
from ...widgets.rows import Rows, centred, muted
from ..sign import dice_lines
from .prompts import name_prompt

_KEY = "key-"  # starts the id of a key's row


class Sample(Widget):
    """A cup as the table would draw it with these settings."""

    app = getters.app(BaseApp)
    ALLOW_SELECT = False

    def render(self) -> Content:
        settings = self.app.settings
        faces = (dice.BLANK,) * 5 if settings.hidden_cup else (1, 3, 5, 5, 6)
        lines = dice_lines(faces, dice.MEDIUM, settings.ascii, lit=5)
        return Content("\n").join(centred(line, self.size.width) for line in lines)


class SettingsScreen(Screen[None]):
    app = getters.app(BaseApp)
    BINDINGS = [Binding("escape", "dismiss")]

    def __init__(self) -> None:
        super().__init__(classes="sheet")
        self._dials, self._summary = Dials(label=15), Static(id="summary")
        self._sample = Sample()

    def compose(self) -> ComposeResult:
        self._draw()
        with Vertical(id="sheet") as sheet:
            sheet.border_title = "Settings"
            yield self._sample
            yield self._dials
            yield self._summary
            yield Hints(
                Hint("esc", "Done", "dismiss", main=True),
                Hint("↑↓", "move"),
                Hint("←→", "change"),
                Hint("enter", "edit"),
            )

    def _draw(self) -> None:
        settings = self.app.settings
        parts: list[Dial | str] = []
        for key, about in ABOUT.items():
            label = "ASCII only" if key == "ascii" else key.replace("_", " ").capitalize()
            value = value_text(getattr(settings, key))
            parts.append(Dial(key, label, value, about, turns=key != "name", blank="not set"))
        parts.append("Keys at the table")
        for action, key in keys_in_use(settings.keys).items():
            label, changed = action.replace("_", " ").capitalize(), action in settings.keys
            parts.append(Dial(_KEY + action, label, key, KEYS[action].about, False, 0, changed))
        parts.append(Dial("reset", "Usual keys", "restore", "Put every key back.", turns=False))
        self._dials.set([p._replace(width=15) if isinstance(p, Dial) else p for p in parts])
        self._sample.refresh()
        if problem := self.app.settings_problem:
            self._summary.update(Content.styled(f"Changes are not saved. {problem}", "$error"))
        else:
            self._summary.update(muted(f"Kept in {settings_path()}"))

    def _change(self, settings: Settings) -> None:
        self.app.change_settings(settings)
        self._draw()

    def on_dials_turned(self, event: Dials.Turned) -> None:
        settings = self.app.settings
        if event.id == "theme":
            self._change(settings.but(theme=turned(THEME_NAMES, settings.theme, event.by)))
        else:
            self._change(settings.but(**{event.id: not getattr(settings, event.id)}))

    def on_rows_chosen(self, event: Rows.Chosen) -> None:
        settings = self.app.settings
        if event.id == "name":
            self.app.push_screen(name_prompt(value=settings.name), self._rename)
        elif event.id == "reset":
            self._change(settings.but(keys={}))
        elif event.id.startswith(_KEY):
            self.app.push_screen(KeyPrompt(event.id.removeprefix(_KEY), settings.keys), self._rekey)
        else:
            self._dials.action_turn(1)

    def _rename(self, name: str | None) -> None:
        if name:
            self._change(self.app.settings.but(name=name))

    def _rekey(self, keys: dict[str, str] | None) -> None:
        if keys is not None:
            self._change(self.app.settings.but(keys=keys))


class KeyPrompt(Dialog[dict[str, str]]):
    """Answers with all the changed keys."""

    def __init__(self, action: str, keys: dict[str, str]) -> None:
        super().__init__(KEYS[action].about)
        self._action, self._keys = action, keys
        self._text = Static("Press the new key.", id="text")

    def body(self) -> ComposeResult:
        yield self._text
        yield Hints(Hint("esc", "keep the old one", "close"))

    def on_key(self, event: events.Key) -> None:
        if event.key == "escape":
            return
        event.stop()
        event.prevent_default()
        try:
            typed = event.character if event.is_printable else event.key
            keys = {**self._keys, self._action: read_key(self._action, typed or "")}
            check_clash(self._action, keys)
        except BadSetting as error:
            self._text.update(Content.styled(str(error), "$error"))
        else:
            self.answer({action: k for action, k in keys.items() if k != KEYS[action].default})
