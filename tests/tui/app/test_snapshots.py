"""The shell's screens, as text and as a map of their colours. `--snapshot-update` remakes them."""

import pytest

from tests.tui.table.test_snapshots import Text, colours

from . import scenes

SCREENS = {
    "home": (scenes.home, {}),
    "home-large": (scenes.home, {"size": (146, 42)}),
    "home-light": (scenes.home, {"theme": "light"}),
    "home-ascii": (scenes.home, {"ascii": True}),
    "host": (scenes.host, {}),
    "lobby": (scenes.lobby, {}),
    "lobby-large": (scenes.lobby, {"size": (116, 42)}),
    "lobby-phones": (scenes.lobby_phones, {}),
    "settings": (scenes.settings, {"theme": "high-contrast"}),
    "closing": (scenes.closing, {}),
}


@pytest.mark.parametrize("name", SCREENS)
async def test_screen(name, snapshot):
    scene, options = SCREENS[name]
    async with scene(**options) as ann:
        await ann.until(lambda: ann.app.screen.query("FooterKey"))  # it is drawn last
        await ann.pilot.pause()
        picture = f"{ann.text}\n\n{colours(ann.app)}\n"
    assert picture == snapshot(extension_class=Text)
