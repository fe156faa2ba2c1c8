import re
from pathlib import Path

import pytest

from raider_tui.net.errors import StorageError
from raider_tui.tui.keys import KEYS, keys_in_use
from raider_tui.tui.settings import (
    ABOUT,
    BrokenSettings,
    Settings,
    load_settings,
    save_settings,
    settings_path,
)
from tests.engine.pages import page

SAMPLE = (Path(__file__).parent / "samples" / "settings-v1.toml").read_text(encoding="utf-8")
ZOE = Settings(
    name="Zoë",
    theme="high-contrast",
    ascii=True,
    reduced_motion=True,
    bell=False,
    hidden_cup=True,
    coach=False,
    keys={"call": "c", "hide": "f2"},
)


def store(data):
    settings_path().parent.mkdir(exist_ok=True)
    settings_path().write_bytes(data.encode() if isinstance(data, str) else data)


def test_no_file_gives_the_defaults_and_makes_none():
    assert load_settings() == Settings()
    assert not settings_path().exists()


def test_version_2_is_what_is_written_and_version_1_is_still_read():
    save_settings(ZOE.but(bot_talk=False))
    sample = Path(__file__).parent / "samples" / "settings-v2.toml"
    assert settings_path().read_bytes() == sample.read_bytes()
    assert load_settings() == ZOE.but(bot_talk=False)
    store(SAMPLE)
    assert load_settings() == ZOE


FIRST_ACTIONS = ("bid", "call", "fold", "reroll", "hide", "hint", "talk", "type", "rules", "menu")


@pytest.mark.parametrize("action", sorted(KEYS.keys() - {*FIRST_ACTIONS, "leave"}))
def test_a_newer_action_gives_way_to_a_key_that_an_older_file_uses(action):
    taken = KEYS[action].default
    store(f'version = 1\n[keys]\ncall = "{taken}"\n')
    keys = keys_in_use(load_settings().keys)
    assert keys["call"] == taken and len(set(keys.values())) == len(KEYS)


VARIANTS = {
    "crlf": SAMPLE.replace("\n", "\r\n"),
    "bom": SAMPLE.encode("utf-8-sig"),
    "utf-16": SAMPLE.encode("utf-16"),
    "ansi": SAMPLE.encode("cp1252"),
    "capitals": SAMPLE.replace("true", "True").replace("bell =", "Bell =").replace("f2", "F2"),
    "words": SAMPLE.replace("true", '"yes"').replace("high-contrast", "High Contrast"),
    "curly quotes": SAMPLE.replace('"Zoë"', "“Zoë”"),
    "no version": SAMPLE.replace("version = 1\n", ""),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_file_as_people_save_it_reads_the_same_and_can_be_changed(variant):
    store(VARIANTS[variant])
    assert load_settings() == ZOE
    save_settings(ZOE.but(bell=True))
    assert load_settings() == ZOE.but(bell=True)


def test_saving_keeps_the_players_comments():
    store('# Mine.\ntheme = "light"  # by the window\n[keys]\ncall = "c"\n')
    save_settings(load_settings().but(name='"[/]\\', keys={}))
    text = settings_path().read_text(encoding="utf-8")
    assert "# Mine." in text and "# by the window" in text
    assert load_settings() == Settings(name='"[/]\\', theme="light")


@pytest.mark.parametrize(
    "text, line, fault",
    [
        ('name = "Ann"\ntheme = dark\n', 2, "not TOML"),
        ('bell = true\n\nthem = "dark"\n', 3, "theme"),
        ('# theme = "dark"\ntheme = "plaid"\n', 2, "use dark, light or high-contrast"),
        ("\nbell = 7\n", 2, "use true or false"),
        ("name = 5\n", 1, "in quotes"),
        ("bell = true\nBELL = false\n", 2, "twice"),
        ("bell = true\nversion = 3\n", 2, "upgrade"),
        ('[keys]\nhide = "z"\ncall = "f"\n', 3, 'already used for "fold"'),
        ('[keys]\ncall = "up"\n', 2, "cannot be moved"),
        ('[keys]\ncall = "banana"\n', 2, "not a key"),
        ("[keys]\nbell = false\n", 2, "move it above [keys]"),
        ("keys = 3\n", 1, "keys is a table"),
    ],
)
def test_a_broken_file_is_named_with_its_line_and_left_alone(text, line, fault):
    store(text)
    for attempt in (load_settings, lambda: save_settings(Settings())):
        with pytest.raises(BrokenSettings) as caught:
            attempt()
        assert str(caught.value).startswith(f"{settings_path()}, line {line}: ")
        assert fault in str(caught.value)
    assert settings_path().read_bytes() == text.encode()


def test_a_folder_that_cannot_be_made_is_explained(home):
    home.write_text("a file in the way")
    with pytest.raises(StorageError, match="RAIDER_HOME"):
        save_settings(ZOE)


def test_the_manual_has_every_setting_and_key():
    assert all(f"| `{name}` |" in page("settings") for name in ABOUT)
    listed = re.findall(r"(?m)^\| `(\S+)` \|.*\| `(\w+)` \|$", page("playing"))
    assert set(listed) == {(key.default, action) for action, key in KEYS.items()}
