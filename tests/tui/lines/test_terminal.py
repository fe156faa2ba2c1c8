import subprocess
import sys

STRAY_TASKS = """
import asyncio, gc
from argparse import Namespace
from raider_tui.tui.lines.terminal import run

async def fail(error):
    raise error

async def job(terminal):
    deleted = OSError(22, "The specified network name is no longer available")
    deleted.winerror = 64
    for error in (ConnectionResetError(), deleted, OSError(28, "a real fault")):
        await asyncio.wait([asyncio.create_task(fail(error))])
    del error, deleted
    gc.collect()

run(Namespace(json=True), job)
"""


def test_an_aborted_call_prints_nothing_but_any_other_stray_error_does():
    command = [sys.executable, "-c", STRAY_TASKS]
    done = subprocess.run(command, input="", capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout) == (0, "")
    assert done.stderr.count("never retrieved") == 1 and "a real fault" in done.stderr
