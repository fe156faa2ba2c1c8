"""Damaged logs, acts and messages are refused with our own errors, and crash nothing."""

import zlib
from contextlib import suppress
from functools import cache
from random import Random

from raider_tui.engine import RaiderError
from raider_tui.net.codec import pack, unpack
from raider_tui.net.errors import BadData, StorageError
from raider_tui.net.protocol.messages import Message
from raider_tui.net.storage.journal import HEADER, read_journal
from raider_tui.net.storage.table_store import latest_records
from raider_tui.net.table import acts, reducer
from raider_tui.net.table.clock import waiting
from raider_tui.net.table.state import Table
from raider_tui.net.table.validate import check_sound
from raider_tui.net.view import View

from .mangling import cases, mangled_bytes, mangled_value
from .simulation.history import Evening


@cache
def evening(seed):
    played = Evening(seed)
    played.run()
    return played


def records(rng):
    return list(evening(rng.choice([2, 3, 4, 7])).referee.confirmed.values())


def test_a_damaged_log_file_gives_a_true_beginning_or_a_sentence(tmp_path):
    rng, path, refused = Random(0), tmp_path / "log", 0
    lines = evening(2).laptops[0].disk.lines[:40]
    true = [getattr(line, "entry", None) for line in lines]

    def record(body):
        return b"\xd1\xce" + len(body).to_bytes(4) + zlib.crc32(body).to_bytes(4) + body

    for _ in range(cases(300)):
        bodies = [pack(line) for line in lines]
        if checksummed := rng.random() < 0.5:
            at = rng.randrange(len(bodies))
            bodies[at] = mangled_value(rng, bodies[at])
        data = HEADER + b"".join(map(record, bodies))
        path.write_bytes(data if checksummed else mangled_bytes(rng, data))
        try:
            assert all(each.entry in true for each in latest_records(read_journal(path), path))
        except StorageError:
            refused += 1
    assert refused


def test_a_damaged_act_is_refused_or_leaves_a_sound_table():
    rng, taken = Random(0), 0
    for _ in range(cases(4000)):
        log = records(rng)
        at = rng.randrange(1, len(log))
        signed, table = log[at].entry.signed, log[max(at - rng.choice([1, 1, 1, 2, 9]), 0)].table
        author = signed.author if rng.random() < 0.8 else rng.choice(["", *table.members])
        try:
            table = reducer.apply(table, author, unpack(mangled_value(rng, signed.act), acts.Act))
        except RaiderError:
            continue
        check_sound(table.but(events=()))
        taken += 1
    assert taken


def test_a_damaged_checkpoint_is_refused_or_can_be_shown():
    rng, taken = Random(0), 0
    for _ in range(cases(3000)):
        try:
            table = unpack(mangled_value(rng, pack(rng.choice(records(rng)).table)), Table)
            check_sound(table)
        except BadData:
            continue
        view = View(1, table, table.owner)
        assert view.phase and view.wait == waiting(table)
        taken += 1
    assert taken


def test_damaged_messages_stop_no_machine_without_a_reason():
    """One laptop's messages are damaged on their way, while the table is in trouble too."""
    damaged, seed = 0, 0
    while damaged < cases(150):
        played, seed = Evening(seed), seed + 1
        world, rng = played.world, played.rng
        world.observers.remove(played.referee.observe)
        liar = rng.choice(played.laptops)

        def tamper(laptop, message, rng=rng, liar=liar):
            nonlocal damaged
            if laptop is liar and rng.random() < 0.2:
                with suppress(BadData):  # else the link refuses it, as tests/net/lan shows
                    message = unpack(mangled_value(rng, pack(message)), Message)
                    damaged += 1
            return message

        def reasoned(laptop, _):
            node = laptop.node
            assert not node.ended or node.error or node.view.table.closed

        world.tamper = tamper
        world.observers.append(reasoned)
        played.laptops[0].ask(acts.Start())
        world.run(3)
        rng.choice(played.laptops).stop()
        world.run(4)
