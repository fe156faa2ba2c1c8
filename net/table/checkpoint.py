"""Which fields a checkpoint is compared on, in each version.

Any other field takes its default at a checkpoint. So a field can be added to the code without
making an honest stored log wrong, and no host can forge it.
"""

from functools import cache
from typing import Any

from msgspec import Struct, structs

from .state import Table

# By the field that holds the part. A game and its rules add the fields listed under their tag.
_ADDED_IN = {
    1: {
        "table": "id name rules members owner host voters private elected parent start_at number"
        " game forked lot accounts rakes hand previous roll rolls step window paused closed"
        " moved_to",
        "members": "name key level role link quit timeouts addresses reachable serial",
        "accounts": "purse brought games wins",
        "hand": "number dice cups passed answered excused take take_key sealed giver",
        "roll": "number seats places commitments nonces",
        "outcome": "how losers winner shown missing found true won penalty",
        "rules": "purse ante wild_ones rake clock grace pause open_cups coach opener",
        "rules raider": "dice min_bet max_bet duel echo folded_cups cocked",
        "rules cup": "dice coin feed window",
        "game": "rules seats purses turn pot rake hand history bid bidder caller outcome leaving"
        " last_hand winners before",
        "game raider": "phase dice cups playing duel bet loser out claims",
        "game cup": "phase dealer holder playing rerolled lap brought",
    },
    2: {
        "table": "wait version fixed_host reserved begun closing benched petition",
        "members": "at machine",
        "accounts": "score",
        "hand": "keeper blamed",
        "petition": "name wish",
        "rules": "bot_talk",
        "rules cup": "rounds",
        "rules dudo": "dice calza palifico",
        "game dudo": "phase dice cups playing loser out palifico dropped due",
        "outcome": "regained",
    },
    3: {
        "table": "held minutes elapsed feats faced night",
        "feats": "calls right_calls true_when_called bluff comeback",
        "members": "page stood_up clocked sat_out had renamed stranded ticket streak place",
    },
}
_SAME_AS = {"previous": "hand", "before": "game"}


def compared(table: Table, version: int) -> Table:
    """The table with only the fields of that version."""
    kept: Table = _only(table, "table", version)
    return kept


@cache
def _fields(kind: type[Struct], part: str, version: int) -> tuple[str, ...]:
    def listed(key: str) -> list[str]:
        added = (parts.get(key, "") for since, parts in _ADDED_IN.items() if since <= version)
        return " ".join(added).split()

    tag = kind.__struct_config__.tag
    own = listed(f"{part} {tag}") if tag else []
    if tag and not own:  # a move, or a game that is not listed yet
        return kind.__struct_fields__
    return (*listed(part), *own)


def _only(value: Any, part: str, version: int) -> Any:
    if isinstance(value, dict):
        return {key: _only(each, part, version) for key, each in value.items()}
    if not isinstance(value, Struct):
        return value
    held = structs.asdict(value)
    fields = _fields(type(value), _SAME_AS.get(part, part), version)
    return type(value)(**{name: _only(held[name], name, version) for name in fields})
