"""A stop that comes while a table is being opened or left."""

import asyncio
from unittest.mock import patch

from raider_tui.net.session import connect
from raider_tui.net.session.runner import Runner
from raider_tui.net.storage.secrets import identity_of
from raider_tui.net.table import acts
from tests.net.event.tournament.hall import Hall

from .room import RULES, until


async def cancel_at_its_first_wait(work):
    """It is cancelled as it begins to wait for its table."""
    wait = Runner.wait_for_view

    def cancelled(*what):
        task.cancel()
        return wait(*what)

    task = asyncio.create_task(work)
    with patch.object(Runner, "wait_for_view", cancelled):
        await until(task.cancelling)
    await asyncio.wait([task])
    assert task.cancelled()


async def test_a_seat_whose_taking_was_cancelled_can_be_taken_again(room, monkeypatch):
    async with Hall(monkeypatch) as hall:
        organiser = await hall.open()
        await hall.laptop("Ann")
        await hall.phones("Bo Cy Di", playing=False)
        await hall.vanish("Ann")
        organiser.start()
        table = await until(lambda: hall.board.tables[0].open and hall.board.tables[0].id)
        await until(lambda: all(hall.players[name].entry.table for name in ("Bo", "Cy", "Di")))
        seat = (identity_of("Ann"), table, organiser.identity.key, lambda: organiser.addresses)
        await cancel_at_its_first_wait(connect.join_at_event(*seat, None))
        session = await connect.join_at_event(*seat, None)
        assert session.view.me == "Ann"
        await session.leave()


async def test_a_game_whose_resuming_was_cancelled_can_be_resumed(room):
    await (await connect.solo("Ann", RULES)).leave()
    await cancel_at_its_first_wait(connect.resume("Ann"))
    session = await connect.resume("Ann")
    assert session.view.table.running
    await session.leave()


async def test_a_stop_does_not_cut_the_leaving_short(room):
    ann = await room.host("Ann")
    bo = await room.join("Bo", ann)
    leaving = asyncio.create_task(bo.leave())
    await asyncio.sleep(0)
    leaving.cancel()
    await asyncio.wait([leaving])
    assert leaving.cancelled() and bo.ended.is_set()
    await until(lambda: any(isinstance(change.act, acts.Leave) for change in ann.recent))
