"""How each kind of evening was last set up, for the forms and for "Same as last time".

Only the fields named here are stored, so no code or password is.
"""

from time import time
from typing import Annotated, Literal

from msgspec import Meta, Struct

from raider_tui.engine.tournament.limits import MAX_ENTRANTS
from raider_tui.engine.tournament.plan import Plan
from raider_tui.net.event.shared_file import SharedFile, Versioned
from raider_tui.net.storage.paths import data_folder
from raider_tui.net.table.state import Table

from .table_plan import TablePlan

VERSION = 1
SetupKind = Literal["solo", "table", "night", "tournament"]


class LastEvent(Struct, frozen=True, tag="event"):
    plan: Plan
    private: bool = False
    phones: bool = False
    expected: Annotated[int, Meta(ge=0, le=MAX_ENTRANTS)] = 0  # people; 0 if it was not asked


class LastTime(Struct, frozen=True):
    time: int
    setup: TablePlan | LastEvent
    wifi: str = ""  # its name
    table: str = ""  # the id of the one that it opened


class _Setups(Versioned):
    latest: dict[SetupKind, LastTime] = {}  # oldest first


def _file() -> SharedFile[_Setups]:
    return SharedFile(data_folder() / "last-time.json", "forms' answers", _Setups(VERSION))


def last_times() -> dict[SetupKind, LastTime]:
    """The latest first. A file that cannot be read gives none."""
    return dict(reversed(_file().content.latest.items()))


def last_setup(kind: SetupKind) -> TablePlan | LastEvent | None:
    last = last_times().get(kind)
    return last.setup if last else None


def remember(
    kind: SetupKind, setup: TablePlan | LastEvent, wifi: str = "", table: str = ""
) -> str | None:
    """Returns a sentence if it could not be kept, which is no reason to stop an evening."""
    file = _file()
    with file.editing():
        others = {key: last for key, last in file.content.latest.items() if key != kind}
        file.content.latest = {
            **others,
            kind: LastTime(int(time()), setup, wifi if setup.phones else "", table),
        }
    return file.problem


def remember_as_played(table: Table, phones: bool, wifi: str) -> None:
    """Takes in what was changed in the lobby, if this is the table that was last set up here."""
    last = last_times().get("table")
    if last and last.table == table.id and isinstance(last.setup, TablePlan):
        levels = [
            member.level for member in table.members.values() if member.level and member.at_table
        ]
        plan = last.setup.but(rules=table.rules, minutes=table.minutes, phones=phones)
        plan = plan.but(bots=len(levels), level=levels[0] if levels else plan.level)
        if plan != last.setup:
            remember("table", plan, wifi or last.wifi, table.id)
