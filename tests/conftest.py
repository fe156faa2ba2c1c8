import pytest


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the user's settings, keys, games or terminal."""
    folder = tmp_path / "home"
    monkeypatch.setenv("RAIDER_HOME", str(folder))
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")  # nor keeps their screen on
    for name in ("NO_COLOR", "COLUMNS", "LINES"):  # the last two reach xdist's workers unasked
        monkeypatch.delenv(name, raising=False)
    return folder
