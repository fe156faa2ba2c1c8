"""The words for "Same as last time"."""

from typing import NamedTuple

from raider_tui.engine.text import TABLE_NAME_LENGTH, clean, counted
from raider_tui.net.history.evenings import evening_of

from ...last_time import LastTime, SetupKind, last_times
from ...present.rules import variety
from ...present.words import day_text
from ...table_plan import TablePlan


class Repeat(NamedTuple):
    kind: SetupKind
    label: str  # "Night: Friday"
    about: str  # "Raider Dice, quick · phones · 28 May"


def repeats() -> list[Repeat]:
    """The evenings that can be opened again, the latest first. It reads the disk."""
    return [_repeat(kind, last) for kind, last in last_times().items() if kind != "solo"]


def _repeat(kind: SetupKind, last: LastTime) -> Repeat:
    setup = last.setup
    if isinstance(setup, TablePlan):
        name, rules, size = setup.name, setup.rules, setup.bots and counted(setup.bots, "bot")
    else:
        plan = setup.plan
        name, rules = plan.title, plan.rules
        size = 0 if plan.night else counted(plan.rounds, "round")
    name, day = clean(name, TABLE_NAME_LENGTH), evening_of(last.time)
    label = kind.capitalize() + ("" if name.casefold() in ("", kind) else f": {name}")
    facts = [variety(rules), size, setup.phones and "phones", setup.private and "private"]
    facts.append(day_text(day, short=True) if day else "")
    return Repeat(kind, label, " · ".join(str(fact) for fact in facts if fact))
