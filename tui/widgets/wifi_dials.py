"""A form's lines for the Wi-Fi that phones are to join."""

from raider_tui.engine.errors import BadSetting

from ..wifi import LONGEST_PASSWORD, NAME_BYTES, Wifi
from .dials import Dial


class WifiDials:
    def __init__(self, wifi: Wifi) -> None:
        self.wifi = wifi

    def dials(self) -> list[Dial]:
        name, password = self.wifi
        about = "Type its name for a code that joins it."
        dials = [Dial("wifi", "Wi-Fi", name, about, False, NAME_BYTES, blank="no code")]
        about = "It is in that code, and is not stored."
        secret = Dial(
            "password", "Password", password, about, False, LONGEST_PASSWORD, blank="none"
        )
        return [*dials, secret] if name else dials

    def type(self, key: str, text: str) -> bool:
        """False if the line is not one of these."""
        if key in ("wifi", "password"):
            name, password = self.wifi
            self.wifi = Wifi(text, password) if key == "wifi" else Wifi(name, text)
        return key in ("wifi", "password")

    @property
    def fault(self) -> str | None:
        try:
            self.wifi.check()
        except BadSetting as error:
            return str(error)
        return None
