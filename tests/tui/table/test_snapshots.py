"""The main screens, as text and as a map of their colours. `--snapshot-update` remakes them."""

from string import ascii_letters, digits

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from tests.screenshots.camera import lines_of

from .rig import EIGHT, Rig, seated


class Text(SingleFileSnapshotExtension):
    _write_mode = WriteMode.TEXT
    _file_extension = file_extension = "txt"


def bidding(rig):
    rig.moves("cast", "2x3", "3x2 bet 5", "3x5")


def called(rig):
    rig.moves("cast", "4x5", "call")


def handed_on(rig):
    rig.moves("cast", "1x2", "wait", "take")


def rerolled(rig):
    handed_on(rig)
    rig.moves("reroll 1 4", "2x4")


def dudo(rig):
    rig.moves("cast", "4x3", "5x5", "3x1")


def palifico(rig):
    rig.moves("cast", "8x6", "call", "cast", "2x3")


SCREENS = {
    # name: the table, what happens, the seconds since, the keys, the window and the settings
    "bidding": ({"opener": "Bo"}, bidding, 5, "", {}),
    "large": ({"opener": "Bo"}, bidding, 5, "", {"size": (200, 50)}),
    "eight": ({"seats": EIGHT}, bidding, 5, "", {}),
    "light": ({"opener": "Bo"}, bidding, 5, "", {"theme": "light"}),
    "ascii": ({"opener": "Bo"}, bidding, 5, "", {"ascii": True}),
    "counting": ({}, called, 1.2, "", {}),
    "verdict": ({}, called, 3.5, "", {}),
    "winner": ({"dice": 1}, lambda rig: rig.play_out("Ann"), 20, "", {}),
    "holder": ({"game": "cup", "me": "Bo"}, handed_on, 2, "x14", {}),
    "dudo": ({"game": "dudo", "opener": "Bo"}, dudo, 5, "", {}),
    "palifico": ({"game": "dudo", "me": "Bo", "dice": 2}, palifico, 5, "", {}),
    "bystander": ({"game": "cup"}, rerolled, 1, "", {}),
}


@pytest.mark.parametrize("name", SCREENS)
async def test_screen(name, snapshot):
    table, happening, seconds, keys, settings = SCREENS[name]
    rig = Rig(**table)
    async with seated(rig, **settings) as player:
        happening(rig)
        await player.wait(seconds)
        await player.press(*keys)
        picture = f"{player.text}\n\n{colours(player.app)}\n"
    assert picture == snapshot(extension_class=Text)


def colours(app):
    signs, rows = {}, []
    for line in lines_of(app):
        for segment in line:
            signs.setdefault(str(segment.style), (ascii_letters + digits)[len(signs) % 62])
        rows.append("".join(signs[str(each.style)] * each.cell_length for each in line))
    return "\n".join([*rows, *(f"{sign} {style}" for style, sign in signs.items())])


@pytest.mark.parametrize("change", [{"theme": "light"}, {"ascii": True}])
async def test_a_setting_changed_in_mid_hand_leaves_nothing_of_the_old_look(change):
    pictures = []
    for at_first in (change, {}):
        rig = Rig(opener="Bo")
        async with seated(rig, **at_first) as player:
            bidding(rig)
            await player.wait(5)
            colours(player.app)  # painted once, and remembered
            player.app.change_settings(player.app.settings.but(**change))
            player.app.screen.table.redraw()
            await player.wait()
            pictures.append((player.text, colours(player.app)))
    assert pictures[0] == pictures[1]
