import logging
import sys
from asyncio import proactor_events

import pytest

from raider_tui.net.lan import windows


@pytest.mark.parametrize(("checked", "patched"), [(sys.version_info[:2], True), ((3, 0), False)])
def test_asyncio_is_patched_only_in_a_python_that_has_been_read(monkeypatch, checked, patched):
    transport = proactor_events._ProactorDatagramTransport
    original = transport._loop_reading
    monkeypatch.setattr(transport, "_loop_reading", original)
    monkeypatch.setattr(logging.getLogger("asyncio"), "filters", [])
    monkeypatch.setattr(windows, "_CHECKED_UP_TO", checked)
    windows.mend_asyncio()
    assert (transport._loop_reading is not original) == patched
