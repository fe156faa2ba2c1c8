"""Train `hard`: python -m raider_tui.engine.bots.training"""

import argparse
import os
from pathlib import Path
from tempfile import TemporaryFile

from ..stored import DATA, pack

PARTS = ("endgames", "dice", "cup", "heads-up-cup", "heads-up")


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
        from .parts import train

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
        for name, content in train(part, args.seed, args.effort):
            (args.out / f"{name}.bin").write_bytes(pack(content))


if __name__ == "__main__":
    main()
