"""The parts of training, and how long each runs."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from ..cup_heads_up import ROUNDS
from ..endgames import ENDGAMES
from ..stored import pack
from . import cup_heads_up, heads_up, solver
from .cup_tables import CupTables
from .dice_tables import DiceTables
from .evenings import Evenings
from .learning import TrainingPlan, learn

ENDGAME_ITERATIONS = 500
_CUP_ITERATIONS = 400
_DICE = TrainingPlan(rounds=1400, entropy=(0.05, 0.008), batch=512)
_CUP = TrainingPlan(rounds=300, entropy=(0.05, 0.008), passes=2)


def train(part: str, seed: int, effort: float) -> Iterator[tuple[str, object]]:
    """Each file of a part, by name. Only the networks use the seed: the solvers draw no lots."""
    report: Callable[[str], None] = partial(print, f"{part}:", flush=True)

    def scaled(count: int) -> int:
        return max(1, round(count * effort))

    if part == "dice":
        rng = np.random.default_rng([seed, 1])
        plan = _DICE._replace(rounds=scaled(_DICE.rounds))
        yield part, learn(partial(DiceTables, Evenings(rng)), plan, rng, report).layers()
    elif part == "cup":
        rng = np.random.default_rng([seed, 2])
        plan = _CUP._replace(rounds=scaled(_CUP.rounds))
        yield part, learn(partial(CupTables, rng=rng), plan, rng, report).layers()
    elif part == "endgames":
        for endgame in ENDGAMES:
            strategy, value = solver.solve(endgame, scaled(ENDGAME_ITERATIONS))
            report(f"{endgame.name} is worth {value:+.5f} to the opener")
            yield endgame.name, strategy
    elif part == "heads-up":
        yield from heads_up.files(effort, report)
    else:
        turns = {}
        for rules in ROUNDS:
            for beaten, turn in cup_heads_up.solve(rules, scaled(_CUP_ITERATIONS)):
                turns[rules.part(beaten)] = pack(turn)
            report(f"{rules.part(0)} is worth {turn.value:+.3f} to the dealer")
        yield part, turns
