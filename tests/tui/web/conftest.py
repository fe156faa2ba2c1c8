import itertools
import sys
from contextlib import AsyncExitStack

import pytest

from .browser import chromium, need
from .client import Client


@pytest.fixture
async def phone():
    """Makes a client. Each has an address of its own, unless one is named."""
    numbers, made = itertools.count(2), []

    def phone(url, address=None):
        own = "127.0.0.1" if sys.platform == "darwin" else f"127.0.0.{next(numbers)}"
        made.append(Client(url, address or own))
        return made[-1]

    yield phone
    for client in made:
        await client.close()


@pytest.fixture
async def browser():
    need("Chromium")
    async with AsyncExitStack() as stack:
        browser = await stack.enter_async_context(chromium())
        yield browser
        assert browser.faults == []
