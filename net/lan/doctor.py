"""Why no table is seen, or no phone opens the page."""

import asyncio
import os
from contextlib import suppress
from typing import NamedTuple

from zeroconf import Error, ServiceStateChange
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo

from raider_tui.engine.text import listed

from .addresses import described_addresses, own_addresses, why_unreachable
from .browser import Browser
from .help import BY_ADDRESS, FIREWALL, why_no_phone
from .mdns import Mdns

_LISTEN = 3  # seconds
_ECHO = "_raider-echo._udp.local."
_EVERY_SERVICE = "_services._dns-sd._udp.local."


class Finding(NamedTuple):
    ok: bool
    text: str


async def diagnose(interface: str | None = None) -> list[Finding]:
    ips = own_addresses(interface)
    findings = [_network(ips, interface)]
    async with Browser(interface) as browser:
        mdns = Mdns.hold(interface)
        try:
            if mdns.zeroconf:
                findings.append(Finding(True, "Port 5353, on which tables are found, is open."))
                echo, others = await _listen(mdns, ips[0])
                if findings[0].ok or browser.tables:
                    findings += _multicast(echo, others or (echo and browser.heard_any))
        finally:
            await mdns.release()
        findings += _tables(browser)
    if not all(finding.ok for finding in findings):
        findings.append(Finding(True, BY_ADDRESS))
    if findings[0].ok:  # this machine cannot try a phone's way in, so it names what blocks that
        causes = " ".join(why_no_phone(len(ips) > 1))
        findings.append(Finding(True, f"If a phone cannot open the page, check in order: {causes}"))
    return findings


def _network(ips: list[str], interface: str | None) -> Finding:
    own = [] if interface else described_addresses()
    if not interface and (why := why_unreachable(own)):
        return Finding(False, why)
    if all(ip.startswith("169.254.") for ip in ips):
        return Finding(
            False,
            f"No router gave this machine an address ({ips[0]} is its own guess): "
            "unless you are cabled straight to the others, reconnect to the Wi-Fi.",
        )
    advice = " Links give the first: choose another with --interface." if ips[1:] else ""
    return Finding(True, f"This machine is at {listed(map(str, own) if own[1:] else ips)}.{advice}")


async def _listen(mdns: Mdns, ip: str) -> tuple[bool, bool]:
    """Whether our own multicast comes back, and whether any other service is heard."""
    zeroconf = mdns.zeroconf
    assert zeroconf
    heard: set[str] = set()

    def told(name: str, state_change: ServiceStateChange, **_: object) -> None:
        heard.add(name)

    own = f"{os.urandom(8).hex()}.{_ECHO}"
    browser = AsyncServiceBrowser(zeroconf.zeroconf, [_ECHO, _EVERY_SERVICE], [told])
    with suppress(OSError, Error):
        info = AsyncServiceInfo(_ECHO, own, port=9, parsed_addresses=[ip])
        await zeroconf.async_register_service(info, cooperating_responders=True)
        await asyncio.sleep(_LISTEN)
        await mdns.withdraw(info)
    await browser.async_cancel()
    return own in heard, bool(heard - {own, _ECHO})


def _multicast(echo: bool, others: bool) -> list[Finding]:
    if others:
        return [Finding(True, "Multicast works: other announcements are heard.")]
    if not echo:
        return [Finding(False, f"A firewall on this machine blocks multicast: {FIREWALL}.")]
    return [
        Finding(
            False,
            "No other machine is heard. If someone is hosting, this network blocks multicast "
            "or isolates its clients, as guest Wi-Fi often does: join by address, "
            "or all move to a phone's hotspot.",
        )
    ]


def _tables(browser: Browser) -> list[Finding]:
    findings = [Finding(True, f'"{t.name}" answers at {t.addresses[0]}.') for t in browser.tables]
    for table in sorted(browser.silent):
        findings += [
            Finding(
                False,
                f"A table is announced at {machine[0]} but does not answer: its firewall must "
                "let raider-tui in, or the network isolates its clients, or it has just crashed.",
            )
            for machine in browser.machines_at(table)[:1]
            if machine
        ]
    if browser.problem:
        findings.append(Finding(False, browser.problem))
    return findings or [Finding(False, "No table is announced: someone must run raider-tui host.")]
