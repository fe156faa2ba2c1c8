"""Sign-up: an entrant is a key, and never a name."""

import asyncio

import pytest

from raider_tui.engine.tournament import events
from raider_tui.net.crowd import CrowdScores, Guesser
from raider_tui.net.errors import CodeNeeded, NameTaken, TableError
from raider_tui.net.event.tournament import messages
from raider_tui.net.event.tournament.arriving import tournament_from_lobby
from raider_tui.net.event.tournament.entry import MOVED
from raider_tui.net.event.tournament.follower import EventClient, follow
from raider_tui.net.lan.listing import IsTournament
from raider_tui.net.session import connect
from tests.net.lan.room import LOOPBACK, framed, new_identity, until


async def go_to_table(hall, identity):
    organiser, table = hall.organiser, hall.board.tables[0].id
    return await connect.join_at_event(
        identity, table, organiser.identity.key, lambda: organiser.addresses, None
    )


def names(board):
    return [each.name for each in board.entrants]


@pytest.mark.parametrize("night", [False, True])
async def test_no_board_shows_a_newcomer_as_absent_and_a_refused_one_leaves_nothing(hall, night):
    organiser, absent = await hall.open(night=night), set()
    organiser.subscribe(lambda: absent.update(hall.board.absent))
    await hall.phone("Ann")
    await hall.laptop("Bo")
    assert names(hall.board) == ["Ann", "Bo"] and not absent
    with pytest.raises(NameTaken):
        await hall.laptop("Ann")
    with pytest.raises(NameTaken):
        await hall.phone("Bo")
    assert (len(organiser.turnout.pulses), len(organiser.phones)) == (2, 1)


async def test_join_finds_the_sign_up_and_not_one_of_its_tables(hall):
    await hall.open(start_at=4)
    await hall.laptop("Ann", playing=False)
    await hall.phones("Bo Cy Di", playing=False)
    await hall.bidding()
    await hall.players["Ann"].entry.leave()
    for name in ("Ann", "Late"):
        with pytest.raises(IsTournament) as found:
            await connect.join(name, interface=LOOPBACK)
        assert (found.value.listing.name, found.value.listing.seats) == ("Friday", 4)
    back = await hall.laptop("Ann")
    await until(lambda: back.entry.table and back.entry.table.view.cup)
    assert names(hall.board) == ["Ann", "Bo", "Cy", "Di"]


async def test_someone_who_joined_too_early_is_taken_from_their_lobby(hall):
    lobby = await connect.join("Early", interface=LOOPBACK)
    hall.push_async_callback(lobby.leave)
    moving = asyncio.create_task(tournament_from_lobby(lobby, None, LOOPBACK))
    await hall.open()
    hall.push_async_callback((await asyncio.wait_for(moving, 60)).leave)
    assert names(hall.board) == ["Early"]


async def test_nobody_takes_a_place_or_a_seat_by_knowing_a_name(hall):
    await hall.open()
    await hall.laptop("Ann")
    await hall.phones("Bo Cy Di", playing=False)
    with pytest.raises(NameTaken):
        await EventClient(new_identity("ann"), await hall.listing(), None, LOOPBACK).open()
    for name in ("Ann", "\N{CYRILLIC CAPITAL LETTER A}nn"):
        with pytest.raises(NameTaken):
            await hall.organiser.add_guest(new_identity(name))
    await hall.vanish("Ann")
    hall.organiser.start()
    await until(lambda: hall.board.tables[0].open)
    with pytest.raises(TableError, match="reserved"):
        await go_to_table(hall, new_identity("Ann"))
    await until(lambda: hall.board.tables[0].awaited == ("Ann",))


async def test_a_private_tournament_needs_its_code_to_enter_or_watch(hall):
    organiser = await hall.open(private=True, rounds=1, final=0, start_at=4)
    for wrong in (None, "WRONG1"):
        with pytest.raises(CodeNeeded):
            await hall.laptop("Ann", code=wrong)
        with pytest.raises(CodeNeeded):
            await follow(await hall.listing(), code=wrong, interface=LOOPBACK)
    await hall.laptop("Ann", code=organiser.code.lower())
    await hall.phones("Bo Cy Di", playing=False)
    await hall.bidding()
    with pytest.raises(CodeNeeded):
        await go_to_table(hall, new_identity())
    watcher = await follow(await hall.listing(), code=organiser.code, interface=LOOPBACK)
    hall.push_async_callback(watcher.leave)
    assert (await watcher.table_source(watcher.board.current[0])).view.phase == "bidding"
    hall.play_on()
    await hall.phase("over")


async def test_leaving_or_withdrawing_in_sign_up_frees_the_name(hall):
    await hall.open()
    ann, bo = await hall.laptop("Ann"), await hall.laptop("Bo")
    await ann.entry.leave()
    bo.entry.withdraw()
    await until(lambda: not hall.board.entrants and bo.entry.ended.is_set())
    assert bo.entry.error is None
    await hall.phones("Ann Bo")


async def test_an_entrant_is_moved_to_another_device_while_their_table_waits(hall):
    organiser = await hall.open(rounds=1, final=0)
    await hall.laptop("Ann")
    await hall.phones("Bo Cy Di")
    await hall.vanish("Ann")
    organiser.start()
    await until(lambda: hall.board.tables[0].awaited == ("Ann",))
    spare = await hall.phone("Spare")
    organiser.record(events.Moved(hall.number("Ann"), hall.number("Spare")))
    await hall.phase("over")
    assert spare.entry.me == "Ann" and len(hall.board.tables[0].places) == 4
    with pytest.raises(NameTaken):
        await hall.laptop("Ann")


async def test_the_old_device_is_told_that_its_place_has_moved(hall):
    organiser = await hall.open()
    old = await hall.laptop("Ann")
    await hall.phone("Spare")
    organiser.record(events.Moved(1, 2))
    await until(old.entry.ended.is_set)
    assert old.entry.error == MOVED
    await old.entry.leave()
    assert names(hall.board) == ["Ann"]


async def test_a_new_name_is_used_from_the_next_table(hall):
    organiser = await hall.open(rounds=2, final=0, start_at=4)
    rude = await hall.laptop("Rude", playing=False)
    await hall.phones("Bo Cy Di", playing=False)
    await hall.bidding()
    organiser.record(events.Renamed(1, "Player 1"))
    assert hall.board.moderation.shown("Rude") == "Player 1"
    assert "Player 1" in hall.board.tables[0].seats
    hall.play_on()
    await hall.phase("break")
    organiser.start()
    await hall.phase("over")
    assert [table.view.me for table in rude.tables] == ["Rude", "Player 1"]
    assert hall.board.row_of("Player 1").games == 2


async def test_a_watcher_on_another_laptop_gets_the_tables_and_the_crowd(hall):
    organiser = await hall.open(start_at=4)
    await hall.phones("Ann Bo Cy Di", playing=False)
    await hall.bidding()
    watcher = await follow(await hall.listing(), interface=LOOPBACK)
    hall.push_async_callback(watcher.leave)
    source = await watcher.table_source(watcher.board.current[0])
    assert source.view.phase == "bidding" and source.view.cup is None
    organiser.share_crowd("page", scores := CrowdScores(best=(Guesser("Zed", 3, 4),)))
    await until(lambda: watcher.crowd == scores)


async def test_nonsense_or_a_flood_costs_only_its_sender_the_link(hall):
    await hall.open()
    ann, bo = await hall.laptop("Ann"), await hall.laptop("Bo")
    links = [player.entry._follower._link for player in (ann, bo)]
    links[0].send(framed(b"\xc1"))
    for _ in range(100):
        bo.entry._follower.send(messages.Beat())
    await until(lambda: all(link.closed for link in links))
    await hall.laptop("Cy")
    await until(lambda: names(ann.entry.board) == names(bo.entry.board) == ["Ann", "Bo", "Cy"])
