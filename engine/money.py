"""Sharing a pot, and settling up when the evening ends."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

_EXACT_UP_TO = 14  # the search is exponential in the number of people


def share_pot(
    pot: int, places: Sequence[Sequence[str]], claims: Mapping[str, int]
) -> dict[str, int]:
    """R14, T6: each place in turn takes what its claims still reach. Seats that tie share."""
    shares: dict[str, int] = {}
    gone = 0
    for tied in places:
        for level in sorted({claims.get(seat, pot) for seat in tied}):
            sharing = [seat for seat in tied if claims.get(seat, pot) >= level]
            each, odd = divmod(max(level - gone, 0), len(sharing))
            for n, seat in enumerate(sharing):
                shares[seat] = shares.get(seat, 0) + each + (n < odd)
            gone = max(gone, level)
    return shares


class Transfer(NamedTuple):
    payer: str
    payee: str
    amount: int


def settle_up(net: Mapping[str, int]) -> list[Transfer]:
    """The fewest transfers that settle winnings and losses, which must sum to zero."""
    if sum(net.values()):
        raise ValueError("winnings and losses do not sum to zero")
    transfers = []
    for group in _closed_groups({name: amount for name, amount in net.items() if amount}):
        while any(group.values()):
            payer, payee = min(group, key=group.__getitem__), max(group, key=group.__getitem__)
            amount = min(-group[payer], group[payee])
            transfers.append(Transfer(payer, payee, amount))
            group[payer] += amount
            group[payee] -= amount
    return transfers


def _closed_groups(net: dict[str, int]) -> list[dict[str, int]]:
    """As many groups that sum to zero as there can be, since each one saves a transfer."""
    names = list(net)
    if len(names) > _EXACT_UP_TO:
        return [net]
    totals, most = [0], [0]
    for subset in range(1, 1 << len(names)):
        members = [n for n in range(len(names)) if subset >> n & 1]
        totals.append(totals[subset & (subset - 1)] + net[names[members[0]]])
        most.append(max(most[subset ^ 1 << n] for n in members) + (totals[subset] == 0))
    groups: list[dict[str, int]] = []
    subset = len(most) - 1
    while subset:
        if totals[subset] == 0:
            groups.append({})
        _, n = max((most[subset ^ 1 << n], n) for n in range(len(names)) if subset >> n & 1)
        groups[-1][names[n]] = net[names[n]]
        subset ^= 1 << n
    return groups
