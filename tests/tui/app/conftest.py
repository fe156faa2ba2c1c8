import pytest

from .tavern import Friends


@pytest.fixture
async def friends():
    async with Friends() as friends:
        yield friends


@pytest.fixture(autouse=True)
def no_reflex(monkeypatch):
    """A pilot has seen a dialog by the time that it answers."""
    monkeypatch.setattr("raider_tui.tui.terminal.base_app._REFLEX", 0)
