"""A laptop that others depend on asks its system to stay awake."""

import threading
from contextlib import contextmanager

import pytest
import wakepy

from raider_tui.net import awake
from raider_tui.net.event.watcher import Watcher
from raider_tui.net.session import background
from raider_tui.tui.web.server import WebServer
from tests.net.event.tournament.hall import Hall
from tests.tui.web.venue import LOOPBACK, party, until


@pytest.fixture
def holds(monkeypatch):
    """The threads that hold the system awake just now."""
    holds = []

    @contextmanager
    def presenting(on_fail):
        holds.append(threading.current_thread())
        yield
        holds.remove(threading.current_thread())

    monkeypatch.setattr(awake, "_DELAY", 0)
    monkeypatch.setattr(wakepy.keep, "presenting", presenting)
    return holds


async def test_a_web_server_stays_awake_until_it_stops_and_never_on_the_loop(holds):
    async with WebServer(Watcher(), 0, LOOPBACK):
        assert threading.current_thread() not in await until(lambda: holds)
    await until(lambda: not holds)


async def test_the_host_stays_awake_and_then_whoever_hosts_next(holds, monkeypatch):
    monkeypatch.setattr(background, "_LOOK_AGAIN", 0.05)
    async with party() as table:
        (first,) = await until(lambda: list(holds))
        await table.host.leave()
        await until(lambda: len(holds) == 1 and first not in holds)
    await until(lambda: not holds)


async def test_an_organiser_stays_awake_from_sign_up(holds, monkeypatch):
    async with Hall(monkeypatch) as hall:
        await hall.open()
        await until(lambda: holds)
    await until(lambda: not holds)


async def test_a_system_that_refuses_prints_nothing(monkeypatch, capfd, recwarn):
    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "1")
    monkeypatch.setattr(awake, "_DELAY", 0)
    released = threading.Event()
    monkeypatch.setattr(released, "wait", lambda seconds=None: seconds is None)
    awake._hold(released)
    assert capfd.readouterr() == ("", "") and not recwarn
