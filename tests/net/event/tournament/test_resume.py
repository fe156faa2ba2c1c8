"""Nothing is lost when the organiser stops, and nothing is counted twice."""

import asyncio
import errno
import os
import shutil
from random import Random

import pytest

from raider_tui.engine.moves import Bid
from raider_tui.engine.tournament import events
from raider_tui.net.errors import StorageError, TableError
from raider_tui.net.event.tournament import open as opening
from raider_tui.net.event.tournament import store, table_keeper
from raider_tui.net.storage.table_store import TableStore, folder_of
from tests.net.lan.room import LOOPBACK, until

from .hall import quick_plan


async def test_phones_get_their_seats_and_cups_back(hall):
    await hall.open(rules={"dice": 3}, rounds=1, final=0, start_at=4, minutes=10)
    players = await hall.phones("Ann Bo Cy Di", playing=False)
    await hall.bidding()
    cups = {player.entry.me: player.entry.table.view.cup for player in players}
    await hall.crash()
    organiser = await hall.resume()
    await until(lambda: all(player.entry.table for player in hall.players.values()))
    assert {name: p.entry.table.view.cup for name, p in hall.players.items()} == cups
    assert 500 < organiser.seconds_left(hall.board.deadline) <= 600
    hall.play_on()
    await hall.phase("over")
    assert [row.games for row in hall.board.standings] == [1] * 4


async def test_laptops_wait_for_the_organiser_and_go_on_from_the_very_move(hall):
    await hall.open(rules={"dice": 2}, rounds=2, final=0, start_at=4)
    players = [await hall.laptop(name, playing=False) for name in ("Ann", "Bo", "Cy", "Di")]
    await hall.bidding()
    await hall.move(Bid)
    before = hall.view().table
    await hall.crash()
    await until(lambda: all(each.entry.table.view.link == "stalled" for each in players))
    assert {each.entry.table.view.table.host for each in players} == {"Organiser"}
    await hall.resume(new_port=True)
    await hall.bidding()
    assert (hall.view().table.id, hall.view().table.game) == (before.id, before.game)
    hall.play_on()
    await hall.phase("break")
    assert hall.board.tables[0].ending == "played" and not hall.notices
    await hall.crash()
    (await hall.resume()).start()
    await hall.phase("over")
    assert [row.games for row in hall.board.standings] == [2] * 4


def flip_a_late_byte(folder, _):
    data = bytearray((folder / "log").read_bytes())
    data[-400] ^= 1
    (folder / "log").write_bytes(data)


LOSSES = {
    "flipped": flip_a_late_byte,
    "rewound": lambda folder, earlier: (folder / "log").write_bytes(earlier),
    "no cups": lambda folder, _: (folder / "seat").unlink(),
    "no log": lambda folder, _: (folder / "log").write_bytes(b"nonsense"),
    "missing": lambda folder, _: shutil.rmtree(folder),
}


@pytest.mark.parametrize("loss", [*LOSSES, "rewound unrecorded"])
async def test_p8_a_table_whose_log_is_lost_is_reopened_marked_and_told_of(hall, loss):
    organiser = await hall.open(rules={"dice": 3}, rounds=1, final=0, start_at=4)
    ann = await hall.laptop("Ann", playing=False)
    await hall.phones("Bo Cy Di", playing=False)
    await hall.bidding()
    await hall.hand()
    old, dice = hall.view().table.id, hall.view().table.game.dice
    folder = folder_of(old, organiser.identity.key)
    earlier = (folder / "log").read_bytes()
    for _ in range(3):
        await hall.move(Bid)
    await until(lambda: ann.entry.table.view.seq == hall.view().seq)
    if loss in LOSSES:
        organiser.store_clock()
    await hall.crash()
    LOSSES.get(loss, LOSSES["rewound"])(folder, earlier)
    organiser = await hall.resume()
    await until(lambda: hall.board.tables[0].id != old)
    await hall.bidding()
    afresh = loss in ("no log", "missing")
    assert hall.view().table.game.dice == (dict.fromkeys(dice, 3) if afresh else dice)
    assert ("starts again" if afresh else "goes on from") in hall.notices[0]
    hall.play_on()
    await hall.phase("over")
    assert hall.board.tables[0].ending == "reopened" and len(hall.board.tables[0].places) == 4


async def test_a_log_that_is_lost_under_a_running_table_does_not_lose_its_result(hall):
    organiser = await hall.open(rounds=1, final=0, start_at=4)
    await hall.phones("Ann Bo Cy Di", playing=False)
    await hall.bidding()
    (folder_of(hall.view().table.id, organiser.identity.key) / "log").write_bytes(b"")
    hall.play_on()
    await hall.phase("over")
    assert sorted(hall.board.tables[0].places.values()) == [1, 2, 3, 4]
    assert hall.board.tables[0].ending == "reopened" and hall.notices


async def test_a_table_that_cannot_be_written_waits_and_loses_nothing(hall, monkeypatch):
    monkeypatch.setattr(table_keeper, "_REOPEN", 0.3)
    organiser = await hall.open(rules={"dice": 2}, rounds=1, final=0, start_at=8, minutes=10)
    await hall.laptop("Ann", playing=False)
    await hall.phones("Bo Cy Di Ed Flo Gus Hal", playing=False)
    await hall.bidding()
    table, flush = hall.view().table.id, TableStore.flush

    def until_full(self, durable):
        if durable and self.path == folder_of(table, organiser.identity.key):
            raise StorageError("The disk is full.")
        flush(self, durable)

    with monkeypatch.context() as patch:
        patch.setattr(TableStore, "flush", until_full)
        hall.play_on()
        await until(lambda: hall.board.tables[0].state == "stalled" and hall.board.clock_stopped)
        stopped_at = organiser.now
        await until(lambda: hall.board.tables[1].ending == "played" and hall.board.tables[1].places)
        await hall.steps(2)
        assert "disk is full" in organiser.problem and organiser.now == stopped_at
    await hall.phase("over")
    assert (hall.board.tables[0].id, hall.board.tables[0].ending) == (table, "played")
    assert sorted(hall.board.tables[0].places.values()) == [1, 2, 3, 4] and not organiser.problem


async def test_a_torn_last_record_is_told_of_and_written_over(hall):
    await hall.open()
    await hall.phones("Ann Bo")
    await hall.crash()
    path = store.latest().path
    path.write_bytes(path.read_bytes()[:-9])
    del hall.identities["Bo"]
    organiser = await hall.resume()
    assert any("last record" in notice for notice in organiser.notices)
    await hall.phone("Cy")
    stored = store.latest()
    assert [each.name for each in stored.tournament.field] == ["Ann", "Cy"] and not stored.torn


async def test_on_a_full_disk_nothing_is_shown_until_it_is_stored(hall, monkeypatch):
    organiser = await hall.open(rounds=1, final=0, start_at=4)
    await hall.phones("Ann Bo Cy Di", playing=False)
    await hall.bidding()
    handle, write = organiser.ledger._append.__self__._handle, os.write

    def until_full(to, data):
        if to != handle:
            return write(to, data)
        write(to, data[:10])
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "write", until_full)
        with pytest.raises(StorageError, match="the disk is full"):
            organiser.record(events.Announced("Pizza"))
        with pytest.raises(TableError, match="tell the organiser"):
            await hall.laptop("Late")
        hall.play_on()
        await until(lambda: hall.view().phase == "over" and organiser.problem)
        assert "free some space" in organiser.problem
        assert hall.board.phase == "round" and not hall.board.announcement
    await hall.phase("over")
    assert store.latest().tournament == organiser.state and not organiser.problem


async def test_a_second_organiser_is_told_of_the_first(hall, home, tmp_path, monkeypatch):
    first = await hall.open()
    await hall.phone("Ann")
    with pytest.raises(TableError, match="another window"):
        await opening.resume_tournament(interface=LOOPBACK, port=0)
    shutil.copytree(home, tmp_path / "copy")
    monkeypatch.setenv("RAIDER_HOME", str(tmp_path / "copy"))
    monkeypatch.setattr(opening, "_LOOK", 30)
    with pytest.raises(TableError, match=f'"Friday" is already being run at {first.addresses[0]}'):
        await opening.resume_tournament(interface=LOOPBACK, port=0)
    second = await opening.open_tournament(quick_plan(), interface=LOOPBACK, port=0)
    hall.push_async_callback(second.leave)
    for organiser in (first, second):
        await until(lambda o=organiser: any("Another organiser" in each for each in o.notices))


async def test_a_false_start_does_not_hide_the_tournament_to_resume(hall):
    with pytest.raises(TableError, match="leave out --resume"):
        await hall.resume()
    await hall.open()
    await hall.phone("Ann")
    await hall.crash()
    await hall.open()
    await hall.crash()
    assert [each.name for each in (await hall.resume()).state.field] == ["Ann"]


async def test_crashes_at_many_moments_lose_no_result_and_count_none_twice(hall):
    rng, crashes, shown = Random(1), 0, {}
    await hall.open(rules={"dice": 2}, rounds=3, table_size=3, final=2, start_at=6, break_seconds=0)
    await hall.phones("Ann Bo Cy Di Ed Flo")
    while hall.board.phase != "over":
        updates, enough = 0, rng.choice([1, 3, 10, 30, 60])
        seen = None
        async with asyncio.timeout(60):
            while updates < enough and hall.board.phase != "over":
                now = [each.view.seq for each in hall.organiser.keepers.values() if each.view]
                updates, seen = updates + (now != seen), now
                await asyncio.sleep(0)
        shown |= {table.id: table.places for table in hall.board.tables if table.places}
        await hall.crash()
        await hall.resume()
        hall.play_on()
        crashes += 1
        assert {t.id: t.places for t in hall.board.tables if t.id in shown} == shown
    assert crashes > 5 and [row.games for row in hall.board.standings] == [3] * 6
    assert {match.ending for match in hall.organiser.state.matches} == {"played"}
    assert all(match.fingerprint for match in hall.organiser.state.matches)


async def test_the_organiser_can_quit_just_as_a_table_opens(hall):
    organiser = await hall.open()
    await hall.phones("Ann Bo Cy Di", playing=False)
    organiser.start()
    await organiser.leave()
    await hall.resume()
    hall.play_on()
    await hall.phase("break")
    assert hall.board.tables[0].ending == "played" and not hall.notices
