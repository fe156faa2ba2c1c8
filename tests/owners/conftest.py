from tests.net.lan.conftest import room  # noqa: F401
