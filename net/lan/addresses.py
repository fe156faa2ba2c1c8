"""This machine's addresses, and the ones that people type."""

import ipaddress
import os
import re
import socket
import struct
import sys
import time
from functools import lru_cache
from typing import Literal, NamedTuple

import ifaddr

from raider_tui.engine.text import clean

from .. import limits
from ..errors import TableError

LOOPBACK = "127.0.0.1"
NEEDS_IPV4 = (
    "This network has only IPv6, and raider-tui needs IPv4: "
    "move to another Wi-Fi, or another phone's hotspot."
)
NO_NETWORK = (
    "This machine is on no network: connect to the same Wi-Fi or phone hotspot "
    "as the others. It needs no internet."
)
_FRESH = 0.5  # seconds for which a list of adapters is used
_VIRTUAL = re.compile(
    r"docker|br-|bridge[0-9]{3}|veth|virbr|vmnet|vbox|virtual|"  # containers and virtual machines
    r"tun|tap|wg|wireguard|zt|zerotier|tailscale|ppp|ipsec|vpn",
    re.I,
)
_WIRELESS = re.compile(r"^wl|wi-?fi|wireless|wlan|802\.11", re.I)
# On a network with only IPv6, a system makes itself one of these, which nobody can call (RFC 7335).
_TRANSLATED = ipaddress.ip_network("192.0.0.0/29")
_NAMED = re.compile(r"(?P<host>[a-z][a-z0-9-]*(\.[a-z0-9-]+)*):(?P<port>[0-9]{1,5})", re.I)
_GET_FLAGS, _RUNNING = 0x8913, 0x40  # Linux's SIOCGIFFLAGS and IFF_RUNNING
_TYPED = re.compile(r"(?P<host>[0-9]+(\.[0-9]+){3}|localhost|[\w-]+\.local)(:(?P<port>.*))?", re.I)


class OwnAddress(NamedTuple):
    ip: str
    kind: Literal["Wi-Fi", "cable", "VPN or virtual", "disconnected"]

    @property
    def is_real(self) -> bool:
        return self.kind in ("Wi-Fi", "cable")

    def __str__(self) -> str:
        return f"{self.ip} ({self.kind})"


def own_addresses(interface: str | None = None) -> list[str]:
    """Likeliest to be the room's network first. Loopback only if there is nothing else."""
    if interface:
        return [interface]
    return [each.ip for each in described_addresses()] or [LOOPBACK]


def described_addresses() -> list[OwnAddress]:
    """Those that another machine might call, likeliest first. Phones are on the Wi-Fi."""
    ranked = []
    for name, ip in _interfaces():
        if not ip.startswith("127.") and not _is_translated(ip):
            off, virtual = not _is_connected(name, ip), bool(_VIRTUAL.search(name))
            own = OwnAddress(ip, "Wi-Fi" if _is_wireless(name) else "cable")
            if off or virtual:
                own = OwnAddress(ip, "disconnected" if off else "VPN or virtual")
            ranked.append(((off, virtual, _is_local_only(ip), own.kind != "Wi-Fi"), own))
    best: dict[str, OwnAddress] = {}
    for _, own in sorted(ranked, key=lambda each: each[0]):
        best.setdefault(own.ip, own)
    return list(best.values())[: limits.ADDRESSES]


def only_ipv6() -> bool:
    """Whether this machine is on a network, but has no IPv4 address that another could call."""
    usable = [
        ip.ip
        for adapter in _adapters()
        for ip in adapter.ips
        if not _VIRTUAL.search(adapter.nice_name) and not _is_local_only(ip.ip)
    ]
    return bool(usable) and all(not isinstance(ip, str) or _is_translated(ip) for ip in usable)


def why_unreachable(own: list[OwnAddress]) -> str:
    """Why no other machine in the room can call any of these, or nothing."""
    if any(each.is_real for each in own):
        return ""
    return NEEDS_IPV4 if only_ipv6() else NO_NETWORK


def check_interface(interface: str | None) -> None:
    own = [ip for _, ip in _interfaces()]
    if interface and interface not in own and not _is_loopback(interface):
        raise TableError(
            f'This machine has no address "{clean(interface, 40)}": '
            f"give --interface one of {', '.join(own) or LOOPBACK}."
        )


def parse_address(text: str) -> tuple[str, int] | None:
    """None if it is not meant as an address. Raises `TableError` if it is, but is wrong."""
    typed = _TYPED.fullmatch(text.strip())
    if not typed:
        named = _NAMED.fullmatch(text.strip())
        return (named["host"], int(named["port"])) if named and _is_port(named["port"]) else None
    host, port = typed["host"], typed["port"] or str(limits.DEFAULT_PORT)
    if not _is_port(port) or (re.fullmatch(r"[0-9.]+", host) and not _is_ip(host)):
        raise TableError(
            f'"{clean(text, 40)}" is not an address: copy the one in the host\'s lobby, '
            f"such as 192.168.1.20:{limits.DEFAULT_PORT}."
        )
    return host, int(port)


def may_be_a_name(text: str) -> bool:
    """Whether something that reads as an address, such as `room:2`, could also name a table."""
    return not _TYPED.fullmatch(text.strip())


def dialable(address: str) -> tuple[str, int] | None:
    """An "ip:port" from a peer, unless it cannot be one machine's."""
    host, _, port = address.rpartition(":")
    if not _is_ip(host) or not 0 < int(port) < 1 << 16:
        return None
    ip = ipaddress.IPv4Address(host)
    return None if ip.is_multicast or ip.is_unspecified else (host, int(port))


def _interfaces() -> list[tuple[str, str]]:
    return [(a.nice_name, ip.ip) for a in _adapters() for ip in a.ips if isinstance(ip.ip, str)]


def _adapters() -> list[ifaddr.Adapter]:
    """Listing them is slow, and each of a tournament's tables asks several times as it opens."""
    return _adapters_during(time.monotonic() // _FRESH)


@lru_cache(maxsize=1)
def _adapters_during(_period: float) -> list[ifaddr.Adapter]:
    return list(ifaddr.get_adapters())


def _is_connected(name: str, ip: str) -> bool:
    """An adapter with no cable or no Wi-Fi can keep its address."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.bind((ip, 0))  # Windows refuses this for such an adapter
            if sys.platform == "linux":
                import fcntl

                answer = fcntl.ioctl(probe, _GET_FLAGS, struct.pack("40s", name.encode()))
                return bool(struct.unpack_from("H", answer, 16)[0] & _RUNNING)
    except OSError:
        return False
    return True


def _is_wireless(name: str) -> bool:
    if sys.platform == "darwin":
        return name == "en0"  # as on every MacBook
    marked = sys.platform == "linux" and os.path.isdir(f"/sys/class/net/{name}/wireless")
    return marked or bool(_WIRELESS.search(name))


def _is_translated(ip: str) -> bool:
    return ipaddress.ip_address(ip) in _TRANSLATED


def _is_local_only(ip: str | tuple[str, int, int]) -> bool:
    address = ipaddress.ip_address(ip if isinstance(ip, str) else ip[0])
    return address.is_loopback or address.is_link_local


def _is_port(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) < 6 and 0 < int(text) < 1 << 16


def _is_ip(text: str) -> bool:
    try:
        ipaddress.IPv4Address(text)
    except ValueError:
        return False
    return True


def _is_loopback(text: str) -> bool:
    return _is_ip(text) and text.startswith("127.")
