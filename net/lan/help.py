"""What to say when the list of tables is empty, or no phone opens the page."""

import sys

from ..limits import DEFAULT_PORT

BY_ADDRESS = (
    "The host's lobby shows an address that works without multicast: "
    f"raider-tui join 192.168.1.20:{DEFAULT_PORT}, for example."
)
FIREWALL = {
    "win32": "allow Python on private and public networks in Windows Defender Firewall",
    "darwin": "allow your terminal under Privacy & Security, Local Network",
}.get(sys.platform, "let in UDP port 5353, TCP port 4747 and the port in the phones' link")
NO_TABLE_HELP = (
    "If someone is hosting, check that you are on the same Wi-Fi. Guest networks and firewalls "
    "often hide tables: join by the address in the host's lobby, or run raider-tui doctor."
)


def why_no_phone(several_addresses: bool) -> list[str]:
    """The likely causes, likeliest first."""
    causes = [
        "The phone is on another Wi-Fi.",
        "It is using mobile data: turn that off, or tell it to stay on this Wi-Fi.",
        *["The link has the wrong one of this laptop's addresses: choose another."]
        * several_addresses,
        f"This laptop's firewall: {FIREWALL}.",
        "A guest Wi-Fi or a VPN keeps devices apart: all use a phone's hotspot.",
    ]
    return [f"{number}. {cause}" for number, cause in enumerate(causes, 1)]
