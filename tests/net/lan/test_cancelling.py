"""A stop that comes while a table is being opened or left."""

import asyncio
from unittest.mock import patch

from raider_tui.net.session import connect
from raider_tui.net.session.runner import Runner
from raider_tui.net.session.setup import new_table_id
from raider_tui.net.storage.secrets import identity_of
from raider_tui.net.table import acts

from .room import LOOPBACK, RULES, until


async def cancel_at_its_first_wait(work):
    """It is cancelled as it begins to wait for its table."""
    wait = Runner.until

    def cancelled(*what):
        task.cancel()
        return wait(*what)

    task = asyncio.create_task(work)
    with patch.object(Runner, "until", cancelled):
        await until(task.cancelling)
    await asyncio.wait([task])
    assert task.cancelled()


async def test_a_table_whose_opening_was_cancelled_can_be_opened_again(room):
    table = (identity_of("Ann"), new_table_id(), "Final", RULES, {})
    await cancel_at_its_first_wait(connect.host_organised(*table, interface=LOOPBACK))
    session = await connect.host_organised(*table, interface=LOOPBACK)
    assert session.view.table.name == "Final"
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
