"""What the forms for a table and for an event share: the rules, the Wi-Fi and the summary."""

from textual import getters
from textual.content import Content
from textual.widget import Widget

from raider_tui.engine.errors import BadSetting

from ..terminal.base_app import BaseApp
from ..widgets.dials import Dial, Dials, Form, T
from ..widgets.footer import Footer
from ..widgets.rows import muted
from ..widgets.rule_dials import RuleDials
from ..wifi import LONGEST_PASSWORD, NAME_BYTES


class GameForm(Form[T | None]):
    """A subclass draws its dials and turns them. Enter submits it, unless something is wrong."""

    app = getters.app(BaseApp)
    rule_dials: RuleDials

    def __init__(self, title: str, verb: str, *above: Widget, label: int = 12) -> None:
        super().__init__(title, Footer("select", {"select": verb}), *above, label=label)
        self._wifi = self.app.wifi
        self._asks_wifi = False

    def type(self, key: str, text: str) -> None:
        """A subclass takes its own dials first."""
        if key == "wifi":
            self._wifi = self._wifi._replace(name=text)
        elif key == "password":
            self._wifi = self._wifi._replace(password=text)
        else:
            self.rule_dials.type(key, text)

    def check(self) -> None:
        """Raises `BadSetting` for a fault in a subclass's own dials."""
        raise NotImplementedError

    def outlook(self) -> str:
        """What the answers come to, such as how long it will take."""
        raise NotImplementedError

    def submit(self) -> T:
        raise NotImplementedError

    def wifi_dials(self, phones: bool) -> list[Dial]:
        self._asks_wifi, (name, password) = phones, self._wifi
        about = "Type its name for a code that joins it."
        dials = [Dial("wifi", "Wi-Fi", name, about, False, NAME_BYTES, blank="no code")]
        if name:
            about, most = "It is in that code, and is not stored.", LONGEST_PASSWORD
            dials.append(Dial("password", "Password", password, about, False, most, blank="none"))
        return dials if phones else []

    def show(self, *parts: Dial | str) -> None:
        self.dials.set(parts)
        self.on_option_list_option_highlighted()

    @property
    def _fault(self) -> str | None:
        try:
            self.check()
            if self._asks_wifi:
                self._wifi.check()
        except BadSetting as error:
            return self.rule_dials.fault or str(error)
        return self.rule_dials.fault

    def on_resize(self) -> None:
        self.draw()

    def on_option_list_option_highlighted(self) -> None:
        if fault := self._fault:
            return self.summary.update(Content.styled(fault, "bold $error"))
        about = self.rule_dials.typing_help(self.dials.dial) or "Every line can be left as it is."
        self.summary.update(muted(about) + f"\n{self.outlook()}")

    def on_dials_typed(self, event: Dials.Typed) -> None:
        self.type(event.id, event.text)
        self.draw()

    def on_option_list_option_selected(self) -> None:
        if self._fault:
            self.app.bell()
        elif self.app.screen is self:
            self.app.wifi = self._wifi if self._asks_wifi else self.app.wifi
            self.dismiss(self.submit())
