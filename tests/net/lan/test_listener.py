import asyncio
import socket

from raider_tui.net.lan.listener import Listener

from .room import LOOPBACK, new_identity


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
