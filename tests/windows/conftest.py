from tests.games.conftest import make_lan

__all__ = ["make_lan"]
