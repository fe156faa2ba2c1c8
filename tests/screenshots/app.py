"""The home screen, the host's form, the lobby, the settings and closing time."""

from tests.tui.app import scenes

from .camera import shoot

SIZES = {
    scenes.home: (152, 44),
    scenes.host: (108, 37),
    scenes.lobby: (124, 44),
    scenes.lobby_phones: (110, 30),
    scenes.settings: (108, 40),
    scenes.closing: (100, 30),
}


async def make(folder):
    for scene, size in SIZES.items():
        async with scene(size=size) as ann:
            await ann.pilot.pause()
            shoot(ann.app, folder / f"{scene.__name__.replace('_', '-')}.png")
