"""What a bot brings to a decision, besides what it sees."""

from functools import cached_property
from random import Random
from typing import TYPE_CHECKING

from .characters import PLAIN

if TYPE_CHECKING:
    from .memory import Memory


class Mind:
    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.character = PLAIN

    @cached_property
    def memory(self) -> "Memory":
        from .memory import Memory  # only `hard` has one, so it is kept off the start-up path

        return Memory()
