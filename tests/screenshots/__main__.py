"""Remakes screenshots/ from the real app: `python -m tests.screenshots [MODULE...]`.

Every module here that has `async def make(folder)` is run, each with a RAIDER_HOME of its own.
"""

import argparse
import asyncio
import os
import pkgutil
import tempfile
from importlib import import_module
from pathlib import Path

HERE = Path(__file__).parent


def main():
    names = [
        m.name for m in pkgutil.iter_modules([str(HERE)]) if m.name not in ("__main__", "camera")
    ]
    parser = argparse.ArgumentParser(prog="python -m tests.screenshots", description=__doc__)
    parser.add_argument("modules", nargs="*", metavar="MODULE", help=f"from {', '.join(names)}")
    parser.add_argument("--into", type=Path, default=HERE.parents[1] / "screenshots")
    args = parser.parse_args()
    if unknown := set(args.modules) - set(names):
        parser.error(f"there is no {', '.join(unknown)}: choose from {', '.join(names)}")
    os.environ.pop("NO_COLOR", None)
    args.into.mkdir(parents=True, exist_ok=True)
    for name in args.modules or names:
        if make := getattr(import_module(f"{__package__}.{name}"), "make", None):
            with tempfile.TemporaryDirectory() as home:
                os.environ["RAIDER_HOME"] = home
                asyncio.run(make(args.into))
            print(f"{name}: done")


main()
