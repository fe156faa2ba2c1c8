"""What the commands that read every stored game say on standard error."""

import sys
from collections.abc import Iterable

_WORTH_A_WORD = 20  # tables to read before the wait is explained


def explain_wait(done: int, tables: int) -> None:
    if done == 0 and tables >= _WORTH_A_WORD and sys.stderr.isatty():
        print(f"Reading {tables} tables for the first time...", file=sys.stderr)


def warn(problems: Iterable[object]) -> None:
    sys.stdout.flush()
    for problem in problems:
        print(problem, file=sys.stderr)
