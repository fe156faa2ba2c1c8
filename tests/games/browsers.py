"""Real browsers on a sealed LAN, and the ways in which a page goes silent."""

import asyncio
import shlex
import sys
import time
from contextlib import asynccontextmanager

from playwright.async_api import expect

from tests.tui.web.browser import chromium, find_chromium, need

from .company import rule_flags

# The system refuses both options, as if it were not Linux.
WITHOUT_LINUX_OPTIONS = """
import runpy, socket
socket.TCP_USER_TIMEOUT = socket.TCP_INFO = 9999
runpy.run_module("raider_tui.tui", run_name="__main__")
"""


@asynccontextmanager
async def browser_on(lan, machine, also=()):
    """`also` holds addresses that the machines will take later."""
    need("Chromium")
    launcher = lan.folder / "chromium"
    command = shlex.join(lan.machines[machine].command(find_chromium()))
    launcher.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
    launcher.chmod(0o755)
    async with chromium(launcher, [*map(lan.ip, lan.machines), *also]) as browser:
        yield browser
        assert browser.faults == []


def link_of(process):
    return process.saw(bool, kind="web")["url"]


async def wait(process, ready):
    return await asyncio.to_thread(process.wait, ready)


class PhonesTurn:
    """It is Bo's turn, on `page`. Ann is at the laptop, and Cy looks at `other`."""

    def __init__(self, lan, ann, page, other):
        self.lan, self.ann, self.page, self.other = lan, ann, page, other
        self._card = other.locator(".seat", has_text="Bo")

    async def seconds_left(self):
        state = await self._bo_is("here")
        return state["seconds_left"] - (time.monotonic() - state["at"])

    async def shown_absent(self):
        """When the terminal and the other page had each said so."""
        state = await self._bo_is("dropped")
        await self.other.wait_for_function(
            "() => document.querySelector('#seats').textContent.includes('offline')", polling=20
        )
        return state["at"], time.monotonic()

    async def shown_back(self):
        """The seconds that were left on its clock then."""
        state = await self._bo_is("here")
        await expect(self._card).to_contain_text("to move")
        await expect(self.page.locator("[data-key=bid]")).to_be_enabled()
        return state["seconds_left"]

    async def _bo_is(self, presence):
        return await wait(self.ann, lambda state: state["members"]["Bo"]["presence"] == presence)


@asynccontextmanager
async def phones_turn(lan, *flags):
    """On a LAN of three machines."""
    lan.commands[1] = [sys.executable, "-c", WITHOUT_LINUX_OPTIONS]
    ann = lan.start(1, "host", "--name", "Ann", "--web", *rule_flags(opener="Bo", clock=60), *flags)
    async with browser_on(lan, 2) as bos, browser_on(lan, 3) as cys:
        other = await cys.seated(link_of(ann), "Cy")
        page = await bos.seated(link_of(ann), "Bo")
        ann.type("start")
        await expect(page.locator("[data-key=bid]")).to_be_enabled()
        await wait(ann, lambda state: state["turn"] == "Bo" and state["seconds_left"])
        yield PhonesTurn(lan, ann, page, other)


@asynccontextmanager
async def frozen(turn):
    """Its script stops with no warning, while the system goes on taking its stream."""
    debugger, paused = await turn.page.context.new_cdp_session(turn.page), asyncio.Event()
    debugger.on("Debugger.paused", lambda _: paused.set())
    await debugger.send("Debugger.enable")
    await debugger.send("Debugger.pause")
    await paused.wait()
    yield
    await debugger.send("Debugger.resume")
    await debugger.detach()


@asynccontextmanager
async def cut_off(turn):
    """Its packets are dropped at the laptop, so neither end is told."""
    turn.lan.machines[1].filter(f"ip saddr {turn.lan.ip(2)} drop")
    yield
    turn.lan.machines[1].filter()
