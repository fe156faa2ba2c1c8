"""The bots' levels and names."""

from typing import Literal

Level = Literal["easy", "normal", "hard"]
LEVELS: tuple[Level, ...] = ("easy", "normal", "hard")
BOT_NAMES = (
    *("Barnacle", "Mags", "Old Tam", "Wick", "Nettle", "Flint", "Dob", "Sable", "Pike", "Marl"),
    *("Tansy", "Rook", "Brine", "Hob", "Juniper", "Cinder", "Gull", "Mopsy", "Tallow", "Wren"),
)
