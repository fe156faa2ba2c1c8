"""What the laptop stores of each phone's seat: one small file, which only its user can read."""

import os
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct, field, structs

from raider_tui.net.errors import StorageError
from raider_tui.net.event.shared_file import read_versioned
from raider_tui.net.keys import Key
from raider_tui.net.lan.code import new_code
from raider_tui.net.storage import catalog
from raider_tui.net.storage.paths import data_folder, patiently, write_whole

VERSION = 2  # version 1 ended at `left`
KEPT = 30 * 24 * 3600  # seconds for which a seat outlasts its use
# What a file names in place of a member. No name is so long.
SCREEN, ORGANISER = "the laptop of a big screen", "the laptop of an organiser"


class GuestFile(Struct, frozen=True):
    version: int
    name: str
    seed: Key  # of the seat's signing key
    token: str  # the SHA-256 of the browser's token, in hex
    laptop: str  # who serves the seat: a member's name, or `SCREEN` or `ORGANISER`
    place: str  # the id of the table or the tournament
    port: Annotated[int, Meta(ge=0, le=65535)]  # where the browser will look for it
    address: str  # that the seat was taken from
    left: bool = False
    unannounced: bool = False  # it has moved to another browser, and no table has been told
    code: str = field(default_factory=new_code)  # opens the seat in another browser
    renamed: tuple[str, ...] = ()  # the names that it has taken since `name`, latest last
    later_addresses: tuple[str, ...] = ()  # that it has been used from since, latest last
    page_at: str = ""  # the laptop's address that its page last called

    @property
    def names(self) -> tuple[str, ...]:
        return self.name, *self.renamed

    @property
    def addresses(self) -> tuple[str, ...]:
        return self.address, *self.later_addresses

    def __repr__(self) -> str:
        return f"GuestFile({self.name!r})"  # keeps the seed out of crash reports


def folder() -> Path:
    return data_folder() / "phones"


def save(key: bytes, file: GuestFile) -> None:
    write_whole(_path(key), msgspec.json.encode(structs.replace(file, version=VERSION)) + b"\n")


def move_seats(names: dict[bytes, str], event: str) -> None:
    """Seats at a table become entries in this laptop's event, and keep their tokens and codes."""
    for key, name in names.items():
        with suppress(StorageError):  # that phone then enters by its name
            changes = {"laptop": ORGANISER, "place": event, "renamed": (), "left": False}
            if file := read(_path(key)):
                save(key, structs.replace(file, name=name, **changes))


def touch(key: bytes) -> None:
    """Notes that the seat was in use until now."""
    with suppress(OSError):
        os.utime(_path(key))


def delete(key: bytes) -> None:
    with suppress(OSError):
        patiently(_path(key).unlink)


def load_all() -> tuple[list[GuestFile], list[StorageError]]:
    """Oldest first. It deletes the seats that are long finished with.

    A file that cannot be read is left alone, and does not hide the rest.
    """
    files, problems = [], []
    unfinished = cache(_is_unfinished)
    for path in folder().glob("*.json"):
        try:
            file, written = read(path), path.stat().st_mtime
            if not file:
                continue
            if time.time() - written > KEPT and (file.left or not unfinished(file.place)):
                patiently(path.unlink)
            else:
                files.append((written, file))
        except StorageError as error:
            problems.append(error)
        except OSError:
            continue  # another server has just deleted it
    return [file for _, file in sorted(files, key=lambda each: each[0])], problems


def served_port(place: str, laptop: str | None = None) -> int | None:
    """The port on which phones were last served at a table or a tournament, if any still sit."""
    files = (f for f in reversed(load_all()[0]) if f.place == place and not f.left)
    return next((file.port for file in files if laptop in (None, file.laptop)), None)


def read(path: Path) -> GuestFile | None:
    return read_versioned(path, GuestFile, VERSION, "a phone's seat")


def _is_unfinished(place: str) -> bool:
    """Whether a table or a tournament may yet be resumed. One that cannot be read may be."""
    from raider_tui.net.event.tournament import store  # not needed for the first paint

    try:
        for path in (data_folder() / "tournaments").glob("*.log"):
            if path.stem == place:
                return store.read(path).tournament.phase != "over"
        tables = (catalog.table_in(each) for each in catalog.stored_tables() if each.id == place)
        return any(table and not table.closed for table in tables)
    except StorageError:
        return True


def _path(key: bytes) -> Path:
    return folder() / f"{key.hex()[:20]}.json"
