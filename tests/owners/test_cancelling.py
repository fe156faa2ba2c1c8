"""Each owner is cancelled at every await of its start and its stop, and leaves nothing behind."""

import asyncio
import gc
import itertools
import os
import sys
from contextlib import suppress

import pytest

from raider_tui.net.event.tournament import open as opening
from raider_tui.net.event.tournament.follower import follow
from raider_tui.net.event.tournament.laptop_entry import enter_tournament
from raider_tui.net.event.watcher import Watcher
from raider_tui.net.lan.browser import Browser
from raider_tui.net.session import connect
from raider_tui.tui.web.phones import Phones
from raider_tui.tui.web.server import WebServer
from tests.net.event.tournament.hall import Hall, quick_plan
from tests.net.lan.room import LOOPBACK, RULES, until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


class CancelledAt:
    """Awaits the work, and cancels its task as the work is suspended for the nth time."""

    def __init__(self, work, nth):
        self._work, self._left = work, nth

    def __await__(self):
        resume, value = self._work.send, None
        while True:
            try:
                awaited = resume(value)
            except StopIteration as stop:
                return stop.value
            self._left -= 1
            if self._left == 0:
                asyncio.current_task().cancel()
            try:
                resume, value = self._work.send, (yield awaited)
            except BaseException as error:
                resume, value = self._work.throw, error


def held():
    """Tasks and open files, which include sockets and locks."""
    files = set()
    for number in os.listdir("/proc/self/fd"):
        with suppress(OSError):
            files.add(os.readlink(f"/proc/self/fd/{number}"))
    return files | asyncio.all_tasks()


def count(things):
    """An accept loop is a new task after each caller, so tasks are only counted."""
    tasks = [each for each in things if isinstance(each, asyncio.Task)]
    return len(tasks), things.difference(tasks)


async def cancel_at_every_await(start):
    """`start` makes a coroutine that returns an open owner."""

    async def life():
        await (await start()).close()

    async def run(nth):
        await CancelledAt(life(), nth)

    await life()  # what is loaded or cached once is no leak
    before = held()
    tasks, files = count(before)
    gc.disable()  # or the collector would close what was forgotten
    try:
        for nth in itertools.count(1):
            task = asyncio.create_task(run(nth))
            await asyncio.wait([task])
            try:
                await until(lambda: count(held())[0] <= tasks and count(held())[1] <= files)
            except TimeoutError:
                pytest.fail(f"cancelled at await {nth}, it left {held() - before}")
            if not task.cancelled():
                task.result()
                assert nth > 1
                return
    finally:
        gc.enable()


async def test_a_game_alone(room):
    await cancel_at_every_await(lambda: connect.solo("Ann", RULES))


async def test_a_resumed_game(room):
    await (await connect.solo("Ann", RULES)).leave()
    await cancel_at_every_await(lambda: connect.resume("Ann"))


async def test_a_host(room):
    await cancel_at_every_await(lambda: connect.host("Ann", RULES, port=0, interface=LOOPBACK))


async def test_a_player_who_joins(room):
    ann, names = await room.host(), (f"Bo{n}" for n in itertools.count())
    await cancel_at_every_await(
        lambda: connect.join(next(names), ann.addresses[0], spectate=True, interface=LOOPBACK)
    )


async def test_a_browser_of_tables(room):
    await cancel_at_every_await(lambda: Browser(LOOPBACK).open())


async def test_a_watcher(room):
    ann = await room.host()
    await cancel_at_every_await(
        lambda: Watcher(ann.addresses[0], interface=LOOPBACK, whole_lan=True).open()
    )


async def test_a_web_server(room):
    ann = await room.host()
    async with Watcher(ann.addresses[0], interface=LOOPBACK) as watcher:
        await cancel_at_every_await(lambda: WebServer(watcher, 0, LOOPBACK, seats=True).open())


async def test_a_players_phones(room):
    ann = await room.host()

    async def start():
        phones = Phones(ann, LOOPBACK)
        await phones.start(0)
        return phones

    await cancel_at_every_await(start)


async def test_an_organiser(room):
    await cancel_at_every_await(
        lambda: opening.open_tournament(quick_plan(), interface=LOOPBACK, port=0)
    )


async def test_an_organiser_who_resumes_in_mid_round(room, monkeypatch):
    async with Hall(monkeypatch) as hall:
        await hall.open(start_at=4)
        await hall.phones("Ann Bo Cy Di", playing=False)
        await hall.bidding()
    monkeypatch.setattr(opening, "_LOOK", 0.01)
    await cancel_at_every_await(lambda: opening.resume_tournament(interface=LOOPBACK, port=0))


async def test_an_entrant_and_a_tournaments_watcher(room, monkeypatch):
    async with Hall(monkeypatch) as hall:
        await hall.open()
        listing = await hall.listing()
        await cancel_at_every_await(lambda: enter_tournament("Ann", listing, interface=LOOPBACK))
        await cancel_at_every_await(lambda: follow(listing, interface=LOOPBACK))
