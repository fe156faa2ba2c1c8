"""A machine's own copy of a table, with real sessions on a real disk."""

import asyncio
import errno
import os
import stat

import pytest

from raider_tui.engine import make_rules
from raider_tui.net.codec import pack
from raider_tui.net.errors import StorageError, TableError
from raider_tui.net.session import connect
from raider_tui.net.storage import catalog
from raider_tui.net.storage.paths import write_whole
from raider_tui.net.storage.secrets import KeyFile, identity_of, key_path

RULES = make_rules("raider", changes={"opener": "Ann", "pause": 0, "clock": 0})


async def my_turn(session):
    assert await session.runner.wait_for_view(lambda view: view.legal, 30)
    return session.view


async def crashed_game():
    session = await connect.solo("Ann", RULES, bots=1, level="easy", seed=1)
    view = await my_turn(session)
    session.runner.stop()
    return view


def failing(number):
    def fail(*_, **__):
        raise OSError(number, os.strerror(number))

    return fail


async def test_a_crashed_game_resumes_with_the_same_cup_even_after_a_torn_write():
    before = await crashed_game()
    [stored] = catalog.stored_tables()
    with stored.log.open("ab") as log:
        log.write(b"\xd1\xce\x00\x00")
    session = await connect.resume("ann")
    view = await my_turn(session)
    assert (view.cup, view.table.game) == (before.cup, before.table.game)
    assert "cut off the log's last record" in session.notices[0]
    await session.leave()


async def test_a_full_disk_ends_the_game_before_an_unstored_move_is_shown(monkeypatch):
    session = await connect.solo("Ann", RULES, bots=1, level="easy")
    before = await my_turn(session)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", failing(errno.ENOSPC))
        session.play(before.legal[0], before.table.step)
        await asyncio.wait_for(session.ended.wait(), 30)
    assert "the disk is full): free some space" in session.view.error
    assert session.view.seq == before.seq

    session = await connect.resume("Ann")
    assert session.view.seq >= before.seq
    await session.leave()


async def test_in_a_read_only_folder_a_game_alone_goes_on_and_a_shared_one_is_refused(monkeypatch):
    monkeypatch.setattr(os, "mkdir", failing(errno.EROFS))
    session = await connect.solo("Ann", RULES, bots=1, level="easy")
    await my_turn(session)
    assert "will not be kept" in session.notices[0]
    await session.leave()
    with pytest.raises(StorageError, match=r"read-only file system.*set RAIDER_HOME"):
        await connect.host("Ann", RULES, interface="127.0.0.1", port=0)


@pytest.mark.skipif(os.name == "nt", reason="Windows guards the whole profile instead")
async def test_only_their_owner_reads_files_with_secrets(home):
    mask = os.umask(0)
    try:
        await crashed_game()
    finally:
        os.umask(mask)
    secret = [*home.glob("keys/*.key"), *home.glob("tables/*/seat")]
    assert [stat.S_IMODE(path.stat().st_mode) for path in secret] == [0o600, 0o600]


async def test_one_person_is_at_a_table_in_one_window_only():
    session = await connect.solo("Ann", RULES, bots=1, level="easy")
    with pytest.raises(TableError, match="another window"):
        await connect.resume("Ann")
    await session.leave()


def test_each_name_on_a_machine_is_a_player_of_its_own():
    assert identity_of("Ann").key == identity_of("ANN").key != identity_of("../CON").key


@pytest.mark.parametrize(
    ("data", "words"),
    [(b"\x93rubbish", "is damaged"), (pack(KeyFile(2, "Ann", bytes(32))), "upgrade this one")],
)
def test_an_unreadable_key_is_named_and_never_replaced(data, words):
    write_whole(key_path("Ann"), data)
    with pytest.raises(StorageError, match=words):
        identity_of("Ann")
    assert key_path("Ann").read_bytes() == data


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    path = tmp_path / "kept" / "seat"
    write_whole(path, b"old")
    monkeypatch.setattr(os, "fsync", failing(errno.ENOSPC))
    with pytest.raises(StorageError):
        write_whole(path, b"new")
    assert [(each.name, each.read_bytes()) for each in path.parent.iterdir()] == [("seat", b"old")]
