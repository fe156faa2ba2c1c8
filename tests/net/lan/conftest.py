import asyncio
import os

import pytest

from raider_tui.net.lan import mdns
from tests.net.lan.room import Room


@pytest.fixture
async def room(monkeypatch, home):
    """Nothing may go wrong unseen in a callback, and no other test's tables are heard."""
    monkeypatch.setattr(mdns, "SERVICE", f"_t{os.urandom(6).hex()}._tcp.local.")
    home.mkdir()
    faults = []
    asyncio.get_running_loop().set_exception_handler(lambda _, fault: faults.append(fault))
    async with Room() as room:
        yield room
    assert not faults
