from tests.net.event.tournament.conftest import hall  # noqa: F401
from tests.net.lan.conftest import room  # noqa: F401
from tests.tui.app.conftest import no_reflex  # noqa: F401
from tests.tui.web.conftest import phone  # noqa: F401
