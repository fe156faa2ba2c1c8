"""The Wi-Fi network that a second QR code joins. Its password is never stored or sent."""

from typing import NamedTuple

from raider_tui.engine.errors import BadSetting

PASSWORD_VARIABLE = "RAIDER_WIFI_PASSWORD"
NAME_BYTES, SHORTEST_PASSWORD, LONGEST_PASSWORD = 32, 8, 64  # as 802.11 and WPA have them


class Wifi(NamedTuple):
    name: str = ""  # empty for none
    password: str = ""  # empty for an open network

    def __repr__(self) -> str:
        return f"Wifi({self.name!r})"  # keeps the password out of crash reports

    @property
    def code(self) -> str:
        """What its QR code holds, or nothing."""
        if not self.name:
            return ""
        from segno.helpers import make_wifi_data  # slow to import

        return make_wifi_data(self.name, self.password or None, "WPA" if self.password else None)

    def check(self) -> None:
        """Raises `BadSetting`. Spaces count, so nothing is tidied."""
        if not (self.name + self.password).isprintable():
            raise BadSetting("The Wi-Fi's name or password has a hidden character: type it again.")
        if len(self.name.encode()) > NAME_BYTES:
            raise BadSetting(f"A Wi-Fi's name is at most {NAME_BYTES} bytes long: check it.")
        length = len(self.password)
        if self.name and length and not SHORTEST_PASSWORD <= length <= LONGEST_PASSWORD:
            raise BadSetting(
                f"A Wi-Fi password has {SHORTEST_PASSWORD} to {LONGEST_PASSWORD} characters, "
                "or none on an open network."
            )
