import asyncio
import socket

from raider_tui.net import limits
from raider_tui.net.lan.listener import Listener

from .room import LOOPBACK, assert_plays_on, new_identity, until


async def test_a_call_in_the_moment_of_closing_prints_no_error(home):
    home.mkdir(exist_ok=True)
    errors = []
    asyncio.get_running_loop().set_exception_handler(lambda _, error: errors.append(error))
    door = await Listener(new_identity("Ann"), LOOPBACK, 0).open()
    await asyncio.sleep(0)
    with socket.create_connection((LOOPBACK, door.port)):
        await asyncio.sleep(0)  # the loop sees the call, and will answer it after this task's turn
        await door.close()
    assert errors == []


async def test_the_host_hangs_up_once_it_knows_that_a_player_can_be_called(room, monkeypatch):
    monkeypatch.setattr(limits, "LINK_SILENCE", 600)
    ann, bo = await room.pair()
    await until(lambda: bo.view.table.members["Bo"].reachable)
    await until(lambda: all(len(each.runner.node.replica.peers) == 1 for each in (ann, bo)))
    await assert_plays_on(ann, bo)
