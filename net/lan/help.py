"""What to say when the list of tables is empty."""

from ..limits import DEFAULT_PORT

BY_ADDRESS = (
    "The host's lobby shows an address that works without multicast: "
    f"raider-tui join 192.168.1.20:{DEFAULT_PORT}, for example."
)
NO_TABLE_HELP = (
    "If someone is hosting, check that you are on the same Wi-Fi. Guest networks and firewalls "
    "often hide tables: join by the address in the host's lobby, or run raider-tui doctor."
)
