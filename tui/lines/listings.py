"""A table that was found on the network, as a sentence or a JSON line."""

from typing import Any

from msgspec import structs

from raider_tui.engine.games import game_of
from raider_tui.engine.rules import MAX_SEATS
from raider_tui.engine.text import listed
from raider_tui.net.lan.listing import Listing

from ..present.rules import rules_text

_PHASES = {"lobby": "waiting to start", "playing": "playing", "over": "between games"}


def listing_text(listing: Listing) -> str:
    where = f" at {listing.addresses[0]}" if listing.addresses else ""
    taken = f"{listing.seats - listing.waiting} of {MAX_SEATS} seats taken"
    taken += f", {listing.waiting} in line" if listing.waiting else ""
    facts = [
        rules_text(listing.rules),
        _PHASES[listing.phase],
        f"a {listing.kind} of {listing.seats}" if listing.tournament else taken,
        "private" if listing.private else listed(listing.people),
    ]
    return f"{listing.name}{where}: {'; '.join(filter(None, facts))}."


def listing_line(listing: Listing) -> dict[str, Any]:
    return {
        "type": "table",
        "table": listing.id,
        "name": listing.name,
        "game": game_of(listing.rules).key,
        "phase": listing.phase,
        "host": listing.host or None,
        "people": list(listing.people),
        "seats": listing.seats,
        "free": listing.free,
        "private": listing.private,
        **({"tournament": True} if listing.tournament else {}),
        **({"night": True} if listing.night else {}),
        "address": next(iter(listing.addresses), None),
        "addresses": list(listing.addresses),
        "rules": structs.asdict(listing.rules),
    }
