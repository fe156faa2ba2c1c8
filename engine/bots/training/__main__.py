"""Train `hard`: python -m raider_tui.engine.bots.training"""

import argparse
import os
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile

from ..endgames import ENDGAMES
from ..stored import DATA, pack

PARTS = ("endgames", "raider", "cup")
ROUNDS = {"endgames": 500, "raider": 1200, "cup": 300}


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the hard bot, and write its files.")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=DATA, help="default: the package's own data")
    parser.add_argument("--only", choices=PARTS, help="train one part")
    parser.add_argument("--effort", type=float, default=1, help="scales the length of training")
    args = parser.parse_args()
    if args.seed < 0 or not 0 < args.effort <= 1000:
        parser.error("--seed must be 0 or more, and --effort above 0 and at most 1000.")

    # One thread is faster at these sizes, and adds up in the same order on every run.
    os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
    try:
        import numpy as np

        from .cup_tables import CupTables
        from .learning import learn
        from .raider_tables import RaiderTables
        from .solver import solve

        args.out.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=args.out).close()  # fail now, not after ten minutes
    except ImportError:
        raise SystemExit(
            'Training needs numpy and scipy: pip install "raider-tui[train]".'
        ) from None
    except OSError as error:
        raise SystemExit(
            f"Cannot write to {args.out} ({error.strerror}): name another --out."
        ) from None

    for part in [args.only] if args.only else PARTS:
        rounds = max(1, round(ROUNDS[part] * args.effort))
        report = partial(print, f"{part}:", flush=True)
        if part != "endgames":
            rng = np.random.default_rng([args.seed, PARTS.index(part)])
            model = learn(RaiderTables if part == "raider" else CupTables, rounds, rng, report)
            (args.out / f"{part}.bin").write_bytes(pack(model.layers()))
            continue
        for endgame in ENDGAMES:
            strategy, value = solve(endgame, rounds)
            (args.out / f"{endgame.name}.bin").write_bytes(pack(strategy))
            report(f"{endgame.name} is worth {value:+.5f} to the opener")


if __name__ == "__main__":
    main()
