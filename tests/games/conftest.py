from contextlib import ExitStack

import pytest

from tests.lan import Lan, need_namespaces


@pytest.fixture
def make_lan(tmp_path):
    need_namespaces()
    with ExitStack() as stack:
        yield lambda machines: stack.enter_context(Lan(machines, tmp_path))
