"""Why a table's address is of no use to anyone else."""

from collections.abc import Sequence


def out_of_reach(addresses: Sequence[str]) -> str:
    """The sentence to show in place of an invitation, or nothing."""
    if not addresses or not addresses[0].startswith("127."):
        return ""
    from raider_tui.net.lan.addresses import NEEDS_IPV4, only_ipv6  # kept out of solo

    return NEEDS_IPV4 if only_ipv6() else ""
