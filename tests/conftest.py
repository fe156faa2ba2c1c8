import pytest


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the user's settings, keys or games."""
    folder = tmp_path / "home"
    monkeypatch.setenv("RAIDER_HOME", str(folder))
    monkeypatch.delenv("NO_COLOR", raising=False)
    return folder
