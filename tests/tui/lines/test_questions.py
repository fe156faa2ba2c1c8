"""What a line mode asks on the way to a table."""

import pytest

from raider_tui.tui.lines.questions import player_name
from raider_tui.tui.settings import load_settings
from tests.tui.tournament.test_lines import Keyboard


async def test_a_name_that_no_table_takes_is_asked_for_again_and_not_saved():
    keyboard = Keyboard("you", "Ann")
    assert await player_name(keyboard.terminal) == "Ann"
    assert "in its own sentences" in keyboard.text
    assert load_settings().name == "Ann"


@pytest.mark.parametrize(("user", "name"), [("ann", "ann"), ("nobody", "Player"), ("", "Player")])
async def test_a_script_plays_under_its_users_name_if_a_table_takes_that(monkeypatch, user, name):
    monkeypatch.setattr("getpass.getuser", lambda: user)
    assert await player_name(Keyboard(interactive=False).terminal) == name
