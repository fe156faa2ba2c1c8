"""The log on disk: what a crash, a bad sector or a full disk leaves of it."""

import errno
import os

import pytest

from raider_tui.net.errors import StorageError
from raider_tui.net.storage.journal import (
    HEADER,
    Confirmed,
    Cut,
    JournalWriter,
    Wrote,
    framed,
    read_journal,
)
from tests.net.simulation.party import Party


@pytest.fixture(scope="module")
def entries():
    party = Party(people=2).start()
    return [record.entry for record in party.referee.confirmed.values()]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "log"


def confirmed_log(entries):
    return HEADER + b"".join(framed(Wrote(e)) + framed(Confirmed(e.index)) for e in entries)


def test_a_new_hosts_entries_replace_unconfirmed_ones(path, entries):
    writer = JournalWriter(path)
    for line in [*map(Wrote, entries[:5]), Confirmed(2), Cut(3), Wrote(entries[3])]:
        writer.add(line)
    writer.flush(durable=True)
    writer.close()
    assert read_journal(path)[:4] == (entries[:4], 2, False, None)


def test_a_record_torn_at_any_byte_loses_nothing_confirmed(path, entries):
    whole, last = confirmed_log(entries[:3]), framed(Wrote(entries[3]))
    for torn in [*(last[:n] for n in range(1, len(last))), bytes(len(last))]:
        path.write_bytes(whole + torn)
        assert read_journal(path)[:4] == (entries[:3], 3, True, None)


def test_writing_goes_on_after_a_torn_record_and_says_so(path, entries):
    path.write_bytes(confirmed_log(entries[:3]) + framed(Wrote(entries[3]))[:-5])
    writer = JournalWriter(path)
    writer.add(Wrote(entries[3]))
    writer.flush(durable=True)
    writer.close()
    assert "cut off the log's last record" in writer.notice
    assert read_journal(path)[:4] == (entries[:4], 3, False, None)


def test_damage_in_the_middle_is_named_and_the_whole_file_is_kept(path, entries):
    data = bytearray(confirmed_log(entries))
    data[len(confirmed_log(entries[:4])) + 30] ^= 1
    path.write_bytes(data)
    writer = JournalWriter(path)
    writer.close()
    assert "the record after entry 4 is damaged" in writer.notice
    [aside] = path.parent.glob("damaged-*")
    assert aside.read_bytes() == data


def test_entries_missing_under_the_confirmed_mark_are_noticed(path, entries):
    path.write_bytes(confirmed_log(entries[:3]) + framed(Confirmed(9)))
    journal = read_journal(path)
    assert (journal.confirmed, journal.lost) == (3, True)


@pytest.mark.parametrize(
    ("data", "words"),
    [(b"raider-tui log 4\n", "upgrade this one"), (b"shopping list", "not a raider-tui log")],
)
def test_a_file_that_cannot_be_read_is_named_and_left_alone(path, data, words):
    path.write_bytes(data)
    with pytest.raises(StorageError, match=words):
        JournalWriter(path)
    assert path.read_bytes() == data


def test_a_disk_that_fills_in_mid_record_keeps_what_came_before(path, entries, monkeypatch):
    path.write_bytes(confirmed_log(entries[:3]))
    writer, real, room = JournalWriter(path), os.write, [20, 0]

    def write(handle, data):
        if size := room.pop(0):
            return real(handle, data[:size])
        raise OSError(errno.ENOSPC, "No space left on device")

    writer.add(Wrote(entries[3]))
    with monkeypatch.context() as patch, pytest.raises(StorageError, match="the disk is full"):
        patch.setattr(os, "write", write)
        writer.flush(durable=True)
    writer.close()
    assert read_journal(path)[:3] == (entries[:3], 3, True)
