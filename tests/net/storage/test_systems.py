"""What Windows and macOS do otherwise: files that another program holds, and a drive's cache."""

import errno
import os
import re
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest

import raider_tui.net
from raider_tui.net.errors import StorageError
from raider_tui.net.lan.tls import answering_context
from raider_tui.net.storage import paths
from raider_tui.net.storage.journal import Confirmed, JournalWriter
from raider_tui.net.storage.table_store import TableStore
from raider_tui.tui.web import guest_file

from .test_table_store import RULES, connect, failing, my_turn

windows = pytest.mark.skipif(sys.platform != "win32", reason="only there are open files locked")
FULL_SYNC = 51


@pytest.fixture
def scanner(monkeypatch):
    """Holds a file open, as a virus scanner does, until it has been waited for three times."""

    @contextmanager
    def scanner(file):
        waits = []

        def sleep(seconds):
            waits.append(seconds)
            if len(waits) == 3:
                file.close()

        monkeypatch.setattr(paths, "time", SimpleNamespace(monotonic=lambda: 0, sleep=sleep))
        with file:
            yield
        monkeypatch.setattr(paths, "time", time)
        assert len(waits) == 3

    return scanner


def opened_unshared(path):
    import _winapi
    import msvcrt

    handle = _winapi.CreateFile(str(path), _winapi.GENERIC_READ, 0, 0, _winapi.OPEN_EXISTING, 0, 0)
    return open(msvcrt.open_osfhandle(handle, os.O_RDONLY), "rb")


@windows
async def test_the_game_goes_on_while_a_scanner_holds_the_seat(home, scanner):
    session = await connect.solo("Ann", RULES, bots=1, level="easy", seed=1)
    view = await my_turn(session)
    [seat] = home.glob("tables/*/seat")
    old = seat.read_bytes()
    with scanner(seat.open("rb")):
        session.play(view.legal[-1], view.table.step)  # the highest bid, so the bot calls
        assert await session.runner.wait_for_view(lambda new: new.legal and new.cup != view.cup, 30)
    assert seat.read_bytes() != old and not session.view.error
    await session.leave()


@windows
def test_reading_appending_and_deleting_wait_for_a_scanner(tmp_path, scanner):
    path = tmp_path / "log"
    paths.write_whole(path, b"kept")
    with scanner(opened_unshared(path)):
        assert paths.read_whole(path) == b"kept"
    with scanner(opened_unshared(path)):
        os.close(paths.open_to_append(path))

    store = TableStore("0" * 20, None)
    with scanner((store.path / "log").open("rb")):
        store.close(unused=True)
    assert not store.path.exists()

    path = guest_file.folder() / f"{'0' * 20}.json"
    paths.write_whole(path, b"{}")
    with scanner(path.open("rb")):
        guest_file.delete(bytes(32))
    assert not path.exists()


@windows
def test_a_table_opens_while_a_scanner_holds_its_certificate(tmp_path):
    _, certificate = answering_context(tmp_path / "tls.pem")
    with (tmp_path / "tls.pem").open():
        assert answering_context(tmp_path / "tls.pem")[1] == certificate


@windows
def test_a_file_that_is_held_for_good_is_left_whole_and_the_cause_is_told(tmp_path, monkeypatch):
    path = tmp_path / "kept" / "seat"
    paths.write_whole(path, b"old")
    monkeypatch.setattr(paths, "_PATIENCE", 0.05)
    with path.open("rb"), pytest.raises(StorageError, match=r"another program\): close that"):
        paths.write_whole(path, b"new")
    assert [(each.name, each.read_bytes()) for each in path.parent.iterdir()] == [("seat", b"old")]


@pytest.fixture
def mac(monkeypatch):
    """Stands in for macOS's fcntl, and notes each file that is fully synced."""
    mac = SimpleNamespace(F_FULLFSYNC=FULL_SYNC, synced=[])
    mac.fcntl = lambda handle, call: mac.synced.append((os.fstat(handle).st_ino, call))
    monkeypatch.setattr(paths, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", mac)
    return mac


def test_on_macos_a_sync_reaches_the_drive(tmp_path, mac):
    path = tmp_path / "log"
    writer = JournalWriter(path)
    written = [path] if sys.platform == "win32" else [path, tmp_path]  # it cannot open a folder
    writer.add(Confirmed(1))
    writer.flush(durable=True)
    writer.close()
    assert mac.synced == [(each.stat().st_ino, FULL_SYNC) for each in (*written, path)]


def test_on_macos_a_share_that_cannot_sync_fully_works_but_a_failing_drive_is_told(tmp_path, mac):
    path = tmp_path / "seat"
    mac.fcntl = failing(errno.ENOTSUP)
    paths.write_whole(path, b"old")
    mac.fcntl = failing(errno.EIO)
    with pytest.raises(StorageError):
        paths.write_whole(path, b"new")
    assert path.read_bytes() == b"old"


def test_every_module_syncs_replaces_and_deletes_in_these_ways():
    bare = re.compile(
        r"os\.(fsync|fdatasync|replace|rename|remove)\(|\.unlink\(|(?<!lambda: )shutil\.rmtree\("
        r"|TemporaryDirectory\((?![^)]*ignore_cleanup_errors)"
    )
    root = Path(raider_tui.net.__file__).parents[1]
    sources = [path for part in ("engine", "net", "tui") for path in (root / part).rglob("*.py")]
    assert [path for path in sources if bare.search(path.read_text("utf-8"))] == [
        Path(paths.__file__)
    ]
