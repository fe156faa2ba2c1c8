import pytest

from .processes import FAST, LOOPBACK, Running


@pytest.fixture
def start():
    started = []

    def start(*words):
        started.append(Running(*words))
        return started[-1]

    yield start
    for each in started:
        each.end()


@pytest.fixture
def host(start):
    """Opens a table with `--json`, and gives the process and its invitation."""

    def host(*words, name="Ann"):
        ann = start("host", "--json", "--name", name, "--port", "0", *LOOPBACK, *FAST, *words)
        invite = ann.line("invite")
        return ann, invite["addresses"][0], invite["code"]

    return host
