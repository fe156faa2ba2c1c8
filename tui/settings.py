"""A player's own preferences, and the TOML file that keeps them."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Literal, Self, get_args

from msgspec import Struct, structs

from raider_tui.engine.decoding import decode
from raider_tui.engine.errors import BadSetting, BadTranscript, RaiderError, suggest
from raider_tui.engine.text import clean, clean_name, keyword, listed
from raider_tui.engine.transcript.document import read_document, tidy_keys
from raider_tui.net.storage.paths import config_folder, read_whole, write_whole

from .keys import check_clash, read_key

VERSION = 2
ThemeName = Literal["dark", "light", "high-contrast"]
THEME_NAMES: tuple[ThemeName, ...] = get_args(ThemeName)
ABOUT = {
    "name": "What the table calls you.",
    "theme": "The colours: dark, light or high-contrast.",
    "ascii": "Draw dice and borders in plain ASCII.",
    "reduced_motion": "Show casts and reveals without animation.",
    "bell": "Ring the terminal's bell on your turn.",
    "hidden_cup": "Keep your cup covered until you peek.",
    "coach": "Show odds and hints, if the table allows.",
    "bot_talk": "Show what bots say at the table.",
}


class BrokenSettings(RaiderError):
    """The settings file cannot be used. It is left as it is."""


class Settings(Struct, frozen=True, kw_only=True):
    name: str = ""  # empty until the player has been asked
    theme: ThemeName = "dark"
    ascii: bool = False
    reduced_motion: bool = False
    bell: bool = True
    hidden_cup: bool = False
    coach: bool = True
    bot_talk: bool = True  # since version 2
    keys: dict[str, str] = {}  # by binding id; only those that differ from the usual

    def but(self, **changes: Any) -> Self:
        return structs.replace(self, **changes)


def settings_path() -> Path:
    return config_folder() / "settings.toml"


def load_settings() -> Settings:
    """The stored settings, or the defaults if there is no file. Raises `BrokenSettings`."""
    path = settings_path()
    data = _stored(path)
    return _Reader(path, data).settings() if data else Settings()


def save_settings(settings: Settings) -> None:
    """Raises `BrokenSettings` sooner than write over a broken file, or `StorageError`."""
    import tomlkit  # kept off the app's start-up

    load_settings()
    path = settings_path()
    document = tomlkit.document()
    with suppress(ValueError):  # a file that needed mending to be read is written afresh
        kept = tomlkit.parse(decode(_stored(path)))  # with the player's comments
        if {"version", "keys", *ABOUT}.issuperset(kept):
            document = kept
    document["version"] = VERSION
    for key, about in ABOUT.items():
        value = tomlkit.item(getattr(settings, key))
        document[key] = value if key in document else value.comment(about)
    keys = document.setdefault("keys", tomlkit.table())
    for action in set(keys) - set(settings.keys):
        del keys[action]
    keys.update(settings.keys)
    write_whole(path, tomlkit.dumps(document).encode())


def _stored(path: Path) -> bytes:
    try:
        return read_whole(path)
    except (FileNotFoundError, NotADirectoryError):
        return b""
    except OSError as error:
        raise BrokenSettings(
            f"{path} cannot be read ({error.strerror}): mend that, or delete the file."
        ) from None


class _Reader:
    """Checks a file one setting at a time, so that a fault can be given its line."""

    def __init__(self, path: Path, data: bytes) -> None:
        self.path, self.data = path, data
        self.lines = re.split(r"\r\n?|\n", decode(data).rstrip())

    def settings(self) -> Settings:
        table = self._table()
        with self._at("version"):
            _check_version(table.pop("version", VERSION))
        keys = self._keys(table.pop("keys", {}))
        values = {}
        for key, value in table.items():
            with self._at(key):
                values[key] = _read(key, value)
        return Settings(keys=keys, **values)

    def _table(self) -> dict[str, Any]:
        try:
            table = read_document(self.data)
        except BadTranscript as error:
            found = re.search(r"at line (\d+)", str(error))
            line = int(found[1]) if found else len(self.lines) if "at end" in str(error) else 1
            raise self._broken(
                line, 'This is not TOML: give each setting once, as in theme = "dark".'
            ) from None
        return self._tidy(table)

    def _tidy(self, table: Mapping[str, Any]) -> dict[str, Any]:
        seen = {}
        for key, value in table.items():
            seen[key] = value
            with self._at(key):
                tidy_keys(seen)  # refuses a key that is given in two spellings
        return tidy_keys(table)

    def _keys(self, table: object) -> dict[str, str]:
        with self._at("keys"):
            if not isinstance(table, dict):
                raise BadSetting('keys is a table: write [keys], then lines such as call = "c".')
        keys = {}
        for action, typed in self._tidy(table).items():
            with self._at(action):
                if action in ABOUT:
                    raise BadSetting(f"{action} is not a key action: move it above [keys].")
                keys[action] = read_key(action, str(typed))
        for action in keys:
            with self._at(action):
                check_clash(action, keys)
        return keys

    @contextmanager
    def _at(self, key: str) -> Iterator[None]:
        try:
            yield
        except RaiderError as error:
            word = re.escape(key).replace("_", "[-_]")
            start = re.compile(r"(?i)^[^#=]*?\b" + word + r"\b[^=\w]*(=|\])")
            found = [n for n, line in enumerate(self.lines, 1) if start.match(line)]
            raise self._broken(found[-1] if found else 1, str(error)) from None

    def _broken(self, line: int, fault: str) -> BrokenSettings:
        return BrokenSettings(f"{self.path}, line {line}: {fault}")


def _check_version(version: object) -> None:
    if type(version) is int and version > VERSION:
        raise BadSetting(f"These settings are version {version}: upgrade raider-tui to use them.")
    if str(version).strip() not in ("1", "1.0", "2", "2.0"):
        raise BadSetting(f"version cannot be {clean(repr(version), 40)}: write version = 2.")


def _read(key: str, value: object) -> Any:
    if key not in ABOUT:
        raise BadSetting(f'There is no setting "{key}": {suggest(key, ABOUT)}')
    word = re.sub("[ _]", "-", keyword(str(value)))
    if key == "name":
        if not isinstance(value, str):
            raise BadSetting('A name is text: put it in quotes, as in name = "Ann".')
        return clean_name(value) if value.strip() else ""
    if key == "theme":
        if word not in THEME_NAMES:
            raise BadSetting(f'theme cannot be "{word[:40]}": use {listed(THEME_NAMES, "or")}.')
        return word
    if word not in ("true", "yes", "on", "1", "false", "no", "off", "0"):
        raise BadSetting(f'{key} cannot be "{word[:40]}": use true or false.')
    return word in ("true", "yes", "on", "1")
