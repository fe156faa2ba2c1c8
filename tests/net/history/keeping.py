"""Putting an evening on the shelf, as a machine at its table would have."""

import os
from itertools import count

from raider_tui.net.storage.journal import HEADER, Confirmed, Wrote, framed
from raider_tui.net.storage.table_store import folder_of

from .evening import NOON

_MOMENTS = count(NOON)


def keep(evening, entries=None, name="Ann", confirmed=None):
    """Store some of the log as one person's copy, with good checksums. Returns its path."""
    entries = evening.entries if entries is None else entries
    log = folder_of(evening.table.id, evening.people[name].key if name else None) / "log"
    log.parent.mkdir(parents=True, exist_ok=True)
    confirmed = confirmed or max(entry.index for entry in entries)
    body = b"".join(stored(entry, confirmed) for entry in entries)
    log.write_bytes(HEADER + body + framed(Confirmed(confirmed)))
    os.utime(log, (moment := next(_MOMENTS), moment))  # files written at once can tie
    return log


def stored(entry, confirmed):
    return framed(Wrote(entry)) + framed(Confirmed(min(entry.index, confirmed)))
