import asyncio
import os

import pytest

from raider_tui.net.lan import mdns
from tests.net.lan.room import Room


@pytest.fixture
async def room(monkeypatch, home, faults):
    """Nothing may go wrong unseen in a callback, and no other test's tables are heard."""
    monkeypatch.setattr(mdns, "SERVICE", f"_t{os.urandom(6).hex()}._tcp.local.")
    home.mkdir()
    asyncio.get_running_loop().set_exception_handler(lambda _, fault: faults.append(_error(fault)))
    async with Room() as room:
        yield room


def _error(context):
    return context.get("exception") or RuntimeError(context["message"])
