import asyncio
from math import inf

from textual.app import App

from raider_tui.tui.terminal.alarm import Alarm


async def test_it_rings_even_when_its_time_has_already_passed():
    async with App().run_test() as pilot:
        rung = asyncio.Event()
        alarm = Alarm(pilot.app.screen, rung.set)
        alarm.set(3600)
        alarm.set(1e-9)
        await asyncio.wait_for(rung.wait(), 30)
        assert not alarm._pending


async def test_it_can_be_turned_off():
    async with App().run_test() as pilot:
        rings, later = [], asyncio.Event()
        alarm = Alarm(pilot.app.screen, lambda: rings.append("first"))
        alarm.set(0)
        alarm.set(inf)
        Alarm(pilot.app.screen, later.set).set(0.001)
        await asyncio.wait_for(later.wait(), 30)
        assert rings == []
