"""The data folders that release 1.1 left on each machine in a room. Never remake a sample.

Beside a room's folders, `room.json` has its phones' tokens and what each seat saw last, and
`printed.json` has what that release printed for each command. Only `history.cache` is left out,
since it names each log by its whole path.

- tournament-finished: corrections, an undo, a replay, a moved entrant, a stopped table, a
  walkover, and hidden, muted and renamed people.
- tournament-leader-resigned: the leader of a final of Pass the Cup resigned.
- tournament-of-phones: killed in mid-hand in round 2.
- tournament-entrant-hosts: killed in mid-hand, after Lena's laptop had come to host the table.
- tournament-entrant-ahead: the same, but the laptops played on after the organiser was killed.
- GAME-finished and GAME-unfinished: Ann's laptop serves Cy's and Ed's phones. In the first game Ed
  times out, Di drops and is then gone, and the rest resign, so that Ed wins while away. The host
  changes in the second. `tv` is a big screen with its standings and moderation.
"""

import json
import shutil
from pathlib import Path

SAMPLES = Path(__file__).with_name("samples") / "1.1"
ROOMS = sorted(folder.name for folder in SAMPLES.iterdir())


def read(room, name):
    return json.loads((SAMPLES / room / f"{name}.json").read_bytes())


def machines(room):
    return list(read(room, "printed"))


def install(room, machine, home):
    """With today's dates, or a phone's seat would expire as the checkout grows old."""
    shutil.copytree(SAMPLES / room / machine, home, copy_function=shutil.copyfile)
