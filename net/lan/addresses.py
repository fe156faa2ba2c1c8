"""This machine's addresses, and the ones that people type."""

import ipaddress
import re

import ifaddr

from raider_tui.engine.text import clean

from .. import limits
from ..errors import TableError

LOOPBACK = "127.0.0.1"
_VIRTUAL = re.compile(r"docker|br-|veth|virbr|vmnet|vbox|tun|tap|wg|zt|tailscale|virtual", re.I)
_TYPED = re.compile(r"(?P<host>[0-9]+(\.[0-9]+){3}|localhost|[\w-]+\.local)(:(?P<port>.*))?", re.I)


def own_addresses(interface: str | None = None) -> list[str]:
    """Likeliest to be the room's network first. Loopback only if there is nothing else."""
    if interface:
        return [interface]
    ranked = sorted(
        (bool(_VIRTUAL.search(name)), ip.startswith("169.254."), at, ip)
        for at, (name, ip) in enumerate(_interfaces())
        if not ip.startswith("127.")
    )
    return list(dict.fromkeys(ip for *_, ip in ranked))[: limits.ADDRESSES] or [LOOPBACK]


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
        return None
    host, port = typed["host"], typed["port"] or str(limits.DEFAULT_PORT)
    good_port = port.isascii() and port.isdigit() and len(port) < 6 and 0 < int(port) < 1 << 16
    if not good_port or (re.fullmatch(r"[0-9.]+", host) and not _is_ip(host)):
        raise TableError(
            f'"{clean(text, 40)}" is not an address: copy the one in the host\'s lobby, '
            f"such as 192.168.1.20:{limits.DEFAULT_PORT}."
        )
    return host, int(port)


def dialable(address: str) -> tuple[str, int] | None:
    """An "ip:port" from a peer, unless it cannot be one machine's."""
    host, _, port = address.rpartition(":")
    if not _is_ip(host) or not 0 < int(port) < 1 << 16:
        return None
    ip = ipaddress.IPv4Address(host)
    return None if ip.is_multicast or ip.is_unspecified else (host, int(port))


def _interfaces() -> list[tuple[str, str]]:
    adapters = ifaddr.get_adapters()
    return [(a.nice_name, ip.ip) for a in adapters for ip in a.ips if isinstance(ip.ip, str)]


def _is_ip(text: str) -> bool:
    try:
        ipaddress.IPv4Address(text)
    except ValueError:
        return False
    return True


def _is_loopback(text: str) -> bool:
    return _is_ip(text) and text.startswith("127.")
