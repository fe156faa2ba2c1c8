"""Announcing this machine by zeroconf, and hearing others. Nothing heard here is trusted."""

import asyncio
import logging
import os
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, Self

from zeroconf import Error, InterfaceChoice, IPVersion, ServiceStateChange, Zeroconf
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from .. import limits
from .addresses import own_addresses

SERVICE = "_raider-tui._tcp.local."
_MOST = 512  # announcements kept
_RENEW = 12  # seconds; a browse stops asking after about 14
logging.getLogger("zeroconf").addHandler(logging.NullHandler())  # it would write over the screen


class Heard(NamedTuple):
    table: str
    addresses: tuple[str, ...]


class Mdns:
    """One set of sockets for the whole process, held for as long as anyone uses it."""

    _open: dict[tuple[asyncio.AbstractEventLoop, str | None], "Mdns"] = {}

    def __init__(self, interface: str | None) -> None:
        self._interface = interface
        self._users = 0
        self._ips = own_addresses(interface)
        self.problem: str | None = None
        self.zeroconf: AsyncZeroconf | None = None
        self._start()

    @classmethod
    def hold(cls, interface: str | None) -> "Mdns":
        key = (asyncio.get_running_loop(), interface)
        mdns = cls._open[key] = cls._open.get(key) or cls(interface)
        mdns._users += 1
        return mdns

    async def release(self) -> None:
        self._users -= 1
        if not self._users:
            del self._open[asyncio.get_running_loop(), self._interface]
            if self.zeroconf:
                await self.zeroconf.async_close()

    async def refresh(self) -> None:
        """Follow a change of network."""
        ips, self._ips = self._ips, own_addresses(self._interface)
        if not self.zeroconf:
            self._start()
        elif ips != self._ips:
            with suppress(OSError, Error):
                await self.zeroconf.async_update_interfaces()

    def _start(self) -> None:
        interfaces = [self._interface] if self._interface else InterfaceChoice.All
        try:
            self.zeroconf = AsyncZeroconf(interfaces=interfaces, ip_version=IPVersion.V4Only)
            self.problem = None
        except (OSError, RuntimeError):
            self.problem = (
                "Tables cannot be found or announced, since port 5353 will not open: "
                "close the program that holds it, or join by the address in the host's lobby."
            )


class Beacon:
    """Says that this machine is at a table."""

    def __init__(self, interface: str | None) -> None:
        self.mdns = Mdns.hold(interface)
        self._said: Heard | None = None
        self._info: AsyncServiceInfo | None = None

    async def say(self, table: str, addresses: tuple[str, ...]) -> None:
        await self.mdns.refresh()
        zeroconf = self.mdns.zeroconf
        if not zeroconf or self._said == (table, addresses):
            return
        self._said = Heard(table, addresses)
        name = os.urandom(8).hex()  # new each time, so that no cache mixes the old with the new
        old, self._info = (
            self._info,
            AsyncServiceInfo(
                SERVICE,
                f"{name}.{SERVICE}",
                port=int(addresses[0].rpartition(":")[2]),
                properties={"table": table},
                server=f"raider-{name}.local.",
                parsed_addresses=[address.rpartition(":")[0] for address in addresses],
            ),
        )
        with suppress(OSError, Error):
            # A random name cannot clash, so the seconds of asking whether it does are skipped.
            await zeroconf.async_register_service(self._info, cooperating_responders=True)
            if old:
                await zeroconf.async_unregister_service(old)

    async def close(self) -> None:
        if self._info and self.mdns.zeroconf:
            with suppress(OSError, Error):
                await self.mdns.zeroconf.async_unregister_service(self._info)
        await self.mdns.release()


class Ear:
    """Keeps `heard` up to date. A machine that crashed stays in it for a long time."""

    def __init__(self, interface: str | None, changed: Callable[[], None]) -> None:
        self.heard: dict[str, Heard] = {}
        self._interface, self._changed = interface, changed
        self._tasks: set[asyncio.Task[None]] = set()

    async def __aenter__(self) -> Self:
        self.mdns = Mdns.hold(self._interface)
        self._tasks.add(asyncio.create_task(self._browse()))
        return self

    async def __aexit__(self, *_: object) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.wait([*self._tasks])
        await self.mdns.release()

    async def _browse(self) -> None:
        while True:
            await self.mdns.refresh()
            if not self.mdns.zeroconf:
                await asyncio.sleep(_RENEW)
                continue
            browser = AsyncServiceBrowser(self.mdns.zeroconf.zeroconf, SERVICE, [self._told])
            try:
                await asyncio.sleep(_RENEW)
            finally:
                await browser.async_cancel()

    def _told(
        self, zeroconf: Zeroconf, service_type: str, name: str, state_change: ServiceStateChange
    ) -> None:
        if state_change is ServiceStateChange.Removed:
            self.heard.pop(name, None)
            self._changed()
        elif len(self._tasks) < _MOST:
            task = asyncio.create_task(self._resolve(zeroconf, name))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    async def _resolve(self, zeroconf: Zeroconf, name: str) -> None:
        with suppress(Error):
            info = AsyncServiceInfo(SERVICE, name)
            if not await info.async_request(zeroconf, 3000):
                return
            ips = info.parsed_addresses(IPVersion.V4Only)[: limits.ADDRESSES]
            table = (info.properties.get(b"table") or b"").decode("ascii", "replace")
            heard = Heard(table, tuple(f"{ip}:{info.port or 0}" for ip in ips))
            if self.heard.get(name) != heard:
                self.heard = dict([*self.heard.items()][-_MOST:]) | {name: heard}
                self._changed()
