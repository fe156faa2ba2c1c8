"""A table's log on disk: a header line, then checksummed records that are only ever appended."""

import os
import re
import struct
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from ..codec import pack, unpack
from ..errors import BadData, StorageError
from ..protocol.log import Entry
from ..protocol.statements import Proof
from ..table.state import Count
from .paths import explained, open_to_append, read_whole, sync, too_new, write_whole

VERSION = 3
HEADER = b"raider-tui log %d\n" % VERSION
_ANY_HEADER = re.compile(rb"raider-tui log (\d{1,6})\n")
_MARK = b"\xd1\xce"
_SEARCHES = 1000  # for a record after damage; bounded, since a file could be all marks
_FRONT = struct.Struct(">2sII")  # the mark, the length, and the CRC-32 of what follows


class _Line(Struct, frozen=True, array_like=True):
    pass


class Wrote(_Line, frozen=True, tag="e"):
    entry: Entry


class Confirmed(_Line, frozen=True, tag="c"):
    index: Count


class Cut(_Line, frozen=True, tag="x"):
    """A new host replaced the unconfirmed entries after `last`."""

    last: Count


class Caught(_Line, frozen=True, tag="p"):
    """A machine was proved to have cheated, and the table stopped."""

    proof: Proof


Line = Wrote | Confirmed | Cut | Caught


class Journal(NamedTuple):
    entries: list[Entry]  # unchecked; they jump forward where this machine missed a stretch
    confirmed: int
    torn: bool = False  # the last record was cut short, as by a crash
    damage: str | None = None  # a record with good ones after it is unreadable
    size: int = 0  # bytes that are whole
    lost: bool = False  # it says that entries were confirmed which it does not hold
    proof: Proof | None = None
    version: int = VERSION


def framed(line: Line) -> bytes:
    body = pack(line)
    return _FRONT.pack(_MARK, len(body), zlib.crc32(body)) + body


def read_journal(path: Path, salvage: bool = False) -> Journal:
    """It stops at a damaged record. With `salvage` it goes on, and the entries have gaps."""
    with explained("read", path):
        data = read_whole(path)
    header = _ANY_HEADER.match(data)
    if not header:
        raise StorageError(
            f"{path} is not a raider-tui log: check the path, or move the file away."
        )
    if int(header[1]) > VERSION:
        raise too_new(path)
    lines, at = [], header.end()
    while found := _line_at(data, at):
        lines.append(found[0])
        at = found[1]
    journal = replayed(lines)._replace(size=at, version=int(header[1]))
    later = list(_lines_after(data, at))
    if not later and data.count(_MARK, at + 1) < _SEARCHES:
        return journal._replace(torn=at < len(data))
    last = journal.entries[-1].index if journal.entries else 0
    if salvage:
        journal = replayed([*lines, *later])._replace(size=at, version=journal.version)
    return journal._replace(damage=f"the record after entry {last} is damaged")


def replayed(lines: list[Line]) -> Journal:
    entries: list[Entry] = []
    confirmed, proof = 0, None
    for line in lines:
        if isinstance(line, Wrote):
            entries.append(line.entry)
        elif isinstance(line, Confirmed):
            confirmed = line.index
        elif isinstance(line, Caught):
            proof = line.proof
        else:
            while entries and entries[-1].index > line.last:
                entries.pop()
    last = entries[-1].index if entries else 0
    return Journal(entries, min(confirmed, last), lost=confirmed > last, proof=proof)


def unbroken(entries: list[Entry]) -> list[Entry]:
    """Those since the latest gap."""
    gaps = (
        at
        for at in range(len(entries) - 1, 0, -1)
        if entries[at - 1].index + 1 != entries[at].index
    )
    return entries[next(gaps, 0) :]


def _line_at(data: bytes, at: int) -> tuple[Line, int] | None:
    if at + _FRONT.size > len(data):
        return None
    mark, length, checksum = _FRONT.unpack_from(data, at)
    start = at + _FRONT.size
    if mark != _MARK or start + length > len(data):
        return None
    body = data[start : start + length]
    try:
        return (unpack(body, Line), start + length) if zlib.crc32(body) == checksum else None
    except BadData:
        return None


def _lines_after(data: bytes, at: int) -> Iterator[Line]:
    for _ in range(_SEARCHES):
        at = data.find(_MARK, at + 1)
        if at < 0:
            return
        while found := _line_at(data, at):
            yield found[0]
            at = found[1]


def make_journal(path: Path) -> None:
    """An empty one, unless it is there."""
    if not os.path.exists(path):
        write_whole(path, HEADER)


class JournalWriter:
    """Lines wait in memory until `flush`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.notice: str | None = None
        make_journal(path)
        self.journal = journal = read_journal(path)
        self._waiting: list[bytes] = []
        self._unsynced = False
        with explained("write", path):
            if journal.damage:
                aside = path.with_name(f"damaged-{journal.size}")
                write_whole(aside, read_whole(path))
                self.notice = (
                    f"In this table's log {journal.damage}: play goes on from there, "
                    f"and the whole file is kept as {aside}."
                )
            elif journal.torn:
                self.notice = "A crash cut off the log's last record, which nobody had relied on."
            if journal.version < VERSION:  # so that an older release asks to be upgraded
                write_whole(path, HEADER + read_whole(path)[len(HEADER) :])
            self._handle = open_to_append(path)
            os.ftruncate(self._handle, journal.size)

    def add(self, line: Line) -> None:
        self._waiting.append(framed(line))

    def flush(self, durable: bool) -> None:
        data, self._waiting = b"".join(self._waiting), []
        self._unsynced |= bool(data)
        if not data and not (durable and self._unsynced):
            return
        with explained("write", self.path):
            while data:
                data = data[os.write(self._handle, data) :]
            if durable:
                sync(self._handle)
                self._unsynced = False

    def close(self) -> None:
        os.close(self._handle)
