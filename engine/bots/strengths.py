"""Each level's rating, from `python -m tests.benchmarks.round_robin`. `normal` sets the scale."""

from collections.abc import Mapping

from .levels import Level

_MEASURED: dict[str, Mapping[Level, int]] = {
    "raider": {"easy": 800, "normal": 1000, "hard": 1120},
    "dudo": {"easy": 860, "normal": 1000, "hard": 1110},
    "cup": {"easy": 730, "normal": 1000, "hard": 1270},
}
_UNMEASURED: Mapping[Level, int] = {"easy": 900, "normal": 1000, "hard": 1100}


def strengths(game: str) -> Mapping[Level, int]:
    return _MEASURED.get(game, _UNMEASURED)
