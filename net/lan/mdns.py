"""Announcing this machine by zeroconf, and hearing others. Nothing heard here is trusted."""

import asyncio
import itertools
import logging
import os
import re
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from typing import NamedTuple

from zeroconf import Error, InterfaceChoice, IPVersion, ServiceStateChange, Zeroconf
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from .. import limits
from ..tasks import Owner, uninterrupted
from .addresses import own_addresses

SERVICE = "_raider-tui._tcp.local."
_MOST = 512  # announcements kept
_MOST_AT_A_TABLE = 16  # machines that are called
_TABLE_ID = re.compile("[0-9a-f]{20}")
_RENEW = 12  # seconds; a browse stops asking after about 14
_NO_PORT = (
    "This machine cannot announce a table and may miss others, since port 5353 will not open: "
    "close the program that holds it, or join by the address in the host's lobby."
)
logging.getLogger("zeroconf").addHandler(logging.NullHandler())  # it would write over the screen


class Heard(NamedTuple):
    table: str
    addresses: tuple[str, ...]
    elected: bool = False


class Mdns(Owner):
    """One set of sockets for the whole process, held for as long as anyone uses it."""

    _held: dict[tuple[asyncio.AbstractEventLoop, str | None], "Mdns"] = {}

    def __init__(self, interface: str | None) -> None:
        super().__init__()
        self._interface = interface
        self._users = 0
        self._ips = own_addresses(interface)
        self.zeroconf = _zeroconf(interface)

    @classmethod
    def hold(cls, interface: str | None) -> "Mdns":
        key = (asyncio.get_running_loop(), interface)
        mdns = cls._held[key] = cls._held.get(key) or cls(interface)
        mdns._users += 1
        return mdns

    async def release(self) -> None:
        self._users -= 1
        if not self._users:
            del self._held[asyncio.get_running_loop(), self._interface]
            if self.zeroconf:
                self.at_end.push_async_callback(self.zeroconf.async_close)
            await self.close()

    async def withdraw(self, info: AsyncServiceInfo) -> None:
        if self.zeroconf:
            with suppress(OSError, Error):
                self.spawn(await self.zeroconf.async_unregister_service(info))
            await asyncio.sleep(0)  # the first goodbye is sent, even if the sockets now close

    async def refresh(self) -> None:
        """Follow a change of network."""
        ips, self._ips = self._ips, own_addresses(self._interface)
        if not self.zeroconf:
            self.zeroconf = _zeroconf(self._interface)
        elif ips != self._ips:
            with suppress(OSError, Error):
                await self.zeroconf.async_update_interfaces()
        await _started(self.zeroconf)

    @property
    def problem(self) -> str | None:
        return None if self.zeroconf else _NO_PORT


class Beacon:
    """Says that this machine is at a table."""

    def __init__(self, interface: str | None) -> None:
        self.mdns = Mdns.hold(interface)
        self._said: Heard | None = None
        self._info: AsyncServiceInfo | None = None
        self._repeats: asyncio.Future[object] | None = None

    async def say(self, news: Heard) -> None:
        await self.mdns.refresh()
        zeroconf = self.mdns.zeroconf
        if not zeroconf or self._said == news:
            return
        self._said, addresses = news, news.addresses
        name = os.urandom(8).hex()  # new each time, so that no cache mixes the old with the new
        await self._withdraw()
        self._info = AsyncServiceInfo(
            SERVICE,
            f"{name}.{SERVICE}",
            port=int(addresses[0].rpartition(":")[2]),
            properties={"table": news.table, "elected": str(int(news.elected))},
            server=f"raider-{name}.local.",
            parsed_addresses=[address.rpartition(":")[0] for address in addresses],
        )
        with suppress(OSError, Error):
            # A random name cannot clash, so the seconds of asking whether it does are skipped.
            self._repeats = self.mdns.spawn(
                await zeroconf.async_register_service(self._info, cooperating_responders=True)
            )

    async def close(self) -> None:
        await self._withdraw()
        await self.mdns.release()

    async def _withdraw(self) -> None:
        if self._repeats:
            self._repeats.cancel()  # or they would undo the goodbye
        info, self._info = self._info, None
        if info:
            await self.mdns.withdraw(info)


class Ear(Owner):
    """Keeps `heard` up to date. A machine that crashed stays in it for a long time."""

    def __init__(self, interface: str | None, changed: Callable[[], None]) -> None:
        super().__init__()
        self.heard: dict[str, Heard] = {}
        self._interface, self._changed = interface, changed

    async def _open(self) -> None:
        self.mdns = Mdns.hold(self._interface)
        self.at_end.push_async_callback(self.mdns.release)
        self.keep_running(self._browse)

    def machines_at(self, table: str) -> list[tuple[str, ...]]:
        """The addresses of each, latest first."""
        heard = (each.addresses for each in reversed(self.heard.values()) if each.table == table)
        return list(dict.fromkeys(heard))[:_MOST_AT_A_TABLE]

    async def _browse(self) -> None:
        for turn in itertools.count():
            await self.mdns.refresh()
            async with AsyncExitStack() as stack:
                # Only one of the programs that share port 5353 gets the direct answers sent to
                # it, so at first we also ask from a port of our own.
                needed = not turn or not self.mdns.zeroconf
                asker = _zeroconf(self._interface, own_port=True) if needed else None
                if asker:
                    stack.push_async_callback(asker.async_close)
                await _started(asker)
                for each in filter(None, [self.mdns.zeroconf, asker]):
                    browser = AsyncServiceBrowser(each.zeroconf, SERVICE, [self._told])
                    stack.push_async_callback(browser.async_cancel)
                await asyncio.sleep(_RENEW)

    def _told(
        self, zeroconf: Zeroconf, service_type: str, name: str, state_change: ServiceStateChange
    ) -> None:
        if state_change is ServiceStateChange.Removed:
            self.heard.pop(name, None)
            self._changed()
        elif len(self._tasks) < _MOST:
            self.spawn(self._resolve(zeroconf, name))

    async def _resolve(self, zeroconf: Zeroconf, name: str) -> None:
        with suppress(Error):
            info = AsyncServiceInfo(SERVICE, name)
            if not await info.async_request(zeroconf, 3000):
                return
            ips = info.parsed_addresses(IPVersion.V4Only)[: limits.ADDRESSES]
            table = (info.properties.get(b"table") or b"").decode("ascii", "replace")
            addresses = tuple(f"{ip}:{info.port or 0}" for ip in ips)
            heard = Heard(table, addresses, info.properties.get(b"elected") == b"1")
            if _TABLE_ID.fullmatch(table) and ips and self.heard.get(name) != heard:
                self.heard = dict([*self.heard.items()][-_MOST:]) | {name: heard}
                self._changed()


async def _started(zeroconf: AsyncZeroconf | None) -> None:
    """Cancelling anything that waits for its start would leave it unable to run or close."""
    if zeroconf and not zeroconf.zeroconf.started:
        with suppress(Error):
            await uninterrupted(zeroconf.zeroconf.async_wait_for_start())


def _zeroconf(interface: str | None, own_port: bool = False) -> AsyncZeroconf | None:
    interfaces = [interface] if interface else InterfaceChoice.All
    try:
        return AsyncZeroconf(interfaces, unicast=own_port, ip_version=IPVersion.V4Only)
    except (OSError, RuntimeError):
        return None
