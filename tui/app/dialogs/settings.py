"""The settings screen. Each change takes effect, and is saved, at once."""

from textual import events, getters
from textual.app import ComposeResult
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from raider_tui.engine.errors import BadSetting

from ...keys import KEYS, check_clash, keys_in_use, read_key
from ...present.rules import value_text
from ...settings import ABOUT, THEME_NAMES, Settings, settings_path
from ...terminal.base_app import BaseApp
from ...widgets import dice
from ...widgets.dialog import Dialog
from ...widgets.dials import Dial, Dials, Form, turned
from ...widgets.footer import Footer
from ...widgets.prompt import name_prompt
from ...widgets.rows import centred, muted
from ..sign import dice_lines

_KEY = "key-"  # starts the id of a key's row


class Sample(Widget):
    """A cup as the table would draw it with these settings."""

    app = getters.app(BaseApp)
    ALLOW_SELECT = False

    def render(self) -> Content:
        settings = self.app.settings
        faces = (dice.BLANK,) * 5 if settings.hidden_cup else (1, 3, 5, 5, 6)
        lines = dice_lines(faces, dice.MEDIUM, self.app.ascii, lit=(5,))
        return Content("\n").join(centred(line, self.size.width) for line in lines)


class SettingsScreen(Form[None]):
    app = getters.app(BaseApp)
    DEFAULT_CSS = """
    SettingsScreen #sheet { max-height: 38; }
    SettingsScreen Sample { height: 6; text-wrap: nowrap; text-overflow: clip; }
    SettingsScreen.-short Sample { display: none; }
    """

    def __init__(self) -> None:
        self._sample = Sample()
        footer = Footer("dismiss", {"dismiss": "Done", "select": "edit"})
        super().__init__("Settings", footer, self._sample, label=15)

    def draw(self) -> None:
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
        self.dials.set([p._replace(width=15) if isinstance(p, Dial) else p for p in parts])
        self._sample.refresh()
        if problem := self.app.settings_problem:
            self.summary.update(Content.styled(f"Changes are not saved. {problem}", "$error"))
        else:
            self.summary.update(muted(f"Kept in {settings_path()}"))

    def _change(self, settings: Settings) -> None:
        self.app.change_settings(settings)
        self.draw()

    def on_dials_turned(self, event: Dials.Turned) -> None:
        settings = self.app.settings
        if event.id == "theme":
            self._change(settings.but(theme=turned(THEME_NAMES, settings.theme, event.by)))
        else:
            self._change(settings.but(**{event.id: not getattr(settings, event.id)}))

    def on_option_list_option_selected(self) -> None:
        settings, chosen = self.app.settings, self.dials.current or ""
        if chosen == "name":
            self.app.push_screen(name_prompt(value=settings.name), self._rename)
        elif chosen == "reset":
            self._change(settings.but(keys={}))
        elif chosen.startswith(_KEY):
            self.app.push_screen(KeyPrompt(chosen.removeprefix(_KEY), settings.keys), self._rekey)
        else:
            self.dials.action_turn(1)

    def _rename(self, name: str | None) -> None:
        if name:
            self._change(self.app.settings.but(name=name))

    def _rekey(self, keys: dict[str, str] | None) -> None:
        if keys is not None:
            self._change(self.app.settings.but(keys=keys))


class KeyPrompt(Dialog[dict[str, str]]):
    """Answers with all the changed keys."""

    def __init__(self, action: str, keys: dict[str, str]) -> None:
        super().__init__(KEYS[action].about, "keep the old one")
        self._action, self._keys = action, keys
        self._text = Static("Press the new key.", id="text")

    def body(self) -> ComposeResult:
        yield self._text

    def on_key(self, event: events.Key) -> None:
        if event.key == "escape":
            return
        event.stop()
        event.prevent_default()
        try:
            typed = event.character if event.is_printable and len(event.key) > 1 else event.key
            keys = {**self._keys, self._action: read_key(self._action, typed or "")}
            check_clash(self._action, keys)
        except BadSetting as error:
            self._text.update(Content.styled(str(error), "$error"))
        else:
            self.answer({action: k for action, k in keys.items() if k != KEYS[action].default})
