"""Brings back last time's Wi-Fi code. Its password is never stored, so it is asked for."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from ..last_time import SetupKind, last_times
from ..terminal.base_app import BaseApp
from ..widgets.prompt import Prompt
from ..wifi import LONGEST_PASSWORD, PASSWORD_VARIABLE, Wifi


class LastWifi:
    def __init__(self, app: BaseApp, kind: SetupKind) -> None:
        last, self._app = last_times().get(kind), app
        self._wifi = Wifi(last.wifi if last and not app.wifi.name else "")

    @contextmanager
    def offered(self) -> Iterator[None]:
        """A form that is shown meanwhile starts with its name."""
        app = self._app
        app.wifi = app.wifi if app.wifi.name else self._wifi
        yield
        if app.wifi == self._wifi:
            app.wifi = Wifi()  # a code with no password would be for an open network
        else:
            self._wifi = Wifi()

    async def restore(self) -> None:
        """Unless the form has changed it. Run it from a worker."""
        name, self._wifi = self._wifi.name, Wifi()
        if not name:
            return

        def read(password: str) -> str:
            Wifi(name, password).check()
            return password

        text = f'For the code that joins "{name}". Escape goes on without that code.'
        known = os.environ.get(PASSWORD_VARIABLE, "")
        prompt = Prompt("The Wi-Fi's password", text, read, value=known, length=LONGEST_PASSWORD)
        if (password := await self._app.push_screen_wait(prompt)) is not None:
            self._app.wifi = Wifi(name, password)
