"""The `raider-tui` command: runs a subcommand, and turns whatever goes wrong into a sentence."""

import io
import json
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.text import clean

from .commands.arguments import UsageError
from .commands.parser import parse

FAILED, WRONG_USAGE = 1, 2


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    _prepare_streams()
    try:
        args = parse(words)
        status: int = args.run(args)
        sys.stdout.flush()
        return status
    except RaiderError as error:
        _report(str(error), "--json" in words)
        return WRONG_USAGE if isinstance(error, UsageError) else FAILED
    except KeyboardInterrupt:
        return FAILED
    except BrokenPipeError:
        _drop_output()
        return FAILED
    except Exception as error:
        if os.environ.get("RAIDER_DEBUG"):
            raise
        _report(_unforeseen(error), "--json" in words)
        _drop_output()
        return FAILED


def _prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed, or started on Windows with no console
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # any name, in any encoding


def _unforeseen(error: Exception) -> str:
    if isinstance(error, OSError):
        cause = ": ".join(str(part) for part in (error.filename, error.strerror or error) if part)
        return f"The system refused ({clean(cause)}): put that right, and try again."
    from .failures import record_failure

    return record_failure(error)


def _report(message: str, as_json: bool) -> None:
    print(message, file=sys.stderr)
    if as_json:
        try:
            print(json.dumps({"type": "error", "message": message}), flush=True)
        except OSError:
            _drop_output()


def _drop_output() -> None:
    """Python flushes standard output as it exits, and would complain of it a second time."""
    try:
        print(end="", flush=True)
    except OSError:
        with suppress(OSError, ValueError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
