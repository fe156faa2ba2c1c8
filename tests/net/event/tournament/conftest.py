import pytest

from tests.net.lan.conftest import room  # noqa: F401

from .hall import Hall


@pytest.fixture
async def hall(room, monkeypatch):  # noqa: F811
    async with Hall(monkeypatch) as hall:
        yield hall
